"""Python plugins in processes of their own."""

import os
import signal
import subprocess
import sys

import pytest

import ppilab
from ppilab import binary

KERNEL = """
from ppilab import sdk
{}
@sdk.kernel
def mine(data):
    {}
    return data.adjacency @ data.adjacency
"""


def test_printing_does_no_harm(network, write, cli, nothing_left, tmp_path):
    plugin = write("mine.py", KERNEL.format("import os; print('loading')", "print('working'); os.write(1, b'raw\\n')"))
    done = cli("links", network, "--plugin", plugin, "-p", "mine")
    assert done.stdout == cli("links", network, "-p", "common-neighbors").stdout
    assert all(f"mine.py: {line}\n" in done.stderr for line in ("loading", "working", "raw"))
    assert sorted(os.listdir(tmp_path)) == ["mine.py", "network.tsv"]


@pytest.mark.parametrize(
    ("at_import", "in_call", "told"),
    [
        ("", "1 / 0", ["mine: ZeroDivisionError", 'mine.py", line 6, in mine']),
        ("import os, subprocess", "subprocess.Popen(['sleep', '60']); os._exit(7)", ["mine", "exit status 7"]),
        ("", "input()", ["EOFError"]),
        ("import missing_module", "", ["No module named 'missing_module'", 'mine.py", line 3']),
        ("def (", "", ["SyntaxError", "line 3"]),
        ("sdk.kernel = lambda f: f", "", ["declares no plugin"]),
    ],
    ids=["raises", "exits", "reads stdin", "import", "syntax", "undeclared"],
)
def test_a_failure_is_told_and_leaves_nothing(at_import, in_call, told, network, write, cli, nothing_left):
    plugin = write("mine.py", KERNEL.format(at_import, in_call))
    printed = cli("links", network, "--plugin", plugin, "-p", "mine", status=1).stderr
    assert all(words in printed for words in told), printed
    assert "ppilab/sdk/" not in printed
    assert printed.count('mine.py", line') <= 1


@pytest.mark.parametrize("target", [os.kill, os.killpg], ids=["alone", "with its group"])
def test_a_killed_kernel_leaves_nothing(target, write, tmp_path, wait_until, nothing_left):
    source = """
        import time, ppilab

        def stuck(data):
            open("started", "w").close()
            time.sleep(600)

        ppilab.predict_links([("A", "B"), ("B", "C")], stuck)
    """
    with subprocess.Popen([sys.executable, write("cell.py", source)], cwd=tmp_path, start_new_session=True) as kernel:
        try:
            wait_until((tmp_path / "started").exists)
        finally:
            target(kernel.pid, signal.SIGKILL)
    wait_until(lambda: not os.listdir(os.environ["TMPDIR"]))


def test_a_killed_host_leaves_nothing(network, write, tmp_path, wait_until, nothing_left):
    plugin = write("mine.py", KERNEL.format("import time", "open('started', 'w'); time.sleep(600)"))
    arguments = ["links", network, "--plugin", plugin, "-p", "mine", "--python", sys.executable]
    with subprocess.Popen([binary.path(), *arguments], cwd=tmp_path) as host:
        try:
            wait_until((tmp_path / "started").exists)
        finally:
            host.kill()
    wait_until(lambda: not os.listdir(os.environ["TMPDIR"]))


def test_an_entry_point_needs_no_flag(edges, write, tmp_path, monkeypatch):
    write("site/lab/__init__.py", KERNEL.format("", ""))
    write("site/lab-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: lab\nVersion: 1\n")
    write("site/lab-1.dist-info/entry_points.txt", "[ppilab.plugins]\nlab-kernel = lab:mine\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"), prepend=os.pathsep)
    assert ppilab.predict_links(edges, "lab-kernel").equals(ppilab.predict_links(edges, "common-neighbors"))


def test_the_digest_follows_local_modules_alone(write):
    plugin = write("mine.py", KERNEL.format("", "import helper"))
    script = (
        "import pathlib, sys; from ppilab.sdk.digest import digest; print(digest(pathlib.Path(sys.argv[1]), 'mine'))"
    )

    def digest_after(name, source):
        write(name, source)
        return subprocess.check_output([sys.executable, "-c", script, plugin])

    first = digest_after("helper.py", "from deeper import x")
    assert digest_after("unrelated.py", "x = 1") == first
    assert digest_after("deeper/__init__.py", "x = 1") != first


def test_check_names_the_broken_promise(write, cli):
    source = """
        import numpy as np
        from ppilab import sdk

        @sdk.embedder
        def unseeded(data):
            return np.random.default_rng().random((len(data), 2))

        @sdk.kernel
        def slow(data):
            while len(data) > 1000:
                np.ones(1000).sum()
            return data.adjacency / data.degrees[:, None] / data.degrees[None, :]
    """
    done = cli("plugins", "check", write("two.py", source), status=1)
    failed = [line.split("\t")[:2] for line in done.stdout.splitlines() if "FAILED" in line]
    assert failed == [["unseeded", "same-seed"], ["unseeded", "threads"]]
