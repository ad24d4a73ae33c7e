"""Other plugins as parts of a Python plugin, wherever they run.

Annotate a parameter with one of the four roles, and the plugin is given that part.
"""

import json
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike
from pyarrow import flight

from ppilab import errors
from ppilab.sdk import arrays, wire
from ppilab.sdk.arrays import Array
from ppilab.sdk.dataset import Dataset
from ppilab.sdk.estimator import NAMES_KEY
from ppilab.sdk.inputs import Complex
from ppilab.sdk.wire import Json, Listener


@dataclass(frozen=True)
class Caller:
    """Calls the parts of one plugin's call."""

    connect: Callable[[str], flight.FlightClient]
    run: Json
    listener: Listener
    cleanup: ExitStack
    """Frees what the parts hold for the plugin, once the plugin's own result is freed."""

    def call(self, socket: str, request: Json, table: pa.Table = None) -> tuple[Json, pa.Table]:
        """Return the result and the table of one call, and pass its events on."""
        ending: Json = {}

        def hear(message: Json) -> None:
            (ending.update if "result" in message or "error" in message else self.listener)(message)

        command = json.dumps({"run": self.run, **request})
        descriptor = flight.FlightDescriptor.for_command(command)
        try:
            output = _exchange(self.connect(socket), descriptor, table, hear)
        except flight.FlightUnavailableError:
            raise wire.Fault("lost", "the connection to a part's process was lost") from None
        if failure := ending.get("error"):
            raise (
                wire.Fault(failure["cause"], failure["message"]) if failure.get("cause") else errors.from_json(failure)
            )
        return ending["result"], output


def _exchange(client: flight.FlightClient, call: flight.FlightDescriptor, table: pa.Table, hear: Listener) -> pa.Table:
    writer, reader = client.do_exchange(call)
    try:
        wire.send(writer, table)
        writer.done_writing()
        output = wire.receive(reader, hear)
    except BaseException:
        reader.cancel()
        raise
    writer.close()
    return output


class _Held:
    """Something that stays in a part's process."""

    def __init__(self, caller: Caller, socket: str, result: Json, output: pa.Table) -> None:
        self._caller, self._socket, self._result, self._output = caller, socket, result, output
        caller.cleanup.callback(self.close)

    def close(self) -> None:
        """Free it early. Otherwise it lives as long as the plugin's own result."""
        # It may be closed already, or its process gone.
        with suppress(errors.Error, pa.ArrowException):
            self._ask({"call": "close"})

    def _ask(self, request: Json, table: pa.Table = None) -> wire.Reply:
        return self._caller.call(self._socket, {**request, "handle": self._result["handle"]}, table)

    def _values(self, request: Json, table: pa.Table = None) -> Array:
        _, output = self._ask(request, table)
        return np.empty(0) if output is None else arrays.to_numbers(output["value"], np.float64)


class Matrix(_Held):
    """A part's score for every pair of proteins. A plugin may return it as its own."""

    def __len__(self) -> int:
        """Return the number of proteins."""
        return int(self._result.get("size", 0))

    def rows(self, start: int, end: int) -> Array:
        """Return the rows from start up to end."""
        request = {"call": "rows", "start": int(start), "end": int(end), "upper": False}
        return self._values(request).reshape(end - start, len(self))

    def entries(self, a: ArrayLike, b: ArrayLike) -> Array:
        """Return the score of each pair of positions a[i], b[i]."""
        return self._values({"call": "entries"}, _pairs(a, b))

    def columns(self, a: ArrayLike, b: ArrayLike) -> dict[str, Array]:
        """Return the pairs' named columns; one about a protein is NAME_a and NAME_b. A plain matrix has `score`."""
        if not (features := self._result.get("features")):
            return {"score": self.entries(a, b)}
        columns = {}
        if names := features.get("pair"):
            values = self._values({"call": "entries", "features": True}, _pairs(a, b))
            columns = dict(zip(names, np.split(values, len(names)), strict=True))
        if names := features.get("protein"):
            for name, values in zip(names, arrays.to_vectors(self._output["vector"]).T, strict=True):
                columns |= {f"{name}_a": values[np.asarray(a)], f"{name}_b": values[np.asarray(b)]}
        return columns

    def explain(self, a: ArrayLike, b: ArrayLike) -> pa.Table:
        """Return the evidence for each pair, which may have no columns."""
        return self._ask({"call": "explain"}, _pairs(a, b))[1] or arrays.table({})


