"""Identifies a plugin's code, so that a study runs an edited plugin again."""

import ast
import hashlib
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path


def digest(file: Path, top_level: str) -> str:
    """Hash a loaded plugin's file, its package, and the modules that are not installed."""
    libraries = _library_folders()
    files = {file, *_loaded_modules_outside(libraries)}
    if not str(file).startswith(libraries):
        files |= _imported_neighbours(file)
    for folder in getattr(sys.modules.get(top_level), "__path__", ()):
        files.update(Path(folder).rglob("*.py"))
    # Paths are left out: moving a plugin does not change it.
    sums = [hashlib.sha256(f.read_bytes()).digest() for f in {f.resolve() for f in files}]
    return hashlib.sha256(b"".join(sorted(sums))).hexdigest()


def _library_folders() -> tuple[str, ...]:
    installed = [folder for folder in sys.path if folder.endswith(("site-packages", "dist-packages"))]
    return tuple(f"{folder}/" for folder in (sysconfig.get_path("stdlib"), *installed))


def _loaded_modules_outside(libraries: tuple[str, ...]) -> Iterator[Path]:
    for module in list(sys.modules.values()):
        # Asking the module itself would wake one that loads lazily.
        file = getattr(module, "__dict__", {}).get("__file__")
        if isinstance(file, str) and not file.startswith(libraries) and Path(file).is_file():
            yield Path(file)


def _imported_neighbours(file: Path) -> set[Path]:
    """Follow imports within the file's folder, also those that only a call would run."""
    found, unread = {file}, [file]
    while unread:
        for name in _imports(unread.pop()):
            candidates = [file.with_name(f"{name}.py"), *(file.parent / name).rglob("*.py")]
            new = {path for path in candidates if path.is_file()} - found
            found |= new
            unread += new
    return found


def _imports(file: Path) -> Iterable[str]:
    names: list[str] = []
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module:
                names.append(node.module)
    return {name.partition(".")[0] for name in names}
