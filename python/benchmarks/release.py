"""This program against release 0.1.0, which `make bench` builds from the repository's history.

RELEASE_JOBS picks jobs by name. RELEASE_SECONDS stops a run of the release, whose ratio is then a lower bound.
"""

import os
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path

from generated import write_network
from harness import BINARY, REPOSITORY, THREADS, Result, SkipError, command, data

LIMIT = float(os.environ.get("RELEASE_SECONDS", 600))

Words = list[object]


def jobs(folder: Path) -> dict[str, Callable[[], Words]]:
    """Return each job's command by name. Its files are found or written only when it is asked for."""
    dense = cache(partial(write_network, folder, 20_000, 2_000_000))
    large = cache(partial(write_network, folder, 200_000, 2_000_000))

    def on_dense(method: str) -> Words:
        return ["links", dense()[0], "-p", method]

    def embed_with(classifier: str) -> Words:
        return ["links", data("yeast/dip17k.tsv"), "-p", "embed", "--set", f"embed.classifier={classifier}"]

    def supervised() -> Words:
        files = {"--known": "human/complexes.txt", "--go": "human/go.gaf.gz", "--ontology": "go/go-basic.obo.gz"}
        return ["complexes", data("human/hprd9.tsv"), *(f"{flag}={data(name)}" for flag, name in files.items())]

    return {
        "usual: stack on HuRI": lambda: ["links", data("human/huri.tsv.gz")],
        "usual: stack on BioGRID": lambda: ["links", data("human/biogrid.tsv.gz")],
        "usual: cocomplex on hprd9": supervised,
        "usual: cocomplex on BioGRID": lambda: ["complexes", data("human/biogrid.tsv.gz")],
        "usual: node2vec on hprd9": lambda: ["embed", data("human/hprd9.tsv")],
        "dense: stack on yeast STRING": lambda: ["links", data("yeast/4932.protein.physical.links.v12.0.txt.gz")],
        **{f"dense: {method}": partial(on_dense, method) for method in ("stack", "katz", "mps")},
        "dense: svcc": lambda: ["complexes", dense()[0], "--known", dense()[1], "-p", "svcc"],
        "large: stack": lambda: ["links", large()[0]],
        "large: mcl": lambda: ["complexes", large()[0], "-p", "mcl"],
        **{f"swapped: embed with {name}": partial(embed_with, name) for name in ("rf", "knn")},
    }


def compare(name: str, ours: Words, theirs: Words, folder: Path) -> Result:
    flags = ("--quiet", "--threads", THREADS, "-o", folder / "out.arrow")
    new, old = command(*ours, *flags), command(*theirs, *flags, limit=LIMIT)
    remark = f"CPU {new.cpu_seconds:.1f} s against {old.cpu_seconds:.1f}; "
    remark += f"{new.megabytes:.0f} MB against {old.megabytes:.0f}"
    return Result(name, new.seconds, "0.1.0, stopped after" if old.stopped else "0.1.0", old.seconds, remark)


def outside_classifiers(release: Path, folder: Path) -> Iterator[Result]:
    """Time an evaluation whose classifier a second program serves, against the release and against the built-in."""
    job = ["evaluate", "links", data("yeast/krogan_core.tsv"), "--repeats", 1, "-p", "hope"]
    ours, theirs = folder / "outside", folder / "outside-released"
    for source, program in (REPOSITORY, ours), (release, theirs):
        subprocess.run(["go", "build", "-o", program, "./python/benchmarks/outside"], cwd=source, check=True)
    for name in ("gbdt", "naive-bayes"):
        title, served = f"swapped: outside {name}", [*job, "--set", f"embed.classifier=outside-{name}", "--plugin"]
        yield compare(title, [BINARY, *served, ours], [release / "ppilab", *served, theirs], folder)
        built_in = [*job, "--set", f"embed.classifier={name}"]
        flags = ("--quiet", "--threads", THREADS, "-o", folder / "out.arrow")
        outside, inside = (command(BINARY, *words, *flags, repeats=3) for words in ([*served, ours], built_in))
        cost, cpu_cost = outside.seconds / inside.seconds, outside.cpu_seconds / inside.cpu_seconds
        remark = f"outside takes {cost:.2f} times as long, and {cpu_cost:.2f} times the CPU"
        yield Result(title, outside.seconds, "built in", inside.seconds, remark)


def run() -> Iterator[Result]:
    source = Path(os.environ.get("PPILAB_RELEASE", "release"))
    released, wanted = source / "ppilab", re.compile(os.environ.get("RELEASE_JOBS", "")).search
    if not released.is_file():
        raise SkipError("the release is not built; `make bench` does that in a clone with its history")
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name, job in jobs(folder).items():
            if wanted(name):
                yield compare(name, [BINARY, *job()], [released, *job()], folder)
        if wanted("swapped: an outside classifier"):
            yield from outside_classifiers(source, folder)
