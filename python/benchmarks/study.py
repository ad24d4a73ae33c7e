"""What a study costs beside its methods: a cell's overhead, and checking and reporting finished cells."""

import csv
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import Result, ppilab

CELLS = 1000
PROTEINS = 400

# Two data sets, two splits, ten methods with the baseline, and 25 repeats.
STUDY = """
repeats: 25
datasets: [{network: a.tsv}, {network: b.tsv}]
links:
  splits: [random:0.2, sparse:0.5]
  methods: [l3, mps, jaccard, adamic-adar, resource-allocation, {use: adj-rl, grid: {alpha: [0.2, 0.4, 0.6, 0.8]}}]
"""


def write_network(path: Path) -> None:
    """Write a ring in which each protein meets some of the ten after it."""
    chance = random.Random(path.name)
    pairs = ((p, (p + step) % PROTEINS) for p in range(PROTEINS) for step in range(1, 11) if chance.random() < 0.5)
    path.write_text("".join(f"P{a}\tP{b}\n" for a, b in pairs))


def run() -> Iterator[Result]:
    """The overhead is all that a run takes beyond the cells' own seconds and the report."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_network(folder / "a.tsv")
        write_network(folder / "b.tsv")
        (folder / "study.yaml").write_text(STUDY)
        arguments = ("bench", "run", folder / "study.yaml", "-o", folder / "out")
        first, again = ppilab(*arguments), ppilab(*arguments, repeats=3)
        with (folder / "out/results.tsv").open() as results:
            seconds = [float(row["seconds"]) for row in csv.DictReader(results, delimiter="\t")]
        if len(seconds) != CELLS:
            raise AssertionError(f"the study has {len(seconds)} cells")
        yield Result("a built-in cell's overhead", (first.seconds - again.seconds - sum(seconds)) / CELLS)
        yield Result(f"check and report {CELLS:,} finished cells", again.seconds, remark=f"{again.megabytes:.0f} MB")
