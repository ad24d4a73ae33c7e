"""Named columns, evidence, weights, offsets and saving, from Python."""

from typing import Any

import numpy as np
import pytest
from scipy.special import logit
from sklearn.decomposition import TruncatedSVD
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from test_objects import run_once
from xgboost import XGBClassifier

import ppilab
from ppilab import sdk
from ppilab.sdk import state
from ppilab.sdk.plugin import as_plugin


def described(data):
    shared = data.adjacency @ data.adjacency
    return {"shared": shared, "share": sdk.Directed(shared / data.degrees.clip(1)[:, None]), "degree": data.degrees}


def test_a_dict_of_columns_scores_alone_and_is_read_by_a_learner(edges):
    alone = ppilab.predict_links(edges, described, top=50)
    assert alone["score"] == alone["shared"] == ppilab.predict_links(edges, "common-neighbors", top=50)["score"]

    def work(data, of: sdk.Kernel = "l3"):
        columns = of.similarity(data).columns([0, 2], [2, 0])
        shared, (first, _, third) = (data.adjacency @ data.adjacency)[0, 2], data.degrees[:3]
        assert shared > 0
        assert {name: values.tolist() for name, values in columns.items()} == {
            "shared": [shared, shared],
            "share": pytest.approx([shared / first, shared / third]),
            "share_reversed": pytest.approx([shared / third, shared / first]),
            "degree_a": [first, third],
            "degree_b": [third, first],
        }

    run_once(work, edges, of=described)
    features = ppilab.records(ppilab.predict_links(edges, features=[..., described]))["importances"]["feature"]
    assert {"described", "paths"} <= {name.partition(".")[0] for name in features.to_pylist()}


def test_evidence_and_calibration_reach_the_result(edges):
    def mine(data):
        shared = data.adjacency @ data.adjacency
        return sdk.Links(shared, lambda a, b: {"ends": (a + b).tolist()}, calibration=([0, 1], [0.1, 0.25]))

    (row,) = ppilab.predict_links(edges, mine, pairs=[("P001", "P004")]).to_pylist()
    assert row["ends"] == 5
    (row,) = ppilab.predict_links(edges, sdk.link_predictor(mine), top=1).to_pylist()
    assert row["probability"] == 0.25
    found = ppilab.predict_complexes(edges, lambda data: [sdk.Complex([0, 1, 2], evidence={"probability": 0.5})])
    assert found["probability"].to_pylist() == [0.5]


@pytest.mark.parametrize("query", [{}, {"protein": "P007"}, {"pairs": [("P000", "P149")]}])
def test_a_function_that_is_not_symmetric_for_one_pair_alone_is_refused(query, edges):
    odd = 7 if "protein" in query else 0
    with pytest.raises(ppilab.Error, match=rf"not symmetric: P00{odd} with P149 scores 1, and the other way round 0"):
        ppilab.predict_links(edges, lambda data: lambda a, b: (a == odd) * (b == 149) * 1.0, **query)


@pytest.mark.parametrize(
    ("estimator", "abilities"),
    [
        (LogisticRegression(), ["weights", "linear"]),
        (make_pipeline(StandardScaler(), LogisticRegression()), ["weights", "linear"]),
        (make_pipeline(PolynomialFeatures(), LogisticRegression()), ["weights"]),
        (XGBClassifier(), ["weights", "offsets"]),
        (KNeighborsClassifier(), []),
        (lambda x, y, init_score: None, ["offsets"]),
    ],
)
def test_abilities_follow_from_the_signature(estimator, abilities):
    assert as_plugin(estimator, "classifier", "").describe()["abilities"] == abilities


@pytest.mark.parametrize(
    ("estimator", "offset"), [(make_pipeline(StandardScaler(), LogisticRegression()), None), (XGBClassifier(), -2.0)]
)
def test_weights_and_offsets_give_the_known_log_odds(estimator, offset):
    x, y = np.ones((400, 1)), np.arange(400) % 2

    def work(data, classifier: sdk.Classifier = "logistic"):
        offsets = None if offset is None else np.full(400, offset)
        return classifier.fit(x, y, 1.0 + 2 * y, offsets).predict_proba(x[:1])[0, 1]

    learned = run_once(work, [("A", "B"), ("B", "C")], classifier=estimator)
    assert logit(learned) == pytest.approx(np.log(3) - (offset or 0), abs=0.01)


