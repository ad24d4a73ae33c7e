"""Whatever holds the data, the result is that of the command line."""

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import ppilab

AWKWARD = ["NA", "nan", "007", "7", "None", "1e3", "true", "Ünï"]
NUMBERS = [7, 70, 700, 0, 12, 2**40, 5, 33]


def ring(names):
    """Each protein with its next two."""
    pairs = [(names[i - step], names[i]) for i in range(len(names)) for step in (1, 2)]
    return {"bait": [a for a, _ in pairs], "prey": [b for _, b in pairs]}


def chunked(table):
    halves = (table.slice(0, 5), table.slice(5))
    return pa.concat_tables(pa.table({n: h[n].dictionary_encode() for n in h.column_names}) for h in halves)


def pairs(columns):
    return list(zip(*columns.values(), strict=True))


HOLDERS = {
    "pandas": pd.DataFrame,
    "pandas objects": lambda c: pd.DataFrame(c, dtype=object),
    "pandas categories": lambda c: pd.DataFrame(c, dtype="category"),
    "pandas filtered": lambda c: pd.DataFrame(c).sample(frac=1, random_state=1),
    "pandas indexed": lambda c: pd.DataFrame(c).set_index("bait"),
    "pandas without headings": lambda c: pd.DataFrame(pairs(c)),
    "polars": pl.DataFrame,
    "polars lazy": pl.LazyFrame,
    "polars categories": lambda c: pl.DataFrame(c).cast(pl.String).cast(pl.Categorical),
    "pyarrow": pa.table,
    "pyarrow dictionaries": lambda c: chunked(pa.table(c)),
    "pairs": pairs,
    "generator": lambda c: iter(pairs(c)),
    "numpy": lambda c: np.array(pairs(c)),
    "networkx": lambda c: nx.Graph(pairs(c)),
    "networkx edges": lambda c: nx.MultiGraph(pairs(c) * 2).edges,
    "networkx edge view": lambda c: nx.Graph(pairs(c)).edges,
    "networkx edges called": lambda c: nx.DiGraph(pairs(c)).edges(),
    "networkx edges with keys": lambda c: nx.MultiGraph(pairs(c) * 2).edges(keys=True, data=True),
    "edge_index": lambda c: np.array(pairs(c)).T,
    "sets": lambda c: set(map(frozenset, pairs(c))),
    "igraph": lambda c: igraph.Graph.TupleList(pairs(c)),
}


@pytest.mark.parametrize("names", [AWKWARD, NUMBERS], ids=["text", "integers"])
def test_every_holder_gives_the_command_lines_result(names, cli, write):
    lines = "".join(f"{a}\t{b}\n" for a, b in pairs(ring(names)))
    cli("links", write("ring.tsv", "protein_a\tprotein_b\n" + lines), "-p", "l3", "-o", file := write("out.arrow", ""))
    expected = pa.ipc.open_file(file).read_all()
    assert {*expected["protein_a"].to_pylist(), *expected["protein_b"].to_pylist()} == set(map(str, names))
    for holder, hold in HOLDERS.items():
        assert ppilab.predict_links(hold(ring(names)), "l3").equals(expected), holder


@pytest.mark.parametrize(
    "hold",
    [
        list,
        lambda rows: {(a, b): w for a, b, w in rows},
        lambda rows: nx.Graph([(a, b, {"score": w}) for a, b, w in rows]).edges(data="score"),
        lambda rows: pd.DataFrame(rows, columns=["source", "target", "weight"]),
        lambda rows: nx.Graph([(a, b, {"weight": w}) for a, b, w in rows]),
        lambda rows: nx.Graph([(a, b, {"weight": w}) for a, b, w in rows]).edges(data=True),
        lambda rows: igraph.Graph.TupleList(rows, weights=True),
    ],
)
def test_weights_arrive(hold):
    network = hold([("A", "B", 0.25), ("B", "C", 2)])
    scored = ppilab.predict_links(network, lambda data: data.adjacency, pairs=[("C", "B"), ("A", "B")])
    assert scored["score"].to_pylist() == [2, 0.25]


def test_a_graphs_isolated_nodes_are_proteins():
    graph = nx.Graph([("A", "B"), ("loop", "loop")])
    graph.add_node("alone")
    directed = nx.DiGraph({"A": ["B"], "loop": ["loop"], "alone": []})
    for network in (graph, directed, igraph.Graph.from_networkx(graph)):
        embedding = ppilab.embed(network, dimensions=2, proteins=["more"])
        assert embedding["protein"].to_pylist() == ["A", "B", "alone", "loop", "more"]


@pytest.mark.parametrize(
    ("network", "named"),
    [
        (pa.table({"protein_a": ["A"], "score": [1.0]}), "protein_b"),
        (pd.DataFrame({"bait": ["A", "B"], "prey": ["B", None]}), "prey"),
        (pd.DataFrame({"bait": [1, 2], "prey": [2, None]}), "prey"),
        (pl.DataFrame({"bait": [None, 2], "prey": [2, 3]}), "bait"),
        ([("A", "B"), (float("nan"), "C")], "protein_a"),
        ([("A", "B"), "BC"], "row 2"),
        ([("A", "B"), ("B", "C", 1)], "row 2"),
        ([], "network is empty"),
        (nx.to_pandas_adjacency(nx.path_graph(5)), "adjacency matrix"),
        (np.array([[0, 1, 2], [1, 2, 3]]), "edge_index or two weighted pairs"),
        (42, "not the type int"),
        ("missing.tsv", "missing.tsv"),
    ],
)
def test_a_bad_network_is_named(network, named):
    with pytest.raises(ppilab.InputError, match=named) as raised:
        ppilab.predict_links(network, "degree")
    assert "/ppilab-" not in str(raised.value)


def test_complexes_in_any_form(edges, known):
    named = {f"c{i}": set(members) for i, members in enumerate(known)}
    long = pd.DataFrame([(name, p) for name in named for p in named[name]], columns=["complex", "protein"])
    found = ppilab.predict_complexes(edges, "mcl")
    scores = [
        ppilab.evaluate_complexes(edges, known=form, predicted=found).drop_columns("seconds").to_pylist()
        for form in (known, named, long, long.groupby("complex")["protein"].agg(list))
    ]
    assert all(score == scores[0] for score in scores)
    assert scores[0][0]["predictor"] == "predicted"
    assert scores[0][0]["f"] > 0.7


def test_vectors_in_any_form():
    values = np.array([[1, 2.5], [3, 4], [5, 6]])
    names = ["C", "sp|P12345|NAME", "A"]
    forms = [
        dict(zip(names, values, strict=True)),
        dict(zip(names, values.tolist(), strict=True)),
        pd.DataFrame(values, index=names),
        pl.DataFrame({"protein": names, "vector": values}),
    ]
    for vectors in forms:
        embedding = ppilab.embed([("A", "C"), ("C", "P12345")], "precomputed", vectors=vectors)
        assert embedding["vector"].to_pylist() == [[5, 6], [1, 2.5], [3, 4]]


@pytest.mark.parametrize("odd", [np.zeros(3), np.zeros((5, 2))])
def test_a_misshapen_vector_is_named(odd):
    with pytest.raises(ppilab.InputError, match="vector of B"):
        ppilab.embed([("A", "B")], "precomputed", vectors={"A": np.zeros(2), "B": odd})
