"""One call of the program, from keywords to the table that it writes."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from ppilab import binary, tables
from ppilab.errors import Error, InputError
from ppilab.methods import Methods
from ppilab.scratch import scratch_folder
from ppilab.text import spell


class Choice(NamedTuple):
    """How a command's method is chosen."""

    flag: str = ""
    default: str = ""
    task: str = ""


METHODS = {
    **dict.fromkeys(["links", "evaluate links"], Choice("predictor", "stack", "links")),
    **dict.fromkeys(["complexes", "evaluate complexes"], Choice("predictor", "cocomplex", "complexes")),
    "embed": Choice("embedder", "node2vec"),
}

# The one input that is an argument, with no flag.
_ENRICHED = ("enrich", "complexes")

# The path of a socket must fit in 104 bytes.
_LONGEST_SOCKET_PARENT = 65


def call(command: str, keywords: Mapping[str, Any]) -> pa.Table:
    """Run a command, such as "evaluate links", and return its result."""
    with scratch_folder() as folder:
        return _Call(command, Path(folder)).run(dict(keywords))


@cache
def _taken_names() -> frozenset[str]:
    return frozenset(call("plugins list", {"quiet": True})["name"].to_pylist())


class _Call:
    def __init__(self, command: str, folder: Path) -> None:
        self._command, self._folder = command, folder
        self._method_flag, self._default, task = METHODS.get(command, Choice())
        self._methods = Methods(task, _taken_names)
        self._output = folder / "result.arrow"
        self._attached = ""
        self._arguments = [*command.split(), f"--output={self._output}"]

    def run(self, keywords: dict[str, Any]) -> pa.Table:
        quiet = bool(keywords.pop("quiet", False))
        self._add_keywords(keywords)
        self._arguments += [f"--set={setting}" for setting in self._methods.settings]
        with self._serving() as attachment:
            binary.run(self._arguments + attachment, quiet, self._reword)
        with pa.OSFile(str(self._output)) as file:
            result = pa.ipc.open_file(file).read_all()
        if "predictor" not in result.column_names:
            return result
        names = pa.array(map(self._reword, result["predictor"].to_pylist()), pa.string())
        return result.set_column(result.column_names.index("predictor"), "predictor", names)

    def _reword(self, text: str) -> str:
        """Call data by its keyword, not by the file in which it crossed."""
        if text.endswith(str(self._output)):
            return ""
        return text.removeprefix(f"{self._attached}: ").replace(f"{self._folder}/", "")

    def _add_keywords(self, keywords: dict[str, Any]) -> None:
        if refused := keywords.keys() & {"output", "events"}:
            raise InputError(f"{refused.pop()} is for the command line; use the returned table")
        self._add_settings(keywords.pop("set", None) or {})
        _keep_isolated_nodes(keywords)
        chosen, parameters = keywords.pop(self._method_flag, None), {}
        for keyword, value in keywords.items():
            flag = keyword.replace("_", "-")
            if flag in binary.flags(self._command) or (self._command, flag) == _ENRICHED:
                self._add_flag(flag, value)
            elif self._method_flag:
                parameters[keyword] = value
            else:
                raise InputError(f"{self._command} has no option {keyword!r}")
        if chosen is not None or parameters:
            self._add_methods(_listed(self._default if chosen is None else chosen), parameters)

    def _add_settings(self, settings: Mapping[str, Any] | Sequence[str], prefix: str = "") -> None:
        if not isinstance(settings, Mapping):
            self._methods.settings += _listed(settings)
            return
        for key, value in settings.items():
            if isinstance(value, Mapping):
                self._add_settings(value, f"{prefix}{key}.")
            else:
                self._methods.set(prefix + key, value)

    def _add_methods(self, chosen: Sequence[Any], parameters: Mapping[str, Any]) -> None:
        if len(chosen) != 1 and not self._command.startswith("evaluate"):
            raise InputError(f"choose one {self._method_flag}; only evaluating takes several")
        for method in chosen:
            name = self._methods.spell(method, self._method_flag)
            self._arguments.append(f"--{self._method_flag}={name}")
            for parameter, value in parameters.items():
                self._methods.set(f"{name}.{parameter}", value)

    def _add_flag(self, flag: str, value: Any) -> None:
        if value is None:
            return
        if isinstance(value, list | tuple | set | dict) and not value:
            raise InputError(f"{flag} is empty")
        if flag not in tables.CONVERTERS:
            texts = [_expand_home(spell(item)) for item in _listed(value)]
        elif flag in ("predicted", "aliases") and isinstance(value, list) and all(map(_is_whole_input, value)):
            texts = [self._file(flag, item, f"{flag}_{n}") for n, item in enumerate(value, 1)]
        else:
            texts = [self._file(flag, value, flag)]
        if (self._command, flag) == _ENRICHED:
            self._arguments += [os.path.abspath(text) for text in texts]
        else:
            self._arguments += [f"--{flag}={text}" for text in texts]

    def _file(self, flag: str, value: Any, name: str) -> str:
        if path := _path(value):
            return path
        table, file = tables.as_table(flag, value), str(self._folder / name)
        with pa.ipc.new_file(file, table.schema) as writer:
            # The file format has room for one dictionary a column.
            writer.write_table(table.unify_dictionaries())
        return file

    @contextmanager
    def _serving(self) -> Iterator[list[str]]:
        """Serve the caller's own objects, and yield the flag that attaches them."""
        if not self._methods.served:
            yield []
            return
        from ppilab.sdk.server import Server  # needs NumPy

        parent = str(self._folder)
        is_plain = len(parent) <= _LONGEST_SOCKET_PARENT and re.fullmatch(r"[\w/.-]+", parent, re.ASCII)
        with (
            scratch_folder(parent if is_plain else "/tmp") as folder,
            Server(self._methods.served, f"{folder}/socket") as server,
        ):
            self._attached = f"unix:{folder}/socket"
            try:
                yield [f"--plugin={self._attached}"]
            except Error as error:
                raise error from server.failure


def _keep_isolated_nodes(keywords: dict[str, Any]) -> None:
    if not (isolated := tables.isolated(keywords.get("network"))):
        return
    more = keywords.get("proteins")
    if _is_whole_input(more):
        raise InputError("the graph has nodes without edges; give `proteins` as a list of names")
    keywords["proteins"] = [*isolated, *(() if more is None else more)]


def _path(value: Any) -> str | None:
    return _expand_home(os.fspath(value)) if isinstance(value, str | os.PathLike) else None


def _expand_home(text: str) -> str:
    return os.path.expanduser(text) if text.startswith("~/") else text


def _is_whole_input(value: Any) -> bool:
    return _path(value) is not None or tables.is_table(value)


def _listed(value: Any) -> list[Any]:
    if hasattr(value, "tolist"):
        value = value.tolist()
    return list(value) if isinstance(value, list | tuple | set | frozenset) else [value]
