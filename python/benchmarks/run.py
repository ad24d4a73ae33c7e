"""Run the named benchmarks, or all of them, and print a line for each result."""

import os
import sys
from importlib import import_module
from pathlib import Path

from harness import THREADS, SkipError


def main(names: list[str]) -> None:
    # Peers read these when they are imported.
    for library in ("OMP", "OPENBLAS", "MKL", "NUMBA", "RAYON"):
        os.environ[f"{library}_NUM_THREADS"] = str(THREADS)
    modules = sorted(Path(__file__).parent.glob("*.py"))
    for name in names or [path.stem for path in modules if "\ndef run() ->" in path.read_text()]:
        print(f"\n{name}", flush=True)
        try:
            for result in import_module(name).run():
                print(f"  {result}", flush=True)
        except SkipError as reason:
            print(f"  skipped: {reason}")


if __name__ == "__main__":
    main(sys.argv[1:])
