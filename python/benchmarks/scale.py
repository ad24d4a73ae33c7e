"""The default methods at 200,000 proteins and 2 million edges, against a tenth of that."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from generated import write_network
from harness import Result, ppilab


def run() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        sizes = [write_network(folder, 20_000, 200_000), write_network(folder, 200_000, 2_000_000)]
        for job in ("links --protein P7", "complexes --known", "complexes", "embed"):
            tenth, whole = (
                ppilab(*job.split(), *[known] * job.endswith("--known"), network, "-o", folder / "out.arrow", repeats=2)
                for network, known in sizes
            )
            remark = f"{whole.seconds / tenth.seconds:.1f} times a tenth of it; {whole.megabytes:.0f} MB"
            yield Result(f"{job}: 200,000 proteins", whole.seconds, remark=remark)
