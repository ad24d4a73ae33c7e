"""What the host runs to serve Python plugins. It says plainly what the SDK lacks."""

import sys
from collections.abc import Sequence

from ppilab.errors import Error


def main(argv: Sequence[str]) -> None:
    """Serve `FILE` or `--entry-point NAME`."""
    try:
        from ppilab.sdk import launch
    except ModuleNotFoundError as error:
        sys.exit(f"Python plugins need {error.name}; install ppilab with its extra sdk")
    except Error as error:
        sys.exit(str(error))
    launch.main(argv)
