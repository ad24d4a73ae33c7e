"""What a result carries beside its rows."""

import json
from typing import Any

import pyarrow as pa

from ppilab.errors import InputError

_SOURCE_COLUMNS = ("predictor", "repeat", "plugin")


def provenance(result: pa.Table) -> dict[str, Any]:
    """Return how a result came about: version, seed, options, methods and inputs."""
    return dict(_metadata(result, b"ppilab.run"))


def records(result: pa.Table) -> dict[str, pa.Table]:
    """Return, by name, the tables recorded with a result, such as learned weights.

    Tables of one name are stacked. The columns `predictor`, `repeat` and `plugin`
    say where a row came from, if that is known.
    """
    rows: dict[str, list[dict[str, Any]]] = {}
    for table in _metadata(result, b"ppilab.tables"):
        source = {column: table[column] for column in _SOURCE_COLUMNS if column in table}
        rows.setdefault(table["name"], []).extend(source | row for row in table["rows"])
    return {name: _table(stacked) for name, stacked in rows.items()}


def _table(rows: list[dict[str, Any]]) -> pa.Table:
    columns = dict.fromkeys(column for row in rows for column in row)
    return pa.table({column: [row.get(column) for row in rows] for column in columns})


def _metadata(result: pa.Table, key: bytes) -> Any:
    metadata = result.schema.metadata if isinstance(result, pa.Table) else None
    if not metadata or key not in metadata:
        raise InputError("this is not a table as ppilab returned it, or as read from its file")
    return json.loads(metadata[key])
