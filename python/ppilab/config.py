"""A study's config, from a dict that may hold tables and the caller's own objects."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ppilab import program
from ppilab.files import Files, is_whole_input, with_isolated_nodes
from ppilab.methods import Methods, Saved, flattened
from ppilab.text import listed


def write(config: Mapping[str, Any], folder: Path, methods: Methods) -> str:
    """Write the config and its data into a folder that stays, and return the config's path."""
    files, written = Files(folder, "links"), dict(config)
    written["plugins"] = list(map(_absolute, methods.plugin_files(listed(config.get("plugins") or []))))
    for task in written.keys() & {"links", "complexes"}:
        written[task] = [
            _experiment(own, task, Files(folder, task), methods, written["plugins"]) for own in listed(config[task])
        ]
    if isinstance(settings := config.get("set"), Mapping):
        written["set"] = [methods.assignment(key, value, "links") for key, value in flattened(settings)]
    adding = [f"--plugin={path}" for path in written["plugins"]]
    written["datasets"] = [_dataset(dataset, files, methods, adding) for dataset in _named(config.get("datasets", []))]
    return files.keep("study.json", json.dumps(written, indent=2, sort_keys=True, default=_plain).encode())


def _named(datasets: Any) -> list[Any]:
    """Let a dict stand for the list: each name with its network, or with its keys."""
    if not isinstance(datasets, Mapping) or "network" in datasets:
        return listed(datasets)
    has_keys = {
        name: isinstance(own, dict) and all(isinstance(key, str) for key in own) for name, own in datasets.items()
    }
    return [{"name": name, **(own if has_keys[name] else {"network": own})} for name, own in datasets.items()]


def _dataset(dataset: Any, files: Files, methods: Methods, adding: list[str]) -> dict[str, Any]:
    flags = program.flags("evaluate complexes") | program.flags("evaluate links")
    written: dict[str, Any] = {}
    for keyword, value in with_isolated_nodes({"network": dataset} if is_whole_input(dataset) else dataset).items():
        key = keyword.replace("_", "-")
        if value is None or key not in flags or not flags[key].path:
            written[key] = value
        elif key == "data":
            own = files.own_paths(value, methods.shapes(), adding)
            written[key] = {name: list(map(_absolute, paths)) for name, paths in own.items()}
        else:
            paths = list(map(_absolute, files.paths(key, flags[key], value)))
            written[key] = paths if len(paths) > 1 else paths[0]
    return written


def _experiment(
    experiment: Mapping[str, Any], task: str, files: Files, methods: Methods, plugins: list[str]
) -> dict[str, Any]:
    chosen = experiment.get("methods", [])
    if isinstance(chosen, Mapping):
        chosen = [{"name": name, "use": use} for name, use in chosen.items()]
    written = {key.replace("_", "-"): value for key, value in experiment.items()}
    return {**written, "methods": [_method(method, task, files, methods, plugins) for method in listed(chosen)]}


def _method(method: Any, task: str, files: Files, methods: Methods, plugins: list[str]) -> Any:
    """Spell one entry, and add to plugins the files that a saved model needs."""
    role = program.Role("predictor", task)
    if isinstance(method, Saved):
        method = {"name": "model", "model": method}
    if not isinstance(method, Mapping):
        return methods.spell(method, role)
    written = dict(method)
    if isinstance(method.get("use"), Saved):
        written["model"] = written.pop("use")
    elif "use" in method:
        written["use"] = methods.spell(method["use"], role)
    if "predicted" in method:
        (written["predicted"],) = map(
            _absolute, files.paths("predicted", program.Flag(False, True), method["predicted"])
        )
    if isinstance(model := written.get("model"), Saved):
        plugins += map(_absolute, methods.adopt(model))
        written["model"] = files.keep("model", model.content)
    elif model is not None:
        written["model"] = _absolute(os.path.expanduser(model))
    owner = written.get("use") or written.get("name")

    def text(key: str, value: object) -> str:
        return methods.value(f"{owner}.{key}", value, task)

    if isinstance(method.get("set"), Mapping):
        written["set"] = {key: text(key, value) for key, value in flattened(method["set"])}
    if isinstance(method.get("grid"), Mapping):
        written["grid"] = {key: [text(key, v) for v in listed(values)] for key, values in flattened(method["grid"])}
    return written


def _absolute(path: str) -> str:
    """Leave a path that starts with a variable to the program."""
    return path if path.startswith("$") else os.path.abspath(path)


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else os.fspath(value)
