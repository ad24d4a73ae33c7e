"""What a plugin may see of the user's data."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa

from ppilab.sdk import arrays
from ppilab.sdk.arrays import Array

_HEADER_KEY = b"ppilab.dataset"


@dataclass(frozen=True)
class Complex:
    """A set of proteins. ppilab gives them by position; a plugin may give names."""

    members: Any
    score: float = 0.0
    name: str = ""


@dataclass(frozen=True)
class Terms:
    """Annotations, as SciPy matrices of ones with a row a protein and a column a term."""

    ids: list[str]
    names: list[str]
    aspects: list[str]
    direct: Any
    propagated: Any
    """The direct terms and their ancestors."""


class Dataset:
    """Proteins, their training interactions, and the inputs that a plugin declared.

    Everything refers to a protein by its position in `proteins`. Each attribute is
    decoded when it is first used, into memory that the plugin may change.
    """

    def __init__(self, table: pa.Table) -> None:
        """Wrap a table in the protocol's dataset schema."""
        self.table = table
        self._header: dict[str, Any] = json.loads(table.schema.metadata[_HEADER_KEY])

    @classmethod
    def from_pairs(cls, pairs: Sequence[tuple[str, str]], proteins: Iterable[str] = ()) -> "Dataset":
        """Return an unweighted network, with further proteins, for a plugin's tests."""
        names = sorted({*proteins, *(name for pair in pairs for name in pair)})
        position = {name: i for i, name in enumerate(names)}
        partners: list[set[int]] = [set() for _ in names]
        for a, b in pairs:
            partners[position[a]].add(position[b])
            partners[position[b]].add(position[a])
        index = [sorted(row - {i}) for i, row in enumerate(partners)]
        columns = {
            "protein": pa.array(names, pa.string()),
            "network.index": arrays.from_sets(index),
            "network.value": pa.array([[1.0] * len(row) for row in index], pa.list_(pa.float64())),
            "complexes": arrays.from_sets([[]] * len(names)),
        }
        return cls(arrays.table(columns).replace_schema_metadata({_HEADER_KEY: "{}"}))

    def __len__(self) -> int:
        """Return the number of proteins."""
        return len(self.table)

    @cached_property
    def proteins(self) -> list[str]:
        """The sorted names."""
        return list(self.table["protein"].to_pylist())

    @cached_property
    def positions(self) -> dict[str, int]:
        """The position of each name."""
        return {name: i for i, name in enumerate(self.table["protein"].to_pylist())}

    @cached_property
    def adjacency(self) -> Any:
        """The network as a symmetric `scipy.sparse.csr_array` of positive weights."""
        return self._sparse("network")

    @cached_property
    def edges(self) -> Array:
        """The interactions, each once, as rows of two positions with the lower first."""
        a, b = self._entries("network.index")
        return np.column_stack([a[a < b], b[a < b]])

    @cached_property
    def weights(self) -> Array:
        """The weight of each of `edges`."""
        a, b = self._entries("network.index")
        return arrays.to_lists(self.table["network.value"], np.float64)[1][a < b]

    @cached_property
    def degrees(self) -> Array:
        """The number of each protein's partners, which may be 0."""
        return np.diff(arrays.to_lists(self.table["network.index"], np.int32)[0]).astype(np.int64)

    def has(self, name: str) -> bool:
        """Tell whether an input, such as "go" or "known", was declared and given."""
        if name == "known":
            return bool(self._header.get("complexes"))
        return any(name in self._header.get(shape, ()) for shape in ("terms", "vectors", "pairs"))

    @cached_property
    def known(self) -> list[Complex]:
        """The training complexes."""
        self._require("known")
        names = self._header["complexes"]
        proteins, complexes = self._entries("complexes")
        ends = np.cumsum(np.bincount(complexes, minlength=len(names)))
        members = np.split(proteins[np.argsort(complexes, kind="stable")], ends[:-1])
        return [Complex(row, name=name) for row, name in zip(members, names, strict=True)]

    @cached_property
    def go(self) -> Terms:
        """GO annotations."""
        return self._terms("go")

    @cached_property
    def domains(self) -> Terms:
        """Domains."""
        return self._terms("domains")

    @cached_property
    def expression(self) -> Array:
        """A row of float32 for each protein, with NaN for what was not measured."""
        self._require("expression")
        return arrays.to_vectors(self.table["expression"])

    @cached_property
    def vectors(self) -> Array:
        """The user's vectors in float32. The row of a protein without one is NaN."""
        self._require("vectors")
        return arrays.to_vectors(self.table["vectors"])

    @cached_property
    def blast(self) -> Any:
        """Bit scores as a symmetric `scipy.sparse.csr_array`."""
        self._require("blast")
        return self._sparse("blast")

    def with_network(self, adjacency: Any) -> "Dataset":
        """Return the same data on another network, such as a sample, to give to a part."""
        if adjacency.shape != (len(self), len(self)) or (adjacency != adjacency.T).nnz:
            raise ValueError(f"a network must be a symmetric sparse matrix of size {len(self)}")
        if adjacency.diagonal().any() or not (adjacency.tocsr().data >= 0).all():
            raise ValueError("a network has positive weights and nothing on its diagonal")
        return self._replace(arrays.from_sparse("network", adjacency), self._header)

    def with_known(self, complexes: Sequence[Complex]) -> "Dataset":
        """Return the same data with other training complexes, to give to a part."""
        memberships: list[list[int]] = [[] for _ in range(len(self))]
        for i, known in enumerate(complexes):
            for member in self.locate(known.members):
                memberships[member].append(i)
        header = {**self._header, "complexes": [known.name for known in complexes]}
        return self._replace({"complexes": arrays.from_sets(memberships)}, header)

    def locate(self, members: Iterable[Any]) -> list[int]:
        """Return the sorted, distinct positions of proteins given by name or position."""
        found, size = set(), len(self)
        for member in members.tolist() if isinstance(members, np.ndarray) else members:
            position = self.positions.get(member, -1) if isinstance(member, str) else member
            if isinstance(position, bool) or not isinstance(position, (int, np.integer)):
                raise TypeError(f"{member!r} is neither a protein's name nor its position")
            if not 0 <= position < size:
                raise ValueError(f"{member!r} is none of the {size} proteins")
            found.add(int(position))
        return sorted(found)

    def _replace(self, columns: dict[str, pa.Array], header: dict[str, Any]) -> "Dataset":
        kept = dict(zip(self.table.column_names, self.table.columns, strict=True))
        table = arrays.table(kept | columns)
        return Dataset(table.replace_schema_metadata({_HEADER_KEY: json.dumps(header)}))

    def _require(self, name: str) -> None:
        if not self.has(name):
            raise LookupError(
                f"the dataset has no {name}: list it in the decorator, as in requires=[{name!r}], "
                f"or list it as optional and ask data.has({name!r}) first"
            )

    def _entries(self, column: str) -> tuple[Array, Array]:
        starts, index = arrays.to_lists(self.table[column], np.int32)
        return np.repeat(np.arange(len(self)), np.diff(starts)), index

    def _sparse(self, name: str) -> Any:
        _, values = arrays.to_lists(self.table[f"{name}.value"], np.float64)
        return self._csr(f"{name}.index", len(self), values)

    def _terms(self, name: str) -> Terms:
        self._require(name)
        terms = self._header["terms"][name] or []
        return Terms(
            ids=[term["id"] for term in terms],
            names=[term.get("name", "") for term in terms],
            aspects=[term.get("aspect", "") for term in terms],
            direct=self._csr(f"{name}.direct", len(terms)),
            propagated=self._csr(f"{name}.propagated", len(terms)),
        )

    def _csr(self, column: str, width: int, values: Array | None = None) -> Any:
        from scipy.sparse import csr_array  # optional, and slow to import

        starts, index = arrays.to_lists(self.table[column], np.int32)
        values = np.ones(len(index)) if values is None else values
        return csr_array((values, index, starts), shape=(len(self), width))
