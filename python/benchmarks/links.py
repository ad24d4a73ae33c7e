"""`stack` against RNM in NumPy, and the neighbourhood scores against NetworKit."""

import gzip
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from harness import THREADS, Result, data, peer, ppilab, timed

TOP = 1000
NETWORKIT = {
    "common-neighbors": "CommonNeighborsIndex",
    "jaccard": "JaccardIndex",
    "adamic-adar": "AdamicAdarIndex",
    "resource-allocation": "ResourceAllocationIndex",
}


def read_edges(path: Path) -> NDArray[np.int64]:
    """Return the distinct pairs, with the proteins numbered from 0."""
    with gzip.open(path, "rt") as lines:
        names = np.array([row[:2] for line in lines if (row := line.split()) and row[0] != row[1]])
    numbers = np.unique(names, return_inverse=True)[1].reshape(-1, 2)
    return np.unique(np.sort(numbers, axis=1), axis=0).astype(np.int64)


def rnm(edges: NDArray[np.int64]) -> NDArray[np.intp]:
    """Return the best new pairs by RNM, as places in the upper triangle."""
    n = int(edges.max()) + 1
    a = np.zeros((n, n))
    a[edges[:, 0], edges[:, 1]] = a[edges[:, 1], edges[:, 0]] = 1
    sparse, degree = peer("scipy.sparse").csr_array(a), np.maximum(a.sum(1), 1)
    values, q = np.linalg.eigh(a)
    signal = (q * np.abs(values)) @ q.T
    f = peer("scipy.linalg").solve(signal + np.diag(3 * np.cbrt(degree)), signal, assume_a="pos").T
    filtered = f @ (sparse @ f)
    half = sparse.multiply(degree**-0.5).tocsr()
    scores = (
        half @ (half @ a),
        filtered + filtered.T,
        (q * (values**3 / (values**2 + (0.8 * np.abs(values).max()) ** 2))) @ q.T,
    )
    new = np.triu(a == 0, 1)
    ranks = sum(peer("scipy.stats").rankdata(score[new]) for score in scores)
    return np.argpartition(-ranks, TOP)[:TOP]


def against_rnm() -> Iterator[Result]:
    huri = data("human/huri.tsv.gz")
    with peer("threadpoolctl").threadpool_limits(THREADS):
        numpy_seconds, _ = timed(partial(rnm, read_edges(huri)))
    two = ppilab("links", huri, repeats=2)
    yield Result("stack: all pairs of HuRI", two.seconds, "RNM in NumPy", numpy_seconds, f"{two.megabytes:.0f} MB")
    one = ppilab("links", huri, repeats=2, threads=1)
    yield Result("stack: all pairs of HuRI", two.seconds, "one thread", one.seconds)
    for job, arguments, peer_name, peer_seconds in (
        ("rnm: all pairs of HuRI", (huri, "-p", "rnm"), "RNM in NumPy", numpy_seconds),
        ("stack: all pairs of BioGRID", (data("human/biogrid.tsv.gz"),), "", None),
    ):
        run = ppilab("links", *arguments)
        yield Result(job, run.seconds, peer_name, peer_seconds, f"{run.megabytes:.0f} MB")


def against_networkit() -> Iterator[Result]:
    """NetworKit is given the pairs two steps apart, and is timed on scoring them alone."""
    networkit, huri = peer("networkit"), data("human/huri.tsv.gz")
    networkit.setNumberOfThreads(THREADS)
    edges = read_edges(huri)
    graph = networkit.Graph(int(edges.max()) + 1)
    for a, b in edges.tolist():
        graph.addEdge(a, b)
    pairs = networkit.linkprediction.MissingLinksFinder(graph).findAtDistance(2)
    for kernel, index in NETWORKIT.items():
        peer_seconds, _ = timed(partial(getattr(networkit.linkprediction, index)(graph).runOn, pairs))
        seconds = ppilab("links", huri, "-p", kernel, repeats=3).seconds
        remark = f"the whole command, against scoring {len(pairs)} pairs"
        yield Result(f"{kernel}: all pairs of HuRI", seconds, "NetworKit", peer_seconds, remark)


def run() -> Iterator[Result]:
    yield from against_rnm()
    yield from against_networkit()
