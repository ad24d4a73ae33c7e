"""Anything with scikit-learn's `fit` as a classifier."""

import inspect
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from ppilab.errors import InputError
from ppilab.sdk import arrays, state, wire
from ppilab.sdk.arrays import Array

# What `fit` may take beside x and y. The offsets go by LightGBM's name or by XGBoost's.
FIT_ARGUMENTS = {
    "sample_weight": "weights",
    "init_score": "offsets",
    "base_margin": "offsets",
    "feature_names": "names",
}
NAMES_KEY = b"ppilab.names"

# Steps of a pipeline after which a linear model is still linear in the row.
_LINEAR_STEPS = {"StandardScaler", "MaxAbsScaler", "RobustScaler", "PCA", "TruncatedSVD"}
_CLASSES = "ppilab.classes"


def fit_arguments(target: Any) -> dict[str, str]:
    """Return the keyword under which a function, estimator or pipeline takes each of weights, offsets and names."""
    if steps := _steps(target):
        return {given: f"{steps[-1][0]}__{keyword}" for given, keyword in fit_arguments(steps[-1][1]).items()}
    accepted = inspect.signature(getattr(target, "fit", target)).parameters
    return {given: keyword for keyword, given in FIT_ARGUMENTS.items() if keyword in accepted}


def is_linear(target: Any) -> bool:
    """Tell whether it is one of scikit-learn's classifiers whose log odds are linear in a row."""
    if steps := _steps(target):
        return all(type(step).__name__ in _LINEAR_STEPS for _, step in steps[:-1]) and is_linear(steps[-1][1])
    own = target if inspect.isclass(target) else type(target)
    # A subclass of the user's may do anything, and so may a class whose loss is still to be set.
    return (
        own.__module__.startswith("sklearn.")
        and any(base.__name__ == "LinearClassifierMixin" for base in own.__mro__)
        and getattr(target, "loss", None) != "modified_huber"
        and not (target is own and "loss" in inspect.signature(own).parameters)
    )


def _steps(target: Any) -> list[tuple[str, Any]]:
    return list(target.steps) if hasattr(target, "named_steps") and not inspect.isclass(target) else []


def seeded(estimator: Any, seed: int) -> Any:
    """Give each `random_state` that is unset the run's seed."""
    return _with_defaults(estimator, "random_state", seed)


def _with_defaults(estimator: Any, parameter: str, value: object) -> Any:
    if hasattr(estimator, "get_params") and hasattr(estimator, "set_params"):
        unset = [name for name, own in estimator.get_params().items() if own is None]
        estimator.set_params(**{name: value for name in unset if name.split("__")[-1] == parameter})
    return estimator


def fit(built: Any, keywords: dict[str, str], table: pa.Table, seed: int) -> tuple[Any, int]:
    """Return the model that an estimator or a function fits to the examples, and its number of classes."""
    x = arrays.to_vectors(table["vector"])
    y = arrays.to_numbers(table["class"], np.int32).astype(np.int64)
    given: dict[str, Any] = {
        f"{column}s": arrays.to_numbers(table[column], np.float32).astype(np.float64)
        for column in ("weight", "offset")
        if column in table.column_names
    }
    if names := (table.schema.metadata or {}).get(NAMES_KEY):
        given["names"] = json.loads(names)
    arguments = {keywords[name]: value for name, value in given.items() if name in keywords}
    if not hasattr(built, "fit"):
        return built(x, y, **arguments), int(y.max()) + 1
    if "offsets" in given:
        # XGBoost would otherwise add an intercept that it did not train with.
        _with_defaults(built, "base_score", 0.5)
    model = seeded(built, seed).fit(x, y, **arguments)
    # What `fit` returns may also be nothing, or a history of the training.
    return model if _scorer(model) else built, int(y.max()) + 1


@dataclass
class HeldModel:
    """A fitted model: an object with a scikit-learn method, or a function of the vectors."""

    model: Any
    classes: int
    save: Callable[[Any], Any] | None

    def __post_init__(self) -> None:
        """Choose the best method that it has."""
        self._method = _scorer(self.model) or "__call__"
        if not hasattr(self.model, self._method):
            raise TypeError(f"the fitted {type(self.model).__name__} has no method predict_proba")

    def __call__(self, x: Array) -> Array:
        """Return one probability a class for each row of x."""
        values: Array = np.asarray(getattr(self.model, self._method)(x), np.float64)
        if self._method in _CONVERSIONS:
            values = _CONVERSIONS[self._method](values, self.classes)
        elif values.shape == (len(x),) and self.classes == 2:
            values = np.column_stack([1 - values, values])
        if values.shape != (len(x), self.classes):
            raise wire.wrong_shape(f"{values.shape} for {len(x)} rows and {self.classes} classes")
        return values

    def saved(self) -> str:
        """Return the state that the plugin's `save` makes of the model."""
        assert self.save
        return state.encode(self.save(self.model), {_CLASSES: self.classes})

    @classmethod
    def load(cls, saved: str | None, load: Callable[[Any], Any], save: Callable[[Any], Any] | None) -> "HeldModel":
        """Return the model that the plugin's `load` makes of a state."""
        values = state.decode(saved)
        if not isinstance(classes := values.pop(_CLASSES, None), int):
            raise InputError("the saved model is not this classifier's; fit and save it again")
        return cls(load(values), classes, save)


def _softmax(margins: Array, _: int) -> Array:
    if margins.ndim == 1:
        margins = np.column_stack([np.zeros_like(margins), margins])
    odds: Array = np.exp(margins - margins.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def _one_hot(labels: Array, classes: int) -> Array:
    if not np.isin(labels, np.arange(classes)).all():
        raise ValueError("predict returned what is no class; is the estimator a regressor?")
    return np.eye(classes).take(labels.astype(int).reshape(-1), axis=0)


_CONVERSIONS: dict[str, Callable[[Array, int], Array]] = {
    "decision_function": _softmax,
    "predict": _one_hot,
}


def _scorer(model: Any) -> str | None:
    return next((name for name in ("predict_proba", *_CONVERSIONS) if hasattr(model, name)), None)
