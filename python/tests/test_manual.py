"""The manual's Python runs as it is printed."""

import re
import shutil
from pathlib import Path

import pytest

import ppilab

REPOSITORY = Path(__file__).parents[2]


def blocks(page, language, after=""):
    text = (REPOSITORY / "docs" / page).read_text()
    return re.findall(f"```{language}\n(.*?)```", text[text.index(after) :], re.DOTALL)


@pytest.fixture
def folder(network, write, tmp_path, monkeypatch):
    write("ppilab-demo/network.tsv", "protein_a\tprotein_b\n" + network.read_text())
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_does_my_feature_help(folder):
    notebook = {}
    exec(blocks("python.md", "python", "## Does my feature help?")[0], notebook)
    records = ppilab.records(notebook["result"])
    assert {"predictor": "with-mine", "baseline": "stack"} in records["differences"].select([0, 1]).to_pylist()
    assert "triangles.shared" in records["importances"]["feature"].to_pylist()


def test_from_a_model_to_a_paper(folder):
    notebook = {"__name__": "notebook"}
    for block in blocks("new-method.md", "python"):
        exec(block, notebook)
    assert r"low\_rank" in (folder / "paper/tables/leaderboard.tex").read_text()
    assert "<svg" in (folder / "paper/figures/precision-recall.svg").read_text()
    assert "networkx" in notebook["result"]["predictor"].to_pylist()
    assert any({"whole", "half"} <= set(re.findall(r"\w+", text)) for text in notebook["report"].latex.values())


@pytest.mark.torch
def test_the_graph_neural_network(folder, cli):
    shutil.copy(REPOSITORY / "python/examples/gnn.py", folder)
    for command in re.findall(r"^\$ ppilab (.*)", blocks("new-method.md", "console")[0], re.MULTILINE):
        cli(*command.split())
    means = ppilab.report("paper").tables["leaderboard"].to_pandas().query("metric == 'auroc'").set_index("predictor")
    assert means["mean"]["gnn"] > means["mean"]["degree"] + 0.1
