"""Running a study, here or as independent jobs on an executor."""

import csv
import io
import os
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor, as_completed
from pathlib import Path
from typing import Any

import pyarrow as pa

from ppilab import binary, results
from ppilab import config as configs
from ppilab.command import taken_names
from ppilab.errors import Error
from ppilab.methods import Methods
from ppilab.progress import Display
from ppilab.text import listed


def bench(
    config: str | os.PathLike[str] | Mapping[str, Any],
    out: str | os.PathLike[str],
    *,
    executor: Any = None,
    plugin: Any = (),
    rerun: str | Sequence[str] = (),
    seed: int | None = None,
    threads: int | None = None,
    quiet: bool = False,
) -> pa.Table:
    """Run a study's unfinished cells, write its report, and return a row for each cell.

    Args:
        config: The study's config file, or a dict with its keys. A dict may hold tables where
            a file has paths, and your own objects where it has the names of plugins.
        out: The study's folder.
        executor: A `dask.distributed.Client` or a `concurrent.futures.Executor`, to run each
            cell as a job. Its workers need ppilab, and the study's files at the same paths.
        plugin: Files or objects of further plugins, which the config names.
        rerun: Methods to run again, though they have results.
        seed: Takes the place of the config's seed.
        threads: The threads of a cell: by default all, or one on an executor.
        quiet: Show neither progress nor notes.

    Raises:
        Error: Some cells failed. The others have run, and the report is written.
    """
    folder, methods = Path(os.path.abspath(os.path.expanduser(out))), Methods(taken_names)
    arguments = [f"--plugin={os.path.abspath(path)}" for path in methods.plugin_files(listed(plugin))]
    file = configs.write(config, folder / "inputs", methods) if isinstance(config, Mapping) else config
    arguments += [os.path.abspath(os.path.expanduser(file)), f"--output={folder}"]
    arguments += [
        f"--threads={threads or (0 if executor is None else 1)}",
        *([] if seed is None else [f"--seed={seed}"]),
    ]
    arguments += [f"--set={setting}" for setting in methods.settings]
    again = [f"--rerun={name}" for name in listed(rerun)]
    with methods.serving(identify=True) as attachment:
        if executor is None:
            binary.run(["bench", "run", *arguments, *attachment, *again], quiet)
        else:
            _run_on(executor, arguments + attachment, again, quiet)
    return results.keep(results.read(folder / "results.arrow"), {}, results.Report.read(folder))


def _run_on(executor: Any, arguments: list[str], again: list[str], quiet: bool) -> None:
    # Dask would take a job that it has seen before for one whose result it knows.
    jobs = executor.get_executor(pure=False) if hasattr(executor, "get_executor") else executor
    failure = _run_cells(jobs, arguments, again, quiet)
    try:
        binary.run(["bench", "collect", *arguments], quiet)
    except Error as error:
        # A job that could not even start has left no record in the folder.
        raise error from failure


def _run_cells(executor: Executor, arguments: list[str], again: list[str], quiet: bool) -> BaseException | None:
    """Run a job for each unfinished cell, and return the first failure."""
    plan = csv.DictReader(io.StringIO(binary.run(["bench", "plan", *arguments], quiet=True)), delimiter="\t")
    cells = {row["key"]: row["cell"] for row in plan if row["status"] != "done" or again}
    jobs = [executor.submit(binary.run, ["bench", "cell", *arguments, *again, cell], True) for cell in cells.values()]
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
