"""An evaluation's splits, for a tool that is not a plugin to train on."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa

from ppilab import files, results
from ppilab.api import Data
from ppilab.command import prepared


@dataclass(frozen=True)
class Split:
    """One split, as it lies in its folder. Its tables stand for their files in another call."""

    folder: Path
    repeat: int
    fold: int | None = None
    """For complexes."""

    @property
    def train(self) -> pa.Table:
        """The training interactions or complexes."""
        return self._read("train")

    @property
    def test(self) -> pa.Table:
        """The hidden ones. With sampled negatives, those too, and a column `label`."""
        return self._read("test")

    @property
    def valid(self) -> pa.Table | None:
        """The validation set, if there is one."""
        return self._read("valid") if (self.folder / "valid.tsv").exists() else None

    def _read(self, name: str) -> pa.Table:
        if self.fold is None:
            return files.standing_for(file := self.folder / f"{name}.tsv", results.read_tsv(file))
        file = self.folder / f"{name}.gmt"
        rows = [line.split("\t") for line in file.read_text(encoding="utf-8").splitlines()]
        columns = {"complex": [row[0] for row in rows], "members": [row[2:] for row in rows]}
        return files.standing_for(file, pa.table(columns))


def split_links(network: Data, out: str | os.PathLike[str], **options: Any) -> list[Split]:
    """Write into a folder the very splits that `evaluate_links` makes with the same keywords, and return them."""
    folder = _write("split links", out, {"network": network, **options})
    return [Split(path, repeat) for repeat, path in _numbered(folder)]


def split_complexes(network: Data, out: str | os.PathLike[str], *, known: Data, **options: Any) -> list[Split]:
    """Write into a folder the very folds that `evaluate_complexes` makes with the same keywords, and return them."""
    folder = _write("split complexes", out, {"network": network, "known": known, **options})
    return [Split(path, repeat, fold) for repeat, above in _numbered(folder) for fold, path in _numbered(above)]


def _write(command: str, out: str | os.PathLike[str], keywords: dict[str, Any]) -> Path:
    with prepared(command, keywords) as ready:
        ready.run(folder := Path(out).expanduser().absolute())
    return folder


def _numbered(folder: Path) -> list[tuple[int, Path]]:
    return sorted((int(path.name), path) for path in folder.iterdir() if path.name.isdecimal())
