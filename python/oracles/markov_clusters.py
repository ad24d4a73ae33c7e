"""Write plugins/predictors/mcl/testdata/mcl.json: the clusters of Stijn van Dongen's mcl program."""

import json
import subprocess
from pathlib import Path

import numpy as np

PROTEINS, EDGES = 200, 600
OUTPUT = Path(__file__).parents[2] / "plugins/predictors/mcl/testdata/mcl.json"


def clusters(edges: list[dict[str, float]], inflation: float) -> list[list[int]]:
    text = "".join(f"{e['a']}\t{e['b']}\t{e['weight']}\n" for e in edges)
    command = ["mcl", "-", "--abc", "-I", str(inflation), "-o", "-"]
    lines = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout.splitlines()
    return sorted(sorted(map(int, line.split())) for line in lines if len(line.split()) > 1)


def main() -> None:
    rng = np.random.default_rng(0)
    starts = rng.integers(PROTEINS, size=EDGES)
    ends = (starts + rng.geometric(0.15, size=EDGES)) % PROTEINS
    edges = [
        {"a": int(a), "b": int(b), "weight": round(rng.uniform(0.1, 1), 2)} for a, b in zip(starts, ends, strict=True)
    ]
    runs = [{"inflation": inflation, "clusters": clusters(edges, inflation)} for inflation in (1.4, 2, 3.5)]
    OUTPUT.write_text(json.dumps({"proteins": PROTEINS, "edges": edges, "runs": runs}, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
