"""What the host lends a plugin."""

import time
from dataclasses import dataclass, field
from typing import Any

import pyarrow as pa

from ppilab.sdk.wire import Listener, to_text

# Keeps a busy loop from flooding the wire.
_PROGRESS_SECONDS = 0.1


@dataclass
class Env:
    """Given to a parameter called `env`. `Env()` serves in tests, and tells nobody."""

    seed: int = 0
    """The run's seed, cut to the 32 bits that scikit-learn and NumPy accept."""
    threads: int = 1
    memory: int = 0
    """The bytes that the run may use, or 0 if that is unknown."""
    listener: Listener = field(default=lambda _: None, repr=False)
    wants_examples: bool = False
    """Asks a learner to record its training table under the name "training"."""
    _last_progress: float = field(default=-_PROGRESS_SECONDS, init=False, repr=False)

    def progress(self, stage: str, done: int, total: int) -> None:
        """Say how far a stage has come. Call it as often as is convenient."""
        now = time.monotonic()
        if done >= total or now - self._last_progress >= _PROGRESS_SECONDS:
            self._last_progress = now
            self.listener({"progress": {"stage": stage, "done": int(done), "total": int(total)}})

    def note(self, text: str) -> None:
        """Tell the user something in one line."""
        self.listener({"note": str(text)})

    def record(self, name: str, table: Any) -> None:
        """Store a small table, such as a dict of columns or a DataFrame, with the result."""
        self.listener({"record": {"name": name, "table": to_text(pa.table(table))}})
