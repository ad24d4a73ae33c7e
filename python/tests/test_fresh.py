"""Nothing that a notebook's object learns from one split is there in the next."""

import functools
import threading

import pytest

import ppilab
from ppilab.sdk import digest


class Hoarder:
    """Scores every interaction that it has ever been shown."""

    seen = 0

    def similarity(self, data):
        self.seen = self.seen + data.adjacency
        return self.seen


class CallableHoarder:
    seen = 0
    __call__ = Hoarder.similarity


hoarder = Hoarder()


def train(data):
    hoarder.similarity(data)


def through_a_helper(data):
    train(data)
    return hoarder.seen


def enclosing(model):
    return lambda data: model.similarity(data)


def test_no_fit_has_seen_an_earlier_splits_interactions(edges):
    hoarders = [
        Hoarder(),
        CallableHoarder(),
        Hoarder().similarity,
        functools.partial(Hoarder.similarity, Hoarder()),
        through_a_helper,
        enclosing(Hoarder()),
    ]
    scores = ppilab.evaluate_links(edges, [*hoarders, "adjacency"], repeats=2).to_pandas()
    scores = scores[scores.predictor != "degree"]
    assert scores.auroc.tolist() == pytest.approx([0.5] * 14)
    assert hoarders[0].seen == hoarder.seen == 0


def test_what_cannot_be_copied_is_refused(edges):
    locked = Hoarder()
    locked.lock = threading.Lock()
    with pytest.raises(ppilab.InputError, match=r"^hoarder: every fit starts from a fresh copy"):
        ppilab.predict_links(edges, locked)


def test_an_objects_digest_follows_its_code_and_the_values_that_it_names():
    cell = """
class Scaler:
    def scale(self, x):
        return {} * x

def mine(data):
    return Scaler().scale(data.adjacency) ** power if data.name in {{"a", "b"}} else mine(data)
"""

    def digest_of(factor, power, unrelated):
        notebook = {"__name__": "notebook", "power": power, "unrelated": unrelated}
        exec(cell.format(factor), notebook)
        return digest.of_object(notebook["mine"])

    assert digest_of(2, 3, 0) == digest_of(2, 3, 1)
    assert len({digest_of(2, 3, 0), digest_of(5, 3, 0), digest_of(2, 5, 0)}) == 3
    assert digest.of_object(lock := threading.Lock()) != digest.of_object(lock)
