"""The unsupervised complex predictors: against the mcl program, and on the largest network."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import THREADS, Result, SkipError, command, data, ppilab

REPEATS = 3


def run() -> Iterator[Result]:
    yield from on_biogrid()
    yield from against_mcl()


def on_biogrid() -> Iterator[Result]:
    go = ["--go", data("human/go.gaf.gz"), "--ontology", data("go/go-basic.obo.gz")]
    for name in ("clusterone", "cmc", "coach", "ewca", "gane", "mcl", "mcode"):
        ours = ppilab("complexes", data("human/biogrid.tsv.gz"), "-p", name, *(go if name == "gane" else []))
        yield Result(f"{name} on biogrid", ours.seconds, remark=f"{ours.megabytes:.0f} MB")


def against_mcl() -> Iterator[Result]:
    if shutil.which("mcl") is None:
        raise SkipError("the peer mcl is not on the PATH")
    with tempfile.TemporaryDirectory() as folder:
        network = Path(folder, "hprd9.tsv")
        network.write_text(without_placeholders_and_loops(data("human/hprd9.tsv")))
        theirs = command(
            "mcl", network, "--abc", "-I", 2, "-te", THREADS, "-V", "all", "-q", "x", "-o", "-", repeats=REPEATS
        )
        mcl, clusterone = (ppilab("complexes", network, "-p", name, repeats=REPEATS) for name in ("mcl", "clusterone"))
    expected = {frozenset(line.split()) for line in theirs.stdout.splitlines() if len(line.split()) >= 3}
    found = {frozenset(line.split("\t")[3].split("|")) for line in mcl.stdout.splitlines()[1:]}
    agreement = f"{len(found & expected)} of its {len(expected)} clusters are the same"
    yield Result("mcl on hprd9", mcl.seconds, "mcl program", theirs.seconds, agreement)
    yield Result("clusterone on hprd9", clusterone.seconds, "a third of the mcl program's", theirs.seconds / 3)


def without_placeholders_and_loops(network: Path) -> str:
    """Return the pairs that ppilab keeps, so that both programs see the same network."""
    pairs = (line.split("\t") for line in network.read_text().splitlines())
    return "".join(f"{a}\t{b}\n" for a, b in pairs if a != b and "-" not in (a, b))
