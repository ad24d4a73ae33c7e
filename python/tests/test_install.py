"""Each way of installing, into a fresh environment, used from another folder."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.install

PACKAGE = Path(__file__).resolve().parents[1]
JOB = """
import ppilab
print(ppilab.predict_links("network.tsv", top=5).num_rows, ppilab.__file__)
"""


def run(*command, path=os.environ["PATH"], **options):
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("PPILAB_", "PYTHON"))}
    return subprocess.check_output(command, env={**environment, "PATH": str(path)}, text=True, **options)


def install(requirement, folder, **options):
    """Return the bin folder of a new environment in which the main job has run, without Go."""
    run(sys.executable, "-m", "venv", "--without-pip", folder / "venv")
    scripts = folder / "venv" / "bin"
    run(sys.executable, "-m", "pip", "--python", scripts / "python", "install", "--no-compile", requirement, **options)
    (folder / "network.tsv").write_text("".join(f"P{i}\tP{(i + step) % 99}\n" for i in range(99) for step in (1, 2, 4)))
    assert run("ppilab", "links", "network.tsv", "--top=5", path=scripts, cwd=folder).count("\n") == 6
    rows, module = run(scripts / "python", "-c", JOB, path="/nowhere", cwd=folder).split()
    assert rows == "5"
    assert Path(module).is_relative_to(folder)
    return scripts


def test_from_a_clone(tmp_path):
    install(PACKAGE, tmp_path)


def test_from_a_git_url(tmp_path):
    install(f"git+file://{PACKAGE.parent}#subdirectory=python", tmp_path)


def test_from_a_wheel_built_from_the_source_distribution(tmp_path):
    run(sys.executable, "-m", "build", "--outdir", tmp_path, PACKAGE)
    (wheel,) = tmp_path.glob("*.whl")
    scripts = install(f"{wheel}[sdk]", tmp_path, path="/nowhere")

    (notices,) = tmp_path.glob("venv/lib/*/site-packages/ppilab-*/extra_metadata/THIRD_PARTY_NOTICES")
    assert all(part in notices.read_text() for part in ("go-plugin", "Mozilla Public License", "NOTICE.txt"))

    def ppilab(*arguments):
        return run("ppilab", *arguments, path=scripts, cwd=tmp_path)

    ppilab("plugins", "new", "--kind", "kernel", "--lang", "python", "in-python")
    run(sys.executable, "-m", "pip", "--python", scripts / "python", "install", tmp_path / "in-python")
    ppilab("plugins", "check", "in-python")

    ppilab("plugins", "new", "--kind", "kernel", "--lang", "go", "in-go")
    assert str(tmp_path) not in (tmp_path / "in-go" / "go.mod").read_text()
    run("go", "build", cwd=tmp_path / "in-go")
    ppilab("plugins", "check", "in-go/in-go")
