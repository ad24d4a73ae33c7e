"""What a plugin has learned, as plain arrays and text, so that loading it runs no code."""

import base64
from collections.abc import Mapping
from typing import Any

import numpy as np
import pyarrow as pa

from ppilab.errors import InputError
from ppilab.sdk import wire

_SCHEMA = pa.schema({"name": pa.string(), "numbers": pa.list_(pa.float64()), "texts": pa.list_(pa.string())})

# Each value is two rows: its items, and its shape and type.
_VALUES, _FORMS = "values/", "forms/"
_KINDS = "biufU"  # NumPy's booleans, integers, floats and texts
# Larger integers do not survive as float64.
_LARGEST_INTEGER = 2**53


def encode(state: Any, added: Mapping[str, Any] | None = None) -> str:
    """Return the protocol's text for a dict of numbers, texts and arrays of them, with any added by the SDK."""
    if not isinstance(state, Mapping):
        raise TypeError(f"saved a {type(state).__name__}; save a dict of numbers, texts and arrays of them")
    rows = []
    for name, value in {**state, **(added or {})}.items():
        array = np.asarray(value)
        kind = array.dtype.kind
        if kind not in _KINDS or (kind in "iu" and np.abs(array, dtype=np.float64).max(initial=0) > _LARGEST_INTEGER):
            raise TypeError(
                f"cannot save {name!r}, a {type(value).__name__} of {array.dtype}: a model file holds only "
                "numbers of up to 15 digits, texts and arrays of them, and never a pickle"
            )
        items = {"texts": array.ravel().tolist()} if kind == "U" else {"numbers": array.ravel().astype(np.float64)}
        form = "str" if kind == "U" else array.dtype.name
        rows += [{"name": _VALUES + name, **items}, {"name": _FORMS + name, "numbers": array.shape, "texts": [form]}]
    return wire.to_text(pa.Table.from_pylist([{"numbers": [], "texts": [], **row} for row in rows], _SCHEMA))


def decode(text: str | None) -> dict[str, Any]:
    """Undo `encode`. A single number or text comes back as Python's own, and anything else as an array."""
    rows = {row["name"]: row for row in pa.ipc.open_file(base64.b64decode(text)).read_all().to_pylist()} if text else {}
    try:
        names = [name.removeprefix(_VALUES) for name in rows if name.startswith(_VALUES)]
        return {name: _value(rows[_VALUES + name], rows[_FORMS + name]) for name in names}
    except (LookupError, TypeError, ValueError) as error:
        raise InputError(f"the saved model is damaged ({error}); fit and save it again") from None


def _value(items: dict[str, Any], form: dict[str, Any]) -> Any:
    dtype = np.dtype(form["texts"][0])
    if dtype.kind not in _KINDS or dtype.itemsize > np.dtype(np.float64).itemsize:
        raise TypeError(f"it holds the type {dtype}")
    array = np.array(items["texts" if dtype.kind == "U" else "numbers"], dtype).reshape(list(map(int, form["numbers"])))
    return array if array.ndim else array.item()
