"""Write framework/enrich/testdata/scipy.json: hypergeometric tails and their correction."""

import json
from pathlib import Path

import numpy as np
from scipy.stats import false_discovery_control, hypergeom

OUTPUT = Path(__file__).parents[2] / "framework/enrich/testdata/scipy.json"
SHAPES = [(10, 4, 7), (50, 50, 5), (4928, 7, 5), (6000, 3000, 40), (20000, 130, 125), (200000, 900, 4000)]


def main() -> None:
    tails = []
    for population, marked, drawn in SHAPES:
        counts = np.arange(min(marked, drawn) + 1)
        p = hypergeom.sf(counts - 1, population, marked, drawn)
        representable = counts[p > 1e-305]
        for count in np.unique(np.linspace(0, representable[-1], 16).round().astype(int)):
            shape = {"population": population, "marked": marked, "drawn": drawn}
            tails.append({**shape, "count": int(count), "p": float(p[count])})
    raw = np.sort(np.append(np.random.default_rng(0).random(12) ** 3, [1e-300, 0.04, 0.04, 1.0]))
    fixture = {"tails": tails, "raw": raw.tolist(), "corrected": false_discovery_control(raw).tolist()}
    OUTPUT.write_text(json.dumps(fixture) + "\n")


if __name__ == "__main__":
    main()
