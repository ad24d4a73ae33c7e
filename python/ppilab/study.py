"""Running a study, here or as independent jobs on an executor."""

import csv
import io
import os
from concurrent.futures import Executor, as_completed
from typing import Any

import pyarrow as pa

from ppilab import binary
from ppilab.errors import Error
from ppilab.progress import Display


def bench(
    config: str | os.PathLike[str],
    out: str | os.PathLike[str],
    *,
    executor: Any = None,
    seed: int | None = None,
    threads: int | None = None,
    quiet: bool = False,
) -> pa.Table:
    """Run a study's unfinished cells, write its report, and return a row for each cell.

    Args:
        config: The study's config file.
        out: The study's folder.
        executor: A `dask.distributed.Client` or a `concurrent.futures.Executor`, to run each
            cell as a job. Its workers need ppilab, and the study's files at the same paths.
        seed: Takes the place of the config's seed.
        threads: The threads of a cell: by default all, or one on an executor.
        quiet: Show neither progress nor notes.

    Raises:
        Error: Some cells failed. The others have run, and the report is written.
    """
    config, out = (os.path.abspath(os.path.expanduser(path)) for path in (config, out))
    arguments = [config, f"--output={out}", f"--threads={threads or (0 if executor is None else 1)}"]
    if seed is not None:
        arguments.append(f"--seed={seed}")
    if executor is None:
        binary.run(["bench", "run", *arguments], quiet)
    else:
        # Dask would take a job that it has seen before for one whose result it knows.
        jobs = executor.get_executor(pure=False) if hasattr(executor, "get_executor") else executor
        failure = _run_cells(jobs, arguments, quiet)
        try:
            binary.run(["bench", "collect", *arguments], quiet)
        except Error as error:
            # A job that could not even start has left no record in the folder.
            raise error from failure
    with pa.OSFile(os.path.join(out, "results.arrow")) as file:
        return pa.ipc.open_file(file).read_all()


def _run_cells(executor: Executor, arguments: list[str], quiet: bool) -> BaseException | None:
    """Run a job for each unfinished cell, and return the first failure."""
    plan = csv.DictReader(io.StringIO(binary.run(["bench", "plan", *arguments], quiet=True)), delimiter="\t")
    cells = {row["key"]: row["cell"] for row in plan if row["status"] != "done"}
    jobs = [executor.submit(binary.run, ["bench", "cell", *arguments, cell], True) for cell in cells.values()]
    failure = None
    try:
        with Display(quiet) as display:
            for done, job in enumerate(as_completed(jobs), 1):
                display.progress("cells", done, len(jobs))
                failure = failure or job.exception()
    finally:
        for job in jobs:
            job.cancel()
    return failure
