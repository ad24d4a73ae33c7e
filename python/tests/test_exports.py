"""Results for Cytoscape and Excel, as NetworkX, ndex2 and openpyxl read them."""

import itertools
import json

import networkx as nx
import openpyxl
import pyarrow.feather
import pytest
from ndex2.cx2 import RawCX2NetworkFactory

pytestmark = pytest.mark.slow

ODD_NAMES = ["</node>&amp;'", "=1+1", "SEPT7", "1E5", "007", "Gα"]  # noqa: RUF001


@pytest.fixture
def weights(edges, tmp_path):
    """Write a weighted network in which the odd names are nearly a clique."""
    pairs = edges + list(itertools.combinations(ODD_NAMES, 2))[1:]
    weights = {frozenset(pair): 0.5 + i % 7 / 16 for i, pair in enumerate(pairs)}
    rows = "".join(f"{a}\t{b}\t{weights[frozenset((a, b))]}\n" for a, b in pairs)
    (tmp_path / "weighted.tsv").write_text("protein_a\tprotein_b\tweight\n" + rows)
    return weights


@pytest.fixture
def export(cli, weights, tmp_path):
    """Return a command's rows, and the path of its result in another format."""

    def export(ending, command, *flags):
        for name in ("result.arrow", f"result{ending}"):
            cli(command, "weighted.tsv", "--weight-order=larger", *flags, "-o", name)
        return pyarrow.feather.read_table(tmp_path / "result.arrow").to_pylist(), tmp_path / f"result{ending}"

    return export


def read_graph(path):
    """Return the attributes of the nodes by name, and of the edges by their two names."""
    if path.suffix == ".graphml":
        graph = nx.read_graphml(path)
        assert type(graph) is nx.Graph
        return dict(graph.nodes(data=True)), {frozenset((a, b)): data for a, b, data in graph.edges(data=True)}
    network = RawCX2NetworkFactory().get_cx2network(str(path))
    names = {i: node["v"]["name"] for i, node in network.get_nodes().items()}
    edges = {frozenset((names[edge["s"]], names[edge["t"]])): edge["v"] for edge in network.get_edges().values()}
    assert len(edges) == len(network.get_edges())
    return {names[i]: node["v"] for i, node in network.get_nodes().items()}, edges


def flat(value):
    """Return a value as formats without lists and without empty text hold it."""
    value = json.loads(value) if isinstance(value, str) and value.startswith('["') else value
    value = "|".join(value) if isinstance(value, list) else value
    return None if value == "" or value != value else value


@pytest.mark.parametrize("ending", [".graphml", ".cx2"])
def test_known_and_predicted_edges_are_told_apart(export, weights, ending):
    rows, path = export(ending, "links", "--top", 40)
    nodes, edges = read_graph(path)

    assert set(nodes) == set().union(*weights)
    assert {pair: edge["weight"] for pair, edge in edges.items() if edge["interaction"] == "known"} == weights
    assert len(edges) == len(weights) + len(rows)
    listed = {row[end] for row in rows for end in ("protein_a", "protein_b")}
    assert {name for name, node in nodes.items() if node["in_result"]} == listed
    for row in rows:
        edge = edges[frozenset((row.pop("protein_a"), row.pop("protein_b")))]
        assert edge["interaction"] == "predicted"
        assert {column: flat(edge.get(column)) for column in row} == {column: flat(row[column]) for column in row}


def test_a_listed_pair_that_is_known_has_one_edge(export, edges, weights, tmp_path):
    a, b = edges[0]
    (tmp_path / "pairs.tsv").write_text(f"{b}\t{a}\n")
    rows, path = export(".graphml", "links", "-p", "jaccard", "--pairs", "pairs.tsv")

    found = read_graph(path)[1]
    assert len(found) == len(weights)
    assert found[frozenset((a, b))].items() >= {"interaction": "known", "score": rows[0]["score"]}.items()


@pytest.mark.parametrize("ending", [".graphml", ".cx2"])
def test_complexes_are_attributes_of_their_members(export, ending):
    rows, path = export(ending, "complexes")
    nodes, edges = read_graph(path)

    for name, node in nodes.items():
        its = [row for row in rows if name in row["members"]]
        assert flat(node.get("complexes")) == flat([row["complex"] for row in its])
        assert node.get("score") == (its[0]["score"] if its else None)
    for pair, edge in edges.items():
        assert edge["in_complex"] == any(pair <= set(row["members"]) for row in rows)


def read_sheet(sheet):
    assert not any(cell.data_type == "f" for row in sheet.iter_rows() for cell in row)
    header, *rows = sheet.values
    return [dict(zip(header, map(flat, row), strict=True)) for row in rows]


def flattened(rows):
    def cell(value):
        return float(f"{value:.15g}") if isinstance(value, float) else value  # Excel keeps 15 digits

    return [{column: flat(cell(value)) for column, value in row.items()} for row in rows]


def test_names_stay_text_in_a_workbook(export, tmp_path):
    (tmp_path / "pairs.tsv").write_text("protein_a\tprotein_b\n" + "".join(f"{name}\tP000\n" for name in ODD_NAMES))
    rows, path = export(".xlsx", "links", "--pairs", "pairs.tsv")
    sheet = openpyxl.load_workbook(path).active

    assert read_sheet(sheet) == flattened(rows)
    assert [(cell.value, cell.number_format) for cell in sheet["A"][1:]] == [(name, "@") for name in ODD_NAMES]


def test_complexes_come_with_one_member_a_row(export):
    members, _ = export(".tsv", "complexes", "--by-member")
    rows, path = export(".xlsx", "complexes")
    book = openpyxl.load_workbook(path)

    assert [(m["complex"], m["protein"], m["score"]) for m in members] == [
        (row["complex"], protein, row["score"]) for row in rows for protein in row["members"]
    ]
    assert read_sheet(book["result"]) == flattened(rows)
    assert read_sheet(book["members"]) == flattened(members)
