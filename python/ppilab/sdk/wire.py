"""What both ends of a call share. docs/protocol.md describes the protocol."""

import base64
import json
from collections.abc import Callable
from typing import Any

import pyarrow as pa

from ppilab.errors import Error

try:
    from pyarrow import flight
except ImportError:
    raise Error(
        "Python plugins need Arrow Flight, which this pyarrow was built without. "
        "With conda, install pyarrow-all; with pip, pyarrow's own wheel has it"
    ) from None

VERSION = 1

# Well below the 4 MiB that gRPC accepts by default.
_BATCH_BYTES = 2 << 20

Json = dict[str, Any]
Listener = Callable[[Json], None]
Reply = tuple[Json, pa.Table | None]


class Fault(Error):
    """A failure with one of the protocol's causes, such as a result that is not symmetric."""

    def __init__(self, cause: str, message: str) -> None:
        """Give the message its cause."""
        super().__init__(message)
        self.cause = cause


def wrong_shape(what: str) -> Fault:
    """Return the error for a result of the wrong size."""
    return Fault("shapes", f"returned the wrong shape: {what}")


def to_text(table: pa.Table) -> str:
    """Return a table as it travels inside JSON: an Arrow IPC file in base64."""
    file = pa.BufferOutputStream()
    with pa.ipc.new_file(file, table.schema) as writer:
        writer.write_table(table)
    return base64.b64encode(file.getvalue()).decode()


def location(socket: str) -> flight.Location:
    """Return Flight's name for a Unix socket."""
    return flight.Location.for_grpc_unix(socket)


def send(writer: flight.MetadataRecordBatchWriter, table: pa.Table | None) -> None:
    """Write a table, if there is one, in batches of a few megabytes."""
    if table is not None:
        batches = table.get_total_buffer_size() // _BATCH_BYTES + 1
        writer.begin(table.schema)
        writer.write_table(table, max_chunksize=len(table) // batches + 1)


def receive(reader: flight.MetadataRecordBatchReader, listener: Listener) -> pa.Table | None:
    """Read a stream to its end, and return its table unless that has no rows."""
    batches = []
    for chunk in reader:
        if chunk.data is not None:
            batches.append(chunk.data)
        elif chunk.app_metadata:
            listener(json.loads(chunk.app_metadata.to_pybytes()))
    return pa.Table.from_batches(batches) if batches else None
