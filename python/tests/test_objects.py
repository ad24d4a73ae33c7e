"""Functions and estimators of the running interpreter as plugins."""

import functools
import itertools
import os
import signal
import sys
import tempfile
import threading
import time
from types import SimpleNamespace
from typing import Annotated, Literal

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from xgboost import XGBClassifier

import ppilab
from ppilab import sdk


def spectral(data, dimensions=8):
    return np.linalg.eigh(data.adjacency.toarray())[1][:, -dimensions:]


def run_once(work, network, **options):
    """Return what work returns when it is called as a kernel with its parts."""
    returned = []

    @functools.wraps(work)
    def kernel(data, **parameters):
        returned.append(work(data, **parameters))
        return data.adjacency

    ppilab.predict_links(network, kernel, **options)
    return returned[0]


def test_a_function_and_an_estimator_are_parts_of_a_builtin(edges, known, nothing_left):
    estimator = XGBClassifier(n_estimators=10)
    scores = ppilab.evaluate_complexes(edges, known=known, predictor="svcc", embedder=spectral, classifier=estimator)
    parts = ppilab.provenance(scores)["methods"][0]["parts"]
    assert [parts[role][0]["name"] for role in ("embedder", "classifier")] == ["spectral", "xgbclassifier"]
    assert scores["recall"][0].as_py() > 0
    assert not estimator.__sklearn_is_fitted__()


class Blocks:
    def __init__(self, scores):
        self.rows, self.entries = (lambda start, end: scores[start:end]), (lambda a, b: scores[a, b])


@pytest.mark.parametrize(
    "form",
    [
        lambda scores, _: scores,
        lambda scores, _: scores.tocoo(),
        lambda scores, _: scores.toarray().astype(np.float32),
        lambda scores, _: lambda a, b: scores[a, b],
        lambda scores, _: Blocks(scores.toarray()),
        lambda scores, names: pd.DataFrame(scores.toarray(), names, names).iloc[::-1],
    ],
    ids=["sparse", "coordinates", "dense", "function", "methods", "labelled"],
)
def test_every_form_of_scores_equals_the_builtin(form, edges):
    def shared(data):
        return form(data.adjacency @ data.adjacency, data.proteins)

    for query in ({"top": 200}, {"protein": "P007"}, {"pairs": [("P100", "P003"), ("P000", "P001")]}):
        assert ppilab.predict_links(edges, shared, **query).equals(
            ppilab.predict_links(edges, "common-neighbors", **query)
        )


def test_a_sparse_kernel_hands_over_its_factors(edges):
    own, builtin = (ppilab.predict_links(edges, "rl", of=of) for of in (lambda data: data.adjacency, "adjacency"))
    assert own.equals(builtin)


def test_parameters_come_from_the_signature(edges):
    def work(
        data,
        seed,
        env,
        C=1.5,
        steps: Annotated[int, sdk.Param("how many", "[1,9]")] = 2,
        loss: Literal["l1", "l2"] = "l1",
        limit: "int | None" = 3,
        sizes: list[int] = (1, 2),
        fast=True,
        other=(1, "a"),
    ):
        env.record("said", {"threads": [env.threads]})
        return seed, env.threads, C, steps, loss, limit, sizes, fast, other

    given = {"seed": 7, "threads": 1, "C": 2, "loss": "L2", "limit": None, "sizes": np.array([4]), "fast": False}
    assert run_once(work, edges, **given) == (7, 1, 2.0, 2, "l2", None, [4], False, (1, "a"))
    with pytest.raises(ppilab.InputError, match=r"outside the range \[1,9\]"):
        run_once(work, edges, steps=10)


def test_a_plugin_gets_only_what_it_reads(edges, known):
    seen = {}

    @sdk.complex_predictor(requires=["known", "go"], optional=["vectors", "blast"])
    class Echo:
        def __init__(self, env):
            self.env = env

        def predict(self, data):
            seen.update(data=data)
            self.env.record("counts", {"known": [len(data.known)]})
            return [*data.known, sdk.Complex(["P149", "P148", "P000"], score=2.5)]

    side = {"go": {"P001": ["GO:0000001"]}, "vectors": {"P000": [1, 2]}, "domains": {"P000": ["PF00001"]}}
    found = ppilab.predict_complexes(edges, Echo, known=known, **side)
    assert found["members"].to_pylist()[0] == ["P000", "P148", "P149"]
    assert sorted(found["members"].to_pylist()[1:]) == known
    assert ppilab.records(found)["counts"].to_pylist() == [{"plugin": "echo", "known": 20}]
    data = seen["data"]
    assert [(data.proteins[a], data.proteins[b]) for a, b in data.edges] == edges
    assert data.degrees.tolist() == data.adjacency.sum(axis=1).tolist()
    assert (data.go.ids, data.go.propagated.nonzero()[0].tolist()) == (["GO:0000001"], [1])
    assert data.vectors[0].tolist() == [1, 2]
    assert np.isnan(data.vectors[1:]).all()
    assert not data.has("blast")
    with pytest.raises(LookupError, match="requires="):
        data.domains  # noqa: B018


