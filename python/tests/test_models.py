"""Fitting once, applying, saving and loading."""

import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB

import ppilab
from ppilab import sdk


def hubs(data, scale="plain"):
    return {"degree": data.degrees ** {"plain": 1, "root": 0.5}[scale]}


saved_logistic = sdk.classifier(
    LogisticRegression(max_iter=1000),
    save=lambda model: {"slopes": model.coef_[0], "intercept": model.intercept_[0]},
    load=lambda state: lambda x: expit(x @ state["slopes"] + state["intercept"]),
)


def test_a_model_gives_the_values_of_a_plain_run_and_the_command_line_reads_it(edges, network, tmp_path, cli):
    model, expected = ppilab.fit_links(edges, seed=4), ppilab.predict_links(edges, seed=4, top=20)
    model.save(tmp_path / "model.arrow")
    loaded = ppilab.load(tmp_path / "model.arrow")
    assert model.predict(top=20).equals(expected)
    assert loaded.predict(network, top=20).equals(expected)
    assert cli("links", network, "--model", "model.arrow").stdout == cli("links", network, "--seed", 4).stdout
    recorded = ppilab.records(expected)["importances"].select(["feature", "importance"]).to_pylist()
    assert loaded.importances.to_pylist() == sorted(recorded, key=lambda row: -row["importance"])
    with pytest.raises(ppilab.InputError, match="has seen"):
        ppilab.evaluate_links(edges, model, repeats=1)


def test_a_model_of_complexes(edges, known):
    model = ppilab.fit_complexes(edges, known=known[:15])
    assert model.predict().equals(ppilab.predict_complexes(edges, known=known[:15]))


def test_a_notebooks_parts_are_named_again_at_loading(edges, tmp_path):
    model = ppilab.fit_links(edges, features=[..., hubs], classifier=saved_logistic, set={"hubs.scale": "root"})
    model.save(file := tmp_path / "model.arrow")
    loaded = ppilab.load(file, plugin=[hubs, saved_logistic])
    assert loaded.predict(edges, set={"hubs.scale": "root"}).equals(model.predict(edges))
    with pytest.raises(ppilab.InputError, match=r"hubs|logistic_regression"):
        ppilab.load(file).predict(edges)
    file.write_bytes(model.content[:-100])
    with pytest.raises(ppilab.InputError, match="damaged or cut short"):
        ppilab.load(file)


def test_an_estimator_is_never_pickled(edges):
    with pytest.raises(ppilab.InputError, match=r"gaussian_nb.*save"):
        ppilab.fit_links(edges, classifier=GaussianNB())
