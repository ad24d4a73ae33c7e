"""Python plugins in processes of their own."""

import importlib.metadata
import os
import platform
import signal
import subprocess
import sys

import pytest

import ppilab
from ppilab import binary
from ppilab.sdk import digest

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


def test_a_killed_caller_takes_a_busy_plugin_with_it(network, write, tmp_path, wait_until, nothing_left):
    plugin = write("mine.py", KERNEL.format("", "open('started', 'w'); sum(range(10**12))"))
    script = f"import ppilab; ppilab.predict_links({str(network)!r}, 'mine', plugin={str(plugin)!r})"
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path) as caller:
        try:
            wait_until((tmp_path / "started").exists)
        finally:
            caller.kill()
    wait_until(lambda: not os.listdir(os.environ["TMPDIR"]))


def test_the_digest_follows_imported_modules_by_name_and_content(write, tmp_path, monkeypatch):
    plugin = write("plugin/mine.py", KERNEL.format("", "import helper, elsewhere, sklearn"))
    monkeypatch.setattr(sys, "path", [str(plugin.parent), str(tmp_path / "lab"), *sys.path])

    def digest_after(sources):
        for name, source in sources.items():
            write(name, source)
        importlib.invalidate_caches()
        return digest.of_file(plugin, "mine")[0]

    first = digest_after({"plugin/helper.py": "from deeper import x", "lab/elsewhere.py": "x = 2"})
    assert digest_after({"plugin/unrelated.py": "x = 1"}) == first
    edits = [
        {"lab/deeper/__init__.py": "x = 1"},
        {"lab/elsewhere.py": "x = 3"},
        {"lab/deeper/__init__.py": "x = 3", "lab/elsewhere.py": "x = 1"},
    ]
    assert len({first, *map(digest_after, edits)}) == 4


@pytest.mark.parametrize("is_package", [True, False])
def test_relative_imports_work_and_provenance_names_the_libraries(is_package, edges, write):
    plugin = write("lab/mine.py", KERNEL.format("from .helper import power", "import networkx; assert power == 2"))
    write("lab/helper.py", "power = 2")
    if is_package:
        write("lab/__init__.py", "from .mine import mine")
    (method,) = ppilab.provenance(ppilab.predict_links(edges, "mine", plugin=plugin))["methods"]
    assert method["software"]["python"] == platform.python_version()
    assert method["software"]["networkx"] == importlib.metadata.version("networkx")


def test_a_pyarrow_without_flight_names_the_package_that_has_it(network, write, cli, tmp_path, monkeypatch):
    write("sitecustomize.py", "import sys; sys.modules['pyarrow._flight'] = None")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    plugin = write("mine.py", KERNEL.format("", ""))
    printed = cli("links", network, "--plugin", plugin, "-p", "mine", status=1).stderr
    assert "install pyarrow-all" in printed
    assert "Traceback" not in printed


def test_check_names_the_broken_promise(write, cli):
    source = """
        import numpy as np
        from ppilab import sdk

        @sdk.embedder
        def unseeded(data):
            return np.random.default_rng().random((len(data), 2))

        @sdk.kernel
        def lopsided(data):
            return lambda a, b: data.degrees[a] / (1 + data.degrees[b])

        @sdk.kernel
        def slow(data):
            while len(data) > 1000:
                np.ones(1000).sum()
            return data.adjacency / data.degrees[:, None] / data.degrees[None, :]
    """
    done = cli("plugins", "check", write("two.py", source), status=1)
    failed = [line.split("\t")[:2] for line in done.stdout.splitlines() if "FAILED" in line]
    assert failed == [["unseeded", "same-seed"], ["unseeded", "threads"], ["lopsided", "symmetry"]]
