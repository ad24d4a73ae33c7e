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
    cpu_seconds: float  # of all those processes; other load blurs it less than the time
    stopped: bool  # at the limit, before it had finished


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


def command(*arguments: object, repeats: int = 1, limit: float = threading.TIMEOUT_MAX) -> Run:
    """Run any program for at most `limit` seconds, and return its fastest run."""
    return min((_run_once([str(a) for a in arguments], limit) for _ in range(repeats)), key=lambda run: run.seconds)


def _children_cpu_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _run_once(arguments: list[str], limit: float) -> Run:
    finished, cpu_before = threading.Event(), _children_cpu_seconds()
    with tempfile.TemporaryFile("w+") as stdout, ThreadPoolExecutor(1) as watcher:
        began = time.perf_counter()
        process = subprocess.Popen(arguments, stdout=stdout)
        usage = watcher.submit(_watch, psutil.Process(process.pid), finished)
        alarm = threading.Timer(limit, process.terminate)  # a timeout of wait would poll, and blur short times
        alarm.start()
        try:
            process.wait()
        finally:
            finished.set()
            alarm.cancel()
        seconds = time.perf_counter() - began
        if process.returncode and seconds < limit:
            raise subprocess.CalledProcessError(process.returncode, arguments)
        stdout.seek(0)
        peak_bytes, seen_cpu_seconds = usage.result()
        # The system's count leaves out a plugin that was still exiting, and sampling leaves out the last moment.
        cpu_seconds = max(_children_cpu_seconds() - cpu_before, seen_cpu_seconds)
        return Run(seconds, peak_bytes / 1e6, stdout.read(), cpu_seconds, process.returncode != 0)


def _watch(process: psutil.Process, finished: threading.Event) -> tuple[int, float]:
    """Return the summed peak bytes and CPU seconds. Sample seldom, since watching takes a core from what is timed."""
    peaks: dict[psutil.Process, int] = {process: 0}
    cpu_seconds: dict[psutil.Process, float] = {}
    polls = 0
    while not finished.wait(0.05):
        polls += 1
        with contextlib.suppress(psutil.Error):  # a process has just exited
            if polls.bit_count() == 1:
                peaks = dict.fromkeys(process.children(recursive=True), 0) | peaks
            for member, peak in peaks.items():
                peaks[member] = max(peak, member.memory_info().rss)
                cpu_seconds[member] = sum(member.cpu_times()[:2])
    return sum(peaks.values()), sum(cpu_seconds.values())
