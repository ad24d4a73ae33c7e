"""Finding and running the ppilab program."""

import json
import os
import select
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from ppilab import errors
from ppilab.orphans import stopped_with_us
from ppilab.progress import Display

# The program stops within a second of an interrupt.
_STOP_SECONDS = 3
_POLL_MILLISECONDS = 100


def path() -> str:
    """Return the program that PPILAB_BINARY names, or else the installed one."""
    found = os.environ.get("PPILAB_BINARY") or _installed() or shutil.which("ppilab")
    if not found:
        raise errors.Error("the ppilab program is missing; install the package again")
    return found


@cache
def _installed() -> str | None:
    """Look where the wheel put it, since a notebook's PATH often lacks its environment."""
    from importlib import metadata  # slow to import, and plugins do not need it

    with suppress(metadata.PackageNotFoundError):
        for file in metadata.files("ppilab") or ():
            if file.name == "ppilab":
                return shutil.which(os.path.normpath(str(file.locate())))
    return None


def run(arguments: Sequence[str], quiet: bool = False, reword: Callable[[str], str] = str) -> str:
    """Run the program with its progress shown, and return what it prints on stdout.

    An interrupt stops it, and its failure is raised as an `Error`. Notes and errors
    pass through `reword`, and a note that becomes empty is not shown.
    """
    environment = {"PPILAB_PYTHON": sys.executable, **os.environ}
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8") as stdout,
        Display(quiet) as display,
        subprocess.Popen(
            [path(), "--events=json", *arguments],
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=subprocess.PIPE,
            env=environment,
        ) as process,
        stopped_with_us(process),
    ):
        try:
            failure, other = _follow(process, display, reword)
        except BaseException:
            _stop(process)
            raise
        if failure:
            raise errors.from_json({**failure, "message": reword(failure["message"])})
        if process.returncode:
            raise errors.Error(f"ppilab ended with status {process.returncode}\n{other}".strip())
        stdout.seek(0)
        return stdout.read()


def _follow(
    process: "subprocess.Popen[bytes]", display: Display, reword: Callable[[str], str]
) -> tuple[dict[str, Any] | None, str]:
    """Show events until the program ends. Return its error, and what was no event."""
    failure, other = None, []
    for line in _lines(process.stderr):
        if not line.startswith(b"{"):
            other.append(line.decode(errors="replace"))
            continue
        event = json.loads(line)
        failure = event.get("error", failure)
        source = f"{event['plugin']}: " if event.get("plugin") else ""
        if progress := event.get("progress"):
            display.progress(source + progress["stage"], progress["done"], progress["total"])
        if note := reword(event.get("note", "")):
            display.note(source + note)
    process.wait()
    return failure, "\n".join(other)


def _lines(pipe: Any) -> Iterator[bytes]:
    """Wait in short spells: once polars is imported, an interrupt no longer ends a blocking read."""
    poller, rest = select.poll(), b""
    poller.register(pipe, select.POLLIN)
    while True:
        if not poller.poll(_POLL_MILLISECONDS):
            continue
        if not (chunk := pipe.read1()):
            return
        *lines, rest = (rest + chunk).split(b"\n")
        yield from lines


def _stop(process: "subprocess.Popen[bytes]") -> None:
    process.send_signal(signal.SIGINT)
    with suppress(subprocess.TimeoutExpired):
        process.communicate(timeout=_STOP_SECONDS)
    process.kill()
    process.wait()
