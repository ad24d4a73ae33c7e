"""Builds the Go program into the wheel, and its source into the source distribution."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_PROGRAM = "./cmd/ppilab"
_GO_SDK = "./framework/sdk"

# The program is static, so it runs on any Linux.
_PLATFORMS = {
    ("linux", "amd64"): "manylinux2014_x86_64.musllinux_1_1_x86_64",
    ("linux", "arm64"): "manylinux2014_aarch64.musllinux_1_1_aarch64",
    ("darwin", "amd64"): "macosx_12_0_x86_64",
    ("darwin", "arm64"): "macosx_12_0_arm64",
}

_FILE_LISTS = ["GoFiles", "SFiles", "HFiles", "EmbedFiles", "IgnoredGoFiles", "IgnoredOtherFiles"]

_NOTICES = "THIRD_PARTY_NOTICES"
_LEGAL_FILE = re.compile(r"((un)?licen[cs]e|notice|copying|copyright|patents)(?!.*\.go$)", re.IGNORECASE)


class GoBuildHook(BuildHookInterface):  # type: ignore[type-arg]
    """Set GOOS and GOARCH to build a wheel for another platform."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        """Add the files that come from Go."""
        self._scratch = tempfile.TemporaryDirectory()
        if self.target_name == "sdist":
            build_data["force_include"].update(self._sources(_PROGRAM, "go"))
            return
        system, processor = self._go("env", "GOOS", "GOARCH").split()
        if (system, processor) not in _PLATFORMS:
            raise RuntimeError("ppilab runs on Linux and macOS, on amd64 and arm64; on Windows, use WSL")
        program = os.path.join(self._scratch.name, "ppilab")
        self._go("build", "-ldflags=-s -w", "-o", program, _PROGRAM)
        build_data["tag"] = f"py3-none-{_PLATFORMS[system, processor]}"
        build_data["pure_python"] = False
        build_data["shared_scripts"][program] = "ppilab"
        notices = Path(self._scratch.name, _NOTICES)
        notices.write_text(self._notices(), encoding="utf-8")
        build_data["extra_metadata"].update({str(notices): _NOTICES, str(self._module / "LICENSE"): "LICENSE"})
        # `ppilab plugins new --lang go` gives a new plugin this copy of the Go SDK.
        build_data["shared_data"].update(self._sources(_GO_SDK, "share/ppilab/go"))

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        """Remove the compiled program."""
        self._scratch.cleanup()

    @property
    def _module(self) -> Path:
        in_sdist = Path(self.root, "go")
        return (in_sdist if in_sdist.is_dir() else Path(self.root).parent).resolve()

    def _sources(self, package: str, destination: str) -> dict[str, str]:
        """Map the module's files that the package needs to their places in the archive."""
        files = [self._module / name for name in ("go.mod", "go.sum", "LICENSE")]
        for found in self._packages(package):
            if found.get("Module", {}).get("Main"):
                names = [name for kind in _FILE_LISTS for name in found.get(kind, ())]
                files += [Path(found["Dir"], name) for name in names]
        return {str(file): f"{destination}/{file.relative_to(self._module)}" for file in files}

    def _notices(self) -> str:
        """Return the licences and notices of all that is linked into the program."""
        root = Path(self._go("env", "GOROOT").strip())
        files = {"Go": set(_legal_files(root, root))}
        for found in self._packages(_PROGRAM):
            if (module := found.get("Module")) and not module.get("Main"):
                own = files.setdefault(f"{module['Path']} {module['Version']}", set())
                own.update(_legal_files(Path(found["Dir"]), Path(module["Dir"])))
        if unlicensed := [name for name, own in files.items() if not own and name != "Go"]:
            raise RuntimeError(f"no licence was found for {', '.join(unlicensed)}")
        sections = [
            f"{'=' * 80}\n{name}: {file.name}\n{'=' * 80}\n\n{file.read_text(encoding='utf-8', errors='replace')}"
            for name, own in sorted(files.items())
            for file in sorted(own)
        ]
        return "\n".join(["The ppilab program holds code from these projects.\n", *sections])

    def _packages(self, package: str) -> Any:
        """Return what `go list` says of the package, and of all that it needs."""
        fields = ",".join(["Dir", "Module", *_FILE_LISTS])
        listing = self._go("list", "-deps", f"-json={fields}", package)
        return json.loads("[" + listing.replace("\n}\n{", "},{") + "]")

    def _go(self, *arguments: str) -> str:
        if not shutil.which("go"):
            raise RuntimeError("building ppilab needs Go (https://go.dev/dl); a built wheel does not")
        environment = {**os.environ, "CGO_ENABLED": "0", "GOWORK": "off", "PWD": str(self._module)}
        return subprocess.check_output(["go", *arguments], cwd=self._module, env=environment, text=True)


def _legal_files(package: Path, module: Path) -> Iterator[Path]:
    """Yield those of a package's folder, and of each above it in its module."""
    for folder in (package, *package.parents):
        if folder.is_relative_to(module):
            yield from (file for file in folder.iterdir() if file.is_file() and _LEGAL_FILE.match(file.name))
