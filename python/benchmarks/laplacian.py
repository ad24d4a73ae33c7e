"""The regularised Laplacian, as a whole command, against SciPy's Cholesky inverse alone."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from harness import Result, data, peer, ppilab, timed

REPEATS = 3
HPRD9_PROTEINS, DIP2014_PROTEINS = 9453, 5121
PEER = "SciPy's inverse alone"
DENSE_KERNEL = """
import numpy as np
from ppilab import sdk

@sdk.kernel
def lesser_degree(data):
    degree = np.asarray(data.adjacency.sum(axis=1), dtype=float).ravel()
    return np.minimum.outer(degree, degree)
"""

Floats = NDArray[np.float64]


def run() -> Iterator[Result]:
    hprd9, dip2014 = data("human/hprd9.tsv"), data("yeast/dip2014.tsv")
    with tempfile.TemporaryDirectory() as folder:
        output = ["--top", 1000, "-o", Path(folder, "new.arrow")]
        theirs = inverse_seconds(HPRD9_PROTEINS)
        for name in ("enn-rl", "adj-rl"):
            ours = ppilab("links", hprd9, "-p", name, *output, repeats=REPEATS)
            yield Result(f"{name} on hprd9", ours.seconds, PEER, theirs, f"{ours.megabytes:.0f} MB")

        plugin = Path(folder, "dense.py")
        plugin.write_text(DENSE_KERNEL)
        outside = ["--plugin", plugin, "--python", sys.executable, "--set", "rl.of=lesser_degree"]
        ours = ppilab("links", dip2014, "-p", "rl", *outside, *output, repeats=REPEATS)
        job = "rl of a dense Python kernel on dip2014"
        yield Result(job, ours.seconds, PEER, inverse_seconds(DIP2014_PROTEINS), f"{ours.megabytes:.0f} MB")


def invert(matrix: Floats) -> Floats:
    """Overwrite one triangle of a positive definite matrix with that of its inverse."""
    lapack = peer("scipy.linalg.lapack")
    # The transpose is the same matrix in Fortran's order, which spares a copy.
    factor, failure = lapack.dpotrf(matrix.T, lower=True, overwrite_a=True, clean=False)
    if failure:
        raise ValueError("the matrix is not positive definite")
    inverse: Floats = lapack.dpotri(factor, lower=True, overwrite_c=True)[0].T
    return inverse


def inverse_seconds(n: int) -> float:
    """Time the inverse of an n by n matrix. Its values do not matter to the time."""
    matrix = np.full((n, n), -0.25 / n)
    np.fill_diagonal(matrix, 1.25)
    peer("scipy.linalg.lapack")
    return timed(lambda: invert(matrix))[0]