def test_a_state_keeps_shapes_and_types_and_refuses_objects():
    saved = {"w": np.eye(2, 3, dtype=np.float32), "n": 7, "on": True, "text": "é\n", "names": ["a", "b"], "none": []}
    loaded = state.decode(state.encode(saved))
    np.testing.assert_equal(loaded, saved)
    assert (loaded["w"].dtype, type(loaded["n"]), type(loaded["text"])) == (np.float32, int, str)
    for value in (GaussianNB(), b"pickled", 2**60):
        with pytest.raises(TypeError, match="never a pickle"):
            state.encode({"model": value})


def test_every_ability_passes_its_check(write, cli):
    source = """
        import numpy as np
        from scipy.special import softmax
        from sklearn.linear_model import LogisticRegression
        from ppilab import sdk

        def weights(model):
            return {"slopes": model.coef_, "intercepts": model.intercept_}

        def rebuilt(state):
            return lambda x: softmax(x @ state["slopes"].T + state["intercepts"], axis=1)

        saved = sdk.classifier(LogisticRegression(), name="saved", save=weights, load=rebuilt)

        @sdk.link_predictor(requires=[sdk.Input("folds", "vectors"), "evidence"])
        class Learner:
            def __init__(self, classifier: sdk.Classifier = "logistic"):
                self.classifier = classifier

            def learn(self, data):
                return {"model": self.classifier.fit(data["folds"], data.degrees % 2).save()}

            def apply(self, data, state):
                odd = self.classifier.load(state["model"]).predict_proba(data["folds"])[:, 1]
                return {"odd": odd, "iptm": data.evidence.matrix("iptm"), "up": sdk.Directed(lambda a, b: a - b)}
    """
    passed = {
        tuple(line.split("\t")[:2]) for line in cli("plugins", "check", write("able.py", source)).stdout.splitlines()
    }
    assert {("saved", check) for check in ("weights", "linear", "saves")} <= passed
    assert {("learner", check) for check in ("columns", "explain", "saves")} <= passed


def test_a_transformer_embeds_the_adjacency_matrix(edges):
    expected = run_once(lambda data: TruncatedSVD(8, random_state=1).fit_transform(data.adjacency), edges)
    np.testing.assert_allclose(ppilab.embed(edges, TruncatedSVD(8))["vector"].to_pylist(), expected, atol=1e-5)
    assert ppilab.predict_links(edges, TruncatedSVD(8)).equals(
        ppilab.predict_links(edges, "embed", embedder=TruncatedSVD(8))
    )


def test_a_bare_function_takes_the_role_that_its_parameter_declares(edges, known):
    found = ppilab.predict_complexes(edges, generators=lambda data: known)
    assert ppilab.provenance(found)["methods"][0]["parts"]["generators"][0]["predicts"] == "complexes"
    with pytest.raises(ppilab.InputError, match="stack predicts links"):
        ppilab.predict_complexes(edges, generators="stack")


def test_a_kernel_that_ignores_the_network_is_given_none(edges):
    sizes = []

    @sdk.kernel(ignores_network=True)
    def blind(data):
        sizes.append((len(data), len(data.edges)))
        return data.adjacency

    ppilab.predict_links(edges, features=[..., blind])
    assert sizes == [(150, 0)]


def test_a_dense_kernel_large_enough_for_shared_memory_arrives_whole() -> None:
    size = 400
    path = [(f"P{i}", f"P{i + 1}") for i in range(size - 1)]

    @sdk.kernel
    def product(data: sdk.Dataset) -> Any:
        numbers = np.array([int(name[1:]) for name in data.proteins], np.float32)
        return np.asfortranarray(np.outer(numbers, numbers))

    found = ppilab.predict_links(path, product, top=size**2).to_pandas()
    assert len(found) == (size - 1) * (size - 2) // 2
    assert (found.score == found.protein_a.str[1:].astype(int) * found.protein_b.str[1:].astype(int)).all()
