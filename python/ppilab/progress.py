"""A run's progress and notes, in a notebook or on a terminal."""

import html
import re
import shutil
import sys
from typing import Any

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_CLEAR_LINE = "\r\x1b[K"


class Display:
    """Prints notes on stderr, and keeps one bar for the latest stage until it is closed."""

    def __init__(self, quiet: bool) -> None:
        """Prepare to show nothing if quiet."""
        self._quiet = quiet
        self._bar: Any = None
        self._line_in_use = False

    def __enter__(self) -> "Display":
        """Return the display."""
        return self

    def __exit__(self, *_: object) -> None:
        """Take the bar away."""
        self._clear_line()
        if self._bar:
            self._bar.update({"text/html": "", "text/plain": ""}, raw=True)

    def note(self, text: str) -> None:
        """Print a line."""
        if not self._quiet:
            self._clear_line()
            print(_printable(text), file=sys.stderr, flush=True)

    def progress(self, stage: str, done: int, total: int) -> None:
        """Move the bar."""
        if self._quiet:
            return
        share = done / max(total, 1)
        text = f"{share:4.0%} {_printable(stage)}"
        if _in_notebook():
            bar = f'<progress value="{share:.3f}"></progress> {html.escape(text)}'
            self._show({"text/html": bar, "text/plain": text})
        elif sys.stderr.isatty():
            line = text[: shutil.get_terminal_size().columns - 1]
            print(_CLEAR_LINE + line, end="", file=sys.stderr, flush=True)
            self._line_in_use = True

    def _show(self, content: dict[str, str]) -> None:
        if self._bar:
            self._bar.update(content, raw=True)
        else:
            self._bar = sys.modules["IPython.display"].display(content, raw=True, display_id=True)

    def _clear_line(self) -> None:
        if self._line_in_use:
            print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)
            self._line_in_use = False


def _in_notebook() -> bool:
    return "IPython.display" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")


def _printable(text: str) -> str:
    """Keep a name in the user's data from steering the terminal."""
    return _CONTROL_CHARACTERS.sub("\N{REPLACEMENT CHARACTER}", text)
