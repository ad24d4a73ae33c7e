"""Values as users type them on the command line."""

NONE = "none"


def spell(value: object) -> str:
    """Return the text of a flag's or a parameter's value."""
    if isinstance(value, list | tuple):
        return ",".join(map(spell, value)) or NONE
    if value is None or isinstance(value, bool):
        return str(value).lower()
    return str(value)
