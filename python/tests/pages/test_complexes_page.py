"""The page of predicted complexes."""

import itertools

import networkx as nx
import numpy as np
import pandas as pd
import pytest

pytestmark = pytest.mark.slow


@pytest.fixture
def complexes(cli, network, known, reader, write, tmp_path):
    """Open the page of a run, and return its result's rows. Some planted complexes are known, and some in part."""
    given = known[:6] + [[*members[1:], "P149"] for members in known[6:12]]
    # Probabilities take twenty known complexes.
    further = [[f"Q{c}_{i}" for i in range(4)] for c in range(12)]
    with network.open("a") as file:
        file.writelines(f"{a}\t{b}\n" for members in further for a, b in itertools.combinations(members, 2))
    given += further
    write(
        "known.gmt",
        "".join(f"the ring {chr(65 + i)}\tna\t" + "\t".join(members) + "\n" for i, members in enumerate(given)),
    )

    def run(*flags, width=1280):
        cli("complexes", network, "--known", "known.gmt", *flags, "-o", "found.tsv", "--report", "found.html")
        reader.open(tmp_path / "found.html", width)
        return reader.rows(tmp_path / "found.tsv")

    return run


def members(row, column="members"):
    return row[column].split("|") if row[column] else []


def shown(page):
    """Return the complexes of all cards, their variants included."""
    while (more := page.get_by_role("button", name="Show more").first).is_visible():
        more.click()
    variants = page.locator(".variants button").evaluate_all("buttons => buttons.map((button) => button.title)")
    return {*page.locator(".complex-id").all_inner_texts(), *variants}


def check(reader, expected):
    assert shown(reader.page) == {row["complex"] for row in expected}
    assert reader.saved_rows(reader.page.locator(".view")) == expected


@pytest.mark.parametrize("predictor", ["cocomplex", "mcl"])
def test_a_search_finds_members_and_nothing_else(complexes, reader, predictor):
    rows, page = complexes("-p", predictor), reader.page
    check(reader, rows)

    # P149 is named under "missing" in rows that lack it.
    assert any("P149" in members(row, "missing") for row in rows)
    for protein in ("P040", "P149"):
        page.get_by_role("searchbox").first.fill(protein)
        assert shown(page) == {row["complex"] for row in rows if protein in members(row)}
    page.get_by_role("searchbox").first.fill("nobody")
    assert "There is no predicted complex" in page.locator(".view .status").inner_text()


