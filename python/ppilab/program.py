"""What the program declares about its commands and built-in plugins."""

import json
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from ppilab import binary

_KINDS = ("predictor", "embedder", "classifier", "kernel")


class Flag(NamedTuple):
    """One flag of a command."""

    repeatable: bool
    path: bool
    shape: str = ""
    """That of the input which it supplies, if it does."""


class Role(NamedTuple):
    """What a function is taken for, when nothing else says."""

    kind: str
    task: str = ""


@cache
def _described() -> Any:
    return json.loads(binary.run(["describe"], quiet=True))


@cache
def flags(command: str) -> dict[str, Flag]:
    """Return the flags of a command, such as "evaluate links", by name."""
    return {name: Flag(**flag) for name, flag in _described()["commands"][command].items()}


def default_method(job: str) -> str:
    """Return the name of the method for "links", "complexes" or "embed"."""
    return str(_described()["defaults"][job])


def check_model(path: str) -> None:
    """Refuse a model file that is damaged, or of a later format."""
    binary.run(["describe", path], quiet=True)


def builtin_names() -> set[str]:
    """Return the names of the built-in plugins and presets."""
    return {own["name"] for own in (*_described()["plugins"], *_described()["presets"])}


def declared_shapes(arguments: Sequence[str]) -> dict[str, str]:
    """Return the shape of each input that the outside plugins declare, given the flags that add them."""
    declared = json.loads(binary.run(["plugins", "inputs", *arguments], quiet=True))
    return {own["name"]: own["shape"] for own in declared or ()}


def part_role(plugin: str, parameter: str, others: list[dict[str, Any]]) -> Role:
    """Return the role of a parameter, as its plugin declares it: a built-in one, or one of the others described.

    A preset's is that of the parameter's namesakes. That of a plugin from a file is told by its name.
    """
    described = sorted([*others, *_described()["plugins"]], key=lambda own: own["name"] != plugin.lower())
    for param in (param for own in described for param in own.get("params", ())):
        if param["name"] == parameter.lower().replace("-", "_") and param["type"] in _KINDS:
            return Role(param["type"], param.get("predicts", ""))
    return Role(next((kind for kind in _KINDS if kind in parameter), "kernel"))
