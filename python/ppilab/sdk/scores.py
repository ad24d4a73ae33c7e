"""The forms in which a plugin may return a score for every pair."""

import itertools
import time
from abc import ABC, abstractmethod
from typing import Any

import numpy as np
import pyarrow as pa

from ppilab.sdk import arrays
from ppilab.sdk.arrays import Array
from ppilab.sdk.dataset import Dataset
from ppilab.sdk.wire import Fault, wrong_shape

# So that `vectors[a] * vectors[b]` stays within tens of megabytes.
_PAIRS_PER_CALL = 1 << 15
# A function cannot always be stopped in mid-call, so a slow one keeps getting this few.
_PAIRS_PER_SLOW_CALL = 1 << 10
_SLOW_SECONDS = 0.25
# Of the largest score; wide enough for float32 arithmetic.
_ROUNDING = 1e-5
# A tile so many rows square, and its mirror image, stay in the cache while they are compared.
_STRIP = 128
# How many pairs a function is asked about both ways round: at first, and with each later answer.
_FIRST_MIRRORED, _LATER_MIRRORED = 32, 4


class Scores(ABC):
    """A matrix, handed out in pieces."""

    def __init__(self, source: Any, size: int) -> None:
        """Wrap what a plugin returned."""
        self.source, self.size = source, size

    @abstractmethod
    def rows(self, start: int, end: int, upper: bool) -> Any:
        """Return the rows from start up to end: whole, or from the column start on."""

    @abstractmethod
    def entries(self, a: Array, b: Array) -> Any:
        """Return the score of each pair a[i], b[i]."""

    def factors(self) -> pa.Table | None:
        """Return the matrix's structure, if it has one."""
        return None


class _Dense(Scores):
    def rows(self, start: int, end: int, upper: bool) -> Any:
        return self.source[start:end, start * upper :]

    def entries(self, a: Array, b: Array) -> Any:
        return self.source[a, b]


class _Sparse(_Dense):
    def rows(self, start: int, end: int, upper: bool) -> Any:
        return self.source[start:end].toarray()[:, start * upper :]

    def factors(self) -> pa.Table:
        return arrays.table(arrays.from_sparse("sparse", self.source))


class _Function(Scores):
    def rows(self, start: int, end: int, upper: bool) -> Array:
        rows, columns = np.arange(start, end), np.arange(start * upper, self.size)
        wanted = np.broadcast_to(rows[:, None] <= columns if upper else True, (len(rows), len(columns)))
        a, b = (np.broadcast_to(axis, wanted.shape)[wanted] for axis in (rows[:, None], columns))
        scores = np.zeros(wanted.shape)
        scores[wanted] = self.entries(a, b)
        return scores

    def entries(self, a: Array, b: Array) -> Array:
        scores, done, step = np.empty(len(a)), 0, _PAIRS_PER_SLOW_CALL
        while done < len(a):
            some, began = slice(done, done + step), time.monotonic()
            scores[some] = _shaped(self.source(a[some], b[some]), a[some].shape)
            done += step
            if time.monotonic() - began < _SLOW_SECONDS:
                step = _PAIRS_PER_CALL
        return scores


class _Methods(Scores):
    def rows(self, start: int, end: int, upper: bool) -> Array:
        return _shaped(self.source.rows(start, end), (end - start, self.size))[:, start * upper :]

    def entries(self, a: Array, b: Array) -> Array:
        return _shaped(self.source.entries(a, b), a.shape)


