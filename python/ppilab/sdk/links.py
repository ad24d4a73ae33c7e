"""A kernel's or link predictor's whole result: scores, named columns, evidence and calibration."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike

from ppilab.sdk import arrays
from ppilab.sdk.arrays import Array
from ppilab.sdk.dataset import Dataset
from ppilab.sdk.scores import Scores, as_scores, has_protein_index
from ppilab.sdk.wire import Json, Reply, wrong_shape


@dataclass(frozen=True)
class Links:
    """Scores, or a dict of columns, with more to say about them."""

    scores: Any
    explain: Callable[[Array, Array], Any] | None = None
    """Gives columns of evidence, as a dict or a table, for pairs of positions."""
    calibration: tuple[ArrayLike, ArrayLike] | None = None
    """Some rising scores, and the probability that goes with each."""


@dataclass(frozen=True)
class Directed:
    """Marks a column whose value for (a, b) is not that for (b, a). Learners see both."""

    scores: Any


class HeldLinks:
    """Answers the calls about a result."""

    def __init__(self, returned: Any, data: Dataset) -> None:
        """Check what a plugin returned."""
        links = returned if isinstance(returned, Links) else Links(returned)
        self._data, self._calibration = data, links.calibration
        self._explain = links.explain or getattr(links.scores, "explain", None)
        self._pair: dict[str, Scores] = {}
        self._reversed: list[int] = []
        self._protein: dict[str, Array] = {}
        if not isinstance(links.scores, Mapping):
            self.score = as_scores(links.scores, data)
            return
        if not links.scores or not all(isinstance(name, str) for name in links.scores):
            raise wrong_shape("a dict must hold named columns, and at least one")
        for name, column in links.scores.items():
            self._add(name, column)
        self.score = self._alone("score" if "score" in links.scores else next(iter(links.scores)))
        self._explain = self._explain or self._columns_as_evidence

    def _add(self, name: str, column: Any) -> None:
        first, data = len(self._pair), self._data
        if isinstance(column, Directed):
            forward = self._pair[name] = as_scores(column.scores, data, symmetric=False)
            self._pair[f"{name}_reversed"] = as_scores(lambda a, b: forward.entries(b, a), data, symmetric=False)
            self._reversed += [first + 1, first]
        elif isinstance(column, list) or getattr(column, "ndim", None) == 1:
            in_order = column.loc[data.proteins] if has_protein_index(column) else column
            if len(in_order) != len(data):
                raise wrong_shape(f"{len(in_order)} values in the column {name!r} for {len(data)} proteins")
            self._protein[name] = np.asarray(in_order, np.float64)
        else:
            self._pair[name] = as_scores(column, data)
            self._reversed.append(first)

    def _alone(self, name: str) -> Scores:
        """Return the score that a column gives: itself, or the sum over both proteins or both directions."""
        if (values := self._protein.get(name)) is not None:
            return as_scores(lambda a, b: values[a] + values[b], self._data)
        column, place = self._pair[name], list(self._pair).index(name)
        if self._reversed[place] == place:
            return column
        return as_scores(lambda a, b: column.entries(a, b) + column.entries(b, a), self._data)

    def _columns_as_evidence(self, a: Array, b: Array) -> dict[str, Array]:
        return {name: column.entries(a, b) for name, column in self._pair.items() if name != "score"}

    def describe(self) -> Reply:
        """Return the reply of the call that made it, but for the handle."""
        result: Json = {"size": len(self._data)}
        if self._calibration is not None:
            scores, probabilities = (np.asarray(values, np.float64).tolist() for values in self._calibration)
            result["calibration"] = {"scores": scores, "probabilities": probabilities}
        if self._pair or self._protein:
            result["features"] = {"pair": list(self._pair), "reversed": self._reversed, "protein": list(self._protein)}
        if not self._protein:
            return result, None
        return result, arrays.table({"vector": arrays.from_vectors(np.column_stack(list(self._protein.values())))})

    def _columns(self, request: Json) -> list[Scores]:
        return list(self._pair.values()) if request.get("features") else [self.score]

    def rows(self, request: Json) -> list[Array]:
        """Return the block of rows that a call asks for, of each of its columns."""
        return [c.rows(request["start"], request["end"], request["upper"]) for c in self._columns(request)]

    def answer(self, request: Json, table: pa.Table) -> pa.Table | None:
        """Return the table that a call asks for, or None if there is no such thing."""
        match request["call"]:
            case "rows":
                return arrays.values(self.rows(request))
            case "entries":
                return arrays.values([c.entries(*_pairs(table)) for c in self._columns(request) if table is not None])
            case "factors":
                return self.score.factors()
            case "explain" if self._explain and table is not None:
                return pa.table(self._explain(*_pairs(table)))
        return None


def _pairs(table: pa.Table) -> tuple[Array, Array]:
    a, b = (arrays.to_numbers(table[name], np.int32).astype(np.int64) for name in "ab")
    return a, b
