"""The Go scaffolds are checked in framework/plugin/conformance."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize("kind", ["kernel", "embedder", "classifier", "predictor"])
def test_a_scaffold_passes_its_test_and_the_checks(kind, cli, tmp_path):
    cli("plugins", "new", "--kind", kind, "--lang", "python", "My Plugin")
    subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=tmp_path / "My Plugin", check=True)
    assert cli("plugins", "check", "My Plugin/my_plugin.py").stdout.count("\tok\t") >= 8
