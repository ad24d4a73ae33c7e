"""What the README and the walks show is what their commands print."""

import gzip
import os
import pty
import re
import shlex
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import pytest

from ppilab import binary

REPOSITORY = Path(__file__).parents[2]
# Processors round differently, so an inexact number may be off by this share of itself, or by 1 in its last place.
# Learning magnifies that: without AVX2, a probability in the walks moves by 3%.
TOLERANCE = 0.1
INEXACT = re.compile(r"(-?\d+\.\d+|(?<=about )\d+)")
HEADER = re.compile(r"\w+(  +\w+)+")


def run(command: str) -> str:
    """Return what a command prints on a terminal, where tables are rounded and summed up: its notes, then its table."""
    screen, terminal = pty.openpty()
    arguments = [binary.path(), *shlex.split(command)[1:]]
    done = subprocess.run(arguments, stdout=terminal, stderr=subprocess.PIPE, text=True, timeout=120)
    os.close(terminal)
    table = b""
    with open(screen, "rb", buffering=0) as shown, suppress(OSError):  # which is how Linux ends it
        while chunk := shown.read(4096):
            table += chunk
    assert done.returncode == 0, done.stderr
    return done.stderr + table.decode()


def agrees(shown: str, printed: str) -> bool:
    """Compare numbers that have decimals or follow "about" roughly, and all else exactly."""
    ours, theirs = INEXACT.split(shown), INEXACT.split(printed)
    return ours[::2] == theirs[::2] and all(
        float(b) == pytest.approx(float(a), rel=TOLERANCE, abs=1.001 * 10 ** -len(a.partition(".")[2]))
        for a, b in zip(ours[1::2], theirs[1::2], strict=True)
    )


def cells(header: str, line: str) -> dict[str, str]:
    """Split a line of a table that is aligned, or has tabs."""
    if "\t" in header:
        return dict(zip(header.split("\t"), line.split("\t"), strict=True))
    return {
        heading[1]: line[heading.start() : heading.end()].strip()
        for heading in re.finditer(r"(\S+)\s*", header + " " * len(line))
    }


def drift(shown: str, printed: str) -> Iterator[str]:
    """Yield the shown lines that were not printed. Notes, columns and a table's last rows may be left out."""
    lines = iter(printed.splitlines())
    for paragraph in shown.split("\n\n"):
        header = printed_header = ""
        for line in paragraph.splitlines():
            if header:
                row = cells(printed_header, next(lines, ""))
                found = all(agrees(cell, row.get(name, "")) for name, cell in cells(header, line).items())
            elif HEADER.fullmatch(line):
                header = line
                printed_header = next(
                    (other for other in lines if [w for w in other.split() if w in line.split()] == line.split()), ""
                )
                found = bool(printed_header)
            else:
                found = any(agrees(line, other) for other in lines)
            if not found:
                yield line


@pytest.mark.parametrize(
    ("shown", "drifts"),
    [
        ("read 7 rows\npair  p\nA     0.103", False),
        ("read 8 rows", True),
        ("pair  p\nA     0.130", True),
        ("pair  p\nB     0.050", True),
        ("pair  q", True),
        ("p  pair", True),
    ],
)
def test_drift_is_noticed(shown: str, drifts: bool) -> None:
    assert any(drift(shown, "started\nread 7 rows\npair  size  p\nA     2     0.1034\nB     3     0.05\n")) == drifts


@pytest.fixture(scope="module")
def demo(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("walks")
    subprocess.run([binary.path(), "demo"], cwd=folder, check=True, capture_output=True)
    return folder / "ppilab-demo"


WALKS = {walk.partition("\n")[0]: walk for walk in (REPOSITORY / "docs/walks.md").read_text().split("\n## ")[1:]}


@pytest.mark.parametrize("title", WALKS)
def test_a_walk(title: str, demo: Path, monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]) -> None:
    """A block of text shows what the block before it printed, or else the file that is said to begin so."""
    monkeypatch.chdir(demo)
    printed = ""
    for file, language, block in re.findall(r"(?:`([\w.]+)` begins:\n\n)?```(\w+)\n(.*?)```", WALKS[title], re.DOTALL):
        if language == "sh":
            printed = "".join(map(run, block.splitlines()))
        elif language == "python":
            exec(block, {})
            printed = capsys.readouterr().err
        else:
            printed = Path(file).read_text() if file else printed
            assert not list(drift(block, printed)), printed


@pytest.mark.skipif(not os.environ.get("PPILAB_DATA"), reason="PPILAB_DATA does not name the folder of real data")
def test_the_readme(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    human = Path(os.environ["PPILAB_DATA"], "human")
    (tmp_path / "bioplex2.tsv").write_bytes(gzip.decompress((human / "bioplex2.tsv.gz").read_bytes()))
    with gzip.open(human / "go.gaf.gz", "rt") as annotations:
        symbols = {"\t".join(line.split("\t")[1:3]) for line in annotations if not line.startswith("!")}
    (tmp_path / "symbols.tsv").write_text("\n".join(sorted(symbols)))
    monkeypatch.chdir(tmp_path)
    [(command, shown)] = re.findall(
        r"\$ (ppilab links bioplex2.*?)\n(.*?)```", (REPOSITORY / "README.md").read_text(), re.DOTALL
    )
    printed = run(command)
    assert not list(drift(shown, printed)), printed
