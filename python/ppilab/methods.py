"""Turns names, presets and the caller's own objects into settings for the program."""

import itertools
import numbers
import os
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ppilab.text import spell

if TYPE_CHECKING:
    from ppilab.sdk.plugin import Plugin

_KIND_BY_WORD = {
    "embedder": "embedder",
    "classifier": "classifier",
    "scorer": "classifier",
    "predictor": "predictor",
}


@dataclass(frozen=True, eq=False)
class Preset:
    """A plugin with some parameters fixed, under a name of its own."""

    name: str
    use: object
    parameters: Mapping[str, object]


def preset(name: str, use: object, /, **parameters: object) -> Preset:
    """Name a plugin with some parameters fixed. The result stands wherever a plugin does.

    This is how one plugin is used twice in a run:

        ppilab.preset("small", "node2vec", dimensions=16)
    """
    return Preset(name, use, parameters)


class Methods:
    """Gathers the settings of one call, and the objects that must be served for it."""

    def __init__(self, task: str, taken_names: Callable[[], Collection[str]]) -> None:
        """Prepare for a call whose predictors predict the task."""
        self.settings: list[str] = []
        self.served: list[Plugin] = []
        self._task, self._taken_names = task, taken_names
        self._names: dict[int, str] = {}

    def set(self, key: str, value: object) -> None:
        """Add the setting PLUGIN.PARAM. Its last word tells the kind of a bare function."""
        parameter = key.rpartition(".")[2]
        kind = next((kind for word, kind in _KIND_BY_WORD.items() if word in parameter), "kernel")
        self.settings.append(f"{key}={self.spell(value, kind)}")

    def spell(self, value: Any, kind: str) -> str:
        """Return a value's text. An object becomes a plugin, by default of the given kind."""
        if isinstance(value, list | tuple):
            return spell([self.spell(item, kind) for item in value])
        if getattr(value, "ndim", None) in (0, 1) and hasattr(value, "tolist"):
            return self.spell(value.tolist(), kind)
        if value is None or isinstance(value, str | numbers.Number | os.PathLike):
            return spell(value)
        if id(value) not in self._names:
            name = self._define(value, kind) if isinstance(value, Preset) else self._serve(value, kind)
            self._names[id(value)] = name
        return self._names[id(value)]

    def _define(self, made: Preset, kind: str) -> str:
        self.settings.append(f"{made.name}.use={self.spell(made.use, kind)}")
        for parameter, value in made.parameters.items():
            self.set(f"{made.name}.{parameter}", value)
        return made.name

    def _serve(self, value: object, kind: str) -> str:
        from ppilab.sdk.plugin import as_plugin  # needs NumPy

        plugin = as_plugin(value, kind, self._task)
        if "name" not in plugin.options:
            taken = {*self._taken_names(), *self._names.values()}
            numbered = (f"{plugin.name}_{n}" for n in itertools.count(2))
            choices = itertools.chain([plugin.name, f"py_{plugin.name}"], numbered)
            plugin = plugin.renamed(next(name for name in choices if name not in taken))
        self.served.append(plugin)
        return plugin.name
