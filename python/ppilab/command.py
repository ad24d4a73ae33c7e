"""One call of the program, from keywords to the table that it writes."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa

from ppilab import binary, program, results
from ppilab.errors import InputError
from ppilab.files import Files, path_of, with_isolated_nodes
from ppilab.methods import Methods, Saved
from ppilab.orphans import scratch_folder
from ppilab.text import listed, spell

# The one input that is an argument, with no flag.
_ENRICHED = ("enrich", "complexes")

# The flags that write a further result, and the file that `True` stands for.
_FURTHER_RESULTS = {
    "report": "report.html",
    "folder": "report",
    "scores": "scores.arrow",
    "training-table": "training.arrow",
    "network-out": "network.arrow",
}


def call(command: str, keywords: Mapping[str, Any]) -> pa.Table:
    """Run a command, such as "evaluate links", and return its result."""
    with prepared(command, keywords) as ready:
        return ready.result()


@contextmanager
def prepared(command: str, keywords: Mapping[str, Any]) -> Iterator["Call"]:
    """Yield a call whose data is written, and stays so meanwhile."""
    with scratch_folder() as folder:
        yield Call(command, keywords, Path(folder))


def taken_names() -> set[str]:
    """Return the names that an object of the caller's cannot have."""
    if os.environ.get("PPILAB_PLUGIN_PATH"):
        return set(call("plugins list", {"quiet": True})["name"].to_pylist())
    return program.builtin_names()


class Call:
    """A command with its arguments."""

    def __init__(self, command: str, keywords: Mapping[str, Any], folder: Path) -> None:
        """Write the keywords' data into the folder."""
        self.folder, self.methods = folder, Methods(taken_names)
        self._command, self._flags = command, program.flags(command)
        self._task = "links" if command.endswith("links") else "complexes"
        self._files = Files(folder, self._task)
        self._arguments = command.split()
        self._further: dict[str, Path] = {}
        rest = with_isolated_nodes(keywords)
        self._quiet = bool(rest.pop("quiet", False))
        self._add_keywords(rest)

    def run(self, output: Path, *more: str) -> None:
        """Run the command with any more flags, and with the caller's own objects served."""
        flags = [f"--output={output}", *more, *(f"--set={setting}" for setting in self.methods.settings)]

        def reword(note: str) -> str:
            return "" if note.startswith("wrote ") and str(self.folder) in note else self._by_keyword(note)

        with self.methods.serving() as attachment:
            binary.run([*self._arguments, *flags, *attachment], self._quiet, reword)

    def result(self) -> pa.Table:
        """Run a command that writes one table, and return that."""
        self.run(output := self.folder / "result.arrow")
        table = results.read(output)
        further = {path.stem: self._named(results.read(path)) for path in self._kept_tables()}
        report = self._further.get("folder") or self._further.get("report")
        return results.keep(self._named(table), further, results.Report.read(report) if report else None)

    def _kept_tables(self) -> list[Path]:
        return [path for path in self._further.values() if path.parent == self.folder and path.suffix == ".arrow"]

    def _by_keyword(self, text: str) -> str:
        """Call data by its keyword, not by the file in which it crossed."""
        return re.sub(rf"^unix:\S+/socket: |{re.escape(str(self.folder))}/(\w+/)?", "", text)

    def _named(self, table: pa.Table) -> pa.Table:
        if "predictor" not in table.column_names:
            return table
        names = table["predictor"].combine_chunks().dictionary_encode()
        reworded = pa.array(map(self._by_keyword, names.dictionary.to_pylist()), pa.string())
        return table.set_column(table.column_names.index("predictor"), "predictor", reworded.take(names.indices))

    def _add_keywords(self, keywords: dict[str, Any]) -> None:
        if refused := keywords.keys() & {"output", "events"}:
            raise InputError(f"{refused.pop()} is for the command line; use the returned table")
        if keywords.get("report") is True and "folder" in self._flags:
            # An evaluation's folder holds its page, and the tables and figures too.
            keywords["report"], keywords["folder"] = None, keywords.get("folder") or True
        method_flag = next((flag for flag in ("predictor", "embedder") if flag in self._flags), "")
        chosen, settings, parameters = keywords.pop(method_flag, None), keywords.pop("set", None), {}
        own_inputs = keywords.pop("data", None)
        for keyword, value in keywords.items():
            flag = keyword.replace("_", "-")
            if flag in self._flags or (self._command, flag) == _ENRICHED:
                self._add_flag(flag, value)
            elif method_flag:
                parameters[keyword] = value
            else:
                raise InputError(f"{self._command} has no option {keyword!r}")
        self.methods.set_all(settings or {}, self._task)
        if chosen is not None:
            self._add_methods(method_flag, listed(chosen), parameters)
        elif parameters:
            job = "embed" if method_flag == "embedder" else self._task
            self.methods.set_all({program.default_method(job): parameters}, self._task)
        if own_inputs is not None:
            adding = [text for text in self._arguments if text.startswith(("--plugin=", "--python=", "--config="))]
            for name, paths in self._files.own_paths(own_inputs, self.methods.shapes(), adding).items():
                self._arguments += [f"--data={name}={path}" for path in paths]

    def _add_methods(self, flag: str, chosen: Sequence[Any], parameters: Mapping[str, Any]) -> None:
        if len(chosen) != 1 and not self._flags[flag].repeatable:
            raise InputError(f"choose one {flag}; only evaluating takes several")
        for method in chosen:
            if isinstance(method, Saved):
                name = f"model:{self._model_file(method)}"
            else:
                name = self.methods.spell(method, program.Role(flag, self._task))
            self._arguments.append(f"--{flag}={name}")
            self.methods.set_all({name: parameters}, self._task)

    def _model_file(self, saved: Saved) -> str:
        self._arguments += [f"--plugin={path}" for path in self.methods.adopt(saved)]
        return self._files.keep("model", saved.content)

    def _add_flag(self, flag: str, value: Any) -> None:
        if value is None:
            return
        if (self._command, flag) == _ENRICHED:
            self._arguments += map(os.path.abspath, self._files.paths(flag, program.Flag(False, True), value))
        else:
            self._arguments += [f"--{flag}={text}" for text in self._texts(flag, value)]

    def _texts(self, flag: str, value: Any) -> list[str]:
        if flag in _FURTHER_RESULTS:
            if value is False:
                return []
            self._further[flag] = self.folder / _FURTHER_RESULTS[flag] if value is True else Path(value).expanduser()
            return [str(self._further[flag])]
        if flag == "model":
            return [self._model_file(own) if isinstance(own, Saved) else path_of(own) or "" for own in listed(value)]
        if flag == "plugin":
            return self.methods.plugin_files(listed(value))
        if flag == "grid" and isinstance(value, Mapping):
            return [self.methods.assignment(key, listed(values), self._task) for key, values in value.items()]
        if self._flags[flag].path:
            return self._files.paths(flag, self._flags[flag], value)
        if not (items := listed(value)):
            raise InputError(f"{flag} is empty")
        if len(items) > 1 and not self._flags[flag].repeatable:
            raise InputError(f"{flag} takes one value, not {len(items)}")
        return [path_of(item) or spell(item) for item in items]
