"""The page of a study, and its tables in LaTeX."""

import re
import shutil
import subprocess

import pytest

from ppilab import binary

pytestmark = pytest.mark.slow

LONG = "a_method_with_a_very_long_name_that_differs_from_its_twin_only_in_the_middle_{}_and_goes_on_for_a_while"
STUDY = f"""
title: <script>window.hacked=1</script>
datasets:
  - {{name: "ΔΨ Müller & 中 100%", network: network.tsv}}
  - {{name: WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW, network: network.tsv}}
links:
  repeats: 3
  splits: [random:0.2, proteins:0.2]
  methods:
    - l3
    - jaccard
    - {{name: {LONG.format("a")}, use: common-neighbors}}
    - {{name: {LONG.format("b")}, use: resource-allocation}}
"""


@pytest.fixture(scope="module")
def study(edges, tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    (folder / "network.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in edges))
    (folder / "study.yaml").write_text(STUDY)
    subprocess.run(
        [binary.path(), "bench", "run", "study.yaml", "-o", "out"], cwd=folder, check=True, capture_output=True
    )
    return folder / "out"


def first_comparison(page):
    return page.locator("section", has=page.locator(".summary")).first


def test_a_comparison_opens_with_its_leader_and_saves_its_tables(study, reader):
    section = first_comparison(reader.open(study / "report.html"))
    saved = reader.saved_rows(section)
    (written,) = [reader.rows(path) for path in study.glob("tables/*ller*random*leaderboard.tsv")]
    means = sorted(((row["mean"], row["predictor"]) for row in written if row["metric"] == "auprc"), reverse=True)

    assert sorted(saved, key=str) == sorted(written, key=str)
    summary = section.locator(".summary").inner_text()
    assert summary.startswith(f"{means[0][1]} leads with auprc {means[0][0]:.3f}")
    assert re.search(f"runner-up, {means[1][1]}. The lead is (not )?significant", summary)
    assert "Average precision" in section.locator(".key").first.inner_text()

    differences = section.locator("details", has_text="paired difference")
    differences.locator("summary").click()
    everything = reader.saved_rows(differences)
    differences.get_by_role("searchbox").fill("JACCARD")
    assert reader.saved_rows(differences) == [row for row in everything if row["predictor"] == "jaccard"] != []
    reader.page.go_back()
    assert reader.saved_rows(differences) == everything


def test_every_figure_saves_with_the_methods_whole_names(study, reader):
    figures = first_comparison(reader.open(study / "report.html")).locator("figure")

    assert {"Leaders", "ROC", "By degree", "By distance"} <= set(figures.locator("h3").all_inner_texts())
    for figure in figures.all():
        texts = "".join(reader.saved_texts(figure))
        assert LONG.format("a") in texts
        assert LONG.format("b") in texts


@pytest.mark.parametrize(("width", "media"), [(390, "screen"), (690, "print")])
def test_no_column_is_cut_off(study, reader, width, media):
    page = reader.open(study / "report.html", width)
    page.emulate_media(media=media)
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    assert reader.cut_off() == []


def test_the_printed_command_runs_the_study(study, reader):
    assert (
        reader.open(study / "report.html").locator(".command").inner_text()
        == "ppilab bench run study.yaml --output out"
    )


def test_the_tables_compile_without_an_overfull_line(study, tmp_path):
    pdflatex = shutil.which("pdflatex") or pytest.skip("pdflatex is not installed")
    tables = "\n".join(f"\\input{{{path}}}" for path in study.glob("tables/*.tex"))
    (tmp_path / "paper.tex").write_text(f"\\documentclass{{article}}\\begin{{document}}\n{tables}\n\\end{{document}}\n")
    done = subprocess.run(
        [pdflatex, "-halt-on-error", "-interaction=nonstopmode", "paper.tex"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )

    assert done.returncode == 0, done.stdout[-2000:]
    assert r"$\Delta$$\Psi$ M\"{u}ller \& (U+4E2D)" in next(study.glob("tables/*sizes.tex")).read_text()
    assert re.findall("(?:Overfull|Missing character).*", (tmp_path / "paper.log").read_text()) == []


def test_the_demo_shows_every_kind_of_page(cli, reader, tmp_path):
    cli("demo", "-o", "demo")
    page = reader.open(tmp_path / "demo" / "report.html")

    assert page.locator(".listed .openable").count() == 25
    assert page.locator(".card", has_text="Synthetic term").count() > 5
    assert page.locator(".summary", has_text=" leads with ").count() == 2
