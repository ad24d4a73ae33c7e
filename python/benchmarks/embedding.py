"""The whole `embed` command against other node2vec programs.

All embed the same nine tenths of a network. The AUROC is that of scikit-learn's logistic
regression on Hadamard products, on the other tenth against other pairs.

The peers are gensim, pecanpy (which needs numpy<2), fastnode2vec and ensmallen, the engine
of GRAPE. Their times leave out imports, reading the network and compiling.
"""

import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from harness import THREADS, Result, SkipError, data, peer, ppilab, timed

P, Q, DIMENSIONS, WALKS, WALK_LENGTH, WINDOW, NEGATIVES = 8.0, 1.0, 64, 10, 80, 10, 5
# GRAPE's small steps leave each protein's degree in its vector. These settings do the same.
GENTLE = ("learning_rate=0.007", "negatives=2", "center=false")

Pairs = NDArray[np.int64]
Vectors = NDArray[np.float32]


@dataclass(frozen=True)
class Split:
    """Proteins are numbered from 0, and each has a training edge."""

    train: Pairs
    test: Pairs
    path: Path  # of the training edges

    @property
    def names(self) -> list[str]:
        return [str(protein) for protein in range(self.train.max() + 1)]


def run() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        for name in ("yeast/dip17k.tsv", "human/hprd9.tsv"):
            yield from against_peers(Path(name).stem, hold_out(data(name), Path(folder, "train.tsv")))


def against_peers(network: str, split: Split) -> Iterator[Result]:
    job, (seconds, ours) = f"embed on {network}", embed(split, THREADS)
    yield Result(job, seconds, "itself on one thread", embed(split, 1)[0], f"AUROC {ours}")
    for name, by_peer in PEERS.items():
        try:
            peer_seconds, vectors = by_peer(split)
        except SkipError as reason:
            yield Result(job, seconds, remark=f"skipped: {reason}")
            continue
        theirs = quality(vectors, split)
        yield Result(job, seconds, name, peer_seconds, f"AUROC {ours} against {theirs}")
        if by_peer is grape:
            gentle_seconds, gentle = embed(split, THREADS, *GENTLE)
            yield Result(f"{job}, gently", gentle_seconds, name, peer_seconds, f"AUROC {gentle} against {theirs}")


def embed(split: Split, threads: int, *settings: str) -> tuple[float, str]:
    """Return the command's time, and the quality of its vectors."""
    output, flags = split.path.with_suffix(".arrow"), (f"--set=node2vec.{setting}" for setting in settings)
    seconds = ppilab("embed", split.path, "-o", output, *flags, repeats=3, threads=threads).seconds
    table = peer("pyarrow.feather").read_table(output).to_pydict()
    return seconds, quality(np.array(table["vector"], np.float32)[np.argsort(np.array(table["protein"], int))], split)


def write(pairs: Pairs, path: Path) -> None:
    np.savetxt(path, pairs, "%d", "\t", header="protein_a\tprotein_b", comments="")


