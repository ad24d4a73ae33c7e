"""Temporary folders and processes that go away even if the interpreter is killed."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager


@contextmanager
def _if_orphaned(command: str, argument: str) -> Iterator[None]:
    """Have a shell run the command if the interpreter dies, which ends the shell's input without a line."""
    script = f'read -r line || {command} "$0"'
    # Jupyter kills a kernel's whole process group, so the watcher has a session of its own.
    watcher = subprocess.Popen(["/bin/sh", "-c", script, argument], stdin=subprocess.PIPE, start_new_session=True)
    try:
        yield
    finally:
        watcher.communicate(b"\n")


@contextmanager
def scratch_folder(parent: str | None = None) -> Iterator[str]:
    """Yield the path of a private folder, which is removed afterwards."""
    folder = tempfile.TemporaryDirectory(prefix="ppilab-", dir=parent)
    with _if_orphaned("rm -rf --", folder.name), folder:
        yield folder.name


def stopped_with_us(process: "subprocess.Popen[bytes]") -> AbstractContextManager[None]:
    """Ask a process to stop, should the interpreter die meanwhile."""
    return _if_orphaned("kill 2>/dev/null", str(process.pid))
