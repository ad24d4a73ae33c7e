import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster

import ppilab

STUDY = """
    plugins: [gated.py]
    datasets: [{network: network.tsv}]
    links: {splits: [sparse:0.25], repeats: 2, methods: [l3, gated]}
"""

# While the file "closed" exists, it leaves the number of the worker that runs it, and waits.
GATED = """
    import time
    from pathlib import Path

    import psutil
    from ppilab import sdk

    here = Path(__file__).parent

    @sdk.kernel
    def gated(data):
        if (here / "closed").exists():
            (here / f"worker-{psutil.Process().parent().ppid()}").touch()
        while (here / "closed").exists():
            time.sleep(0.01)
        return data.adjacency @ data.adjacency
"""


@pytest.fixture
def config(network, write):
    write("gated.py", GATED)
    return write("study.yaml", STUDY)


@pytest.fixture
def client():
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster, Client(cluster) as client:
        yield client


def metrics(results):
    return results.drop_columns(["seconds", "peak_mb"]).to_pylist()


def cells(folder):
    return {path: path.read_bytes() for path in folder.glob("cells/*.arrow")}


def test_dask_gives_the_local_metrics_though_a_worker_is_killed(config, client, tmp_path, wait_until):
    local = ppilab.bench(config, tmp_path / "local", quiet=True)
    workers, out = set(client.run(os.getpid).values()), tmp_path / "dask"
    (tmp_path / "closed").touch()
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(ppilab.bench, config, out, executor=client, quiet=True)
        try:
            wait_until(lambda: any(tmp_path.glob("worker-*")))
            busy = int(next(tmp_path.glob("worker-*")).name.removeprefix("worker-"))
            assert busy in workers
            os.kill(busy, signal.SIGKILL)
            finished = cells(out)
        finally:
            (tmp_path / "closed").unlink()
        assert metrics(running.result()) == metrics(local)
    assert local["status"].to_pylist() == ["done"] * 6
    assert finished.items() <= cells(out).items()


def test_only_an_edited_plugin_runs_again_and_its_failure_is_raised(config, write, tmp_path):
    out = tmp_path / "out"
    ppilab.bench(config, out, quiet=True)
    before = cells(out)
    write("gated.py", GATED.replace("return data.adjacency @ data.adjacency", "raise KeyError('edited')"))
    with ThreadPoolExecutor(2) as pool, pytest.raises(ppilab.Error, match=r"(?s)2 of 6 cells failed.*edited"):
        ppilab.bench(config, out, executor=pool, quiet=True)
    assert before.items() <= cells(out).items()
    assert len(cells(out)) == len(before) + 2
    assert "edited" in (out / "report.html").read_text()


def test_a_fitted_model_stands_for_a_method_and_must_not_have_seen_the_test(edges, tmp_path):
    model = ppilab.fit_links(edges, quiet=True)
    study = {"datasets": {"same": edges}, "links": {"methods": {"mine": model}, "repeats": 1}}
    with pytest.raises(ppilab.InputError, match="has seen"):
        ppilab.bench(study, tmp_path / "out", quiet=True)
    study["links"].update(methods=[model], allow_leaks=True)
    assert ppilab.bench(study, tmp_path / "out", quiet=True)["predictor"].to_pylist() == ["model", "degree"]
