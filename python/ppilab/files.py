"""The caller's data as files that the program reads."""

import hashlib
import os
import uuid
import weakref
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import pyarrow as pa

from ppilab import graphs, program, tables
from ppilab.errors import InputError
from ppilab.program import Flag

# What the flags hold that supply no input of the registry, or not in its shape.
_FORMS = {
    **dict.fromkeys(["network", "pairs", "test", "valid", "tested"], "pairs"),
    **dict.fromkeys(["complexes", "predicted"], "complexes"),
    **dict.fromkeys(["proteins", "background", "baits", "exclude", "protein-file"], "proteins"),
    **dict.fromkeys(["aliases", "names", "orthologs", "gene-names", "families"], "mapping"),
}

# The files that some tables were read from, by the table's id.
_origins: dict[int, str] = {}


class Files:
    """Writes data into a folder, each under the name by which notes and results call it."""

    def __init__(self, folder: Path, task: str) -> None:
        """Prepare for a command about links or complexes."""
        self._folder, self._forms = folder, _FORMS | ({"predicted": "pairs"} if task == "links" else {})

    def paths(self, keyword: str, flag: Flag, value: Any) -> list[str]:
        """Return the files for a flag: one, or several if it may be repeated and the value is a list or dict."""
        form, repeatable = self._forms.get(keyword, flag.shape), flag.repeatable
        if isinstance(value, list | tuple | set | dict) and not value:
            raise InputError(f"{keyword} is empty")
        if repeatable and isinstance(value, list | tuple) and all(_is_one_of_several(item, form) for item in value):
            return [path_of(item) or self._write(f"{keyword}_{n}", form, item) for n, item in enumerate(value, 1)]
        # Elsewhere, a dict of texts gives each protein's term, sequence or other name.
        can_be_named = repeatable and form in ("pairs", "vectors", "complexes") and isinstance(value, dict)
        if can_be_named and all(_is_one_of_several(item, form) for item in value.values()):
            return [self._write(str(name), form, item) for name, item in value.items()]
        return [path_of(value) or self._write(keyword, form, value)]

    def own_paths(self, data: Any, shapes: Mapping[str, str], adding: Sequence[str]) -> dict[str, list[str]]:
        """Return the files of the inputs that plugins declare: in known shapes, or by plugins that some flags add."""
        if not isinstance(data, Mapping):
            raise InputError('data is a dict of the inputs that plugins declare, as in data={"name": table}')
        if unknown := {name for name, value in data.items() if not path_of(value)} - shapes.keys():
            shapes = {**program.declared_shapes(adding), **shapes}
        if unknown := unknown - shapes.keys():
            raise InputError(f"data: no plugin declares an input called {unknown.pop()!r}")
        return {name: self.paths(name, Flag(True, True, shapes.get(name, "")), value) for name, value in data.items()}

    def keep(self, name: str, content: Any) -> str:
        """Write each content into a folder of its own, so that names may repeat and a study finds it again."""
        file = self._place(name, content)
        if not file.exists():
            draft = file.with_name(f".{uuid.uuid4().hex}")
            draft.write_bytes(content)
            draft.replace(file)
        return str(file)

    def _write(self, name: str, form: str, value: Any) -> str:
        if not (path := path_of(value)):
            return self.keep(name, _content(name, form, value))
        link = self._place(name, os.fsencode(target := os.path.abspath(path)))
        with suppress(FileExistsError):
            link.symlink_to(target)
        return str(link)

    def _place(self, name: str, identity: Any) -> Path:
        if not name or "/" in name:
            raise InputError(f"{name!r} cannot name an input; leave out any /")
        folder = self._folder / hashlib.sha256(identity).hexdigest()[:16]
        folder.mkdir(parents=True, exist_ok=True)
        return folder / name


def _content(name: str, form: str, value: Any) -> Any:
    if form == "sequences":
        return tables.as_fasta(name, value).encode()
    table, file = tables.as_table(name, form, value), pa.BufferOutputStream()
    with pa.ipc.new_file(file, table.schema) as writer:
        # The file format has room for one dictionary a column.
        writer.write_table(table.unify_dictionaries())
    return file.getvalue()


def _is_one_of_several(item: Any, form: str) -> bool:
    if form == "proteins":
        return is_whole_input(item) and not isinstance(item, str)
    holds_rows = isinstance(item, list | tuple) and bool(item) and isinstance(item[0], list | tuple | set | frozenset)
    is_array = form == "pairs" and getattr(item, "ndim", 0) == 2
    return is_whole_input(item) or isinstance(item, Mapping) or graphs.is_graph(item) or holds_rows or is_array


def standing_for(file: Path, table: pa.Table) -> pa.Table:
    """Return the table, for which the program will be given its file, and so find what lies beside that."""
    _origins[id(table)] = str(file)
    weakref.finalize(table, _origins.pop, id(table))
    return table


def path_of(value: Any) -> str | None:
    """Return the path that a value is or stands for, if any."""
    if not isinstance(value, str | os.PathLike):
        return _origins.get(id(value))
    text = os.fspath(value)
    return os.path.expanduser(text) if text.startswith("~/") else text


def is_whole_input(value: Any) -> bool:
    """Tell whether it is a path or a table."""
    return path_of(value) is not None or tables.is_table(value)


def with_isolated_nodes(keywords: Mapping[str, Any]) -> dict[str, Any]:
    """Add to `proteins` the nodes that the edges of the network's graphs leave out."""
    network, more = keywords.get("network"), keywords.get("proteins")
    several = list(network.values()) if isinstance(network, dict) else network
    if not (isinstance(several, list | tuple) and several and _is_one_of_several(several[0], "pairs")):
        several = [network]
    if not (isolated := [node for graph in several for node in graphs.isolated(graph)]):
        return dict(keywords)
    if is_whole_input(more):
        raise InputError("the graph has nodes without edges; give `proteins` as a list of names")
    return {**keywords, "proteins": [*isolated, *(() if more is None else more)]}
