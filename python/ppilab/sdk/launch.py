"""The process that the host starts for a .py file or an entry point."""

import atexit
import faulthandler
import io
import os
import shutil
import sys
import threading
from collections.abc import Iterable, Sequence
from pathlib import Path
from types import ModuleType
from typing import NoReturn

from ppilab.sdk import wire
from ppilab.sdk.digest import digest
from ppilab.sdk.plugin import Plugin, declared
from ppilab.sdk.server import Server, own_traceback

ENTRY_POINT_GROUP = "ppilab.plugins"

# The version of go-plugin's own handshake.
_CORE_VERSION = 1


def main(argv: Sequence[str]) -> NoReturn:
    """Serve `FILE` or `--entry-point NAME` until the host is done or gone."""
    folder = os.environ["PPILAB_RUN_FOLDER"]
    lifeline, handshake = _take_standard_streams()
    threading.Thread(target=_exit_with_host, args=(lifeline, folder), daemon=True).start()
    faulthandler.enable()
    socket, done = os.path.join(folder, f"python{os.getpid()}"), threading.Event()
    sys.argv[:] = argv[-1:]  # a plugin's own argparse must find nothing to parse
    try:
        plugins, code = _load_entry_point(argv[1]) if len(argv) > 1 else _load_file(Path(argv[0]))
        _server = Server(plugins, socket, code, done.set)
    except Exception as error:
        print(own_traceback(error) or error, file=sys.stderr)
        _exit(1)
    os.write(handshake, f"{_CORE_VERSION}|{wire.VERSION}|unix|{socket}|grpc\n".encode())
    done.wait()
    _exit(0)


def _take_standard_streams() -> tuple[int, int]:
    """Return the real stdin and stdout, and leave the plugin /dev/null and stderr."""
    stdin, stdout = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    return stdin, stdout


def _exit_with_host(lifeline: int, folder: str) -> None:
    while os.read(lifeline, 1024):
        pass
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)


def _exit(status: int) -> NoReturn:
    """Clean up as Python would, but wait for no thread and unload no library."""
    atexit._run_exitfuncs()
    print(end="", flush=True)
    os._exit(status)


def _load_file(file: Path) -> tuple[list[Plugin], str]:
    sys.path.insert(0, str(file.resolve().parent))
    name = f"{file.stem}_plugin" if file.stem in sys.modules else file.stem
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(file)
    # Importing it would leave a __pycache__, and could run one that an edit has made stale.
    exec(compile(file.read_bytes(), file, "exec"), vars(module))
    return _plugins_among(vars(module).values(), file.name), digest(file.resolve(), name)


def _load_entry_point(name: str) -> tuple[list[Plugin], str]:
    from importlib.metadata import entry_points  # slow to import

    point = entry_points(group=ENTRY_POINT_GROUP)[name]
    loaded = point.load()
    values = vars(loaded).values() if isinstance(loaded, ModuleType) else [loaded]
    plugins = _plugins_among(values, point.value)
    if len(plugins) == 1:
        plugins = [plugins[0].renamed(name.lower())]
    else:
        plugins = [plugin for plugin in plugins if plugin.name == name.lower()]
    file = Path(sys.modules[point.module].__file__ or "")
    return plugins, digest(file, point.module.partition(".")[0])


def _plugins_among(values: Iterable[object], source: str) -> list[Plugin]:
    distinct = {id(value): value for value in values}.values()
    if plugins := [plugin for value in distinct if (plugin := declared(value))]:
        return plugins
    raise LookupError(
        f"{source} declares no plugin; after `from ppilab import sdk`, put @sdk.kernel, "
        "@sdk.embedder, @sdk.classifier, @sdk.link_predictor or @sdk.complex_predictor "
        "above a function or class"
    )
