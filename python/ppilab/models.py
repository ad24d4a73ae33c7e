"""Models that are fitted once, and then applied or saved."""

import json
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import pyarrow as pa

from ppilab import program
from ppilab.api import Data, Method
from ppilab.command import call, prepared
from ppilab.errors import InputError
from ppilab.files import path_of
from ppilab.methods import Saved
from ppilab.text import listed

# What concerns the fitting alone, or is kept in the model.
_NOT_FOR_PREDICTING = {"predictor", "set", "plugin", "seed", "report", "training-table", "save-model"}


@dataclass(frozen=True, repr=False)
class Model(Saved):
    """A predictor with what it has learned. It also stands for a predictor in an evaluation."""

    fitted_on: Mapping[str, Any] = field(default_factory=dict)

    def predict(self, network: Data = None, **options: Any) -> pa.Table:
        """Predict as `predict_links` or `predict_complexes` does, without training.

        Args:
            network: The same network, a later release or another species, with its side
                data as further keywords. Without one, the data that it was just fitted on.
            **options: Flags of `ppilab links` or `ppilab complexes`.
        """
        data = self.fitted_on if network is None else {"network": network}
        return call(self.method["predicts"], {**data, **options, "model": self})

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the file that `load` and `--model` read. It lists the interactions that were fitted on."""
        Path(path).expanduser().write_bytes(self.content)

    @property
    def method(self) -> dict[str, Any]:
        """The predictor's name, parameters and parts."""
        return dict(json.loads(self._file().schema.metadata[b"ppilab.model"])["method"])

    @property
    def importances(self) -> pa.Table:
        """The columns `feature` and `importance`, the most important first."""
        arrays = self._file().read_all()
        row = arrays["name"].to_pylist().index("importances")
        columns = {"feature": arrays["texts"][row].values, "importance": arrays["numbers"][row].values}
        return pa.table(columns).sort_by([("importance", "descending")])

    def _file(self) -> pa.RecordBatchFileReader:
        return pa.ipc.open_file(self.content)

    def __repr__(self) -> str:
        """Name the predictor."""
        return f"Model({self.method['name']}, for {self.method['predicts']})"


def fit_links(network: Data = None, predictor: Method = None, **options: Any) -> Model:
    """Fit a link predictor, `stack` by default. The arguments are those of `predict_links`."""
    least_work = {} if "each" in options else {"top": 1}
    return _fit("links", {"network": network, "predictor": predictor, **options}, least_work)


def fit_complexes(network: Data = None, predictor: Method = None, *, known: Data = None, **options: Any) -> Model:
    """Fit a complex predictor, `cocomplex` by default. The arguments are those of `predict_complexes`."""
    return _fit("complexes", {"network": network, "predictor": predictor, "known": known, **options}, {})


def _fit(command: str, keywords: dict[str, Any], least_work: dict[str, Any]) -> Model:
    with prepared(command, least_work | keywords) as ready:
        ready.run(ready.folder / "result.arrow", f"--save-model={ready.folder / 'model'}")
        content = (ready.folder / "model").read_bytes()
    files = [plugin for plugin in listed(keywords.get("plugin") or []) if path_of(plugin)]
    # A model file cannot give texts, which may be paths, to an outside plugin.
    settings = [text for text in ready.methods.settings if _owner(text) not in program.builtin_names()]
    kept = program.flags(command).keys() - _NOT_FOR_PREDICTING
    data = {keyword: value for keyword, value in keywords.items() if keyword.replace("_", "-") in kept}
    return Model(content, [*files, *ready.methods.served], settings, data)


def _owner(setting: str) -> str:
    return setting.partition("=")[0].split(".")[-2]


def load(path: str | os.PathLike[str], plugin: Any = ()) -> Model:
    """Read a saved model, which runs no code.

    Args:
        path: A file of `Model.save` or `--save-model`.
        plugin: The objects or files of the parts that are not built in. They are not in the model.
    """
    file = os.path.abspath(os.path.expanduser(path))
    program.check_model(file)
    model = Model(Path(file).read_bytes(), [], [])
    parts = {part["plugin"]: part for part in _parts(model.method)}
    return replace(model, plugins=[own if path_of(own) else _as_part(own, parts) for own in listed(plugin)])


def _parts(spec: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield spec
    for parts in spec.get("parts", {}).values():
        for part in parts:
            yield from _parts(part)


def _as_part(value: object, parts: Mapping[str, Any]) -> object:
    """Give an object the name and the role that it has in the model."""
    from ppilab.sdk.plugin import as_plugin  # needs NumPy

    own = as_plugin(value, "kernel", "").name
    if not (name := next((name for name in (f"py_{own}", own) if name in parts), None)):
        raise InputError(f"the model has no part called {own}; it has {', '.join(parts)}")
    return as_plugin(value, parts[name]["kind"], parts[name].get("predicts", "")).renamed(name)
