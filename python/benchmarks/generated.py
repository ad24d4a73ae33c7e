"""Networks that nothing was tuned to."""

from pathlib import Path

import numpy as np

COMPLEX_SIZE = 8


def write_network(folder: Path, proteins: int, edges: int, hub: int = 0) -> tuple[Path, Path]:
    """Write a network with skewed degrees and planted complexes, and half of those as the known ones."""
    rng = np.random.default_rng(proteins + edges)
    complexes = rng.permutation(proteins)[: proteins // 4 // COMPLEX_SIZE * COMPLEX_SIZE].reshape(-1, COMPLEX_SIZE)
    first, second = np.triu_indices(COMPLEX_SIZE, 1)
    inside = np.stack([complexes[:, first].ravel(), complexes[:, second].ravel()], axis=1)
    inside = inside[rng.random(len(inside)) < 0.7]
    count = edges - len(inside) - hub
    skewed = (proteins * rng.random(count) ** 1.5).astype(np.int64)
    others = np.stack([skewed, rng.integers(proteins, size=count)], axis=1)
    spokes = np.stack([np.zeros(hub, np.int64), np.arange(1, hub + 1)], axis=1)

    network, known = folder / f"network-{proteins}-{edges}.tsv", folder / f"known-{proteins}-{edges}.txt"
    network.write_text("".join(f"P{a}\tP{b}\n" for a, b in np.concatenate([inside, others, spokes]).tolist()))
    known.write_text("".join(" ".join(f"P{member}" for member in row) + "\n" for row in complexes[::2].tolist()))
    return network, known