def hold_out(network: Path, path: Path) -> Split:
    rows = (line.split()[:2] for line in network.read_text().splitlines())
    edges = np.array(sorted({(min(row), max(row)) for row in rows if row[0] != row[1] and "-" not in row}))
    test, train = np.split(np.random.default_rng(0).permutation(edges), [len(edges) // 10])
    names = np.unique(train)
    split = Split(np.searchsorted(names, train), np.searchsorted(names, test[np.isin(test, names).all(axis=1)]), path)
    write(split.train, path)
    return split


def quality(vectors: Vectors, split: Split) -> str:
    """Return the AUROC against random pairs, and against pairs whose proteins are drawn by degree."""
    return f"{auroc(vectors, split, np.arange(len(vectors))):.3f} / {auroc(vectors, split, split.train.ravel()):.3f}"


def auroc(vectors: Vectors, split: Split, urn: NDArray[np.int64]) -> float:
    rng = np.random.default_rng(0)

    def examples(edges: Pairs, others: int) -> tuple[Vectors, NDArray[np.bool_]]:
        pairs = np.vstack([edges, urn[rng.integers(len(urn), size=(others, 2))]])
        return vectors[pairs[:, 0]] * vectors[pairs[:, 1]], np.arange(len(pairs)) < len(edges)

    model = peer("sklearn.linear_model").LogisticRegression(max_iter=1000).fit(*examples(split.train, len(split.train)))
    x, y = examples(split.test, 100_000)
    return float(peer("sklearn.metrics").roc_auc_score(y, model.decision_function(x)))


def sentences(split: Split) -> list[list[str]]:
    """Return node2vec's walks for Q = 1 and P ≥ 1, where a step back is accepted once in P times."""
    rng, names = np.random.default_rng(0), np.array(split.names, object)
    arcs = np.unique(np.vstack([split.train, split.train[:, ::-1]]), axis=0)
    first = np.searchsorted(arcs[:, 0], np.arange(len(names) + 1))
    steps = [np.full(WALKS * len(names), -1), np.concatenate([rng.permutation(len(names)) for _ in range(WALKS)])]
    while len(steps) <= WALK_LENGTH:
        previous, here = steps[-2:]
        step, undecided = np.empty_like(here), np.arange(len(here))
        while len(undecided):
            step[undecided] = arcs[rng.integers(first[here[undecided]], first[here[undecided] + 1]), 1]
            undecided = undecided[(step[undecided] == previous[undecided]) & (rng.random(len(undecided)) > 1 / P)]
        steps.append(step)
    return list(names[np.column_stack(steps[1:])].tolist())


def gensim(split: Split) -> tuple[float, Vectors]:
    word2vec, walks = peer("gensim.models").Word2Vec, sentences(split)
    model = word2vec(vector_size=DIMENSIONS, window=WINDOW, negative=NEGATIVES, sg=1, min_count=0, workers=THREADS)
    model.build_vocab(walks)
    seconds, _ = timed(lambda: model.train(walks, total_examples=len(walks), epochs=1))
    return seconds, model.wv[split.names]


def pecanpy(split: Split) -> tuple[float, Vectors]:
    graph = peer("pecanpy.pecanpy").SparseOTF(p=P, q=Q, workers=THREADS)
    np.savetxt(split.path.with_suffix(".edg"), split.train, "%d", "\t")
    graph.read_edg(str(split.path.with_suffix(".edg")), weighted=False, directed=False)
    # It compiles again in every call, so that time is measured on next to no work and taken off.
    compiling, _ = timed(lambda: graph.simulate_walks(1, 1))
    seconds, vectors = timed(lambda: graph.embed(DIMENSIONS, WALKS, WALK_LENGTH - 1, WINDOW))
    return seconds - compiling, vectors[np.argsort(np.array(graph.nodes, int))]


def fastnode2vec(split: Split) -> tuple[float, Vectors]:
    module = peer("fastnode2vec")
    graph = module.Graph(split.train.astype(str).tolist(), directed=False, weighted=False, verbose=False)
    model = module.Node2Vec(graph, DIMENSIONS, WALK_LENGTH, WINDOW, p=P, q=Q, workers=THREADS)
    model.generate_random_walk(0)  # compiles
    seconds, _ = timed(lambda: model.train(WALKS, verbose=False))
    return seconds, model.wv[split.names]


def grape(split: Split) -> tuple[float, Vectors]:
    module = peer("ensmallen")
    graph = module.Graph.from_csv(directed=False, edge_path=str(split.path), edge_list_header=True, verbose=False)
    model = module.models.SkipGram(
        embedding_size=DIMENSIONS,
        window_size=(WINDOW + 1) // 2,  # its window is fixed, and this gives no more pairs than a shrinking one
        number_of_negative_samples=NEGATIVES,
        walk_length=WALK_LENGTH,
        return_weight=1 / P,
        explore_weight=1 / Q,
        iterations=WALKS,
        epochs=1,
        verbose=False,
    )
    seconds, (central, _) = timed(lambda: model.fit_transform(graph))
    return seconds, central[np.argsort(np.array(graph.get_node_names(), int))]


PEERS: dict[str, Callable[[Split], tuple[float, Vectors]]] = {
    "gensim's training alone": gensim,
    "PecanPy": pecanpy,
    "fastnode2vec": fastnode2vec,
    "GRAPE": grape,
}
