"""The caller's data as Arrow tables. Reading them is left to the program."""

import numbers
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import pyarrow as pa

from ppilab import graphs
from ppilab.errors import InputError

_PAIR_FIELDS = [("protein_a", pa.string()), ("protein_b", pa.string()), ("weight", pa.float64())]


def is_table(value: Any) -> bool:
    """Tell whether it is a table of pandas, polars, pyarrow or a like library."""
    return hasattr(type(value), "columns") or isinstance(value, pa.RecordBatchReader)


def as_table(name: str, form: str, value: Any) -> pa.Table:
    """Return the data of an input. Python's own collections are read as its form asks."""
    try:
        if not is_table(value):
            return _CONVERTERS.get(form, _file_only)(value)
        if hasattr(value, "iloc"):
            return _from_pandas(value, names_per_row=2 if form in ("pairs", "similarity") else 1)
        return pa.table(value.collect() if hasattr(value, "collect") else value)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name}: {error}") from error


def as_fasta(name: str, value: Any) -> str:
    """Return a dict of sequences, or a table of names and sequences, as FASTA."""
    if not is_table(value) and hasattr(value, "items"):
        value = {
            protein: sequence if _is_null(sequence) else str(getattr(sequence, "seq", sequence))
            for protein, sequence in value.items()
        }
    table = as_table(name, "mapping", value)
    if table.num_columns != 2:
        raise InputError(f"{name} has the columns {table.column_names}; give only the names and the sequences")
    rows = [(str(p), s) for p, s in zip(*(column.to_pylist() for column in table.columns), strict=True) if s]
    for protein, sequence in rows:
        if len(protein.split()) != 1 or ">" in str(sequence):
            raise InputError(f"{name}: {protein!r} cannot stand in FASTA, whose names are one word")
    return "".join(f">{protein}\n{sequence}\n" for protein, sequence in rows)


def _column(values: Any) -> pa.Array:
    """Keep the values' own type if they have one, and make text of a mixture."""
    try:
        column = pa.array(values, from_pandas=True)
    except (pa.ArrowException, OverflowError):
        return _texts(values)
    return column.cast(pa.string()) if column.type == pa.null() else column


def _texts(values: Iterable[Any]) -> pa.Array:
    return pa.array([None if _is_null(value) else str(value) for value in values], pa.string())


def _is_null(value: Any) -> bool:
    if isinstance(value, numbers.Real):
        return bool(value != value)
    return value is None or type(value).__name__ == "NAType"


def _names(values: Sequence[Any]) -> pa.Array:
    column = _column(values)
    return _texts(values) if pa.types.is_nested(column.type) else column


def _from_pandas(frame: Any, names_per_row: int) -> pa.Table:
    """Put the index first where it must hold the names, nowhere if it numbers the rows, and else last."""
    index = frame.index
    # Two or three rows of pairs are square by chance.
    if names_per_row == 2 and (len(index) > 3 or index.dtype.kind not in "iu") and index.equals(frame.columns):
        raise ValueError("this is an adjacency matrix; give networkx.from_pandas_adjacency(frame), or a row a pair")
    columns = [(str(name), _column(values)) for name, values in frame.items()]
    could_be_names = sum(not _is_measure(column.type) for _, column in columns)
    is_numeric = index.dtype.kind in "iu"
    if index.names == [None] and is_numeric and (could_be_names or type(index).__name__ == "RangeIndex"):
        return _assemble(columns)
    levels = [
        (str(name or f"index_{level}"), _column(index.get_level_values(level)))
        for level, name in enumerate(index.names)
    ]
    leads = could_be_names < names_per_row or (names_per_row == 1 and not is_numeric)
    return _assemble(levels + columns if leads else columns + levels)


def _is_measure(column_type: pa.DataType) -> bool:
    return bool(pa.types.is_floating(column_type) or pa.types.is_nested(column_type))


def _assemble(columns: list[tuple[str, pa.Array]]) -> pa.Table:
    return pa.Table.from_arrays([column for _, column in columns], [name for name, _ in columns])


def _rows(value: Any, expected: str) -> list[Any]:
    if not isinstance(value, Iterable) or isinstance(value, Mapping) or hasattr(value, "tocsr"):
        raise TypeError(f"give a path, a table or {expected}, not the type {type(value).__name__}")
    rows = value.tolist() if hasattr(value, "tolist") else value
    return rows if isinstance(rows, list) else list(rows)


def _pairs(value: Any) -> pa.Table:
    if graphs.is_igraph(value):
        columns = _igraph_columns(value)
    elif graphs.is_graph(value):
        columns = _row_columns(graphs.edges(value))
    elif _is_edge_index(value):
        columns = [_names(_rows(end, "an edge_index")) for end in value]
    elif _is_array_of_pairs(value):
        columns = [pa.array(column) for column in value.T]
    elif isinstance(value, Mapping) and all(isinstance(pair, tuple) for pair in value):
        columns = _row_columns([(*pair, score) for pair, score in value.items()])
    else:
        columns = _row_columns(_rows(value, "a list of pairs"))
    names = [name for name, _ in _PAIR_FIELDS]
    if len(columns) == 3 and columns[2].null_count == len(columns[2]):
        del columns[2]
    elif len(columns) == 3 and pa.types.is_boolean(columns[2].type):
        names[2], columns[2] = "label", columns[2].cast(pa.int64())
    return pa.Table.from_arrays(columns, names[: len(columns)])


