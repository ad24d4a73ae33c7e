"""What a result carries beside its rows."""

import html
import json
import os
import weakref
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa

from ppilab.errors import InputError

_SOURCE_COLUMNS = ("predictor", "repeat", "plugin")
_PAGE = "report.html"
_FRAME = 'sandbox="allow-scripts allow-downloads" style="width:100%;height:720px;border:0"'

# What is too large for a table's metadata stays here, by the table's id, for as long as it lives.
_kept: dict[int, tuple[dict[str, pa.Table], "Report | None"]] = {}


class Figure(str):
    """The text of an SVG figure, which a notebook draws."""

    def _repr_svg_(self) -> str:
        return str(self)


@dataclass(frozen=True, repr=False)
class Report:
    """A result's page, which a notebook shows inline. An evaluation's or a study's has tables and figures too."""

    files: dict[str, bytes]

    @classmethod
    def read(cls, path: Path) -> "Report":
        """Return the report of a page, or of the folder of an evaluation or a study."""
        if not path.is_dir():
            return cls({_PAGE: path.read_bytes()})
        files = [path / _PAGE, *sorted(path.glob("tables/*")), *sorted(path.glob("figures/*"))]
        return cls({str(file.relative_to(path)): file.read_bytes() for file in files})

    @property
    def html(self) -> str:
        """The page."""
        return self.files[_PAGE].decode()

    @property
    def tables(self) -> dict[str, pa.Table]:
        """The tables by name, such as the means with their intervals, and the paired tests."""
        return {name: read_tsv(pa.py_buffer(content)) for name, content in self._ending_in(".tsv").items()}

    @property
    def latex(self) -> dict[str, str]:
        """The same tables as LaTeX."""
        return {name: content.decode() for name, content in self._ending_in(".tex").items()}

    @property
    def figures(self) -> dict[str, Figure]:
        """The figures by name."""
        return {name: Figure(content.decode()) for name, content in self._ending_in(".svg").items()}

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write the page, the tables and the figures into a folder."""
        for name, content in self.files.items():
            file = Path(folder, name).expanduser()
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)

    def _ending_in(self, suffix: str) -> dict[str, bytes]:
        return {Path(name).stem: content for name, content in self.files.items() if name.endswith(suffix)}

    def __repr__(self) -> str:
        """List the files."""
        return f"Report({', '.join(self.files)})"

    def _repr_html_(self) -> str:
        return f'<iframe srcdoc="{html.escape(self.html)}" {_FRAME}></iframe>'


def provenance(result: pa.Table) -> dict[str, Any]:
    """Return how a result came about: version, seed, options, methods and inputs."""
    return dict(_metadata(result, b"ppilab.run"))


def records(result: pa.Table) -> dict[str, pa.Table]:
    """Return, by name, the tables recorded with a result, such as learned weights.

    Tables of one name are stacked. The columns `predictor`, `repeat` and `plugin`
    say where a row came from, if that is known. Those that the call asked for, as
    with `scores=True`, are there only for the very table that it returned.
    """
    rows: dict[str, list[dict[str, Any]]] = {}
    for table in _metadata(result, b"ppilab.tables"):
        source = {column: table[column] for column in _SOURCE_COLUMNS if column in table}
        rows.setdefault(table["name"], []).extend(source | row for row in table["rows"])
    return {name: _table(stacked) for name, stacked in rows.items()} | _kept.get(id(result), ({}, None))[0]


def report(result: pa.Table | str | os.PathLike[str]) -> Report:
    """Return the report of a study, of a call with `report=True`, or at a path."""
    if isinstance(result, str | os.PathLike):
        return Report.read(Path(result).expanduser())
    if not (kept := _kept.get(id(result), ({}, None))[1]):
        raise InputError("this has no report; call with report=True, and give the very table that is returned")
    return kept


def keep(result: pa.Table, tables: dict[str, pa.Table], its_report: Report | None) -> pa.Table:
    """Return the result, with further tables for `records` and a report for `report`."""
    _kept[id(result)] = tables, its_report
    weakref.finalize(result, _kept.pop, id(result))
    return result


def read(path: Path) -> pa.Table:
    """Return the table of an Arrow file."""
    with pa.OSFile(str(path)) as file:
        return pa.ipc.open_file(file).read_all()


def read_tsv(source: Any) -> pa.Table:
    """Return a table that ppilab wrote as text. Names stay text."""
    from pyarrow import csv  # slow to import

    texts = dict.fromkeys(["protein", "protein_a", "protein_b", "complex", "members", "predictor"], pa.string())
    converting = csv.ConvertOptions(column_types=texts)
    return csv.read_csv(source, parse_options=csv.ParseOptions(delimiter="\t"), convert_options=converting)


def _table(rows: list[dict[str, Any]]) -> pa.Table:
    columns = dict.fromkeys(column for row in rows for column in row)
    return pa.table({column: _of_one_type([row.get(column) for row in rows]) for column in columns})


def _of_one_type(values: list[Any]) -> list[Any]:
    """Make text of a column that has some: one plugin may name its features where another numbers them."""
    if any(isinstance(value, str) for value in values):
        return [value if value is None else str(value) for value in values]
    return values


def _metadata(result: pa.Table, key: bytes) -> Any:
    metadata = result.schema.metadata if isinstance(result, pa.Table) else None
    if not metadata or key not in metadata:
        raise InputError("this is not a table as ppilab returned it, or as read from its file")
    return json.loads(metadata[key])
