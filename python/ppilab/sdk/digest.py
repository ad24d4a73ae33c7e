"""Identifies a plugin's code, so that a study runs an edited plugin again, and names its libraries."""

import ast
import hashlib
import importlib.util
import inspect
import pickle
import platform
import sys
import sysconfig
import uuid
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

from ppilab.sdk.fresh import named_by

# Every Python plugin's data passes through these.
_SDK_LIBRARIES = ("numpy", "pyarrow")


def of_file(file: Path, package: str) -> tuple[str, dict[str, str]]:
    """Return the digest of a loaded plugin, and the versions of Python and of the libraries that it imports.

    The digest covers the name and content of each module that is not installed, also one
    that only a call would import, and the versions of the installed ones.
    """
    own = {"": file, **_loaded_own_modules(), **({} if package == "ppilab" else _files_of(package, whole=True))}
    unread, seen, libraries = list(own.values()), {package, "ppilab"}, set()
    while unread:
        for name in _imports(unread.pop()) - seen:
            seen.add(name)
            files = _files_of(name)
            if any(map(_is_library, files.values())):
                libraries.add(name)
            else:
                own |= files
                unread += files.values()
    # Folders are left out: moving a plugin does not change it.
    sums = sorted((name, hashlib.sha256(path.read_bytes()).hexdigest()) for name, path in own.items())
    digest = hashlib.sha256(repr((sums, _versions(libraries))).encode()).hexdigest()
    return digest, _software(libraries)


def of_object(value: object) -> str:
    """Return the digest of a notebook's object: its code, its attributes and every value that it names."""
    digest = hashlib.sha256()
    try:
        _Fingerprinter(SimpleNamespace(write=digest.update)).dump(value)
    except Exception:
        # What cannot be identified is never taken for something that has run before.
        return uuid.uuid4().hex
    return digest.hexdigest()


def loaded_software() -> dict[str, str]:
    """Return the versions of Python and of the libraries that this interpreter has imported."""
    versioned = (name for name, module in list(sys.modules.items()) if "__version__" in _attributes(module))
    return _software(name for name in versioned if "." not in name and not name.startswith("_"))


class _Fingerprinter(pickle.Pickler):
    """Writes bytes that are only hashed. Where a pickle names the user's code, these hold the code itself."""

    def persistent_id(self, value: Any) -> Any:
        # A set's order differs from one interpreter to the next.
        return sorted(map(repr, value)) if type(value) in (set, frozenset) else None

    def reducer_override(self, value: Any) -> Any:
        parts: list[Any]
        if isinstance(value, ModuleType):
            name, file = value.__name__, Path(_attributes(value).get("__file__") or "")
            parts = [name, of_file(file, name)[0] if file.is_file() and not _is_library(file) else _versions([name])]
        elif isinstance(value, CodeType):
            parts = [value.co_code, value.co_consts, value.co_names]
        elif inspect.isfunction(value) and _is_own(value):
            parts = [value.__code__, *named_by(value)]
        elif inspect.isclass(value) and _is_own(value):
            bookkeeping = ("__dict__", "__weakref__", "__slotnames__", "_abc_impl", "__firstlineno__")
            parts = [value.__bases__, {name: item for name, item in vars(value).items() if name not in bookkeeping}]
        elif isinstance(value, property | cached_property | staticmethod | classmethod):
            parts = [getattr(value, name, None) for name in ("fget", "func", "__func__")]
        else:
            return NotImplemented
        return list, (), None, iter(parts)


def _is_own(definition: Any) -> bool:
    module = definition.__module__ or ""
    if module.partition(".")[0] in ("ppilab", *sys.stdlib_module_names):
        return False
    return not _is_library(Path(_attributes(sys.modules.get(module)).get("__file__") or ""))


def _attributes(module: object) -> dict[str, Any]:
    """Asking the module itself would wake one that loads lazily."""
    return getattr(module, "__dict__", {})


def _is_library(file: Path) -> bool:
    return file.is_relative_to(sysconfig.get_path("stdlib")) or bool({"site-packages", "dist-packages"} & {*file.parts})


def _loaded_own_modules() -> dict[str, Path]:
    files = {name: _attributes(module).get("__file__") for name, module in list(sys.modules.items())}
    paths = {name: Path(file) for name, file in files.items() if isinstance(file, str)}
    return {n: p for n, p in paths.items() if n.partition(".")[0] != "ppilab" and not _is_library(p) and p.is_file()}


def _files_of(name: str, whole: bool = False) -> dict[str, Path]:
    """Find a module or package without importing it. Unless all are asked for, one file stands for a library."""
    try:
        spec = None if name in sys.stdlib_module_names else importlib.util.find_spec(name)
    except (ImportError, ValueError):
        return {}
    files = {name: Path(spec.origin)} if spec and spec.origin and spec.has_location else {}
    for folder in map(Path, (spec and spec.submodule_search_locations) or ()):
        if whole or not _is_library(folder):
            files |= {f"{name}/{path.relative_to(folder)}": path for path in folder.rglob("*.py")}
    return files


def _imports(file: Path) -> set[str]:
    return {name.partition(".")[0] for name in _imported_names(file)}


def _imported_names(file: Path) -> Iterator[str]:
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield node.module


def _software(libraries: Iterable[str]) -> dict[str, str]:
    return {"python": platform.python_version(), **_versions([*_SDK_LIBRARIES, *libraries])}


def _versions(libraries: Iterable[str]) -> dict[str, str]:
    names = sorted({name.partition(".")[0] for name in libraries} - {"ppilab", *sys.stdlib_module_names})
    versions = {
        name: _attributes(sys.modules.get(name)).get("__version__") or _installed_version(name) for name in names
    }
    return {name: str(version) for name, version in versions.items() if version}


def _installed_version(name: str) -> str | None:
    from importlib import metadata  # slow to import

    with suppress(metadata.PackageNotFoundError):
        return metadata.version(name)
    return next(map(metadata.version, metadata.packages_distributions().get(name, ())), None)
