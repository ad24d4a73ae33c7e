"""Write SciPy's tests, ranks and bootstrap, for framework/evaluate/stats to match."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import stats

FIXTURE = Path(__file__).parents[2] / "framework/evaluate/stats/testdata/scipy.json"
GROUPS = 200
SHARE = 0.1


def f_score(references: NDArray[np.int64], found: NDArray[np.int64]) -> float:
    """The F of groups of references, with no wrong prediction: precision is 1."""
    recall = found.sum() / references.sum()
    return float(2 * recall / (1 + recall))


def main() -> None:
    random = np.random.default_rng(1)
    method, baseline = np.round(random.normal([[0.86], [0.84]], 0.01, (2, 10)), 4)
    plain = stats.ttest_rel(method, baseline)
    # Nadeau and Bengio's statistic is the paired one, with 1/R + n_test/n_train in the place of 1/R.
    widening = np.sqrt(1 + len(method) * SHARE / (1 - SHARE))
    difference = float(np.mean(method - baseline))
    means = np.round(random.random((6, 4)), 1)  # predictors by data sets, with ties
    references = random.integers(1, 5, GROUPS)
    found = random.binomial(references, 0.5)
    drawn = stats.bootstrap((references, found), f_score, paired=True, vectorized=False, rng=random)
    expected = {
        "Method": method.tolist(),
        "Baseline": baseline.tolist(),
        "PairedP": plain.pvalue,
        "CorrectedP": 2 * stats.t.sf(abs(plain.statistic) / widening, plain.df),
        "CorrectedLow": difference - (difference - plain.confidence_interval().low) * widening,
        "WelchP": stats.ttest_ind(method, baseline[:4], equal_var=False).pvalue,
        "Means": means.tolist(),
        "MeanRanks": stats.rankdata(-means, axis=0).mean(axis=1).tolist(),
        "References": references.tolist(),
        "Found": found.tolist(),
        "ErrorOfF": drawn.standard_error,
    }
    FIXTURE.write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    main()
