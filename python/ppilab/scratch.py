"""Temporary folders that go away even if the interpreter is killed."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

# Its input ends without a line only if the interpreter has died.
_REMOVE_IF_ORPHANED = 'read -r line || rm -rf -- "$0"'


@contextmanager
def scratch_folder(parent: str | None = None) -> Iterator[str]:
    """Yield the path of a private folder, which is removed afterwards."""
    folder = tempfile.TemporaryDirectory(prefix="ppilab-", dir=parent)
    # Jupyter kills a kernel's whole process group, so the watcher has a session of its own.
    watcher = subprocess.Popen(
        ["/bin/sh", "-c", _REMOVE_IF_ORPHANED, folder.name], stdin=subprocess.PIPE, start_new_session=True
    )
    try:
        with folder:
            yield folder.name
    finally:
        watcher.communicate(b"\n")