def test_builtins_are_parts_of_a_python_plugin(edges):
    def work(
        data,
        kernels: list[sdk.Kernel] = ("common-neighbors", "degree"),
        embedder: sdk.Embedder = "hope",
        finder: sdk.Predictor = "mcl",
        absent: sdk.Classifier | None = None,
    ):
        half = data.adjacency.multiply(np.add.outer(np.arange(len(data)), np.arange(len(data))) % 2)
        half.eliminate_zeros()
        shared = kernels[0].similarity(data.with_network(half))
        assert np.array_equal(shared.rows(0, len(data))[:5, 5:], (half @ half).toarray()[:5, 5:])
        assert shared.entries([2], [0]).tolist() == [(half @ half).toarray()[0, 2]]
        members = sorted([data.proteins[m] for m in c.members] for c in finder.predict(data))
        return [k.name for k in kernels], embedder.embed(data), members, absent

    names, vectors, members, absent = run_once(work, edges, embedder=spectral)
    assert (names, vectors.shape, absent) == (["common-neighbors", "degree"], (150, 8), None)
    assert members == sorted(ppilab.predict_complexes(edges, "mcl")["members"].to_pylist())


def test_a_parts_matrix_can_be_the_result(edges):
    def same(data, of: sdk.Kernel = "l3"):
        return of.similarity(data)

    assert ppilab.predict_links(edges, same).equals(ppilab.predict_links(edges, "l3"))


def fitted_probabilities(classifier, classes=3, **options):
    random = np.random.default_rng(1)
    y = np.arange(300) % classes
    x = (random.standard_normal((300, 4)) + np.eye(4)[y] * 2).astype(np.float32)

    def work(data, classifier: sdk.Classifier = "logistic"):
        return classifier.fit(x[:210], y[:210]).predict_proba(x[210:])

    return run_once(work, [("A", "B"), ("B", "C")], classifier=classifier, **options), y[210:]


@pytest.mark.parametrize(
    ("builtin", "peer"),
    [("logistic", LogisticRegression()), ("naive-bayes", GaussianNB()), ("knn", KNeighborsClassifier())],
)
def test_builtin_classifiers_equal_scikit_learns(builtin, peer):
    np.testing.assert_allclose(fitted_probabilities(builtin)[0], fitted_probabilities(peer)[0], atol=5e-3)


class Labels:
    """Has neither a base class nor probabilities, and its fit returns nothing."""

    def fit(self, x, y):
        self.classes = y.max() + 1

    def predict(self, x):
        return x[:, : self.classes].argmax(axis=1)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    "estimator",
    [SVC(), Labels(), make_pipeline(StandardScaler(), RandomForestClassifier(10)), lambda x, y: GaussianNB().fit(x, y)],
    ids=["margins", "labels", "unseeded pipeline", "function"],
)
def test_any_estimator_is_a_repeatable_classifier(estimator, classes):
    probabilities, truth = fitted_probabilities(estimator, classes)
    assert (probabilities.argmax(axis=1) == truth).mean() > 0.75
    np.testing.assert_allclose(probabilities.sum(axis=1), 1, atol=1e-5)
    assert np.array_equal(probabilities, fitted_probabilities(estimator, classes)[0])


def test_a_regressor_is_refused():
    with pytest.raises(ppilab.Error, match="regressor"):
        fitted_probabilities(LinearRegression())


def test_names_never_clash(edges):
    def degree(data):
        return data.adjacency

    named = sdk.kernel(lambda data: data.adjacency, name="mine")
    predictors = [degree, lambda data: data.adjacency, lambda data: data.adjacency, named]
    scores = ppilab.evaluate_links(edges, predictors, repeats=1)
    assert sorted(scores["predictor"].to_pylist()) == ["degree", "lambda", "mine", "py_degree", "py_lambda"]


