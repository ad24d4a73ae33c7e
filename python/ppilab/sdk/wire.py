"""What both ends of a call share. docs/protocol.md describes the protocol."""

import json
from collections.abc import Callable
from typing import Any

import pyarrow as pa
from pyarrow import flight

VERSION = 1

# Well below the 4 MiB that gRPC accepts by default.
_BATCH_BYTES = 2 << 20

Json = dict[str, Any]
Listener = Callable[[Json], None]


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