def _pairs(a: ArrayLike, b: ArrayLike) -> pa.Table:
    return arrays.table({"a": arrays.from_numbers(a, np.int32), "b": arrays.from_numbers(b, np.int32)})


class Model(_Held):
    """A fitted classifier."""

    def predict_proba(self, x: ArrayLike) -> Array:
        """Return, for each row of x, one probability a class."""
        vectors = arrays.table({"vector": arrays.from_vectors(np.asarray(x))})
        return self._values({"call": "probabilities"}, vectors).reshape(-1, self._result["classes"])

    def save(self) -> str:
        """Return what it has learned, as text for a learner's own state. `Classifier.load` reads it."""
        result, _ = self._ask({"call": "save"})
        if result.get("unsupported"):
            raise errors.InputError("its classifier does not offer to save what it learns")
        return str(result.get("state", ""))


class Part:
    """A plugin that the user chose for a parameter."""

    kind: ClassVar[str]

    def __init__(self, caller: Caller, spec: Json) -> None:
        """Stand in for the plugin of the spec."""
        self.name: str = spec["name"]
        self.abilities: list[str] = spec.get("abilities", [])
        self._caller, self._spec = caller, spec

    def _start(self, call: str, table: pa.Table, **more: object) -> tuple[Json, pa.Table]:
        return self._caller.call(self._spec["socket"], {"call": call, "spec": self._spec, **more}, table)

    def _matrix(self, call: str, data: Dataset) -> Matrix:
        return Matrix(self._caller, self._spec["socket"], *self._start(call, data.table))


class Kernel(Part):
    """A part that measures how alike two proteins are."""

    kind = "kernel"

    def similarity(self, data: Dataset) -> Matrix:
        """Return a score for every pair."""
        return self._matrix("similarity", data)


class Embedder(Part):
    """A part that describes proteins by vectors."""

    kind = "embedder"

    def embed(self, data: Dataset) -> Array:
        """Return a row of float32 for each protein, all NaN for one without a vector."""
        return arrays.to_vectors(self._start("embed", data.table)[1]["vector"])


class Classifier(Part):
    """A part that learns classes from labelled vectors."""

    kind = "classifier"

    def fit(
        self,
        x: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        init_score: ArrayLike | None = None,
        feature_names: Sequence[str] | None = None,
    ) -> Model:
        """Learn that row i of x is of class y[i]. Classes count from 0, and each occurs.

        Weights and offsets are for a part whose `abilities` hold them.
        """
        classes = np.unique(np.asarray(y))
        if len(classes) < 2 or not np.array_equal(classes, np.arange(len(classes))):
            raise ValueError(f"the classes must be 0, 1 and so on, and they are {classes}")
        columns = {
            "vector": arrays.from_vectors(np.asarray(x)),
            "class": arrays.from_numbers(y, np.int32),
        }
        for column, values in {"weight": sample_weight, "offset": init_score}.items():
            if values is not None:
                if f"{column}s" not in self.abilities:
                    raise errors.InputError(f"{self.name} takes no {column}s; choose another classifier")
                columns[column] = arrays.from_numbers(values, np.float32)
        names = {} if feature_names is None else {NAMES_KEY: json.dumps(list(feature_names))}
        examples = arrays.table(columns).replace_schema_metadata(names)
        return Model(self._caller, self._spec["socket"], *self._start("fit", examples))

    def load(self, saved: str) -> Model:
        """Return the model of which `Model.save` gave the text."""
        return Model(self._caller, self._spec["socket"], *self._start("load", None, state=saved))


class Predictor(Part):
    """A part that predicts links or complexes."""

    kind = "predictor"

    def predict(self, data: Dataset) -> Matrix | list[Complex]:
        """Return link scores or complexes, whichever the part predicts."""
        if self._spec["predicts"] == "links":
            return self._matrix("predict", data)
        _, found = self._start("predict", data.table)
        rows = [] if found is None else found.to_pylist()
        return [Complex(np.array(row["members"]), row["score"], row["complex"]) for row in rows]


ROLES: dict[str, type[Part]] = {role.kind: role for role in Part.__subclasses__()}
