"""The kernel fusions: against the same method in NumPy and SciPy, and at 20,000 proteins."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from harness import Result, data, peer, ppilab, timed
from laplacian import DIP2014_PROTEINS, Floats, inverse_seconds, invert

TOP = 1000
FILES = {"blast": "yeast/blast.m8.gz", "expression": "yeast/expression.tsv.gz", "domains": "yeast/pfam.tsv"}


def run() -> Iterator[Result]:
    network = data("yeast/dip2014.tsv")
    side = [word for flag, name in FILES.items() for word in (f"--{flag}", data(name))]
    ours = ppilab("links", network, *side, "-p", "ennlp-rl", "--top", TOP, repeats=3)
    for module in ("pandas", "scipy.optimize", "scipy.sparse.linalg"):
        peer(module)
    seconds, expected = timed(lambda: ennlp_rl(network))
    found = {frozenset(line.split("\t")[:2]) for line in ours.stdout.splitlines()[1:]}
    agreement = f"{len(found & expected)} of the top {TOP} pairs are the same"
    yield Result("ennlp-rl on dip2014", ours.seconds, "NumPy and SciPy", seconds, agreement)

    ours = ppilab("links", network, *side, "-p", "abcdep-rl")
    yield Result("abcdep-rl on dip2014", ours.seconds, "30 of SciPy's inverses", 30 * inverse_seconds(DIP2014_PROTEINS))

    with tempfile.TemporaryDirectory() as folder:
        arguments = generate(Path(folder), proteins=20_000, edges=100_000)
        for name in ("ennlp-rl", "ew-rl"):
            ours = ppilab("links", *arguments, "-p", name)
            yield Result(f"{name}, six kernels, 20,000 proteins", ours.seconds, remark=f"{ours.megabytes:.0f} MB")


def ennlp_rl(network: Path) -> set[frozenset[str]]:
    """Return the best new pairs. It spares itself ENN's training, and the linear program."""
    pairs = peer("pandas").read_csv(network, sep="\t", names=["a", "b"]).query("a != b")
    proteins = peer("pandas").Index(sorted({*pairs.a, *pairs.b}))
    n = len(proteins)
    adjacency = symmetric(proteins, pairs.a, pairs.b, np.ones(len(pairs)))
    degree = adjacency.sum(axis=1)
    neighbor_sum = np.add.outer(degree, degree)
    kernels = [adjacency, jaccard(adjacency), neighbor_sum.copy(), *side_kernels(proteins)]
    weights = fit(kernels, target=1 / (1 + np.exp(-neighbor_sum / n - adjacency)))

    laplacian = np.zeros((n, n))
    for k in np.flatnonzero(weights):
        laplacian -= weights[k] * kernels[k]
    laplacian[np.diag_indices(n)] -= laplacian.sum(axis=1)
    laplacian *= 0.5 / peer("scipy.sparse.linalg").eigsh(laplacian, k=1, tol=1e-6)[0][0]
    laplacian[np.diag_indices(n)] += 1
    scores = np.triu(invert(laplacian), 1)
    scores[adjacency > 0] = 0
    best = np.argpartition(scores.ravel(), -TOP)[-TOP:]
    return {frozenset((proteins[at // n], proteins[at % n])) for at in best}


def symmetric(proteins: Any, first: Any, second: Any, values: Floats) -> Floats:
    a, b = proteins.get_indexer(first), proteins.get_indexer(second)
    known = (a >= 0) & (b >= 0) & (a != b)
    matrix = np.zeros((len(proteins), len(proteins)))
    np.maximum.at(matrix, (a[known], b[known]), values[known])
    np.maximum.at(matrix, (b[known], a[known]), values[known])
    return matrix


def jaccard(sets: Floats) -> Floats:
    sparse, size = peer("scipy.sparse").csr_array(sets), sets.sum(axis=1)
    shared = (sparse @ sparse.T).tocoo()
    shared.data /= size[shared.row] + size[shared.col] - shared.data
    return np.asarray(shared.toarray())


def side_kernels(proteins: Any) -> list[Floats]:
    pandas = peer("pandas")
    hits = pandas.read_csv(data(FILES["blast"]), sep="\t", header=None)
    profiles = pandas.read_csv(data(FILES["expression"]), sep="\t", index_col=0).reindex(proteins)
    centred = profiles.sub(profiles.mean(axis=1), axis=0).fillna(0).to_numpy()
    unit = centred / np.maximum(np.linalg.norm(centred, axis=1, keepdims=True), 1e-12)
    families = pandas.read_csv(data(FILES["domains"]), sep="\t", header=None)
    rows, (columns, names) = proteins.get_indexer(families[0]), pandas.factorize(families[1])
    domains = np.zeros((len(proteins), len(names)))
    domains[rows[rows >= 0], columns[rows >= 0]] = 1
    return [symmetric(proteins, hits[0], hits[1], np.log1p(hits[11].to_numpy())), unit @ unit.T, jaccard(domains)]


def fit(kernels: list[Floats], target: Floats) -> Floats:
    """Non-negative least squares with a free constant, from the Gram matrix. Scaling would change no score."""
    matrices, n = [*kernels, target], len(target)
    for matrix in matrices:
        np.fill_diagonal(matrix, 0)
    sums = np.array([matrix.sum() for matrix in matrices])
    gram = np.zeros((len(matrices), len(matrices)))
    for i, j in zip(*np.triu_indices(len(matrices)), strict=True):
        gram[i, j] = gram[j, i] = np.vdot(matrices[i], matrices[j]) - sums[i] * sums[j] / (n * (n - 1))
    root = np.linalg.cholesky(gram[:-1, :-1])
    return np.asarray(peer("scipy.optimize").nnls(root.T, np.linalg.solve(root, gram[:-1, -1]))[0])


def generate(folder: Path, proteins: int, edges: int) -> list[object]:
    """Write random inputs with hubs and large families, and return them as arguments."""
    rng = np.random.default_rng(1)

    def skewed(choices: int, count: int) -> Any:
        odds = (np.arange(choices) + 10.0) ** -0.6
        return rng.permutation(choices)[rng.choice(choices, count, p=odds / odds.sum())]

    everyone = np.arange(proteins)
    first = np.concatenate([everyone, skewed(proteins, edges - proteins)])
    hits = rng.integers(proteins, size=(5 * proteins, 2))
    tables = {
        "network": (np.c_[first, skewed(proteins, edges)], "P%d\tP%d"),
        "blast": (np.c_[hits, rng.integers(40, 900, len(hits))], "P%d\tP%d\t50\t99\t0\t0\t1\t99\t1\t99\t1e-9\t%d"),
        "expression": (np.c_[everyone, rng.normal(size=(proteins, 173))], "P%d" + "\t%.2f" * 173),
        "domains": (np.c_[rng.integers(proteins, size=2 * proteins), skewed(6000, 2 * proteins)], "P%d\tPF%05d"),
    }
    for name, (rows, layout) in tables.items():
        np.savetxt(folder / f"{name}.tsv", rows, fmt=layout)
    return [folder / "network.tsv", *(word for flag in FILES for word in (f"--{flag}", folder / f"{flag}.tsv"))]
