"""Turns names, presets and the caller's own objects into settings for the program."""

import itertools
import numbers
import os
import re
import tempfile
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from ppilab import program
from ppilab.errors import Error
from ppilab.files import path_of
from ppilab.orphans import scratch_folder
from ppilab.program import Role
from ppilab.text import listed, spell

if TYPE_CHECKING:
    from ppilab.sdk.plugin import Plugin

# The path of a socket must fit in 104 bytes.
_LONGEST_SOCKET_PARENT = 50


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


@dataclass(frozen=True, repr=False)
class Saved:
    """A model file, with the plugins and settings that its outside parts need."""

    content: bytes
    plugins: list[Any]
    settings: list[str]


class Methods:
    """Gathers the settings of one call, and the objects that must be served for it."""

    def __init__(self, taken_names: Callable[[], Collection[str]]) -> None:
        """Start with none."""
        self.settings: list[str] = []
        self.served: list[Plugin] = []
        self._taken_names = taken_names
        # Holding a value keeps another from taking its id.
        self._names: dict[int, tuple[str, object]] = {}

    def set_all(self, settings: Mapping[str, Any] | Sequence[str], task: str) -> None:
        """Add settings: a dict of any depth, or texts as `--set` takes them."""
        if isinstance(settings, Mapping):
            self.settings.extend([self.assignment(key, value, task) for key, value in flattened(settings)])
        else:
            self.settings += listed(settings)

    def assignment(self, key: str, value: object, task: str) -> str:
        """Return PLUGIN.PARAM=VALUE. A bare function takes the parameter's role, and else predicts the task."""
        return f"{key}={self.value(key, value, task)}"

    def value(self, key: str, value: object, task: str) -> str:
        """Return the text of a value for the parameter PLUGIN.PARAM."""
        *_, plugin, parameter = f".{key}".split(".")
        role = program.part_role(plugin, parameter, [served.describe() for served in self.served])
        return self.spell(value, Role(role.kind, role.task or task))

    def spell(self, value: Any, role: Role) -> str:
        """Return a value's text. An object becomes a plugin, by default of the given role."""
        if isinstance(value, list | tuple):
            texts = [self.spell(item, role) for item in value if item is not ...]
            # Beside ..., which stands for the default list, a name is added to that.
            return spell([text if len(texts) == len(value) or text[0] in "+-" else f"+{text}" for text in texts])
        if getattr(value, "ndim", None) in (0, 1) and hasattr(value, "tolist"):
            return self.spell(value.tolist(), role)
        if value is None or isinstance(value, str | numbers.Number | os.PathLike):
            return spell(value)
        if id(value) not in self._names:
            name = self._define(value, role) if isinstance(value, Preset) else self._serve(value, role)
            self._names[id(value)] = name, value
        return self._names[id(value)][0]

    def plugin_files(self, plugins: Sequence[Any]) -> list[str]:
        """Return those of the plugins that are files, and serve the others."""
        for plugin in plugins:
            if not path_of(plugin):
                self.spell(plugin, Role("kernel"))
        return [path for plugin in plugins if (path := path_of(plugin))]

    def adopt(self, saved: Saved) -> list[str]:
        """Serve and set what a model's outside parts need, and return the plugin files among that."""
        self.settings += saved.settings
        return self.plugin_files(saved.plugins)

    def shapes(self) -> dict[str, str]:
        """Return the shape of each input that the served objects declare."""
        return {own["name"]: own["shape"] for plugin in self.served for own in plugin.describe()["inputs"]}

    @contextmanager
    def serving(self, identify: bool = False) -> Iterator[list[str]]:
        """Serve the caller's own objects, with digests if asked, and yield the flag that attaches them."""
        if not self.served:
            yield []
            return
        from ppilab.sdk import digest, server  # needs NumPy

        identity = {"software": digest.loaded_software()}
        if identify:
            identity["digests"] = {p.name: digest.of_object((p.target, p.kind, p.options)) for p in self.served}
        parent = tempfile.gettempdir()
        is_plain = len(parent) <= _LONGEST_SOCKET_PARENT and re.fullmatch(r"[\w/.-]+", parent, re.ASCII)
        with (
            scratch_folder(parent if is_plain else "/tmp") as folder,
            server.Server(self.served, f"{folder}/socket", identity) as running,
        ):
            try:
                yield [f"--plugin=unix:{folder}/socket"]
            except Error as error:
                raise error from running.failure or error.__cause__

    def _define(self, made: Preset, role: Role) -> str:
        use = self.spell(made.use, role)
        self.settings.append(f"{made.name}.use={use}")
        for key, value in flattened(made.parameters):
            self.settings.append(f"{made.name}.{key}={self.value(f'{use}.{key}', value, role.task)}")
        return made.name

    def _serve(self, value: object, role: Role) -> str:
        from ppilab.sdk.plugin import as_plugin  # needs NumPy

        plugin = replace(as_plugin(value, *role), in_notebook=True)
        if "name" not in plugin.options:
            taken = {*self._taken_names(), *(name for name, _ in self._names.values())}
            numbered = (f"{plugin.name}_{n}" for n in itertools.count(2))
            choices = itertools.chain([plugin.name, f"py_{plugin.name}"], numbered)
            plugin = plugin.renamed(next(name for name in choices if name not in taken))
        if not any(other.name == plugin.name and other.target is plugin.target for other in self.served):
            self.served.append(plugin)
        return plugin.name


def flattened(settings: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """Yield the values of nested dicts, each under its keys joined by dots."""
    for key, value in settings.items():
        if isinstance(value, Mapping):
            yield from ((f"{key}.{below}", inner) for below, inner in flattened(value))
        else:
            yield key, value
