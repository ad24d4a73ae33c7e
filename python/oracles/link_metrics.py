"""Write scikit-learn's metrics of a ranking with many ties, for framework/evaluate/metrics to match."""

import json
from pathlib import Path

import numpy as np
from sklearn.metrics import average_precision_score, ndcg_score, roc_auc_score

FIXTURE = Path(__file__).parents[2] / "framework/evaluate/metrics/testdata/links.json"
PROTEINS = 260  # enough pairs for NDCG to reach the ranks that it integrates over


def main() -> None:
    """The Go test builds the same edges and scores from the same formulas."""
    a, b = np.triu_indices(PROTEINS, 1)
    edge = (a * b + a + b) % 53 < 2
    test = edge & ((a + b) % 3 == 0)
    degree = np.bincount(np.concatenate([a[edge], b[edge]]), minlength=PROTEINS)
    unseen = (a % 4 == 0).astype(int) + (b % 4 == 0)
    classes = {"random": unseen >= 0, "all": unseen > 0, "one_unseen": unseen == 1, "two_unseen": unseen == 2}
    expected = {}
    for levels in (1, 7, 1009):
        score = (a * a + b * b + 3 * a * b) % levels - 3.0 + test * (levels // 3)
        for name, chosen in classes.items():
            keep = chosen & (test | ~edge)
            y, s = test[keep], score[keep]
            weight = np.where(y, 1, (degree[a] * degree[b])[keep])
            expected[f"{levels} {name}"] = {
                "AUROC": roc_auc_score(y, s),
                "AUPRC": average_precision_score(y, s),
                "NDCG": ndcg_score([y], [s]),
                "AUROCDegree": roc_auc_score(y, s, sample_weight=weight),
            }
    FIXTURE.write_text(json.dumps(expected, indent=1) + "\n")


if __name__ == "__main__":
    main()
