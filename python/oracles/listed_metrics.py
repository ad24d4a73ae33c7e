"""Write scikit-learn's and OGB's metrics of listed pairs with many ties, for framework/evaluate/metrics to match.

It needs `pip install --no-deps ogb`.
"""

import json
import runpy
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
from sklearn.metrics import average_precision_score, roc_auc_score

FIXTURE = Path(__file__).parents[2] / "framework/evaluate/metrics/testdata/listed.json"
POSITIVES, EACH = 40, 12


class Scores(np.ndarray):
    """OGB 1.3.6 sums a NumPy array with PyTorch's keyword."""

    def sum(self, dim: int) -> np.ndarray:  # type: ignore[override]
        """Sum along that axis."""
        return np.asarray(np.asarray(self).sum(axis=dim))


def main() -> None:
    """Positive i is ranked against row i of the negatives, or against all of them."""
    # Importing the package would need PyTorch, which its evaluator does not.
    evaluator = runpy.run_path(str(distribution("ogb").locate_file("ogb/linkproppred/evaluate.py")))["Evaluator"]
    rng = np.random.default_rng(1)
    positives = rng.integers(10, 45, POSITIVES).astype(float)
    negatives = rng.integers(0, 40, (POSITIVES, EACH)).astype(float)
    labels, scores = [1] * POSITIVES + [0] * negatives.size, [*positives, *negatives.ravel()]
    by_rank, by_hits = evaluator("ogbl-citation2"), evaluator("ogbl-ddi")
    own = by_rank.eval({"y_pred_pos": positives, "y_pred_neg": negatives.view(Scores)})
    every = np.tile(negatives.ravel(), (POSITIVES, 1))
    shared = by_rank.eval({"y_pred_pos": positives, "y_pred_neg": every.view(Scores)})
    own_hits = {k: float(own[f"hits@{k}_list"].mean()) for k in (1, 3, 10)}
    shared_hits = {}
    for k in (1, 20, 50, 100, 1000):
        by_hits.K = k
        shared_hits[k] = by_hits.eval({"y_pred_pos": positives, "y_pred_neg": negatives.ravel()})[f"hits@{k}"]
    expected = {
        "Scores": scores,
        "AUROC": roc_auc_score(labels, scores),
        "AUPRC": average_precision_score(labels, scores),
        "Own": {"MRR": float(own["mrr_list"].mean()), "Hits": own_hits},
        "Shared": {"MRR": float(shared["mrr_list"].mean()), "Hits": shared_hits},
    }
    FIXTURE.write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    main()
