"""Answers to the protocol's calls."""

import inspect
import itertools
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike
from pyarrow import flight

from ppilab.errors import InputError
from ppilab.sdk import arrays, estimator, wire
from ppilab.sdk.dataset import Complex, Dataset
from ppilab.sdk.env import Env
from ppilab.sdk.estimator import Probabilities
from ppilab.sdk.parts import Caller
from ppilab.sdk.plugin import METHODS, Plugin
from ppilab.sdk.scores import Scores, as_scores, has_protein_index
from ppilab.sdk.wire import Json, Listener

Reply = tuple[Json, pa.Table | None]

_UNSUPPORTED: Reply = {"unsupported": True}, None


class Service:
    """Runs plugins, and keeps their matrices and models until they are closed."""

    def __init__(self, plugins: Sequence[Plugin]) -> None:
        """Serve the plugins."""
        self._plugins = {plugin.name: plugin for plugin in plugins}
        self._held: dict[int, tuple[Scores | Probabilities, ExitStack]] = {}
        self._handles = itertools.count(1)
        self._turns: dict[str, threading.Lock] = {}
        self._clients: dict[str, flight.FlightClient] = {}

    def answer(self, request: Json, table: pa.Table, listener: Listener) -> Reply:
        """Return the result and the table of one call."""
        if spec := request.get("spec"):
            # Code that seeds a global generator, as libsvm does, is repeatable only when it
            # runs alone. A plugin with parts has a turn of its own, or it would wait for itself.
            turn = spec["name"] if spec.get("parts") else ""
            with self._turns.setdefault(turn, threading.Lock()), ExitStack() as cleanup:
                caller = Caller(self._connect, request["run"], listener, cleanup)
                return self._start(request, table, caller)
        if request["handle"] not in self._held:
            raise LookupError(f"nothing has the handle {request['handle']}")
        if request["call"] == "close":
            self._held.pop(request["handle"])[1].close()
            return {}, None
        return _ask(self._held[request["handle"]][0], request, table)

    def _connect(self, socket: str) -> flight.FlightClient:
        if socket not in self._clients:
            self._clients[socket] = flight.connect(wire.location(socket))
        return self._clients[socket]

    def _start(self, request: Json, table: pa.Table, caller: Caller) -> Reply:
        spec, run = request["spec"], request["run"]
        plugin = self._plugins[spec["plugin"]]
        env = Env(
            seed=run["seed"] % 2**32,
            threads=max(run["threads"], 1),
            memory=run.get("memory", 0),
            listener=lambda event: caller.listener({"plugin": spec["name"], **event}),
        )
        built = plugin.build(spec, env, caller)
        if request["call"] == "validate":
            return {}, None
        if plugin.kind == "classifier":
            model = _fit(plugin, built, table, env.seed)
            return {"handle": self._hold(model, caller), "classes": model.classes}, None
        if table is None:
            raise InputError("the network has no proteins")
        data = Dataset(table)
        method: Callable[[Dataset], Any] = getattr(built, METHODS[plugin.kind], built)
        if (returned := method(data)) is None:
            raise TypeError("returned None; is a return statement missing?")
        if plugin.kind == "embedder":
            return {}, _embedding(returned, data)
        if plugin.predicts == "complexes":
            return {}, _complexes(returned, data)
        return {"handle": self._hold(as_scores(returned, data), caller), "size": len(data)}, None

    def _hold(self, value: Scores | Probabilities, caller: Caller) -> int:
        handle = next(self._handles)
        self._held[handle] = value, caller.cleanup.pop_all()
        return handle


def _fit(plugin: Plugin, built: Any, table: pa.Table, seed: int) -> Probabilities:
    x = arrays.to_vectors(table["vector"])
    y = arrays.to_numbers(table["class"], np.int32).astype(np.int64)
    classes = int(y.max()) + 1
    if plugin.is_function:
        return Probabilities(built(x, y), classes)
    fresh = built if inspect.isclass(plugin.target) else estimator.fresh_copy(built)
    return Probabilities(estimator.fit(fresh, x, y, seed), classes)


def _embedding(returned: Any, data: Dataset) -> pa.Table:
    present = None
    if has_protein_index(returned):
        returned = dict(zip(returned.index, returned.to_numpy(), strict=True))
    if isinstance(returned, Mapping):
        present = np.array([name in returned for name in data.positions])
        if not present.any():
            raise ValueError("returned a dict in which no key is the name of a protein")
        given = np.stack([returned[name] for name in data.positions if name in returned])
        returned = np.zeros((len(data), *given.shape[1:]), np.float32)
        returned[present] = given
    vectors = np.asarray(returned.toarray() if hasattr(returned, "toarray") else returned)
    if vectors.ndim != 2 or len(vectors) != len(data) or not vectors.size:
        raise ValueError(f"returned the wrong shape: {vectors.shape} in place of ({len(data)}, dimensions)")
    return arrays.table({"vector": arrays.from_vectors(vectors, present)})


def _complexes(returned: Iterable[Any], data: Dataset) -> pa.Table:
    found = [item if isinstance(item, Complex) else Complex(item) for item in returned]
    return arrays.table(
        {
            "complex": pa.array([c.name for c in found], pa.string()),
            "score": arrays.from_numbers([c.score for c in found], np.float64),
            "members": arrays.from_sets([data.locate(c.members) for c in found]),
        }
    )


def _ask(held: Scores | Probabilities, request: Json, table: pa.Table) -> Reply:
    values: ArrayLike
    match request["call"], held:
        case "probabilities" | "entries", _ if table is None:
            values = []
        case "probabilities", Probabilities() as model:
            values = model(arrays.to_vectors(table["vector"]))
        case "entries", Scores() as scores:
            a, b = (arrays.to_numbers(table[name], np.int32).astype(np.int64) for name in "ab")
            values = scores.entries(np.minimum(a, b), np.maximum(a, b))
        case "rows", Scores() as scores:
            start = request["start"]
            values = scores.rows(start, request["end"], start if request["upper"] else 0)
        case "factors", Scores() as scores if (factors := scores.factors()) is not None:
            return {}, factors
        case _:
            return _UNSUPPORTED
    return {}, arrays.table({"value": arrays.from_numbers(values, np.float64)})
