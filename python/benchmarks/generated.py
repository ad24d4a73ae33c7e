"""Networks and experiments that nothing was tuned to."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

COMPLEX_SIZE = 8


def write_network(folder: Path, proteins: int, edges: int, hub: int = 0) -> tuple[Path, Path]:
    """Write a network with skewed degrees and planted complexes, and half of those as the known ones."""
    rng = np.random.default_rng(proteins + edges)
    planted = max(proteins // 4 // COMPLEX_SIZE, 12)  # so that svcc has enough to learn from
    complexes = rng.permutation(proteins)[: planted * COMPLEX_SIZE].reshape(-1, COMPLEX_SIZE)
    first, second = np.triu_indices(COMPLEX_SIZE, 1)
    inside = np.stack([complexes[:, first].ravel(), complexes[:, second].ravel()], axis=1)
    inside = inside[rng.random(len(inside)) < 0.7]
    count = edges - len(inside) - hub
    skewed = (proteins * rng.random(count) ** 1.5).astype(np.int64)
    others = np.stack([skewed, rng.integers(proteins, size=count)], axis=1)
    spokes = np.stack([np.zeros(hub, np.int64), np.arange(1, hub + 1)], axis=1)

    network, known = folder / f"network-{proteins}-{edges}.tsv", folder / f"known-{proteins}-{edges}.txt"
    network.write_text("".join(f"P{a}\tP{b}\n" for a, b in np.concatenate([inside, others, spokes]).tolist()))
    return network, _write_known(known, complexes)


def _write_known(path: Path, complexes: np.ndarray) -> Path:
    path.write_text("".join(" ".join(f"P{member}" for member in row) + "\n" for row in complexes[::2].tolist()))
    return path


def write_elution(folder: Path, proteins: int, runs: int, fractions: int = 60) -> tuple[Path, Path]:
    """Write profiles with one peak each, which a complex's members share, and half of the complexes as known."""
    rng = np.random.default_rng(proteins + runs)
    complexes = np.arange(proteins // 4 // COMPLEX_SIZE * COMPLEX_SIZE).reshape(-1, COMPLEX_SIZE)
    peaks = rng.uniform(0, fractions, size=(proteins, runs, 1))
    peaks[complexes] = peaks[complexes[:, :1]]
    heights = rng.lognormal(10, 1, size=(proteins, 1, 1)) * rng.lognormal(0, 0.3, size=(proteins, runs, fractions))
    profiles = (heights * np.exp(-(((np.arange(fractions) - peaks) / 4) ** 2))).astype(np.int64).reshape(proteins, -1)
    path = folder / f"elution-{proteins}-{runs}.tsv"
    headings = [f"rep{run + 1}_F{fraction + 1}" for run in range(runs) for fraction in range(fractions)]
    rows = np.column_stack([np.arange(proteins), profiles])
    np.savetxt(path, rows, "P%d" + "\t%d" * len(headings), header="\t".join(["protein", *headings]), comments="")
    return path, _write_known(folder / f"known-{proteins}.txt", complexes)


def write_purifications(folder: Path, proteins: int, baits: int) -> Path:
    """Write pull-downs in which a bait finds most of its complex, and 50 preys of which a few are sticky."""
    rng = np.random.default_rng(proteins + baits)
    bait = rng.permutation(proteins)[:baits, None]
    fellows = bait - bait % COMPLEX_SIZE + np.arange(COMPLEX_SIZE)
    background = (proteins * rng.random((baits, 50)) ** 3).astype(np.int64)
    counts = np.hstack(
        [rng.poisson(20, fellows.shape) * (rng.random(fellows.shape) < 0.7), rng.geometric(0.4, (baits, 50))]
    )
    rows = np.stack(np.broadcast_arrays(bait, np.hstack([fellows, background]), counts), axis=2)[counts > 0]
    path = folder / f"purifications-{baits}.tsv"
    np.savetxt(path, rows, "P%d\tP%d\t%d", header="bait\tprey\tcount", comments="")
    return path


def write_evidence(network: Path, proteins: int, pairs: int) -> Path:
    """Write three scores for a quarter of the network's interactions, which score higher, and for random pairs."""
    rng = np.random.default_rng(pairs)
    known = np.array(network.read_text().replace("P", "").split(), np.int64).reshape(-1, 2)[::4]
    ends = np.concatenate([known, rng.integers(proteins, size=(pairs - len(known), 2))])
    scores = rng.normal(size=(pairs, 3)) + (np.arange(pairs) < len(known))[:, None]
    path = network.with_name(f"evidence-{pairs}.tsv")
    header = "protein_a\tprotein_b\tfirst\tsecond\tthird"
    np.savetxt(path, np.hstack([ends, scores]), "P%d\tP%d" + "\t%.3f" * 3, header=header, comments="")
    return path


def write_sequences(folder: Path, proteins: int) -> Path:
    """Write random sequences as FASTA, of the lengths of real proteins."""
    rng, residues = np.random.default_rng(proteins), np.frombuffer(b"ACDEFGHIKLMNPQRSTVWY", np.uint8)
    path = folder / f"sequences-{proteins}.fasta"
    with path.open("wb") as fasta:
        for protein, length in enumerate(rng.lognormal(6, 0.7, proteins).astype(np.int64).tolist()):
            sequence = rng.choice(residues, length).tobytes()
            fasta.write(b">P%d\n" % protein + b"".join(sequence[at : at + 60] + b"\n" for at in range(0, length, 60)))
    return path


def write_side_data(folder: Path, proteins: list[str]) -> dict[str, Path]:
    """Write random files of each kind about the proteins, at the sizes of real ones, and return them by flag."""
    rng, count, terms = np.random.default_rng(len(proteins)), len(proteins), 8_000
    names = np.array(proteins)

    def holders(each: int, pattern: str) -> Iterator[str]:
        """A few terms are common and most are rare."""
        drawn = (terms * rng.random((count, each)) ** 2).astype(np.int64).tolist()
        return (f"{name}\t{pattern % (term + 1)}" for name, row in zip(proteins, drawn, strict=True) for term in row)

    def matrix(columns: int, lowest: float = -np.inf) -> Iterator[str]:
        yield "protein\t" + "\t".join(f"c{column}" for column in range(columns))
        for name, row in zip(proteins, rng.normal(size=(count, columns)).clip(lowest).round(3).tolist(), strict=True):
            yield "\t".join([name, *map(str, row)])

    def pairs(size: int) -> list[list[str]]:
        return [pair for pair in names[rng.integers(count, size=(size, 2))].tolist() if pair[0] != pair[1]]

    def purified() -> Iterator[str]:
        yield "bait\tprey\tcount"
        for bait in proteins[::10]:
            yield from (f"{bait}\t{prey}\t{rng.integers(1, 50)}" for prey in names[rng.integers(count, size=50)])

    def scored() -> Iterator[str]:
        yield "protein_a\tprotein_b\tiptm"
        yield from (f"{a}\t{b}\t{rng.random():.3f}" for a, b in pairs(5 * count))

    lines = {
        "go": holders(8, "GO:%07d"),
        "ontology": (
            f"[Term]\nid: GO:{term:07d}\nname: term {term}\nnamespace: biological_process\n"
            + (f"is_a: GO:{(term + 2) // 4:07d}\n" if term > 1 else "")
            for term in range(1, terms + 1)
        ),
        "domains": holders(2, "PF%05d"),
        "expression": matrix(60),
        "vectors": matrix(64),
        "blast": (f"{a}\t{b}\t40\t200\t9\t0\t1\t200\t1\t200\t1e-20\t90" for a, b in pairs(5 * count)),
        "pairs": map("\t".join, pairs(500) + [[proteins[7], prey] for prey in proteins[8:508]]),
        "baits": proteins[::3],
        "elution": matrix(60, lowest=0),
        "purifications": purified(),
        "evidence": scored(),
        "interologs": (f"other_{a}\tother_{b}" for a, b in pairs(5 * count)),
        "orthologs": (f"other_{name}\t{name}" for name in proteins),
        "second": map("\t".join, pairs(3 * count)),
    }
    files = {flag: folder / f"{flag}.{'obo' if flag == 'ontology' else 'tsv'}" for flag in lines}
    for flag, path in files.items():
        path.write_text("\n".join(lines[flag]) + "\n")
    return files
