"""Arrow columns to and from NumPy.

Numbers go through buffers, because `pyarrow.array` and `to_numpy` import pandas,
which takes longer than the rest of a plugin's start.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike, DTypeLike, NDArray

Array = NDArray[Any]


def table(columns: dict[str, pa.Array]) -> pa.Table:
    """Return a table of the named columns."""
    return pa.Table.from_arrays(list(columns.values()), names=list(columns))


def from_numbers(values: ArrayLike, dtype: DTypeLike) -> pa.Array:
    """Return the values, row after row, as one flat column."""
    flat = np.ascontiguousarray(values, dtype).reshape(-1)
    arrow_type = pa.from_numpy_dtype(flat.dtype)
    return pa.Array.from_buffers(arrow_type, len(flat), [None, pa.py_buffer(flat)])


def values(pieces: Sequence[ArrayLike]) -> pa.Table:
    """Return the protocol's table of values, with the pieces one after another."""
    return table({"value": pa.chunked_array([from_numbers(piece, np.float64) for piece in pieces], pa.float64())})


def from_lists(starts: ArrayLike, items: ArrayLike, dtype: DTypeLike) -> pa.Array:
    """Return a column whose row i is the items from starts[i] up to starts[i+1]."""
    return pa.ListArray.from_arrays(from_numbers(starts, np.int32), from_numbers(items, dtype))


def from_sets(sets: Sequence[ArrayLike]) -> pa.Array:
    """Return a column of lists of positions."""
    rows = [np.empty(0, np.int32), *(np.asarray(row, np.int32) for row in sets)]
    return from_lists(np.cumsum([len(row) for row in rows]), np.concatenate(rows), np.int32)


def from_sparse(name: str, matrix: Any) -> dict[str, pa.Array]:
    """Return the two columns of a SciPy matrix."""
    rows = matrix.tocsr(copy=True)
    rows.sum_duplicates()
    rows.eliminate_zeros()
    return {
        f"{name}.index": from_lists(rows.indptr, rows.indices, np.int32),
        f"{name}.value": from_lists(rows.indptr, rows.data, np.float64),
    }


def from_vectors(vectors: Array, present: Array | None = None) -> pa.Array:
    """Return a column of vectors, in which those that are not present are null."""
    validity = None if present is None else pa.py_buffer(np.packbits(present, bitorder="little"))
    rows, width = vectors.shape
    items = from_numbers(vectors, np.float32)
    return pa.Array.from_buffers(pa.list_(pa.float32(), width), rows, [validity], children=[items])


def to_numbers(column: pa.ChunkedArray, dtype: DTypeLike) -> Array:
    """Return a new array of a column's values, which must be of the given type."""
    return _join(column.chunks, dtype)


def to_lists(column: pa.ChunkedArray, dtype: DTypeLike) -> tuple[Array, Array]:
    """Undo `from_lists`."""
    lists = column.combine_chunks()
    starts = _join([lists.offsets], np.int32)
    items = _join([lists.values], dtype)[starts[0] : starts[-1]]
    return starts - starts[0], items


def to_vectors(column: pa.ChunkedArray) -> Array:
    """Return a matrix with a row for each vector. A null vector is all NaN."""
    width = column.type.list_size
    chunks = [c.values.slice(c.offset * width, len(c) * width) for c in column.chunks]
    vectors = _join(chunks, np.float32).reshape(len(column), width)
    if column.null_count:
        vectors[column.is_null().to_pylist()] = np.nan
    return vectors


def _join(chunks: Sequence[pa.Array], dtype: DTypeLike) -> Array:
    size = np.dtype(dtype).itemsize
    views = [np.frombuffer(c.buffers()[1], dtype, len(c), c.offset * size) for c in chunks if c]
    return np.concatenate([np.empty(0, dtype), *views])
