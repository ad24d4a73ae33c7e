"""What a plugin may see of the user's data."""

import itertools
import json
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar, cast

import numpy as np
import pyarrow as pa

from ppilab.sdk import arrays
from ppilab.sdk.arrays import Array
from ppilab.sdk.inputs import Complex, PairTable, Terms

T = TypeVar("T")

_HEADER_KEY = b"ppilab.dataset"


class _Input(Generic[T]):
    """An attribute that holds the input of its name."""

    def __set_name__(self, _: type, name: str) -> None:
        self._name = name

    def __get__(self, data: "Dataset", _: type) -> T:
        return cast(T, self if data is None else data[self._name])


class Dataset:
    """Proteins, their training interactions, and the inputs that a plugin declared.

    Everything refers to a protein by its position in `proteins`. Each attribute is
    decoded when it is first used, into memory that the plugin may change.
    """

    known = _Input[list[Complex]]()
    """The training complexes."""
    go = _Input[Terms]()
    domains = _Input[Terms]()
    expression = _Input[Array]()
    """A row of float32 for each protein, with NaN for what was not measured."""
    vectors = _Input[Array]()
    """The user's vectors in float32. The row of a protein without one is NaN."""
    elution = _Input[Array]()
    """Co-fractionation profiles, with NaN for a gap. `groups` tells the runs apart."""
    blast = _Input[Any]()
    """Bit scores as a symmetric `scipy.sparse.csr_array`."""
    sequences = _Input[list[str]]()
    """In upper case, and empty for a protein without one."""
    evidence = _Input[PairTable]()
    interologs = _Input[PairTable]()
    purifications = _Input[PairTable]()
    baits = _Input[PairTable]()
    sources = _Input[PairTable]()
    """Each interaction's weight in each of several networks."""
    studies = _Input[PairTable]()

    def __init__(self, table: pa.Table) -> None:
        """Wrap a table in the protocol's dataset schema."""
        self.table = table
        self._header: dict[str, Any] = json.loads(table.schema.metadata[_HEADER_KEY])
        self._decoded: dict[str, Any] = {}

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
        return self._decoder(name) is not None

    def __getitem__(self, name: str) -> Any:
        """Return an input by its name. One of the plugin's own comes as the built-in ones of its shape do."""
        if not (decode := self._decoder(name)):
            raise LookupError(
                f"the dataset has no {name}: list it in the decorator, as in requires=[{name!r}], "
                f"or list it as optional and ask data.has({name!r}) first"
            )
        if name not in self._decoded:
            self._decoded[name] = decode(name)
        return self._decoded[name]

    def groups(self, name: str) -> dict[str, slice]:
        """Return the columns of an input of vectors that came from each file or run."""
        groups = self._header.get("groups", {}).get(name) or [{"name": name, "dim": self[name].shape[1]}]
        ends = itertools.accumulate(group["dim"] for group in groups)
        return {group["name"]: slice(end - group["dim"], end) for group, end in zip(groups, ends, strict=True)}

    def with_network(self, adjacency: Any) -> "Dataset":
        """Return the same data on another network, such as a sample, to give to a part.

        An interaction that it lacks also leaves the baits, sources, studies and purifications.
        """
        if adjacency.shape != (len(self), len(self)) or (adjacency != adjacency.T).nnz:
            raise ValueError(f"a network must be a symmetric sparse matrix of size {len(self)}")
        if adjacency.diagonal().any() or not (adjacency.tocsr().data >= 0).all():
            raise ValueError("a network has positive weights and nothing on its diagonal")
        columns = arrays.from_sparse("network", adjacency)
        for name, header in self._header.get("tables", {}).items():
            if header.get("of_network"):
                columns |= self._without(name, np.setdiff1d(self._keys(self._sparse("network")), self._keys(adjacency)))
        return self._replace(columns, self._header)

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

    def _keys(self, network: Any) -> Array:
        """Give each ordered pair of a network one number."""
        a, b = network.nonzero()
        return np.asarray(a.astype(np.int64) * len(self) + b)

    def _without(self, name: str, keys: Array) -> dict[str, pa.Array]:
        """Return the columns of a table of pairs, less the rows of some pairs."""
        a, b = self._entries(f"{name}.index")
        kept = ~np.isin(a * len(self) + b, keys)
        starts = np.searchsorted(a[kept], np.arange(len(self) + 1))
        columns = {f"{name}.index": arrays.from_lists(starts, b[kept], np.int32)}
        for j in range(len(self._header["tables"][name].get("columns", ()))):
            _, values = arrays.to_lists(self.table[f"{name}.{j}"], np.float32)
            columns[f"{name}.{j}"] = arrays.from_lists(starts, values[kept], np.float32)
        return columns

    def _decoder(self, name: str) -> Callable[[str], Any] | None:
        if name == "known":
            return self._complexes if self._header.get("complexes") else None
        by_field: dict[str, Callable[[str], Any]] = {
            "terms": self._terms,
            "vectors": lambda name: arrays.to_vectors(self.table[name]),
            "pairs": self._sparse,
            "tables": self._pair_table,
            "sequences": lambda name: self.table[name].to_pylist(),
        }
        return next((decode for field, decode in by_field.items() if name in self._header.get(field, ())), None)

    def _complexes(self, _: str) -> list[Complex]:
        names = self._header["complexes"]
        proteins, complexes = self._entries("complexes")
        ends = np.cumsum(np.bincount(complexes, minlength=len(names)))
        members = np.split(proteins[np.argsort(complexes, kind="stable")], ends[:-1])
        return [Complex(row, name=name) for row, name in zip(members, names, strict=True)]

    def _pair_table(self, name: str) -> PairTable:
        columns = {}
        for j, column in enumerate(self._header["tables"][name].get("columns", ())):
            _, values = arrays.to_lists(self.table[f"{name}.{j}"], np.float32)
            if labels := column.get("labels"):
                values = np.array([*labels, None], object)[np.nan_to_num(values, nan=len(labels)).astype(int)]
            columns[column["name"]] = values
        return PairTable(*self._entries(f"{name}.index"), columns, len(self))

    def _entries(self, column: str) -> tuple[Array, Array]:
        starts, index = arrays.to_lists(self.table[column], np.int32)
        return np.repeat(np.arange(len(self)), np.diff(starts)), index

    def _sparse(self, name: str) -> Any:
        _, values = arrays.to_lists(self.table[f"{name}.value"], np.float64)
        return self._csr(f"{name}.index", len(self), values)

    def _terms(self, name: str) -> Terms:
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
