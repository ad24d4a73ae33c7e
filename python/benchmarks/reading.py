"""Reading a STRING file of the human one's size, against pandas.read_csv."""

import gzip
import shutil
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from harness import Result, peer, ppilab, timed

PROTEINS = 19_500
DRAWS = 6_850_000  # about 6.5 million distinct pairs, each listed in both directions


def write_links(path: Path) -> int:
    """Write links as STRING does, grouped by the first protein, and return the count of rows."""
    pandas = peer("pandas")
    random = np.random.default_rng(1)
    popularity = random.gamma(2.0, size=PROTEINS)
    ends = np.sort(random.choice(PROTEINS, size=(DRAWS, 2), p=popularity / popularity.sum()), axis=1)
    low, high = np.divmod(np.unique((ends[:, 0] * PROTEINS + ends[:, 1])[ends[:, 0] < ends[:, 1]]), PROTEINS)
    first, second = np.concatenate([low, high]), np.concatenate([high, low])
    scores = np.tile(np.minimum(150 + random.exponential(120, len(low)).astype(int), 999), 2)
    order = np.lexsort((random.random(len(first)), first))
    names = [f"9606.ENSP{233 + 23 * i:011d}" for i in range(PROTEINS)]
    columns = {
        "protein1": pandas.Categorical.from_codes(first[order], names),
        "protein2": pandas.Categorical.from_codes(second[order], names),
        "combined_score": scores[order],
    }
    pandas.DataFrame(columns).to_csv(path, sep=" ", index=False)
    return len(order)


def pandas_pairs(path: Path) -> int:
    """Return the count of distinct pairs, found pandas' fastest way: on the codes of categories."""
    pandas = peer("pandas")
    links = pandas.read_csv(path, sep=" ", dtype={"protein1": "category", "protein2": "category"})
    names = links["protein1"].cat.categories.union(links["protein2"].cat.categories)
    first, second = (
        links[side].cat.set_categories(names).cat.codes.to_numpy(np.int64) for side in ("protein1", "protein2")
    )
    pairs = np.minimum(first, second) * len(names) + np.maximum(first, second)
    weights = (links["combined_score"] / 1000)[first != second].groupby(pairs[first != second], sort=False).max()
    return len(weights)


def run() -> Iterator[Result]:
    """Time `inspect`, which also hashes the file, builds the network and counts its components."""
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder, "9606.protein.links.txt")
        rows = write_links(plain)
        packed = plain.with_suffix(".txt.gz")
        with plain.open("rb") as text, gzip.open(packed, "wb", compresslevel=4) as archive:
            shutil.copyfileobj(text, archive)
        for kind, path in (("text", plain), ("gzip", packed)):
            ours = ppilab("inspect", path, repeats=2)
            seconds, pairs = timed(partial(pandas_pairs, path), repeats=2)
            if f"pairs\t{pairs}\n" not in ours.stdout:
                raise AssertionError(f"pandas finds {pairs} pairs, and ppilab:\n{ours.stdout}")
            job = f"read STRING, {rows / 1e6:.1f} million rows, {kind}"
            yield Result(job, ours.seconds, "pandas.read_csv", seconds, f"{ours.megabytes:.0f} MB")
