"""The forms in which a dataset holds its inputs."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from ppilab.sdk.arrays import Array


@dataclass(frozen=True)
class Input:
    """An input of a plugin's own, to list in `requires` or `optional`. `--data NAME=FILE` supplies it."""

    name: str
    shape: Literal["terms", "vectors", "similarity", "pairs", "sequences"]
    help: str = ""


@dataclass(frozen=True)
class Complex:
    """A set of proteins. ppilab gives them by position; a plugin may give names."""

    members: Any
    score: float = 0.0
    name: str = ""
    evidence: Mapping[str, Any] | None = None
    """Values for further columns of the result, such as `probability`."""


@dataclass(frozen=True)
class Terms:
    """Annotations, as SciPy matrices of ones with a row a protein and a column a term."""

    ids: list[str]
    names: list[str]
    aspects: list[str]
    direct: Any
    propagated: Any
    """The direct terms and their ancestors."""


@dataclass(frozen=True)
class PairTable:
    """Named columns for some pairs. Where a pair has a direction `a` is the bait, and otherwise a < b."""

    a: Array
    b: Array
    columns: dict[str, Array]
    """Each is float32 with NaN for a gap, or text with None."""
    size: int
    """The number of the dataset's proteins."""

    def __len__(self) -> int:
        """Return the number of rows. A pair may have several."""
        return len(self.a)

    def __getitem__(self, name: str) -> Array:
        """Return a column."""
        return self.columns[name]

    def matrix(self, column: str | None = None) -> Any:
        """Return a column's sum for each pair, or else its number of rows, as a symmetric `csr_array`."""
        from scipy.sparse import csr_array  # optional, and slow to import

        values = np.ones(len(self)) if column is None else self[column].astype(np.float64)
        given = ~np.isnan(values)
        one_way = csr_array((values[given], (self.a[given], self.b[given])), shape=(self.size, self.size))
        return one_way + one_way.T