def _is_edge_index(value: Any) -> bool:
    """Tell whether it is PyTorch Geometric's two rows, of each edge's first and second end."""
    if getattr(value, "ndim", 0) != 2 or value.shape[0] != 2 or hasattr(value, "tocsr"):
        return False
    if hasattr(value, "detach") or value.shape[1] not in (2, 3):
        return True
    if value.shape[1] == 3 and value.dtype.kind in "iu":
        raise ValueError("2 by 3 numbers may be an edge_index or two weighted pairs; give its .T, or a list of rows")
    return False


def _is_array_of_pairs(value: Any) -> bool:
    return type(value).__name__ == "ndarray" and value.shape[1:] in ((2,), (3,)) and value.dtype.kind in "iuU"


def _igraph_columns(graph: Any) -> list[pa.Array]:
    ends = pa.array(graph.get_edgelist(), pa.struct([("a", pa.int64()), ("b", pa.int64())])).flatten()
    names = _names(graphs.vertices(graph))
    return [names.take(end) for end in ends] + ([_column(graph.es["weight"])] if graph.is_weighted() else [])


def _row_columns(rows: list[Any]) -> list[pa.Array]:
    if rows and isinstance(rows[0], tuple) and len(rows[0]) in (2, 3) and "bool" not in type(rows[0][-1]).__name__:
        # Tuples of text convert in one pass.
        with suppress(pa.ArrowException):
            return list(pa.array(rows, pa.struct(_PAIR_FIELDS[: len(rows[0])])).flatten())
    if not set(map(type, rows)) <= {tuple, list} or set(map(len, rows)) not in ({2}, {3}):
        rows = [_checked_pair(number, row, rows[0]) for number, row in enumerate(rows, 1)]
    columns = [_names([row[end] for row in rows]) for end in (0, 1)]
    if rows and len(rows[0]) == 3:
        has_attributes = isinstance(rows[0][2], Mapping)
        columns.append(_column([row[2].get("weight") if has_attributes else row[2] for row in rows]))
    return columns


def _checked_pair(number: int, row: Any, first: Any) -> tuple[Any, ...]:
    is_row = hasattr(row, "__len__") and not isinstance(row, str | bytes | Mapping)
    if not is_row or len(row) not in (2, 3) or len(row) != len(first):
        raise ValueError(f"row {number} is {row!r:.80}; rows are all (a, b) or all (a, b, weight)")
    return tuple(row)


def _proteins(value: Any) -> pa.Table:
    return pa.table({"protein": _names(_rows(value, "a list of names"))})


def _members(owner: object, value: Any) -> list[str]:
    if isinstance(value, str) or not isinstance(value, Iterable):
        raise TypeError(f"{owner} is {value!r}, and must be a list of names")
    members = list(value)
    if any(map(_is_null, members)):
        raise ValueError(f"{owner} holds a null name")
    # A set's order differs from run to run, which the input's SHA-256 should not.
    return sorted(map(str, members))


def _complexes(value: Any) -> pa.Table:
    if not hasattr(value, "items"):
        value = {f"complex_{n}": row for n, row in enumerate(_rows(value, "lists of names"), 1)}
    rows = [(name, _members(name, members)) for name, members in value.items()]
    members = pa.array([members for _, members in rows], pa.list_(pa.string()))
    return pa.table({"complex": _texts(name for name, _ in rows), "members": members})


def _annotations(value: Any) -> pa.Table:
    if hasattr(value, "items"):
        value = [
            (protein, term)
            for protein, terms in value.items()
            for term in _members(protein, [terms] if isinstance(terms, str) else terms)
        ]
    return _pairs(value).select([0, 1]).rename_columns(["protein", "term"])


def _mapping(value: Any) -> pa.Table:
    return _pairs(list(value.items()) if hasattr(value, "items") else value)


def _vectors(value: Any) -> pa.Table:
    if not hasattr(value, "items"):
        raise TypeError(f"give a path, a table or a dict of arrays, not the type {type(value).__name__}")
    proteins, vectors = [], []
    for protein, vector in value.items():
        proteins.append(protein)
        vectors.append(_vector(protein, vector))
        if len(vectors[-1]) != len(vectors[0]):
            lengths = f"{len(vectors[-1])} values, and that of {proteins[0]} has {len(vectors[0])}"
            raise ValueError(f"the vector of {protein} has {lengths}")
    column = pa.array(vectors, pa.large_list(pa.float32()))
    return pa.table({"protein": _names(proteins), "vector": column})


def _vector(protein: object, vector: Any) -> Any:
    if not hasattr(vector, "__array__"):
        return vector
    import numpy as np  # present, since the caller has arrays

    array = np.asarray(vector.detach().cpu().float() if hasattr(vector, "detach") else vector, np.float32)
    if array.ndim != 1:
        raise ValueError(f"the vector of {protein} has the shape {array.shape}; pool it to one row")
    return array


def _file_only(value: Any) -> pa.Table:
    raise TypeError(f"give a path or a table, not the type {type(value).__name__}")


_CONVERTERS: dict[str, Callable[[Any], pa.Table]] = {
    "pairs": _pairs,
    "similarity": _pairs,
    "complexes": _complexes,
    "proteins": _proteins,
    "terms": _annotations,
    "mapping": _mapping,
    "vectors": _vectors,
}
