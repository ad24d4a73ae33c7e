"""Each kind of input at ten times its usual size, in the command that uses it, against the usual size."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from generated import write_elution, write_evidence, write_network, write_purifications, write_sequences
from harness import Result, ppilab

# A job writes its files at so many times the usual size, and returns what they hold and the command's arguments.
Job = Callable[[Path, int], tuple[str, list[object]]]

# Ranking all pairs would hide the time of an input that is only read.
CHEAP_RANKING = ["-p", "l3", "--protein", "P0"]


def elution_runs(folder: Path, times: int) -> tuple[str, list[object]]:
    proteins, runs = 4_000, 2 * times
    profiles, known = write_elution(folder, proteins, runs)
    return f"{runs} runs of {proteins:,} proteins", ["complexes", "--elution", profiles, "--known", known]


def elution_proteins(folder: Path, times: int) -> tuple[str, list[object]]:
    proteins, runs = 4_000 * times, 2
    profiles, known = write_elution(folder, proteins, runs)
    return f"{runs} runs of {proteins:,} proteins", ["complexes", "--elution", profiles, "--known", known]


def purifications(folder: Path, times: int) -> tuple[str, list[object]]:
    baits = 1_000 * times
    return f"{baits:,} purifications", ["complexes", "--purifications", write_purifications(folder, 4 * baits, baits)]


def evidence(folder: Path, times: int) -> tuple[str, list[object]]:
    proteins, pairs = 6_000, 200_000 * times
    network, _ = write_network(folder, proteins, 30_000)
    return f"{pairs:,} pairs of evidence", ["links", network, "--evidence", write_evidence(network, proteins, pairs)]


def sequences(folder: Path, times: int) -> tuple[str, list[object]]:
    """Leave out the search by DIAMOND and the model ESM-2, whose time is not ppilab's: l3 asks for neither."""
    proteins = 20_000 * times
    network, _ = write_network(folder, proteins, proteins)
    flags = [*CHEAP_RANKING, "--sequences", write_sequences(folder, proteins), "--fasta", folder / "pairs.fasta"]
    return f"{proteins:,} sequences, --fasta", ["links", network, *flags]


def workbook(folder: Path, times: int) -> tuple[str, list[object]]:
    rows = 50_000 * times
    network, _ = write_network(folder, rows // 5, rows)
    ppilab("convert", network, "-o", network.with_suffix(".xlsx"))
    return f"a workbook of {rows:,} rows", ["links", network.with_suffix(".xlsx"), *CHEAP_RANKING]


def measure(job: Job) -> Result:
    runs = []
    for times in (1, 10):
        with tempfile.TemporaryDirectory() as folder:
            held, arguments = job(Path(folder), times)
            runs.append(ppilab(*arguments, "-o", Path(folder, "out.arrow")))
    usual, large = runs
    growth = f"{large.seconds / usual.seconds:.1f} times the time, {large.megabytes / usual.megabytes:.1f} the memory"
    return Result(f"{arguments[0]}: {held}", large.seconds, remark=f"{large.megabytes:.0f} MB; of a tenth, {growth}")


def run() -> Iterator[Result]:
    return map(measure, (elution_runs, elution_proteins, purifications, evidence, sequences, workbook))
