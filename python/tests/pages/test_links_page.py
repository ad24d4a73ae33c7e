"""The page of predicted links."""

import itertools
import re
import subprocess

import pytest

import ppilab
from ppilab import binary

pytestmark = pytest.mark.slow


@pytest.fixture
def links(cli, network, reader, tmp_path):
    """Open the page of a run, and return its result's rows."""

    def run(*flags, width=1280):
        cli("links", network, *flags, "-o", "links.tsv", "--report", "links.html")
        reader.open(tmp_path / "links.html", width)
        return reader.rows(tmp_path / "links.tsv")

    return run


def ends(rows):
    return [[row["protein_a"], row["protein_b"]] for row in rows]


def having(rows, protein):
    return [row for row in rows if protein in (row["protein_a"], row["protein_b"])]


def shown_pairs(page):
    lines = page.locator(".listed .openable")
    return lines.evaluate_all("lines => lines.map(line => [...line.querySelectorAll('.protein')].map(p => p.title))")


def partners(edges, protein):
    return {b if a == protein else a for a, b in edges if protein in (a, b)}


def test_the_list_is_the_result(links, reader):
    rows, page = links("--top", 60), reader.page

    assert shown_pairs(page) == ends(rows[:25])
    page.locator(".listed").get_by_role("button", name="Show more").click()
    assert shown_pairs(page) == ends(rows)
    scores = page.locator("td.score-cell").all_inner_texts()
    assert [float(score) for score in scores] == pytest.approx([row["score"] for row in rows], abs=0.0006)
    assert reader.saved_rows(page.locator(".listed")) == rows

    page.get_by_role("button", name="Protein B").click()
    assert reader.saved_rows(page.locator(".listed")) == sorted(rows, key=lambda row: row["protein_b"])


@pytest.mark.parametrize("predictor", ["stack", "jaccard"])
def test_a_protein_shows_its_own_pairs_and_partners(links, reader, edges, predictor):
    rows, page = links("-p", predictor, "--top", 60), reader.page
    protein = rows[0]["protein_b"]
    page.get_by_role("searchbox").first.fill(f" {protein.lower()} ")

    assert shown_pairs(page) == ends(having(rows, protein))
    assert reader.saved_rows(page.locator(".listed")) == having(rows, protein)
    assert {row["protein_b"] for row in reader.saved_rows(page.locator(".known-partners"))} == partners(edges, protein)
    assert set(page.locator(".node.known title").all_text_contents()) == partners(edges, protein)
    assert set(page.locator(".node.new title").all_text_contents()) >= partners(ends(having(rows, protein)), protein)
    assert {protein, *partners(edges, protein)} <= set(reader.saved_texts(page.locator(".drawing")))

    page.locator(".listed .openable").first.get_by_role("button", name="Why?").click()
    shared = partners(edges, rows[0]["protein_a"]) & partners(edges, protein)
    sentence = page.locator(".reasons li", has_text=re.compile(r" share \d")).inner_text()
    assert f"share {len(shared)} known partner" in sentence
    assert all(partner in sentence for partner in shared)


def test_an_empty_answer_says_why(links, reader):
    rows, page = links("--top", 1), reader.page
    box = page.get_by_role("searchbox").first

    box.fill("TP53")
    assert "None of the 150 proteins is called “TP53”" in page.locator(".hint").inner_text()
    assert shown_pairs(page) == []
    box.fill("P14")
    assert page.locator(".hint button").all_inner_texts() == [f"P14{i}" for i in range(8)]
    assert not having(rows, "P149")
    box.fill("P149")
    assert "No pair in the result has P149" in page.locator(".listed .status").inner_text()


def test_back_and_reloading_keep_the_box_and_the_list_in_step(links, reader):
    rows, page = links("--top", 60), reader.page
    (first, second), box = ends(rows)[0], page.get_by_role("searchbox").first
    box.press_sequentially(first)
    page.locator(".listed").get_by_role("button", name=second).click()

    def check(text, expected):
        page.wait_for_selector("[aria-busy]", state="detached")
        assert (box.input_value(), shown_pairs(page)) == (text, ends(expected))

    check(second, having(rows, second))
    page.goto("about:blank")
    page.go_back()
    check(second, having(rows, second))
    page.go_back()
    check(first, having(rows, first))
    page.reload()
    check(first, having(rows, first))
    page.go_back()
    check("", rows[:25])


