"""One call of a plugin's code, on a thread that can be stopped."""

import ctypes
import queue
import threading
from collections.abc import Callable, Iterator

from ppilab.sdk.wire import Json, Listener, Reply

_POLL_SECONDS = 0.05


class Cancelled(BaseException):
    """Raised inside a plugin whose call was cancelled. `except Exception` lets it pass."""


class Worker(threading.Thread):
    """Does the work while gRPC's thread passes events on and watches for cancelling."""

    def __init__(self, work: Callable[[Listener], Reply]) -> None:
        """Prepare to run work, which is given a listener for its events."""
        super().__init__(name="ppilab plugin", daemon=True)
        self.outcome: Reply | BaseException = Cancelled()
        self._work = work
        self._events: queue.SimpleQueue[Json | None] = queue.SimpleQueue()
        self._finished = False
        self._finishing = threading.Lock()

    def run(self) -> None:
        """Keep the reply or the exception as the outcome."""
        try:
            try:
                self.outcome = self._work(self._tell)
            finally:
                with self._finishing:
                    self._finished = True
        except BaseException as error:  # sys.exit() in a plugin is a failure like any other
            self.outcome = error
        self._events.put(None)

    def events(self, cancelled: Callable[[], bool]) -> Iterator[Json]:
        """Yield events until the work is done or cancelled."""
        while not cancelled():
            try:
                event = self._events.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                continue
            if event is None:
                return
            yield event

    def interrupt(self) -> None:
        """Raise Cancelled in unfinished work, at its next line of Python."""
        with self._finishing:
            if not self._finished and self.ident:
                self._finished = True
                thread, exception = ctypes.c_ulong(self.ident), ctypes.py_object(Cancelled)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, exception)

    def _tell(self, event: Json) -> None:
        # A matrix can outlive the call that made it, and what it tells then is dropped.
        if not self._finished:
            self._events.put(event)
