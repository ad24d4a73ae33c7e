"""Write the classifiers' fixtures: what scikit-learn and XGBoost make of small generated tables."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize, minimize_scalar
from sklearn.datasets import make_classification
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from xgboost import XGBClassifier

FOLDER = Path(__file__).parents[2] / "plugins/classifiers"
TRAIN, TEST, SHOWN, COLUMNS = 700, 700, 25, 10

# Our name and settings, the twin, and how near its probabilities must be, if they can be.
TWINS: list[tuple[str, Any, float | None]] = [
    ("svc", SVC(C=3, kernel="poly", degree=4, probability=True, random_state=0), None),
    ("svc kernel=rbf", SVC(C=3, probability=True, random_state=0), 0.06),
    ("rf", RandomForestClassifier(1000, random_state=0), 0.08),
    (
        "rf n_estimators=1 bootstrap=false max_features=none max_depth=4 min_samples_leaf=20",
        DecisionTreeClassifier(max_depth=4, min_samples_leaf=20, random_state=0),
        1e-4,
    ),
    ("logistic c=0.01 tol=1e-8", LogisticRegression(C=0.01, tol=1e-10, max_iter=1000), 1e-4),
    ("logistic", LogisticRegression(tol=1e-10, max_iter=1000), 2e-3),
    ("naive-bayes", GaussianNB(), 1e-4),
    ("knn", KNeighborsClassifier(), 1e-4),
    ("knn weights=distance n_neighbors=12", KNeighborsClassifier(12, weights="distance"), 1e-4),
    ("adaboost", AdaBoostClassifier(n_estimators=350, learning_rate=0.4, random_state=0), 0.01),
    (
        "adaboost max_depth=2 n_estimators=10",
        AdaBoostClassifier(DecisionTreeClassifier(max_depth=2), n_estimators=10, learning_rate=0.4, random_state=0),
        0.01,
    ),
    ("gbdt", XGBClassifier(learning_rate=0.1, n_jobs=1), None),
    ("xgboost", XGBClassifier(learning_rate=0.3, max_depth=6, min_child_weight=1, n_jobs=1), None),
    (
        "gbdt-paper",
        GradientBoostingClassifier(max_depth=2, min_samples_split=1.0, min_samples_leaf=2, random_state=0),
        None,
    ),
]


def table(classes: int) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """Return rows in sixteenths, which are short to write and exact in float32."""
    x, y = make_classification(
        TRAIN + TEST, COLUMNS, n_informative=6, n_redundant=1, n_classes=classes, flip_y=0.04, random_state=classes
    )
    return np.round(16 * x) / 16 + 1, y


def twins(classes: int) -> dict[str, Any]:
    x, y = table(classes)
    results = []
    for name, twin, tolerance in TWINS:
        p = twin.fit(x[:TRAIN], y[:TRAIN]).predict_proba(x[TRAIN:])
        result = {"Call": name, "AUROC": np.mean([roc_auc_score(y[TRAIN:] == c, p[:, c]) for c in range(classes)])}
        if tolerance:
            result |= {"Tolerance": tolerance, "Probabilities": p[:SHOWN].round(5).ravel().tolist()}
        if name == "rf":
            result["Importances"] = twin.feature_importances_.round(4).tolist()
        results.append(result)
    return {"Dim": COLUMNS, "Train": TRAIN, "X": x.ravel().tolist(), "Y": y.tolist(), "Twins": results}


def decisions(classes: int) -> dict[str, Any]:
    """Return each pair of classes' decision values, positive for the second class."""
    x, y = table(classes)
    x, y = x[: TRAIN + SHOWN], y[:TRAIN]
    results = []
    for settings in [
        {"kernel": "poly", "degree": 4, "C": 3},
        {"kernel": "poly", "degree": 2, "coef0": 1.5, "gamma": "auto", "C": 0.5},
        {"kernel": "poly", "degree": 1, "coef0": 2, "C": 1},
        {"kernel": "rbf", "C": 3},
        {"kernel": "rbf", "gamma": 0.3, "C": 100},
        {"kernel": "linear", "C": 1},
    ]:
        values = SVC(tol=1e-6, decision_function_shape="ovo", **settings).fit(x[:TRAIN], y).decision_function(x[TRAIN:])
        results.append(
            {
                "Settings": {key.lower(): str(value) for key, value in settings.items()},
                "Decisions": (values if classes == 2 else -values).round(5).ravel().tolist(),
            }
        )
    return {"Dim": COLUMNS, "X": x.ravel().tolist(), "Y": y.tolist(), "Machines": results}


def weighted() -> dict[str, Any]:
    """Return log odds fitted with weights and offsets: by SciPy on the plain formula, and by XGBoost."""
    x, y = table(2)
    x, y = x[:TRAIN], y[:TRAIN]
    rng = np.random.default_rng(0)
    weights, offsets = rng.integers(1, 9, TRAIN) * np.where(y, 0.25, 4), rng.integers(-24, 8, TRAIN) / 8

    def loss(margins: NDArray[np.float64]) -> float:
        return float(weights @ (np.logaddexp(0, margins + offsets) - y * (margins + offsets)))

    plane = minimize(lambda p: 0.1 * loss(x @ p[1:] + p[0]) + p[1:] @ p[1:] / 2, np.zeros(COLUMNS + 1), tol=1e-9).x
    start = minimize_scalar(loss).x
    booster = XGBClassifier(n_estimators=10, max_depth=2, learning_rate=0.3, tree_method="exact", n_jobs=1)
    booster.fit(x, y, sample_weight=weights, base_margin=offsets + start)
    return {
        "Weights": weights.tolist(),
        "Offsets": offsets.tolist(),
        "LogOdds": {
            "logistic c=0.1": (x[:SHOWN] @ plane[1:] + plane[0]).round(5).tolist(),
            "gbdt n_estimators=10 max_depth=2 learning_rate=0.3": booster.predict(
                x[:SHOWN], output_margin=True, base_margin=np.full(SHOWN, start)
            ).tolist(),
        },
    }


if __name__ == "__main__":
    for path, make in [("testdata/twins.json", twins), ("svc/testdata/decisions.json", decisions)]:
        (FOLDER / path).write_text(json.dumps([make(2), make(3)], separators=(",", ":")) + "\n")
    (FOLDER / "testdata/weighted.json").write_text(json.dumps(weighted(), separators=(",", ":")) + "\n")