def test_the_keyboard_is_enough(links, reader):
    rows, page = links("--protein", "P010", "--top", 5), reader.page

    def tab_to(selector):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab never reaches {selector}")

    tab_to("[type=search]")
    page.keyboard.type("P01")
    page.keyboard.press("Enter")
    assert page.get_by_role("searchbox").first.input_value() == "P010"
    assert {frozenset(pair) for pair in shown_pairs(page)} == {frozenset(pair) for pair in ends(having(rows, "P010"))}
    tab_to(".opener")
    page.keyboard.press("Enter")
    assert page.locator(".reasons").is_visible()
    page.keyboard.press("Space")
    assert not page.locator(".reasons").is_visible()


def test_nothing_is_cut_off_on_a_phone_or_on_paper(links, reader):
    rows, page = links("--top", 60, width=390), reader.page
    assert page.locator("td.score-cell").first.is_visible()
    assert reader.cut_off() == []

    page.get_by_role("searchbox").first.fill(rows[0]["protein_a"])
    page.get_by_role("button", name="Why?").first.click()
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    assert reader.cut_off() == []
    page.set_viewport_size({"width": 690, "height": 800})  # A4 within its margins
    page.emulate_media(media="print")
    assert reader.cut_off() == []


def test_hostile_names_stay_text(links, reader, network, hostile):
    with network.open("a") as file:
        file.writelines(f"{a}\t{b}\n" for a, b in itertools.product(hostile, ["X1", "X2", "X3"]))
    rows, page = links("-p", "jaccard", "--top", 9), reader.page

    assert reader.saved_rows(page.locator(".listed")) == rows
    assert "'=1+1" in {row["protein_b"] for row in rows}
    for name in hostile:
        page.get_by_role("searchbox").first.fill(name)
        page.get_by_role("button", name="Why?").first.click()
        assert name in page.locator(".reasons").inner_text()
        assert set(hostile) <= set(reader.saved_texts(page.locator(".drawing")))


