"""Whole commands that predict complexes, against gensim's training alone.

gensim trains on nine tenths of the network's edges, which takes it no longer than all of them.
"""

import csv
import tempfile
from collections.abc import Iterator
from pathlib import Path

from embedding import gensim, hold_out
from harness import Result, data, ppilab

GENSIM = "gensim's training alone"


def run() -> Iterator[Result]:
    ontology = ("--ontology", data("go/go-basic.obo.gz"))
    yeast = ("--known", data("yeast/complexes.txt"), "--go", data("yeast/go.tsv.gz"), *ontology)
    human = ("--known", data("human/complexes.txt"), "--go", data("human/go.gaf.gz"), *ontology)
    dip, hprd = data("yeast/dip17k.tsv"), data("human/hprd9.tsv")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        ours = ppilab("evaluate", "complexes", dip, "-p", "svcc", "--protocol", "paper", *yeast)
        f = next(float(row["f"]) for row in rows(ours.stdout) if row["predictor"] == "svcc")
        seconds, _ = gensim(hold_out(dip, folder / "train.tsv"))
        yield Result("svcc's five folds on dip17k", ours.seconds, GENSIM, seconds, f"F {f:.3f}")

        ours = ppilab("complexes", hprd, *human)
        seconds, _ = gensim(hold_out(hprd, folder / "train.tsv"))
        yield Result("complexes on hprd9", ours.seconds, GENSIM, seconds, f"{len(rows(ours.stdout))} complexes")

        ours = ppilab("complexes", data("human/biogrid.tsv.gz"))
        yield Result("complexes on biogrid", ours.seconds, remark=f"{ours.megabytes:.0f} MB")


def rows(table: str) -> list[dict[str, str]]:
    return list(csv.DictReader(table.splitlines(), delimiter="\t"))
