"""Writes the optima that SciPy's HiGHS and NNLS reach on wolp's regressions."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linprog, nnls

FIXTURE = Path(__file__).parents[2] / "plugins/kernels/wolp/testdata/optima.json"
PAIRS = 80

Floats = NDArray[np.float64]


def least_absolute(x: Floats, y: Floats, count: Floats) -> float:
    """Minimises count·(over + under) with x·w + c + over - under = y."""
    pairs, kernels = x.shape
    result = linprog(
        np.concatenate([np.zeros(kernels + 1), count, count]),
        A_eq=np.hstack([x, np.ones((pairs, 1)), np.eye(pairs), -np.eye(pairs)]),
        b_eq=y,
        bounds=[(0, None)] * kernels + [(None, None)] + [(0, None)] * (2 * pairs),
        method="highs",
    )
    return float(result.fun)


def least_squares(x: Floats, y: Floats, count: Floats) -> float:
    """The free constant is the difference of two that are not negative."""
    ones, root = np.ones((len(y), 1)), np.sqrt(count)
    _, norm = nnls(np.hstack([x, ones, -ones]) * root[:, None], y * root)
    return float(norm**2)


def main() -> None:
    rng = np.random.default_rng(1)
    x = rng.random((PAIRS, 5)).round(2)
    noise = rng.standard_t(2, PAIRS)
    even, uneven = np.ones(PAIRS), rng.choice([1.0, 300.0], PAIRS)
    coarse = (x > 0.7).astype(np.float64)
    repeated = np.column_stack([x[:, 0], x[:, 0], even, x[:, 1], x[:, 0] + x[:, 1]])
    problems = {
        "some weights at 0": (x, x @ [1, -1, 0.5, 0, 2] + 0.3 * noise, even),
        "uneven counts": (x, x @ [0, 2, -0.5, 1, 0] - 3 + noise, uneven),
        "ties": (coarse, (coarse @ [1, 1, 0, -1, 2] + noise).round(), uneven),
        "repeated and constant kernels": (repeated, x[:, 0] + 0.1 * noise, even),
        "all weights at 0": (x, -x.sum(axis=1), even),
    }
    lines = []
    for name, (kernels, target, count) in problems.items():
        kernels, target = kernels.round(2), target.round(3)
        case = {
            "name": name,
            "columns": kernels.T.tolist(),
            "target": target.tolist(),
            "count": count.tolist(),
            "optimum": {
                "l1": least_absolute(kernels, target, count),
                "l2": least_squares(kernels, target, count),
            },
        }
        lines.append(json.dumps(case, separators=(",", ":")))
    FIXTURE.write_text("[\n" + ",\n".join(lines) + "\n]\n")


if __name__ == "__main__":
    main()
