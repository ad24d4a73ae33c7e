"""stack's search for the best pairs, against scoring them all.

SEARCH_NETWORKS picks networks by name. "large" runs only if named, since all its pairs take a quarter of an hour.
"""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from generated import write_network
from harness import Result, Run, data, ppilab

REAL = {
    "huri": "human/huri.tsv.gz",
    "bioplex3": "human/bioplex3.tsv.gz",
    "biogrid": "human/biogrid.tsv.gz",
    "string": "yeast/4932.protein.physical.links.v12.0.txt.gz",
}
GENERATED = {"dense": (20_000, 2_000_000), "large": (200_000, 2_000_000)}


def pairs_of(run: Run) -> set[tuple[str, ...]]:
    return {tuple(line.split("\t")[:2]) for line in run.stdout.splitlines()[1:]}


def run() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        for name in os.environ.get("SEARCH_NETWORKS", " ".join([*REAL, "dense"])).split():
            network = data(REAL[name]) if name in REAL else write_network(Path(folder), *GENERATED[name])[0]
            # The real networks are too small for --each to search.
            for flag in ["--top=1000"] if name in REAL else ["--top=1000", "--each=10"]:
                search, scan = (ppilab("links", network, flag, f"--set=stack.exhaustive={on}") for on in (False, True))
                exact = pairs_of(scan)
                remark = f"finds {len(pairs_of(search) & exact)} of {len(exact)}; {search.megabytes:.0f} MB"
                yield Result(f"{name}: {flag}", search.seconds, "all pairs", scan.seconds, remark)
