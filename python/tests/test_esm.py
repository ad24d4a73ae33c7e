"""The embedder esm2. Those marked torch need the extra esm: `make test-torch`."""

import numpy as np
import pytest

import ppilab
from ppilab import esm

MODEL = "facebook/esm2_t6_8M_UR50D"
SHORT, LONG = "MKTAYIAKQRQISFVKSHFSRQLEERLGLIEVQ", "MSDNELQKWFGHPTRAVYC" * 5
NETWORK = [("A", "B"), ("B", "C"), ("C", "D"), ("D", "E")]


def embed(sequences, cache, **parameters):
    result = ppilab.embed(NETWORK, "esm2", plugin=esm.__file__, sequences=sequences, cache=cache, **parameters)
    return dict(zip(result["protein"].to_pylist(), result["vector"].to_pylist(), strict=True))


def test_windows_and_batches_cover_everything_once():
    assert esm.windows("ABCDEFG", 3) == ["AB", "CD", "EFG"]
    assert esm.windows("ABC", 3) == ["ABC"]
    assert list(esm.batched(["ABCDE", "ABC", "AB", "AB", "A"], 4)) == [["ABCDE"], ["ABC"], ["AB", "AB"], ["A"]]
    assert esm.clean("mk*jv*") == "MKXXV"


def test_a_folders_vectors_are_forgotten_when_its_weights_change(write, tmp_path):
    model = str(write("model/weights", "old").parent)
    esm.Store(str(tmp_path), model, 100).put(SHORT, np.ones(3))
    assert esm.Store(str(tmp_path), model, 100).get(SHORT).tolist() == [1, 1, 1]
    assert esm.Store(str(tmp_path), model, 50).get(SHORT) is None
    write("model/weights", "tuned")
    assert esm.Store(str(tmp_path), model, 100).get(SHORT) is None


@pytest.mark.torch
def test_it_agrees_with_transformers_and_a_second_run_reads_the_cache(tmp_path, capfd):
    from transformers import AutoModel, AutoTokenizer

    model, tokenizer = AutoModel.from_pretrained(MODEL), AutoTokenizer.from_pretrained(MODEL)

    def mean(*pieces):
        states = [model(**tokenizer(piece, return_tensors="pt")).last_hidden_state[0, 1:-1] for piece in pieces]
        return np.concatenate([state.detach() for state in states]).mean(axis=0)

    sequences = {"A": SHORT, "B": SHORT.lower() + "*", "C": LONG, "D": "MKTLLV*QEWFHP"}
    vectors = embed(sequences, tmp_path, window=50)
    expected = [mean(SHORT), mean(SHORT), mean(LONG[:47], LONG[47:]), mean("MKTLLVXQEWFHP")]
    np.testing.assert_allclose([vectors[name] for name in "ABCD"], expected, atol=1e-5)
    assert vectors["E"] is None
    assert embed(sequences, tmp_path, window=50) == vectors
    assert "read 3 of 3 vectors" in capfd.readouterr().err
    padded = esm.LanguageModel(MODEL, "cpu", 50).means([LONG, SHORT])
    np.testing.assert_allclose(padded, [vectors["C"], vectors["A"]], atol=1e-5)


@pytest.mark.torch
def test_a_model_that_cannot_be_had_is_named(tmp_path):
    with pytest.raises(ppilab.InputError, match=r"(?s)cannot be had.*esm2\.model"):
        embed({"A": SHORT}, tmp_path, model=tmp_path)
