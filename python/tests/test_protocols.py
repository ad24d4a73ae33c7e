"""The commands and flags of a methods paper, and the inputs beside a network, from Python."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import TruncatedSVD
from sklearn.metrics import average_precision_score

import ppilab
from ppilab import sdk


def metrics(result, predictor):
    rows = result.to_pandas().query("predictor == @predictor")
    return rows[["auroc", "auprc"]].to_numpy().tolist()


def test_splits_and_another_tools_scores_give_the_evaluations_figures(edges, tmp_path):
    protocol = {"negatives": 5, "valid_share": 0.1, "repeats": 2}
    splits, theirs = ppilab.split_links(edges, tmp_path / "splits", **protocol), []
    for split in splits:
        scored = ppilab.predict_links(split.train, "l3", pairs=split.test).to_pandas()
        theirs.append(scored[["protein_a", "protein_b", "score"]].assign(repeat=split.repeat))
    result = ppilab.evaluate_links(edges, "l3", predicted={"theirs": pd.concat(theirs)}, scores=True, **protocol)
    assert metrics(result, "theirs") == metrics(result, "l3")
    first = splits[0]
    again = ppilab.evaluate_links(first.train, "l3", test=first.test, valid=first.valid)
    assert metrics(again, "l3") == metrics(result, "l3")[:1]
    scores = ppilab.records(result)["scores"].to_pandas().query("predictor == 'theirs' and repeat == 1")
    assert average_precision_score(scores.label, scores.score) == pytest.approx(metrics(result, "l3")[0][1])


def test_folds_of_complexes_hide_each_once(edges, known, tmp_path):
    folds = ppilab.split_complexes(edges, tmp_path, known=known)
    assert sorted(members for fold in folds for members in fold.test["members"].to_pylist()) == known


def test_labelled_rows_and_a_grid(edges):
    test = [(*pair, True) for pair in edges[::20]] + [("P000", f"P14{i}", False) for i in range(5)]
    train = [pair for pair in edges if pair not in edges[::20]]
    result = ppilab.evaluate_links(
        train, "adj-rl", test=test, grid={"adj-rl.alpha": [0.2, 0.8]}, scores=True, report=True
    )
    assert len(ppilab.report(result).tables["choices"]) >= 1
    assert ppilab.records(result)["scores"].to_pandas().query("predictor == 'degree'").label.eq(0).sum() == 5


def test_the_questions_that_biologists_bring(edges):
    each = ppilab.predict_links(edges, "l3", each=2, protein_file=["P000", "P050"], exclude=["P001"]).to_pandas()
    assert sorted(each.protein_a) == ["P000", "P000", "P050", "P050"]
    assert len(ppilab.predict_links(edges, "l3", audit=True)) == len(edges)
    result = ppilab.predict_links(edges, training_table=True, report=True, top=5)
    assert {"protein_a", "label"} <= set(ppilab.records(result)["training"].column_names)
    assert ppilab.report(result)._repr_html_().startswith('<iframe srcdoc="&lt;!')
    with pytest.raises(ppilab.InputError, match="report=True"):
        ppilab.report(result.slice(1))


def test_members_finds_one_that_is_left_out(edges, known):
    short = {"first": known[0][1:]} | {f"c{n}": members for n, members in enumerate(known[1:])}
    (row,) = ppilab.members(edges, known=short, complex="first", each=1).to_pylist()
    assert row["protein"] == known[0][0]
    pairs = ppilab.records(ppilab.predict_complexes(edges, network_out=True))["network"]
    assert {"protein_a", "probability"} <= set(pairs.column_names)


def test_every_input_arrives_and_a_hidden_interaction_leaves_its_sources(edges):
    own = [sdk.Input("places", "terms"), sdk.Input("folds", "vectors")]

    returned = []

    @sdk.kernel(requires=["sources", "baits", "evidence", "sequences", "expression", *own])
    def mine(data):
        network = data.adjacency.tolil()
        network[0, 1] = network[1, 0] = 0
        returned.extend([data, data.with_network(network.tocsr())])
        return data.adjacency

    assert edges[0] == ("P000", "P001")
    ppilab.predict_links(
        {"y2h": nx.Graph(edges), "apms": pd.DataFrame(edges[:30], columns=["bait", "prey"])},
        mine,
        evidence=pd.DataFrame(
            {"protein_a": ["P003", "P000"], "protein_b": ["P001", "P009"], "iptm": [0.5, None], "pae": [4, 9]}
        ),
        sequences={"P002": "MKWFEL"},
        expression=[{"P000": [1, 2]}, {"P001": np.arange(3)}],
        data={"places": {"P004": ["nucleus"]}, "folds": {"P005": [0.25]}},
    )
    data, masked = returned
    assert np.isfinite(data.sources["y2h"]).sum() == len(edges)
    assert np.isfinite(data.sources["apms"]).sum() == len(data.baits) == 30
    assert (len(masked.sources), len(masked.baits), len(masked.evidence)) == (len(edges) - 1, 29, 2)
    assert masked.sources.matrix()[0, 1] == 0
    assert dict(data.evidence.matrix("iptm").todok()) == {(1, 3): 0.5, (3, 1): 0.5}
    assert data.sequences[1:3] == ["", "MKWFEL"]
    assert data.groups("expression") == {"expression_1": slice(0, 2), "expression_2": slice(2, 5)}
    assert (data["places"].ids, data["folds"][5, 0]) == (["nucleus"], 0.25)


def test_a_files_plugin_declares_the_shape_of_its_input(edges, write):
    source = """
        from ppilab import sdk

        @sdk.kernel(requires=[sdk.Input("docking", "pairs")])
        def docked(data):
            return data["docking"].matrix("weight")
    """
    data = {"docking": {("P000", "P149"): 3.0}}
    (row,) = ppilab.predict_links(edges, "docked", plugin=write("docked.py", source), data=data, top=1).to_pylist()
    assert (row["protein_b"], row["score"]) == ("P149", 3)


def test_a_study_of_a_dict_runs_again_only_an_edited_object(edges, tmp_path):
    def study(power):
        def mine(data):
            return (data.adjacency @ data.adjacency).power(power)

        svd = {"name": "SVD", "use": "embed", "grid": {"embedder": [TruncatedSVD(2), TruncatedSVD(4)]}}
        config = {"datasets": {"planted": edges}, "links": {"repeats": 1, "methods": [mine, svd]}}
        return ppilab.bench(config, tmp_path, quiet=True), {p: p.stat().st_mtime_ns for p in tmp_path.glob("cells/*")}

    (result, cells), (_, same), (_, edited) = study(1), study(1), study(2)
    assert result["status"].to_pylist() == ["done"] * 4
    assert same == cells
    assert len(edited.items() - cells.items()) == 1
    assert any("tabular" in text for text in ppilab.report(result).latex.values())
