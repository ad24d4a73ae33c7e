"""What going through Python costs: a call, a scikit-learn part, and a large embedding."""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

import harness
import ppilab
from harness import Result, timed
from ppilab import sdk


def run() -> Iterator[Result]:
    os.environ["PPILAB_BINARY"] = str(harness.BINARY)
    yield from call_overhead(proteins=50, edges=100)
    yield from call_overhead(proteins=50_000, edges=1_000_000)
    yield large_embedding()
    yield transport_share()


def call_overhead(proteins: int, edges: int) -> Iterator[Result]:
    """The job is the cheapest there is, and the command reads the same table from a ready file."""
    names = np.array([f"P{i}" for i in range(proteins)])
    a, b = names[np.random.default_rng(1).integers(proteins, size=(2, edges))].tolist()
    table = pa.table({"protein_a": a, "protein_b": b})
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "network.arrow")
        with pa.ipc.new_file(file, table.schema) as writer:
            writer.write_table(table)
        job = [str(harness.BINARY), "links", str(file), "-p", "degree", "--protein", a[0], "--quiet"]
        job += [f"--threads={harness.THREADS}", f"--output={file.with_stem('links')}"]
        # The harness's watch on memory would slow the command, and so flatter the call.
        command, _ = timed(lambda: subprocess.run(job, check=True), repeats=5)
    for holder, network in {"DataFrame": table.to_pandas(), "list": list(zip(a, b, strict=True))}.items():

        def call(network: Any = network) -> None:
            ppilab.predict_links(network, "degree", protein=a[0], quiet=True, threads=harness.THREADS)

        seconds, _ = timed(call, repeats=5)
        remark = f"{(seconds - command) * 1e3:.0f} ms more, of {100 + command * 50:.0f} allowed"
        yield Result(f"a call on a {holder} of {edges:,} edges", seconds, "the command", command, remark)


def large_embedding() -> Result:
    proteins = 100_000
    vectors = np.random.default_rng(1).random((proteins, 1250), np.float32)
    chain = [(i, i + 1) for i in range(proteins - 1)]
    seconds, table = timed(lambda: ppilab.embed(chain, lambda _: vectors, quiet=True))
    if not np.array_equal(table["vector"].combine_chunks().values.to_numpy(), vectors.ravel()):
        raise AssertionError("the embedding changed on its way")
    return Result("500 MB from a Python embedder and back", seconds, remark="intact")


class Constant:
    """A classifier that takes no time."""

    def fit(self, x: Any, y: Any) -> None:
        pass

    def predict_proba(self, x: Any) -> Any:
        return np.full((len(x), 2), 0.5)


def transport_share() -> Result:
    """Replay svcc's batches to a classifier that does nothing.

    Both ends of the replay are Python, which overstates the cost.
    """
    svc = harness.peer("sklearn.svm").SVC(C=3, kernel="poly", degree=4)
    calibrated, batches = harness.peer("sklearn.calibration").CalibratedClassifierCV, []

    def scorer(x: Any, y: Any) -> Any:
        model = calibrated(svc, ensemble=False).fit(x, y)

        def predict_proba(x: Any) -> Any:
            batches.append(x.shape)
            return model.predict_proba(x)

        return predict_proba

    network, known = harness.data("yeast/dip17k.tsv"), harness.data("yeast/complexes.txt")
    options = {"known": known, "scorer": scorer, "quiet": True, "threads": harness.THREADS}
    seconds, _ = timed(lambda: ppilab.predict_complexes(network, "svcc", **options))
    transport: list[float] = []

    def replay(data: sdk.Dataset, classifier: sdk.Classifier = sdk.part("logistic")) -> Any:
        model, began = classifier.fit([[0], [1]], [0, 1]), time.perf_counter()
        for shape in batches:
            model.predict_proba(np.ones(shape, np.float32))
        transport.append(time.perf_counter() - began)
        return data.adjacency

    ppilab.predict_links([("A", "B"), ("B", "C")], replay, classifier=Constant(), quiet=True)
    rows = sum(rows for rows, _ in batches)
    remark = f"at most {transport[0] / seconds:.1%} in transport: {rows:,} rows in {len(batches)} calls"
    return Result("svcc on dip17k with scikit-learn's SVC", seconds, remark=remark)