class _SpotChecked(Scores):
    """Scores that cannot be seen whole, so a sample and the best of each answer are tried both ways round."""

    def __init__(self, source: Scores, data: Dataset) -> None:
        super().__init__(source, source.size)
        self._names = data.proteins
        a, b = _telling_pairs(data)
        scores = source.entries(a, b)
        self._scale = _largest(scores)
        self._mirror(a, b, scores)

    def rows(self, start: int, end: int, upper: bool) -> Array:
        scores: Array = self.source.rows(start, end, upper)
        # An upper block means nothing left of its diagonal, and the diagonal is its own mirror image.
        skipped = [row + 1 if upper else 0 for row in range(len(scores))]
        best = np.array(
            [skip + scores[row, skip:].argmax() for row, skip in enumerate(skipped) if skip < scores.shape[1]], int
        )
        row = np.argsort(scores[np.arange(len(best)), best])[-_LATER_MIRRORED:]
        column = best[row]
        self._mirror(start + row, start * upper + column, scores[row, column])
        return scores

    def entries(self, a: Array, b: Array) -> Array:
        a, b = np.minimum(a, b), np.maximum(a, b)
        scores: Array = self.source.entries(a, b)
        best = np.argsort(scores)[-_LATER_MIRRORED:]
        self._mirror(a[best], b[best], scores[best])
        return scores

    def _mirror(self, a: Array, b: Array, scores: Array) -> None:
        if not len(a):
            return
        mirrored = self.source.entries(b, a)
        gaps = np.abs(np.subtract(scores, mirrored, dtype=np.float64))
        # A few pairs understate the largest score.
        if gaps[worst := gaps.argmax()] > 10 * _ROUNDING * max(self._scale, _largest(scores)):
            raise Fault(
                "symmetry",
                f"returned scores that are not symmetric: {self._names[a[worst]]} with {self._names[b[worst]]} "
                f"scores {scores[worst]:.6g}, and the other way round {mirrored[worst]:.6g}; "
                "return (score(a, b) + score(b, a)) / 2, and draw nothing at random in it",
            )


def _telling_pairs(data: Dataset) -> tuple[Array, Array]:
    """Return interactions, pairs that share a partner and random pairs, since many scores are 0 for most."""
    random = np.random.default_rng(0)
    pairs = [random.integers(len(data), size=(_FIRST_MIRRORED, 2))]
    if len(edges := data.edges):
        drawn = random.integers(len(edges), size=_FIRST_MIRRORED)
        # Neighbouring rows of the edges mostly start with the same protein.
        pairs += [edges[drawn], np.column_stack([edges[drawn, 1], edges[drawn - 1, 1]])]
    a, b = np.concatenate(pairs).T
    return a, b


def as_scores(returned: Any, data: Dataset, symmetric: bool = True) -> Scores:
    """Check and wrap an array, a sparse matrix, a function or an object with two methods."""
    n = len(data)
    has_methods = hasattr(returned, "rows") and hasattr(returned, "entries")
    if has_methods or callable(returned):
        asked = _Methods(returned, n) if has_methods else _Function(returned, n)
        return _SpotChecked(asked, data) if symmetric else asked
    if hasattr(returned, "tocsr"):
        from scipy.sparse import csr_array  # present, since the plugin has used it

        matrix = csr_array(returned, dtype=np.float64)
        _check_shape(matrix.shape, (n, n))
        if symmetric:
            _check_symmetry(_largest((matrix - matrix.T).data), _largest(matrix.data))
        return _Sparse(matrix, n)
    if has_protein_index(returned):
        returned = returned.loc[list(data.positions), list(data.positions)]
    if len(shape := np.shape(returned)) == 2 and shape[0] == n != shape[1]:
        raise wrong_shape(f"{shape} in place of {n, n}; for vectors, use @sdk.embedder")
    dense = _shaped(returned, (n, n))
    if symmetric and (gap := _asymmetry(dense)):
        _check_symmetry(gap, _largest(dense))
    return _Dense(dense, n)


def _asymmetry(dense: Array) -> float:
    """Return the largest difference between two scores that mirror each other."""
    strips = [slice(start, start + _STRIP) for start in range(0, len(dense), _STRIP)]
    tiles = ((dense[r, c], dense[c, r].T) for r, c in itertools.combinations_with_replacement(strips, 2))
    unequal = (tile for tile in tiles if not np.array_equal(*tile))
    return max((float(np.abs(np.subtract(*tile, dtype=np.float64)).max()) for tile in unequal), default=0)


def has_protein_index(returned: Any) -> bool:
    """Tell whether it is a pandas table with names for its rows, which then set their order."""
    return hasattr(returned, "loc") and all(isinstance(name, str) for name in returned.index)


def _largest(values: Array) -> float:
    return max(float(values.max(initial=0)), -float(values.min(initial=0)))


def _shaped(values: Any, shape: tuple[int, ...]) -> Array:
    array = np.asarray(values)
    _check_shape(array.shape, shape)
    return array


def _check_shape(got: tuple[int, ...], wanted: tuple[int, ...]) -> None:
    if got != wanted:
        raise wrong_shape(f"scores of shape {got} in place of {wanted}")


def _check_symmetry(gap: float, largest: float) -> None:
    if gap > _ROUNDING * largest:
        raise Fault(
            "symmetry",
            f"returned scores that are not symmetric: two that mirror each other differ "
            f"by {gap:.3g}; return (scores + scores.T) / 2",
        )
