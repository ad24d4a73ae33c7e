"""The classifiers against scikit-learn, scikit-learn-intelex, LightGBM and XGBoost, on generated tables."""

import subprocess
import tempfile
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from harness import REPOSITORY, THREADS, Result, command, peer, timed

DRIVER = "./python/benchmarks/fit-classifier"


@dataclass(frozen=True)
class Job:
    """A classifier with its settings, the size of its table, and its peers' classes and arguments."""

    call: str
    train: int
    test: int
    columns: int
    peers: dict[str, dict[str, Any]]
    repeats: int = 3


def both(name: str, **arguments: object) -> dict[str, dict[str, Any]]:
    return {f"{package}.{name}": arguments for package in ("sklearn", "sklearnex")}


def boosters(rounds: int) -> dict[str, dict[str, Any]]:
    shared = {"n_estimators": rounds, "learning_rate": 0.1, "max_depth": 6, "reg_lambda": 1, "n_jobs": THREADS}
    leaves = {"num_leaves": 64, "min_child_weight": 1, "min_child_samples": 1, "verbose": -1}
    return {"lightgbm.LGBMClassifier": shared | leaves, "xgboost.XGBClassifier": shared}


FOREST = "ensemble.RandomForestClassifier"
STUMPS = {"max_depth": 2, "min_samples_split": 1.0, "min_samples_leaf": 2}
JOBS = [
    Job("rf", 3194, 10_000, 64, both(FOREST, n_estimators=1000, n_jobs=THREADS), 1),
    Job("rf n_estimators=20", 70_000, 100_000, 64, both(FOREST, n_estimators=20, n_jobs=THREADS), 1),
    Job("svc", 3194, 20_000, 16, both("svm.SVC", C=3, kernel="poly", degree=4, probability=True)),
    Job("svc kernel=rbf", 10_000, 10_000, 64, both("svm.SVC", C=3, probability=True), 1),
    Job("logistic", 70_000, 500_000, 64, {"sklearn.linear_model.LogisticRegression": {}}),
    Job("naive-bayes", 70_000, 500_000, 64, {"sklearn.naive_bayes.GaussianNB": {}}),
    Job("knn", 70_000, 5000, 64, {"sklearn.neighbors.KNeighborsClassifier": {"n_jobs": THREADS}}),
    Job(
        "adaboost",
        3194,
        20_000,
        64,
        {"sklearn.ensemble.AdaBoostClassifier": {"n_estimators": 350, "learning_rate": 0.4}},
        1,
    ),
    Job("gbdt-paper", 3194, 100_000, 64, {"sklearn.ensemble.GradientBoostingClassifier": STUMPS}, 1),
    Job("gbdt", 3194, 100_000, 64, boosters(100)),
    Job("gbdt", 500_000, 200_000, 60, boosters(100), 1),
]


def write_table(job: Job, folder: Path) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
    x, y = peer("sklearn.datasets").make_classification(
        job.train + job.test,
        job.columns,
        n_informative=job.columns // 2,
        n_redundant=job.columns // 8,
        n_clusters_per_class=4,
        flip_y=0.1,
        random_state=0,
    )
    x = np.ascontiguousarray(x, np.float32)
    np.save(folder / "train.npy", x[: job.train])
    np.save(folder / "test.npy", x[job.train :])
    np.save(folder / "y.npy", y[: job.train, None].astype(np.float32))
    return x, y


def ours(job: Job, folder: Path, threads: int) -> tuple[float, float]:
    name, *settings = job.call.split()
    run = command(folder / "driver", folder, threads, job.repeats, name, *(f"{name}.{s}" for s in settings))
    fitting, scoring = run.stdout.split()
    return float(fitting), float(scoring)


def theirs(job: Job, path: str, x: NDArray[np.float32], y: NDArray[np.int64]) -> tuple[float, float, Any]:
    module, _, name = path.rpartition(".")
    model = getattr(peer(module), name)(**job.peers[path])
    with peer("threadpoolctl").threadpool_limits(THREADS), warnings.catch_warnings():
        warnings.simplefilter("ignore", FutureWarning)
        fitting, _ = timed(lambda: model.fit(x[: job.train], y[: job.train]), job.repeats)
        scoring, p = timed(lambda: model.predict_proba(x[job.train :]), job.repeats)
    return fitting, scoring, p[:, 1]


def compare(job: Job, folder: Path) -> Iterator[Result]:
    x, y = write_table(job, folder)
    auroc = peer("sklearn.metrics").roc_auc_score
    fitting, scoring = ours(job, folder, THREADS)
    quality = auroc(y[job.train :], np.load(folder / "p.npy")[1::2])
    fit = f"{job.call}: fit {job.train} x {job.columns}"
    if job.call == "rf":
        yield Result(fit, fitting, "one thread", ours(job, folder, 1)[0])
    for path in job.peers:
        peer_fitting, peer_scoring, p = theirs(job, path, x, y)
        package, remark = path.partition(".")[0], f"AUROC {quality:.4f} against {auroc(y[job.train :], p):.4f}"
        if job.call == "knn":  # fitting only stores the rows
            yield Result(f"{fit}, score {job.test}", fitting + scoring, package, peer_fitting + peer_scoring, remark)
            continue
        yield Result(fit, fitting, package, peer_fitting, remark)
        yield Result(f"{job.call}: score {job.test} rows", scoring, package, peer_scoring)


def run() -> Iterator[Result]:
    peer("daal4py").daalinit(THREADS)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["go", "build", "-o", Path(folder, "driver"), DRIVER], cwd=REPOSITORY, check=True)
        for job in JOBS:
            yield from compare(job, Path(folder))
