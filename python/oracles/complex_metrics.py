"""Write framework/evaluate/metrics/testdata/complexes.json: dense scores, with SciPy's assignment solver."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

PROTEINS, FOLDS = 70, 3
OUTPUT = Path(__file__).parents[2] / "framework/evaluate/metrics/testdata/complexes.json"
Matrix = NDArray[np.float64]


def draw(count: int, rng: np.random.Generator) -> Matrix:
    """Return the incidence rows of sets of nearby proteins, which overlap often."""
    sets = np.zeros((count, PROTEINS))
    for row in sets:
        row[rng.integers(PROTEINS - 11) + rng.choice(12, rng.integers(3, 8), replace=False)] = 1
    return sets


def assigned(gain: Matrix) -> float:
    return float(gain[linear_sum_assignment(gain, maximize=True)].sum())


def held_out(runs: list[Matrix], references: Matrix, fold: NDArray[np.int64]) -> dict[str, float]:
    totals = np.zeros(5)
    for k, run in enumerate(runs):
        new = run[~(run @ references[fold != k].T == run.sum(1)[:, None]).any(1)]
        affinity = (new @ references.T) ** 2 / np.outer(new.sum(1), references.sum(1))
        folds = np.array([len(set(fold[row > 0.25])) for row in affinity])
        own, share = affinity[:, fold == k], 1 / np.maximum(folds, 1)[:, None]
        totals += [
            share[(own > 0.25).any(1)].sum(),
            np.sum(folds == 0) / len(runs),
            (own > 0.25).any(0).sum(),
            assigned(share * (own > 0.25)),
            assigned(share * np.where(own > 0.2, own, 0)),
        ]
    right, wrong, found, paired, weight = totals
    precision, recall = right / (right + wrong), found / len(references)
    return {
        "Predictions": right + wrong,
        "Precision": precision,
        "Recall": recall,
        "F": 2 / (1 / precision + 1 / recall),
        "FMatched": 2 * paired / (right + wrong + len(references)),
        "MMR": weight / len(references),
    }


def members(sets: Matrix) -> list[dict[str, list[int]]]:
    return [{"Members": np.flatnonzero(row).tolist()} for row in sets]


def main() -> None:
    rng = np.random.default_rng(1)
    references, runs = draw(40, rng), [draw(45, rng) for _ in range(FOLDS)]
    fold = rng.integers(FOLDS, size=len(references))
    shared = runs[0] @ references.T
    sn, ppv = shared.max(0).sum() / references.sum(), shared.max(1).sum() / shared.sum()
    plain = held_out(runs[:1], references, 0 * fold)
    fixture = {
        "References": members(references),
        "Runs": [members(run) for run in runs],
        "Fold": fold.tolist(),
        "Plain": plain | {"Sn": sn, "PPV": ppv, "Accuracy": np.sqrt(sn * ppv)},
        "HeldOut": held_out(runs, references, fold),
    }
    OUTPUT.write_text(json.dumps(fixture, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