def test_the_printed_command_gives_the_result(links, reader, write, tmp_path, monkeypatch):
    write("it's a config.yaml", "top: 7\nset: {mine: {use: stack}}\nprotein: [P001, P020]\n")
    links("--config", "it's a config.yaml", "-p", "mine", "--seed", 5, "--columns", "1,2")
    (tmp_path / "ppilab").symlink_to(binary.path())
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")

    command = reader.page.locator(".command").inner_text()
    again = subprocess.run(["sh", "-c", command], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert again.stdout == (tmp_path / "links.tsv").read_text()


def test_the_page_works_in_a_notebook(links, reader, tmp_path):
    rows = links("--top", 60)
    notebook = tmp_path / "notebook.html"
    notebook.write_text('<meta charset="utf-8">' + ppilab.report(tmp_path / "links.html")._repr_html_())
    frame = reader.open(notebook).frame_locator("iframe")

    frame.get_by_role("searchbox").first.fill(rows[0]["protein_a"])
    frame.get_by_role("link", name="To repeat this").click()
    assert reader.saved_rows(frame.locator(".listed")) == having(rows, rows[0]["protein_a"])
    assert reader.page.url == notebook.as_uri()


def test_a_gene_name_finds_its_protein_and_stands_beside_the_id(links, reader, write):
    write("genes.tsv", "".join(f"P{i:03}\tGENE{i}\n" for i in range(150)))
    rows, page = links("--gene-names", "genes.tsv", "--top", 60), reader.page
    protein, gene = rows[0]["protein_a"], rows[0]["gene_name_a"]
    page.get_by_role("searchbox").first.fill(gene.lower())

    assert gene == f"GENE{int(protein[1:])}"
    assert page.locator(".protein-panel h3").inner_text() == f"{gene} {protein}"
    assert reader.saved_rows(page.locator(".listed")) == having(rows, protein)


def test_a_protein_outside_the_list_shows_its_likeliest_partners(links, reader):
    own = links("--protein", "P149", "--each", 5)
    rows, page = links("--top", 1), reader.page
    page.get_by_role("searchbox").first.fill("P149")

    assert not having(rows, "P149")
    assert reader.saved_rows(page.locator(".further")) == own


def test_probabilities_are_summed_shown_and_filtered(links, reader):
    rows, page = links("-p", "jaccard", "--calibrate", "--top", 200), reader.page
    expected = sum(row["probability"] for row in rows)
    assert float(page.locator(".facts b").nth(1).inner_text().strip("≈ ")) == pytest.approx(expected, abs=0.5)
    shown = [float(text.strip("<>%")) / 100 for text in page.locator(".listed .probability").all_inner_texts()]
    assert shown == pytest.approx([row["probability"] for row in rows[:25]], abs=0.01)

    least = (rows[0]["probability"] + rows[-1]["probability"]) / 2
    page.get_by_label("Probability from").fill(str(100 * least))
    assert reader.saved_rows(page.locator(".listed")) == [row for row in rows if row["probability"] >= least]


def test_an_audit_puts_the_least_supported_first(links, reader):
    rows, page = links("-p", "l3", "--audit"), reader.page
    page.get_by_role("searchbox").first.fill("P010")

    assert "least supported first" in page.locator("h2").first.inner_text()
    assert shown_pairs(page) == ends(having(rows, "P010"))
    assert page.locator(".node.new").count() == 0


def test_a_large_result_is_packed_and_still_whole(links, reader, tmp_path):
    rows = links("--each", 149)
    reader.page.get_by_role("searchbox").first.fill("P010")

    assert 'type="application/gzip"' in (tmp_path / "links.html").read_text()
    own = [row for row in rows if row["protein_a"] == "P010"]
    assert sorted(reader.saved_rows(reader.page.locator(".listed")), key=lambda row: row["rank"]) == own


def test_an_empty_list_and_a_stranger_have_pages_too(links, reader, write):
    assert links("--min-probability", 1) == []
    assert reader.page.locator(".listed .status").inner_text() == "0 pairs"

    write("pairs.tsv", "".join(f"P000\t{other}\n" for other in ("P001", "P020", "stranger")))
    rows, page = links("--pairs", "pairs.tsv"), reader.page
    page.get_by_role("searchbox").first.fill("P000")
    page.get_by_role("button", name="Why?").last.click()
    assert "so it has no score" in page.locator(".reasons").inner_text()
    assert sorted(reader.saved_rows(page.locator(".listed")), key=lambda row: row["protein_b"]) == rows


def test_sources_interologs_and_evidence_are_among_the_reasons(cli, network, edges, reader, write, tmp_path):
    a, b = next(pair for pair in itertools.combinations([f"P00{i}" for i in range(6)], 2) if pair not in edges)
    write("second.tsv", "".join(f"{x}\t{y}\n" for x, y in edges[::2]))
    write("mouse.tsv", "".join(f"m{x}\tm{y}\n" for x, y in [(a, b), *edges[::3]]))
    write("orthologs.tsv", "".join(f"P{i:03}\tmP{i:03}\n" for i in range(150)))
    write("folds.tsv", "protein_a\tprotein_b\tiptm\n" + "".join(f"{x}\t{y}\t0.875\n" for x, y in [(a, b), *edges[::5]]))
    inputs = ["--interologs", "mouse.tsv", "--orthologs", "orthologs.tsv", "--evidence", "folds.tsv"]
    inputs += ["--set", "stack.features=paths,sources"]
    cli(
        "links",
        network,
        "second.tsv",
        *inputs,
        "--protein",
        a,
        "--each",
        20,
        "-o",
        "links.tsv",
        "--report",
        "links.html",
    )
    page = reader.open(tmp_path / "links.html")
    page.get_by_role("searchbox").first.fill(f"{a} {b}")
    page.get_by_role("button", name="Why?").first.click()

    reasons = page.locator(".reasons ul").inner_text()
    assert "The shortest paths between them come from network" in reasons
    assert f"Their orthologues interact: m{a} with m{b} in mouse" in reasons
    assert "Your evidence gives it iptm 0.875" in reasons
    assert "What raised its score most: " in reasons
    assert reader.saved_rows(page.locator(".listed")) == reader.rows(tmp_path / "links.tsv")


def test_a_baits_likeliest_preys_are_drawn_as_predicted(cli, known, reader, write, tmp_path):
    preys = [(bait, prey) for members in known for bait in members[:2] for prey in members]
    write("pulldowns.tsv", "bait\tprey\tcount\n" + "".join(f"{bait}\t{prey}\t20\n" for bait, prey in preys))
    cli("links", "--purifications", "pulldowns.tsv", "-o", "links.tsv", "--report", "links.html")
    page, (bait, *others) = reader.open(tmp_path / "links.html"), known[0]
    page.get_by_role("searchbox").first.fill(bait)

    assert set(page.locator(".node.new title").all_text_contents()) >= set(others)
