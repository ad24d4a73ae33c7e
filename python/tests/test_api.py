import itertools
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest

import ppilab
from ppilab import binary


@pytest.mark.parametrize(
    ("function", "command", "default"),
    [
        (ppilab.predict_links, "links", "stack"),
        (ppilab.predict_complexes, "complexes", "cocomplex"),
        (ppilab.embed, "embed", "node2vec"),
    ],
)
def test_defaults_are_the_command_lines(function, command, default, edges, network, cli, tmp_path):
    cli(command, network, "--seed", 3, "-o", "out.arrow")
    result = function(edges, seed=3)
    assert result.equals(pa.ipc.open_file(tmp_path / "out.arrow").read_all())
    assert ppilab.provenance(result)["methods"][0]["name"] == default


def test_keywords_are_flags_or_parameters(edges):
    result = ppilab.predict_links(
        edges,
        "embed",
        top=3,
        protein=["P000", "P001"],
        seed=np.int64(5),
        operator=["hadamard", "average"],
        embedder=ppilab.preset("small", "node2vec", dimensions=8),
        set={"logistic.c": 0.5, "node2vec": {"walk_length": 5}},
    )
    assert len(result) == 3
    assert set(result["protein_a"].to_pylist()) <= {"P000", "P001"}
    run = ppilab.provenance(result)
    (method,) = run["methods"]
    (embedder,), (classifier,) = method["parts"]["embedder"], method["parts"]["classifier"]
    assert (run["seed"], method["params"]["operator"], classifier["params"]["c"]) == (5, "hadamard,average", "0.5")
    assert (embedder["params"]["dimensions"], embedder["params"]["walk_length"]) == ("8", "5")


def test_errors_have_the_command_lines_message(network, cli):
    printed = cli("links", network, "-p", "katz", "--set", "katz.betta=1", status=2).stderr
    with pytest.raises(ppilab.InputError) as raised:
        ppilab.predict_links(network, "katz", betta=1)
    assert printed == f"ppilab: {raised.value}\n"


@pytest.mark.parametrize(
    ("keywords", "named"),
    [({"top": "many"}, "--top"), ({"output": "x.tsv"}, "output"), ({"predictor": ["l3", "katz"]}, "one predictor")],
)
def test_a_wrong_call_is_refused(keywords, named, edges):
    with pytest.raises(ppilab.InputError, match=named):
        ppilab.predict_links(edges, **keywords)


def test_notes_go_to_stderr_unless_quiet(capfd):
    looped = [("A", "A"), ("A", "B"), ("B", "C")]
    ppilab.predict_links(looped, "degree")
    printed = capfd.readouterr()
    assert "self" in printed.err
    assert "/ppilab-" not in printed.err
    ppilab.predict_links(looped, "degree", quiet=True)
    assert (printed.out, *capfd.readouterr()) == ("", "", "")


def test_named_and_numbered_features_stack_in_one_record(edges):
    scores = ppilab.evaluate_links(edges, ["stack", "hope"], repeats=1, set={"embed.classifier": "gbdt"})
    assert {"1", "paths.l3"} <= set(ppilab.records(scores)["importances"]["feature"].to_pylist())


def test_an_evaluation_carries_its_records(edges):
    scores = ppilab.evaluate_links(edges, ["l3", "wolp"], repeats=2)
    assert sorted(scores["predictor"].to_pylist()) == sorted(["l3", "wolp", "degree"] * 2)
    records = ppilab.records(scores)
    assert set(records["weights"]["repeat"].to_pylist()) == {1, 2}
    assert set(records["reconnection"]["predictor"].to_pylist()) == {"l3", "wolp", "degree"}
    with pytest.raises(ppilab.InputError, match="as ppilab returned it"):
        ppilab.records(scores.to_pandas())


def test_enrich(edges, known, write):
    terms = [f"GO:{i:07}" for i in range(len(known))]
    stanzas = (f"[Term]\nid: {term}\nname: term {term}\nnamespace: biological_process\n\n" for term in terms)
    ontology = write("go.obo", "format-version: 1.2\n\n" + "".join(stanzas))
    go = {protein: [term] for term, members in zip(terms, known, strict=True) for protein in members}
    (row,) = ppilab.enrich(known[:1], go=go, ontology=ontology, network=edges).to_pylist()
    # All six of the term's proteins, in one draw of six from 120.
    assert (row["term"], row["p"]) == (terms[0], pytest.approx(1 / 3_652_745_460))


def test_plugins_and_version():
    listed = ppilab.plugins("embedder").to_pydict()
    assert "node2vec" in listed["name"]
    assert set(listed["kind"]) == {"embedder"}
    assert binary.run(["--version"]).split()[-1] == ppilab.__version__


def test_noise_vectors_know_nothing_of_unseen_proteins():
    """Every protein is in a clique, so recognising one would be enough to do well on seen pairs."""
    random = np.random.default_rng(1)
    cliques = [[f"P{c}_{i}" for i in range(6)] for c in range(200)]
    noise = {protein: random.standard_normal(32) for clique in cliques for protein in clique}
    signal = {p: noise[p] / 2 + centre for c in cliques for centre in [random.standard_normal(32)] for p in c}
    network = [pair for clique in cliques for pair in itertools.combinations(clique, 2)]

    def unseen_auroc(vectors):
        options = {"embedder": "precomputed", "vectors": vectors, "split": "proteins:0.3", "repeats": 3}
        scores = ppilab.evaluate_links(network, "embed", **options).to_pandas()
        return scores[scores.predictor == "embed"].auroc_two_unseen.mean()

    assert unseen_auroc(noise) == pytest.approx(0.5, abs=0.05)
    assert unseen_auroc(signal) > 0.95


def test_pyarrow_is_all_that_the_client_needs():
    script = """
import sys
sys.modules.update(numpy=None, pandas=None, scipy=None)
import ppilab
print(ppilab.predict_links([("A", "B"), ("B", "C")], "l3", quiet=True).num_rows)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "1\n"


def test_the_readmes_example_runs(network, write, tmp_path, monkeypatch, capsys):
    readme = (Path(__file__).parents[2] / "README.md").read_text()
    write("ppilab-demo/network.tsv", network.read_text())
    monkeypatch.chdir(tmp_path)
    exec(readme.partition("```python")[2].partition("```")[0], {})
    assert {"svd", "node2vec", "degree"} <= set(capsys.readouterr().out.split())
