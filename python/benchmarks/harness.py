"""What the benchmarks share: finding data, timing commands and peers, and printing.

A benchmark is a module here with a function `run() -> Iterator[Result]`. `make bench`
runs them all, and `make bench ONLY="links embedding"` some of them.
"""

import contextlib
import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TypeVar

import psutil

THREADS = 2
REPOSITORY = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("PPILAB_BINARY", REPOSITORY / "ppilab"))

T = TypeVar("T")


class SkipError(Exception):
    """Something that a benchmark needs is not on this machine."""


@dataclass(frozen=True)
class Result:
    """One job, done by ppilab and, side by side, by a peer."""

    job: str
    seconds: float
    peer: str = ""
    peer_seconds: float | None = None
    remark: str = ""  # quality on both sides, or memory

    def __str__(self) -> str:
        versus = ""
        if self.peer_seconds is not None:
            versus = f"{self.peer} {self.peer_seconds:.3g} s, {self.peer_seconds / self.seconds:.1f}x"
        return f"{self.job:<48} {self.seconds:>7.3g} s  {versus:<48} {self.remark}".rstrip()


@dataclass(frozen=True)
class Run:
    """A finished command."""

    seconds: float
    megabytes: float  # the sum of the peaks of the command and of its plugin processes
    stdout: str


def data(name: str) -> Path:
    """Return a file of the folder of real data."""
    if "PPILAB_DATA" not in os.environ:
        raise SkipError("PPILAB_DATA does not name the folder of real data")
    path = Path(os.environ["PPILAB_DATA"], name)
    if not path.exists():
        raise SkipError(f"{path} is missing")
    return path


def peer(module: str) -> ModuleType:
    """Import a peer, which is no dependency of ppilab."""
    try:
        return import_module(module)
    except ImportError as error:
        raise SkipError(f"the peer {module} cannot be imported: {error}") from error


def timed(work: Callable[[], T], repeats: int = 1) -> tuple[float, T]:
    """Return the shortest time that work took, and its result."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - began)
    return min(times), result


def ppilab(*arguments: object, repeats: int = 1, threads: int = THREADS) -> Run:
    """Run the whole command, and return its fastest run."""
    return command(BINARY, *arguments, "--quiet", "--threads", threads, repeats=repeats)


def command(*arguments: object, repeats: int = 1) -> Run:
    """Run any program, and return its fastest run."""
    return min((_run_once([str(a) for a in arguments]) for _ in range(repeats)), key=lambda run: run.seconds)


def _run_once(arguments: list[str]) -> Run:
    finished = threading.Event()
    with tempfile.TemporaryFile("w+") as stdout, ThreadPoolExecutor(1) as watcher:
        began = time.perf_counter()
        process = subprocess.Popen(arguments, stdout=stdout)
        peak = watcher.submit(_peak_bytes, psutil.Process(process.pid), finished)
        try:
            process.wait()
        finally:
            finished.set()
        seconds = time.perf_counter() - began
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, arguments)
        stdout.seek(0)
        return Run(seconds, peak.result() / 1e6, stdout.read())


def _peak_bytes(process: psutil.Process, finished: threading.Event) -> int:
    """Sample seldom, since watching takes a core away from what is timed."""
    peaks: dict[psutil.Process, int] = {process: 0}
    polls = 0
    while not finished.wait(0.05):
        polls += 1
        with contextlib.suppress(psutil.Error):  # a process has just exited
            if polls.bit_count() == 1:
                peaks = dict.fromkeys(process.children(recursive=True), 0) | peaks
            for member, peak in peaks.items():
                peaks[member] = max(peak, member.memory_info().rss)
    return sum(peaks.values())