def test_vectors_by_name_keep_their_protein():
    network, vectors = [("A", "B"), ("B", "C")], {"C": [3.0], "A": [1.0]}
    for returned in (vectors, pd.DataFrame(vectors).T):
        assert ppilab.embed(network, lambda _, r=(returned,): r[0])["vector"].to_pylist() == [[1], None, [3]]


@pytest.mark.parametrize(
    ("function", "plugin", "complaint"),
    [
        (ppilab.embed, lambda data: np.zeros((3, 2)), "wrong shape"),
        (ppilab.embed, lambda data: np.full((len(data), 2), np.nan), "must be finite"),
        (ppilab.embed, lambda data: None, "return statement"),
        (ppilab.embed, lambda data: sys.exit(3), "SystemExit: 3"),
        (ppilab.embed, {"not": "a plugin"}, "neither"),
        (ppilab.predict_links, lambda data: np.triu(np.ones((len(data),) * 2)), "not symmetric"),
        (ppilab.predict_links, lambda data: lambda a, b: 1.0, "wrong shape"),
        (ppilab.predict_complexes, lambda data: [["P000", "P001", "nobody"]], "'nobody' is none"),
    ],
)
def test_a_wrong_result_is_an_error(function, plugin, complaint, edges):
    with pytest.raises(ppilab.Error, match=complaint):
        function(edges, plugin)


def test_an_exception_keeps_its_traceback(edges, nothing_left):
    def broken(data):
        return {}["key"]

    with pytest.raises(ppilab.Error, match=r'(?s)broken: KeyError.*return \{\}\["key"\]') as raised:
        ppilab.predict_links(edges, "embed", embedder=broken)
    assert isinstance(raised.value.__cause__, KeyError)
    assert not isinstance(raised.value, ppilab.InputError)


def test_a_plugin_can_refuse_its_input(edges):
    def picky(data):
        raise sdk.InputError("too small")

    with pytest.raises(ppilab.InputError, match=r"^picky: too small$"):
        ppilab.embed(edges, picky)


def test_an_interrupt_stops_the_run_and_the_users_code(edges, nothing_left):
    pytest.importorskip("polars")  # its signal handler makes interrupted reads start again
    stopped, deadline = threading.Event(), time.monotonic() + 60

    def endless(data):
        try:
            os.kill(os.getpid(), signal.SIGINT)
            while time.monotonic() < deadline:
                np.ones(1000).sum()
        except BaseException:
            stopped.set()
            raise

    with pytest.raises(KeyboardInterrupt):
        ppilab.embed(edges, endless)
    assert stopped.wait(30)


def test_a_slow_score_function_is_asked_about_few_pairs_at_a_time(edges, monkeypatch):
    """That is what lets it be cancelled, even if it never runs a line of Python meanwhile."""
    sizes, clock = [], itertools.count()
    monkeypatch.setattr("ppilab.sdk.scores.time", SimpleNamespace(monotonic=lambda: next(clock)))
    ppilab.predict_links(edges, lambda data: lambda a, b: sizes.append(len(a)) or a + b)
    assert max(sizes) == 1024
    assert sum(sizes) < 150 * 151 / 2 + 300


def test_a_long_temporary_folder_works(edges, tmp_path, monkeypatch):
    (folder := tmp_path / ("a long name " * 12)).mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    assert len(ppilab.embed(edges, spectral)) == 150


@pytest.mark.parametrize("width", [10_000, pytest.param(840_000, marks=pytest.mark.slow)], ids=["6 MB", "500 MB"])
def test_a_large_embedding_crosses_intact(width, edges):
    vectors = np.random.default_rng(1).random((150, width), np.float32)
    column = ppilab.embed(edges, lambda _: vectors)["vector"]
    assert np.array_equal(column.combine_chunks().values.to_numpy(), vectors.ravel())


def test_an_embedder_predicts_links_once_it_is_marked(edges):
    def partners(data, dimensions=8):
        return data.adjacency[:, :dimensions].toarray()

    with pytest.raises(ppilab.Error, match=r"use @sdk\.embedder"):
        ppilab.predict_links(edges, partners)
    as_part = ppilab.predict_links(edges, "embed", embedder=partners, set={"partners.dimensions": 4})
    assert ppilab.predict_links(edges, sdk.embedder(partners), dimensions=4).equals(as_part)
