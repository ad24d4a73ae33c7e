"""The Flight server of Python plugins, in a process of their own or in a notebook."""

import json
import traceback
import weakref
from collections.abc import Callable, Sequence
from pathlib import Path

from pyarrow import flight

from ppilab.errors import Error, InputError
from ppilab.sdk import wire
from ppilab.sdk.calls import Service
from ppilab.sdk.plugin import Plugin
from ppilab.sdk.wire import Json
from ppilab.sdk.worker import Cancelled, Worker


class Server(flight.FlightServerBase):  # type: ignore[misc]
    """Serves plugins on a Unix socket, from the moment it is made until `shutdown`."""

    def __init__(
        self,
        plugins: Sequence[Plugin],
        socket: str,
        identity: Json,
        on_shutdown: Callable[[], None] = lambda: None,
    ) -> None:
        """Start to listen. The identity holds the offer's fields about the plugins' code."""
        descriptions = [plugin.describe() for plugin in plugins]
        self._offer = {"protocol": wire.VERSION, "plugins": descriptions, **identity}
        self._service = Service(plugins)
        self._on_shutdown = on_shutdown
        self._workers: weakref.WeakValueDictionary[int, Worker] = weakref.WeakValueDictionary()
        self.failure: BaseException | None = None
        """The first exception that a plugin raised."""
        super().__init__(wire.location(socket))

    def do_action(self, _: flight.ServerCallContext, action: flight.Action) -> list[bytes]:
        """Answer describe, ping and shutdown."""
        match action.type:
            case "describe":
                return [json.dumps(self._offer).encode()]
            case "ping":
                workers = [reference() for reference in self._workers.valuerefs()]
                running = sum(worker.is_alive() for worker in workers if worker)
                return [json.dumps({"running": running}).encode()]
            case "shutdown":
                self._on_shutdown()
                return []
        raise NotImplementedError(f"unknown action {action.type!r}")

    def do_exchange(
        self,
        context: flight.ServerCallContext,
        descriptor: flight.FlightDescriptor,
        reader: flight.MetadataRecordBatchReader,
        writer: flight.MetadataRecordBatchWriter,
    ) -> None:
        """Run one call."""
        request = json.loads(descriptor.command)
        table = wire.receive(reader, lambda _: None)
        worker = Worker(lambda listener: self._service.answer(request, table, listener))
        self._workers[id(worker)] = worker
        worker.start()
        try:
            for event in worker.events(context.is_cancelled):
                writer.write_metadata(json.dumps(event).encode())
        finally:
            worker.interrupt()
        outcome = worker.outcome
        if isinstance(outcome, Cancelled):
            return
        if isinstance(outcome, BaseException):
            self.failure = self.failure or outcome
            ending = {"error": _failure(outcome)}
        else:
            ending = {"result": outcome[0]}
            wire.send(writer, outcome[1])
        writer.write_metadata(json.dumps(ending).encode())


def _failure(error: BaseException) -> Json:
    if isinstance(error, Error):
        cause = error.cause if isinstance(error, wire.Fault) else ""
        return {"message": str(error), "invalid": isinstance(error, InputError), "cause": cause}
    if trace := own_traceback(error):
        headline = f"{type(error).__name__}: {error}".splitlines()[0]
        return {"message": f"{headline}\n{trace}"}
    return {"message": str(error)}


def own_traceback(error: BaseException) -> str:
    """Return the traceback from the plugin's own code on, and "" if the SDK alone raised it."""
    frames, sdk = error.__traceback__, Path(__file__).parent
    while frames and Path(frames.tb_frame.f_code.co_filename).parent == sdk:
        frames = frames.tb_next
    if frames is None and not isinstance(error, SyntaxError):
        return ""
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()
