"""Every command and every built-in on awkward networks, to find the slowest path.

Each job runs on the command line, then from Python on a table in memory, then with its
plugin in an outside program. SWEEP_NETWORKS and SWEEP_JOBS pick some by name, and
SWEEP_SECONDS limits a run. A job that takes over a third of that is run only the first way.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.feather

import harness
import ppilab
from generated import write_network, write_side_data
from harness import THREADS, Result, timed

LIMIT = float(os.environ.get("SWEEP_SECONDS", 120))
GENERATED = {
    "small": (200, 800, 0),
    "hub": (12_000, 60_000, 10_000),
    "dense": (20_000, 2_000_000, 0),
    "large": (200_000, 2_000_000, 0),
}
NEEDED_BY_A_PART = {"forest-clusterone": ["elution"]}
COMPANIONS = {"go": "ontology", "interologs": "orthologs"}
OUTSIDE = Path(__file__).with_name("outside")
FUNCTIONS: dict[str, Callable[..., pa.Table]] = {
    "links": ppilab.predict_links,
    "complexes": ppilab.predict_complexes,
    "members": ppilab.members,
    "embed": ppilab.embed,
    "evaluate links": ppilab.evaluate_links,
    "evaluate complexes": ppilab.evaluate_complexes,
}


@dataclass(frozen=True)
class Job:
    name: str
    command: str
    method: str = ""
    flags: dict[str, object] = field(default_factory=dict)
    settings: dict[str, str] = field(default_factory=dict)

    def on_the_command_line(self, file: Path) -> None:
        flags = [f"--{flag}={value}" for flag, value in self.flags.items()]
        flags += [f"--set={name}={value}" for name, value in self.settings.items()]
        flags += ["-p", self.method] if self.method else []
        whole = [str(harness.BINARY), *self.command.split(), str(file), *flags, "--quiet", f"--threads={THREADS}"]
        subprocess.run(whole, capture_output=True, text=True, timeout=LIMIT, check=True)

    def from_python(self, network: pa.Table) -> None:
        flags: dict[str, Any] = {flag: value for flag, value in self.flags.items() if flag != "output"}
        flags = {flag.replace("-", "_"): value for flag, value in flags.items()}
        flags |= {"set": self.settings, "quiet": True, "threads": THREADS}
        networks = [network, flags.pop("network")] if "network" in flags else network
        FUNCTIONS[self.command](networks, *[self.method] if self.method else [], **flags)


def plugin_jobs(files: dict[str, Path]) -> Iterator[Job]:
    for line in harness.ppilab("plugins", "list").stdout.splitlines()[1:]:
        name, kind, *_ = line.split("\t")
        shown = harness.ppilab("plugins", "show", name).stdout
        needed = re.findall(r"Needs `--(\w+)`", shown) + NEEDED_BY_A_PART.get(name, [])
        needed += [COMPANIONS[flag] for flag in needed if flag in COMPANIONS]
        flags: dict[str, object] = {flag: files[flag] for flag in needed}
        if name == "sources":
            flags["network"] = files["second"]
        if kind == "classifier":
            parts = {"embed.embedder": "precomputed", "embed.classifier": name}
            yield Job(name, "links", "embed", {"vectors": files["vectors"]}, parts)
        elif "predictor of complexes" in shown:
            yield Job(name, "complexes", name, flags | {"known": files["known"]})
        else:
            yield Job(name, "embed" if kind == "embedder" else "links", name, flags)
    for command, part in (("links", "l3"), ("embed", "node2vec"), ("complexes", "clusterone")):
        relay: dict[str, object] = {"plugin": OUTSIDE / "relays.py", "python": sys.executable}
        yield Job(f"{part} through a Python plugin", command, f"python_{part}", relay)


def feature_jobs(files: dict[str, Path]) -> Iterator[Job]:
    """Yield the defaults with each kind of evidence, and with each flag that changes their work."""

    def given(*flags: str) -> dict[str, object]:
        return {flag: files[flag] for flag in flags}

    model, report = (files["network"].with_name(name) for name in ("saved.model", "report.html"))
    for_links: dict[str, dict[str, object]] = {
        "side data": given("go", "ontology", "domains", "expression", "blast"),
        "vectors": given("vectors"),
        "evidence": given("evidence"),
        "interologs": given("interologs", "orthologs"),
        "baits": given("baits"),
        "two networks": {"network": files["second"]},
        "--each": {"each": 10},
        "--most-per-protein": {"most-per-protein": 3},
        "--audit": {"audit": True},
        "--save-model": {"save-model": model},
        "--report": {"report": report},
    }
    for_complexes: dict[str, dict[str, object]] = {
        "GO": given("known", "go", "ontology"),
        "elution": given("known", "elution"),
        "purifications": given("purifications"),
        "two networks": {"network": files["second"]},
        "--report": {"report": report},
    }
    yield from (Job(f"stack with {name}", "links", "stack", flags) for name, flags in for_links.items())
    yield Job("a saved model", "links", flags={"model": model})
    yield Job("l3 with --calibrate", "links", "l3", {"calibrate": True})
    yield from (Job(f"cocomplex with {name}", "complexes", "cocomplex", flags) for name, flags in for_complexes.items())
    yield Job("members", "members", flags=given("known"))


def outside(job: Job, program: Path) -> Job:
    """Return the job with its classifier, or else its method, served by the program."""
    job = replace(job, flags=job.flags | {"plugin": program})
    if classifier := job.settings.get("embed.classifier"):
        return replace(job, settings=job.settings | {"embed.classifier": f"outside-{classifier}"})
    return replace(job, method=job.method and f"outside-{job.method}")


def jobs(size: str, files: dict[str, Path], protein: str) -> Iterator[tuple[Job, Path]]:
    """Yield each job with the file that it starts from. At the largest size, most methods score only some pairs."""
    network, study = files["network"], files["network"].with_name("study.yaml")
    for job in plugin_jobs(files):
        if job.command != "links" or size != "large" or job.name == "stack":
            yield job, network
        if job.command == "links" and size == "large":
            for flag, value in (("protein", protein), ("pairs", files["pairs"])):
                yield replace(job, name=f"{job.name} --{flag}", flags=job.flags | {flag: value}), network
    yield from ((job, network) for job in feature_jobs(files))
    yield Job("inspect", "inspect"), network
    yield Job("convert", "convert"), network
    yield Job("enrich", "enrich", flags={flag: files[flag] for flag in ("network", "go", "ontology")}), files["known"]
    yield Job("evaluate links", "evaluate links", "l3", {"repeats": 1}), network
    scoring: dict[str, object] = {"known": files["known"]} | ({"channels": "all"} if size == "string" else {})
    yield Job("evaluate complexes", "evaluate complexes", "clusterone", scoring), network
    study.write_text(f"datasets: [{{name: n, network: {network}}}]\nlinks: {{repeats: 1, methods: [l3, degree]}}")
    yield Job("bench", "bench run", flags={"output": study.with_suffix("")}), study


def write_inputs(size: str, folder: Path) -> tuple[dict[str, Path], pa.Table]:
    if size == "string":
        network, known = folder / "string.txt.gz", harness.data("yeast/complexes.txt")
        network.symlink_to(harness.data("yeast/4932.protein.physical.links.v12.0.txt.gz"))
    else:
        network, known = write_network(folder, *GENERATED[size])
    harness.ppilab("convert", network, "-o", folder / "network.arrow")
    table = pyarrow.feather.read_table(folder / "network.arrow")
    proteins = sorted({*table["protein_a"].to_pylist(), *table["protein_b"].to_pylist()})
    return write_side_data(folder, proteins) | {"network": network, "known": known}, table


def attempt(work: Callable[[], None]) -> tuple[float, str]:
    """Return the time that work took, and why it did not finish, if it did not."""

    def outcome() -> str:
        try:
            work()
        except subprocess.TimeoutExpired:
            return "stopped at the limit"
        except subprocess.CalledProcessError as refusal:
            return str(refusal.stderr).strip()
        except ppilab.Error as refusal:
            return str(refusal)
        return ""

    return timed(outcome)


def measure(job: Job, file: Path, network: pa.Table, program: Path) -> tuple[float, str]:
    job = replace(job, flags={"output": program.with_name("out.arrow")} | job.flags)
    seconds, failure = attempt(lambda: job.on_the_command_line(file))
    if failure or seconds > LIMIT / 3 or job.command not in FUNCTIONS or "plugin" in job.flags:
        return seconds, failure
    copy = outside(job, program)
    # Python goes last, so that a saved model is the built-in's.
    ways = {"outside": lambda: copy.on_the_command_line(file), "Python": lambda: job.from_python(network)}
    return seconds, "; ".join("{} {:.2f} s {}".format(way, *attempt(work)).strip() for way, work in ways.items())


def run() -> Iterator[Result]:
    os.environ["PPILAB_BINARY"] = str(harness.BINARY)
    for size in os.environ.get("SWEEP_NETWORKS", "small hub string dense large").split():
        with tempfile.TemporaryDirectory() as name:
            program = Path(name, "outside")
            subprocess.run(["go", "build", "-o", program, OUTSIDE], cwd=harness.REPOSITORY, check=True)
            files, network = write_inputs(size, Path(name))
            for job, file in jobs(size, files, network["protein_b"][network.num_rows // 2].as_py()):
                if re.search(os.environ.get("SWEEP_JOBS", ""), job.name):
                    seconds, remark = measure(job, file, network, program)
                    yield Result(f"{size}: {job.name}", seconds, remark=remark)
