"""Values as users type them on the command line."""

from typing import Any

NONE = "none"


def spell(value: object) -> str:
    """Return the text of a flag's or a parameter's value."""
    if isinstance(value, list | tuple):
        return ",".join(map(spell, value)) or NONE
    if value is None or isinstance(value, bool):
        return str(value).lower()
    return str(value)


def listed(value: Any) -> list[Any]:
    """Return the items of a collection or an array, or else the value alone."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    return list(value) if isinstance(value, list | tuple | set | frozenset | range) else [value]
