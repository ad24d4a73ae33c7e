"""Anything with scikit-learn's `fit` as a classifier."""

import copy
from collections.abc import Callable
from typing import Any

import numpy as np

from ppilab.sdk.arrays import Array


def fresh_copy(estimator: Any) -> Any:
    """Return a copy to fit, so that the user's object stays as it is."""
    if hasattr(estimator, "__sklearn_clone__"):
        return estimator.__sklearn_clone__()
    return copy.deepcopy(estimator)


def fit(estimator: Any, x: Array, y: Array, seed: int) -> Any:
    """Return the fitted model. Each `random_state` that is unset takes the run's seed."""
    if hasattr(estimator, "get_params") and hasattr(estimator, "set_params"):
        unset = [name for name, value in estimator.get_params().items() if value is None]
        estimator.set_params(**{n: seed for n in unset if n.split("__")[-1] == "random_state"})
    model = estimator.fit(x, y)
    # What `fit` returns may also be nothing, or a history of the training.
    return model if _scorer(model) else estimator


class Probabilities:
    """A fitted model's class probabilities, from the best method that it has."""

    def __init__(self, model: Any, classes: int) -> None:
        """Wrap an object with a scikit-learn method, or a function of the vectors."""
        self._model, self.classes = model, classes
        self._method = _scorer(model) or "__call__"
        if not hasattr(model, self._method):
            raise TypeError(f"the fitted {type(model).__name__} has no method predict_proba")

    def __call__(self, x: Array) -> Array:
        """Return one probability a class for each row of x."""
        values: Array = np.asarray(getattr(self._model, self._method)(x), np.float64)
        if self._method in _CONVERSIONS:
            values = _CONVERSIONS[self._method](values, self.classes)
        if values.shape != (len(x), self.classes):
            raise ValueError(f"returned the wrong shape: {values.shape} for {len(x)} rows and {self.classes} classes")
        return values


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
