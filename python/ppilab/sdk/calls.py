"""Answers to the protocol's calls."""

import itertools
import threading
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from typing import Any

import numpy as np
import pyarrow as pa
from pyarrow import flight

from ppilab.errors import InputError
from ppilab.sdk import arrays, estimator, state, wire
from ppilab.sdk.dataset import Dataset
from ppilab.sdk.env import Env
from ppilab.sdk.estimator import HeldModel
from ppilab.sdk.inputs import Complex
from ppilab.sdk.links import HeldLinks
from ppilab.sdk.parts import Caller
from ppilab.sdk.plugin import METHODS, Plugin
from ppilab.sdk.scores import has_protein_index
from ppilab.sdk.wire import Json, Listener, Reply

_UNSUPPORTED: Reply = {"unsupported": True}, None


class Service:
    """Runs plugins, and keeps their matrices and models until they are closed."""

    def __init__(self, plugins: Sequence[Plugin]) -> None:
        """Serve the plugins."""
        self._plugins = {plugin.name: plugin for plugin in plugins}
        self._held: dict[int, tuple[HeldLinks | HeldModel, ExitStack]] = {}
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
        match request["call"], self._held[request["handle"]][0]:
            case "close", _:
                self._held.pop(request["handle"])[1].close()
                return {}, None
            case "probabilities", HeldModel() as model if shared := request.get("shared"):
                rows, dim = shared["rows"], shared["dim"]
                try:
                    x = np.fromfile(shared["file"], np.float32, rows * dim)
                except OSError:  # out of reach, so the client sends a table
                    return _UNSUPPORTED
                return {}, arrays.values([model(x.reshape(rows, dim))])
            case "probabilities", HeldModel() as model:
                return {}, arrays.values([] if table is None else [model(arrays.to_vectors(table["vector"]))])
            case "save", HeldModel() as model if model.save:
                return {"state": model.saved()}, None
            case "rows", HeldLinks() as links if shared := request.get("shared"):
                return _write(links.rows(request), shared["file"])
            case _, HeldLinks() as links if (output := links.answer(request, table)) is not None:
                return {}, output
        return _UNSUPPORTED

    def _connect(self, socket: str) -> flight.FlightClient:
        if socket not in self._clients:
            self._clients[socket] = flight.connect(wire.location(socket))
        return self._clients[socket]

    def _start(self, request: Json, table: pa.Table, caller: Caller) -> Reply:
        call, spec, run = request["call"], request["spec"], request["run"]
        plugin = self._plugins[spec["plugin"]]
        env = Env(
            seed=run["seed"] % 2**32,
            threads=max(run["threads"], 1),
            memory=run.get("memory", 0),
            listener=lambda event: caller.listener({"plugin": spec["name"], **event}),
            wants_examples=run.get("wants_examples", False),
        )
        built = plugin.build(spec, env, caller)
        match call:
            case "validate":
                return {}, None
            case "fit" | "load":
                model = _model(plugin, built, request, table, env.seed)
                return {"handle": self._hold(model, caller), "classes": model.classes, "shares_memory": True}, None
            case "embed" | "similarity" | "predict" | "learn" | "apply":
                if table is None:
                    raise InputError("the network has no proteins")
                data = Dataset(table)
            case _:
                return _UNSUPPORTED
        if (returned := _run(plugin, built, request, data, env.seed)) is None:
            raise TypeError("returned None; is a return statement missing?")
        if call == "learn":
            return {"state": state.encode(returned)}, None
        if plugin.kind == "embedder":
            return {}, _embedding(returned, data)
        if plugin.predicts == "complexes":
            return {}, _complexes(returned, data)
        result, output = (links := HeldLinks(returned, data)).describe()
        return {"handle": self._hold(links, caller), "shares_memory": True, **result}, output

    def _hold(self, value: HeldLinks | HeldModel, caller: Caller) -> int:
        handle = next(self._handles)
        self._held[handle] = value, caller.cleanup.pop_all()
        return handle


def _write(pieces: Sequence[arrays.Array], path: str) -> Reply:
    """Answer with the values in a shared file, or in a table if the file is out of reach."""
    try:
        with open(path, "r+b") as file:
            for piece in pieces:
                file.write(np.ascontiguousarray(piece, np.float64).data)
    except OSError:
        return {}, arrays.values(pieces)
    return {"written": sum(piece.size for piece in pieces)}, None


def _model(plugin: Plugin, built: Any, request: Json, table: pa.Table, seed: int) -> HeldModel:
    save = plugin.options.get("save")
    if request["call"] == "load":
        return HeldModel.load(request.get("state"), plugin.options["load"], save)
    return HeldModel(*estimator.fit(built, plugin.fit_arguments, table, seed), save)


def _run(plugin: Plugin, built: Any, request: Json, data: Dataset, seed: int) -> Any:
    if request["call"] == "learn":
        return built.learn(data)
    if request["call"] == "apply":
        return built.apply(data, state.decode(request.get("state")))
    if plugin.is_function:
        return built(data)
    if hasattr(built, METHODS[plugin.kind]):
        return getattr(built, METHODS[plugin.kind])(data)
    if plugin.kind == "embedder":
        return estimator.seeded(built, seed).fit_transform(data.adjacency)
    # Through the same encoding, so that a saved model gives the very same values.
    return built.apply(data, state.decode(state.encode(built.learn(data))))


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
        raise wire.wrong_shape(f"{vectors.shape} in place of ({len(data)}, dimensions)")
    return arrays.table({"vector": arrays.from_vectors(vectors, present)})


def _complexes(returned: Iterable[Any], data: Dataset) -> pa.Table:
    found = [item if isinstance(item, Complex) else Complex(item) for item in returned]
    evidence = dict.fromkeys(name for c in found for name in c.evidence or ())
    return arrays.table(
        {
            **{name: pa.array([(c.evidence or {}).get(name) for c in found]) for name in evidence},
            "complex": pa.array([c.name for c in found], pa.string()),
            "score": arrays.from_numbers([c.score for c in found], np.float64),
            "members": arrays.from_sets([data.locate(c.members) for c in found]),
        }
    )
