"""The forms in which a plugin may return a score for every pair."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
import pyarrow as pa

from ppilab.sdk import arrays
from ppilab.sdk.arrays import Array
from ppilab.sdk.dataset import Dataset

# So that `vectors[a] * vectors[b]` stays within tens of megabytes.
_PAIRS_PER_CALL = 1 << 15
# Of the largest score; wide enough for float32 arithmetic.
_ROUNDING = 1e-5
_STRIP = 256


class Scores(ABC):
    """A symmetric matrix, handed out in pieces."""

    def __init__(self, source: Any, size: int) -> None:
        """Wrap what a plugin returned."""
        self.source, self.size = source, size

    @abstractmethod
    def rows(self, start: int, end: int, first: int) -> Any:
        """Return the rows from start up to end, from the column first on."""

    @abstractmethod
    def entries(self, a: Array, b: Array) -> Any:
        """Return the scores of pairs with a ≤ b."""

    def factors(self) -> pa.Table | None:
        """Return the matrix's structure, if it has one."""
        return None


class _Dense(Scores):
    def rows(self, start: int, end: int, first: int) -> Any:
        return self.source[start:end, first:]

    def entries(self, a: Array, b: Array) -> Any:
        return self.source[a, b]


class _Sparse(_Dense):
    def rows(self, start: int, end: int, first: int) -> Any:
        return self.source[start:end].toarray()[:, first:]

    def factors(self) -> pa.Table:
        return arrays.table(arrays.from_sparse("sparse", self.source))


class _Function(Scores):
    def rows(self, start: int, end: int, first: int) -> Array:
        a, b = (axis.ravel() for axis in np.mgrid[start:end, first : self.size])
        return self.entries(np.minimum(a, b), np.maximum(a, b))

    def entries(self, a: Array, b: Array) -> Array:
        scores = np.empty(len(a))
        for start in range(0, len(a), _PAIRS_PER_CALL):
            some = slice(start, start + _PAIRS_PER_CALL)
            scores[some] = _shaped(self.source(a[some], b[some]), a[some].shape)
        return scores


class _Methods(Scores):
    def rows(self, start: int, end: int, first: int) -> Array:
        return _shaped(self.source.rows(start, end), (end - start, self.size))[:, first:]

    def entries(self, a: Array, b: Array) -> Array:
        return _shaped(self.source.entries(a, b), a.shape)


def as_scores(returned: Any, data: Dataset) -> Scores:
    """Check and wrap an array, a sparse matrix, a function or an object with two methods."""
    n = len(data)
    if hasattr(returned, "rows") and hasattr(returned, "entries"):
        return _Methods(returned, n)
    if callable(returned):
        return _Function(returned, n)
    if hasattr(returned, "tocsr"):
        matrix = returned.tocsr().astype(np.float64, copy=False)
        _check_shape(matrix.shape, (n, n))
        _check_symmetry(_largest((matrix - matrix.T).data), _largest(matrix.data))
        return _Sparse(matrix, n)
    if has_protein_index(returned):
        returned = returned.loc[list(data.positions), list(data.positions)]
    if len(shape := np.shape(returned)) == 2 and shape[0] == n != shape[1]:
        raise ValueError(f"returned the wrong shape: {shape} in place of {n, n}; for vectors, use @sdk.embedder")
    dense = _shaped(returned, (n, n))
    strips = (slice(start, start + _STRIP) for start in range(0, n, _STRIP))
    gaps = [np.abs(np.subtract(dense[s], dense[:, s].T, dtype=np.float64)).max() for s in strips]
    _check_symmetry(max(gaps), _largest(dense))
    return _Dense(dense, n)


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
        raise ValueError(f"returned the wrong shape: scores of shape {got} in place of {wanted}")


def _check_symmetry(gap: float, largest: float) -> None:
    if gap > _ROUNDING * largest:
        raise ValueError(
            f"returned scores that are not symmetric: two that mirror each other differ "
            f"by {gap:.3g}; return (scores + scores.T) / 2"
        )
