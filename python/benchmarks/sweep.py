"""Every built-in that needs only a network, on awkward networks, to find the slowest path.

SWEEP_NETWORKS picks some of them, and SWEEP_SECONDS limits each run.
"""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from generated import write_network
from harness import BINARY, THREADS, Result, data, ppilab, timed

GENERATED = {"small": (200, 800, 0), "hub": (12_000, 60_000, 10_000), "dense": (20_000, 2_000_000, 0)}


def commands(known: Path | None) -> Iterator[tuple[str, list[object]]]:
    """Yield each plugin's name, and the command that runs it."""
    for line in ppilab("plugins", "list").stdout.splitlines()[1:]:
        name, kind, *_ = line.split("\t")
        shown = ppilab("plugins", "show", name).stdout
        if "Needs `--" in shown.replace("Needs `--known`.", "" if known else "Needs `--"):
            continue
        if kind == "classifier":
            yield name, ["links", "-p", "embed", "--set=embed.embedder=hope", f"--set=embed.classifier={name}"]
        elif "predictor of complexes" in shown:
            yield name, ["complexes", "-p", name, *(["--known", known] if known else [])]
        else:
            yield name, ["embed" if kind == "embedder" else "links", "-p", name]


def outcome(arguments: list[object]) -> str:
    try:
        limit = float(os.environ.get("SWEEP_SECONDS", 120))
        done = subprocess.run([str(a) for a in arguments], capture_output=True, text=True, timeout=limit)
    except subprocess.TimeoutExpired:
        return "stopped at the limit"
    return done.stderr.strip()


def run() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for size in os.environ.get("SWEEP_NETWORKS", "small hub dense string").split():
            if size == "string":
                network, known = data("yeast/4932.protein.physical.links.v12.0.txt.gz"), None
            else:
                network, known = write_network(folder, *GENERATED[size])
            for plugin, command in commands(known):
                whole = [BINARY, *command, network, "-o", folder / "out.arrow", "--quiet", "--threads", THREADS]
                seconds, remark = timed(partial(outcome, whole))
                yield Result(f"{plugin}: {size}", seconds, remark=remark)