def test_filters_and_orders_agree_with_the_result_and_back_undoes_them(complexes, reader):
    rows, page = complexes(), reader.page
    least = round(100 * sorted(row["probability"] for row in rows)[len(rows) // 2], 3)

    page.get_by_label("Novelty").select_option("new")
    new = [row for row in rows if row["status"] == "new"]
    check(reader, new)
    page.get_by_label("Size from").fill("6")
    check(reader, [row for row in new if row["size"] >= 6])
    page.go_back()
    page.go_back()
    assert page.get_by_label("Size from").input_value() == page.get_by_label("Novelty").input_value() == ""

    page.get_by_label("Probability from").fill(str(least))
    page.get_by_label("Order").select_option("smallest")
    check(reader, sorted((row for row in rows if row["probability"] >= least / 100), key=lambda row: row["size"]))


def test_a_card_marks_new_members_and_gives_their_scores(complexes, reader):
    rows, page = complexes(), reader.page
    assert page.locator(".card").count() == 12 < len({row["family"] for row in rows})
    row = next(row for row in rows if row["status"] == "variant" and row["added"])
    page.get_by_label("Novelty").select_option("variant")
    card = page.locator(".card").filter(has=page.get_by_text(row["complex"], exact=True))

    assert row["nearest_known"] in card.locator("h3").inner_text()
    drawn = {kind: set(card.locator(f".node.{kind} title").all_text_contents()) for kind in ("known", "new", "missing")}
    added = set(members(row, "added"))
    assert drawn == {"known": set(members(row)) - added, "new": added, "missing": set(members(row, "missing"))}
    assert set(members(row)) <= set(reader.saved_texts(card))

    card.locator("summary").press("Enter")
    scores = dict(zip(members(row), map(float, members(row, "member_scores")), strict=True))
    assert {saved["protein"]: saved["member_score"] for saved in reader.saved_rows(card)} == scores


def test_a_large_complex_with_long_names_is_legible_on_a_phone(complexes, reader, network, hostile):
    names = hostile + [f"ENSG{i:011}" for i in range(26)]
    with network.open("a") as file:
        file.writelines(f"{a}\t{b}\n" for a, b in itertools.combinations(names, 2))
    complexes("-p", "mcl", width=390)
    page = reader.page
    page.get_by_role("searchbox").first.fill(hostile[0])
    page.locator(".card summary").click()

    assert set(names) <= set(reader.saved_texts(page.locator(".card")))
    assert "'=1+1" in {row["protein"] for row in reader.saved_rows(page.locator(".card"))}
    assert reader.cut_off() == []
    boxes = [label.bounding_box() for label in page.locator(".node text").all()]
    for a, b in itertools.combinations(boxes, 2):
        beside = a["x"] + a["width"] <= b["x"] or b["x"] + b["width"] <= a["x"]
        assert beside or abs(a["y"] - b["y"]) >= a["height"] - 1


def test_a_card_draws_its_members_elution(complexes, reader, write, known):
    profiles = {protein: [1 + 9 * (f == c) for f in range(20)] for c, group in enumerate(known) for protein in group}
    header = "protein\t" + "\t".join(f"fraction_{f + 1}" for f in range(20)) + "\n"
    write("run.tsv", header + "".join("\t".join(map(str, [name, *values])) + "\n" for name, values in profiles.items()))
    row = next(row for row in complexes("--elution", "run.tsv") if "P000" in members(row))
    reader.page.get_by_role("searchbox").first.fill("P000")

    lines = reader.page.locator(".card").first.locator(".profile title").all_text_contents()
    assert set(lines) == set(members(row)) & set(profiles)


def test_complexes_from_elution_alone_have_edges(cli, reader, known, tmp_path):
    rng = np.random.default_rng(1)
    peaks = {protein: 3 * c for c, group in enumerate(known) for protein in group}
    profiles = {name: np.exp(-((np.arange(60) - peak) ** 2) / 2) + rng.random(60) / 100 for name, peak in peaks.items()}
    pd.DataFrame(profiles).T.add_prefix("F").rename_axis("protein").to_csv(tmp_path / "run.csv")
    cli("complexes", "--elution", "run.csv", "--network-out", "pairs.tsv", "-o", "x.graphml", "--report", "x.html")

    graph, pairs = nx.read_graphml(tmp_path / "x.graphml"), reader.rows(tmp_path / "pairs.tsv")
    probabilities = {frozenset((row["protein_a"], row["protein_b"])): row["probability"] for row in pairs}
    assert graph.number_of_edges() > 0
    for a, b, edge in graph.edges(data=True):
        assert (edge["interaction"], edge["in_complex"]) == ("predicted", True)
        assert edge["probability"] == pytest.approx(probabilities[frozenset((a, b))])
    assert reader.open(tmp_path / "x.html").locator(".card [stroke-dasharray]").first.get_attribute("d")


def test_further_members_are_filtered_by_their_own_names(cli, network, known, reader, write, tmp_path):
    write("known.txt", "".join("\t".join(members[1:]) + "\n" for members in known))
    cli("members", network, "--known", "known.txt", "-o", "members.tsv", "--report", "members.html")
    rows, page = reader.rows(tmp_path / "members.tsv"), reader.open(tmp_path / "members.html")
    protein = rows[0]["best_member"]
    page.get_by_role("searchbox").first.fill(protein)

    assert page.locator(".grid").first.locator("tbody tr").count() == sum(row["protein"] == protein for row in rows)
    page.get_by_role("searchbox").first.fill("P000")
    assert reader.saved_rows(page) == [row for row in rows if row["protein"] == "P000"]
