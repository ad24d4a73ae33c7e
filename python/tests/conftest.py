"""The tests run the program that PPILAB_BINARY names, or else the installed one."""

import itertools
import os
import random
import subprocess
import sys
import tempfile
import textwrap
import time
from pathlib import Path

import psutil
import pytest

from ppilab import binary


@pytest.fixture(scope="session")
def known():
    """Twenty planted complexes of six proteins."""
    return [[f"P{6 * c + i:03}" for i in range(6)] for c in range(20)]


@pytest.fixture(scope="session")
def edges(known):
    """Most pairs of each complex, and a random partner for each of 150 proteins."""
    chance = random.Random(1)
    inside = [pair for members in known for pair in itertools.combinations(members, 2) if chance.random() < 0.8]
    noise = [(f"P{i:03}", f"P{(i + chance.randrange(1, 150)) % 150:03}") for i in range(150)]
    return sorted({tuple(sorted(pair)) for pair in inside + noise})


@pytest.fixture
def network(edges, tmp_path):
    path = tmp_path / "network.tsv"
    path.write_text("".join(f"{a}\t{b}\n" for a, b in edges))
    return path


@pytest.fixture
def cli(tmp_path):
    """Run the command line in the test's folder, and insist on an exit status."""

    def run(*arguments, status=0):
        command = [binary.path(), *map(str, arguments), f"--python={sys.executable}"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture
def write(tmp_path):
    """Write a file of indented source into the test's folder."""

    def write(name, source):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(source))
        return path

    return write


@pytest.fixture
def wait_until():
    def wait(condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.01)

    return wait


@pytest.fixture
def nothing_left(monkeypatch, wait_until):
    """Fail a test that leaves a temporary file, or a process that it started, behind."""
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        monkeypatch.setenv("TMPDIR", folder)
        monkeypatch.setattr(tempfile, "tempdir", folder)
        yield
        others = (p for p in psutil.process_iter(["environ"]) if p.pid != os.getpid())
        started = [p for p in others if (p.info["environ"] or {}).get("TMPDIR") == folder]
        wait_until(lambda: not any(p.is_running() and p.status() != psutil.STATUS_ZOMBIE for p in started))
        assert list(Path(folder).iterdir()) == []
