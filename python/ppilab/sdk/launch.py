"""The process that the host starts for a .py file or an entry point."""

import ast
import atexit
import faulthandler
import importlib
import io
import os
import shutil
import sys
import threading
from collections.abc import Iterable, Sequence
from pathlib import Path
from types import ModuleType
from typing import NoReturn

from ppilab.sdk import digest, wire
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
        plugins, module = _load_entry_point(argv[1]) if len(argv) > 1 else _load_file(Path(argv[0]))
        code, software = digest.of_file(Path(module.__file__ or ""), module.__name__.partition(".")[0])
        _server = Server(plugins, socket, {"digest": code, "software": software}, done.set)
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


def _load_file(file: Path) -> tuple[list[Plugin], ModuleType]:
    """Load the file as a module, inside its package if it has one or imports as if it had."""
    folder = file.resolve().parent
    packages: list[str] = []
    sys.path.insert(0, str(folder))
    while (folder / "__init__.py").exists():
        folder, packages = folder.parent, [folder.name, *packages]
    if not packages and _imports_relatively(file):
        folder, packages = folder.parent, [folder.name]
    name = f"{file.stem}_plugin" if file.stem in sys.modules else file.stem
    if packages:
        sys.path.insert(1, str(folder))
        name = ".".join([*packages, file.stem]).removesuffix(".__init__")
    module = ModuleType(name)
    module.__file__, module.__package__ = str(file), ".".join(packages)
    if file.stem == "__init__":
        module.__path__ = [str(file.parent)]
    elif packages:
        # The package may import the file itself, and would find it empty if that came first.
        importlib.import_module(module.__package__)
    sys.modules[name] = module
    # Importing it would leave a __pycache__, and could run one that an edit has made stale.
    exec(compile(file.read_bytes(), file, "exec"), vars(module))
    return _plugins_among(vars(module).values(), file.name), module


def _imports_relatively(file: Path) -> bool:
    tree = compile(file.read_bytes(), file, "exec", ast.PyCF_ONLY_AST)
    return any(isinstance(node, ast.ImportFrom) and node.level for node in ast.walk(tree))


def _load_entry_point(name: str) -> tuple[list[Plugin], ModuleType]:
    from importlib.metadata import entry_points  # slow to import

    point = entry_points(group=ENTRY_POINT_GROUP)[name]
    loaded = point.load()
    values = vars(loaded).values() if isinstance(loaded, ModuleType) else [loaded]
    plugins = _plugins_among(values, point.value)
    if len(plugins) == 1:
        plugins = [plugins[0].renamed(name.lower())]
    else:
        plugins = [plugin for plugin in plugins if plugin.name == name.lower()]
    return plugins, sys.modules[point.module]


def _plugins_among(values: Iterable[object], source: str) -> list[Plugin]:
    distinct = {id(value): value for value in values}.values()
    if plugins := [plugin for value in distinct if (plugin := declared(value))]:
        return plugins
    raise LookupError(
        f"{source} declares no plugin; after `from ppilab import sdk`, put @sdk.kernel, "
        "@sdk.embedder, @sdk.classifier, @sdk.link_predictor or @sdk.complex_predictor "
        "above a function or class"
    )
