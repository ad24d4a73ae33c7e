"""Copies to fit, so that nothing learned from one split is there in the next."""

import copy
import inspect
from collections.abc import Iterator
from contextlib import suppress
from types import CellType, CodeType, FunctionType
from typing import Any

from ppilab.errors import InputError

# What has one of these can learn: an estimator, a plugin, or a network or optimiser of PyTorch.
_METHODS_OF_MODELS = ("fit", "partial_fit", "similarity", "embed", "predict", "state_dict")


def copy_of(value: Any) -> Any:
    """Return a deep copy, or refuse what has none."""
    try:
        return copy.deepcopy(value)
    except Exception as error:
        raise InputError(
            f"every fit starts from a fresh copy, so that none has seen another's test, and this cannot be "
            f"copied ({error}); give a class or a function that makes the model anew, or define __deepcopy__"
        ) from None


def unfitted(estimator: Any) -> Any:
    """Return a copy of an estimator, without what scikit-learn knows it to have learned."""
    return estimator.__sklearn_clone__() if hasattr(estimator, "__sklearn_clone__") else copy_of(estimator)


def with_own_models(function: FunctionType) -> FunctionType:
    """Return the function with copies of the models that it, or a helper, names from outside.

    Other values stay shared, so it can still add to a list of the notebook's.
    """
    functions, models = reach(function)
    if not models:
        return function
    swapped = dict(zip(map(id, models), copy_of(models), strict=True))
    changing = {*swapped, *map(id, functions)}
    namespace, unfilled = dict(function.__globals__), []
    for old in functions:
        cells = [CellType() if id(_content(cell)) in changing else cell for cell in old.__closure__ or ()]
        swapped[id(old)] = FunctionType(old.__code__, namespace, old.__name__, None, tuple(cells))
        unfilled += [(new, cell) for new, cell in zip(cells, old.__closure__ or (), strict=True) if new is not cell]

    def swap(value: Any) -> Any:
        return swapped.get(id(value), value)

    namespace.update({name: swap(value) for name, value in namespace.items()})
    for new, cell in unfilled:
        new.cell_contents = swap(cell.cell_contents)
    for old in functions:
        swap(old).__defaults__ = tuple(map(swap, old.__defaults__ or ()))
        swap(old).__kwdefaults__ = {name: swap(value) for name, value in (old.__kwdefaults__ or {}).items()}
    rebuilt: FunctionType = swap(function)
    return rebuilt


def reach(function: FunctionType) -> tuple[list[FunctionType], list[Any]]:
    """Return the function with its helpers from the same module, and the models that they name."""
    functions, models = [function], []
    for reached in functions:
        for value in named_by(reached):
            if inspect.isfunction(value) and value.__globals__ is function.__globals__ and value not in functions:
                functions.append(value)
            elif any(hasattr(type(value), method) for method in _METHODS_OF_MODELS):
                models.append(value)
    return functions, models


def named_by(function: FunctionType) -> list[Any]:
    """Return the values that a function takes from outside: globals, enclosed variables and defaults."""
    names = sorted({name for code in code_of(function.__code__) for name in code.co_names})
    return [
        *(function.__globals__[name] for name in names if name in function.__globals__),
        *map(_content, function.__closure__ or ()),
        *(function.__defaults__ or ()),
        *(function.__kwdefaults__ or {}).values(),
    ]


def code_of(code: CodeType) -> Iterator[CodeType]:
    """Yield the code, and that of the functions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from code_of(constant)


def _content(cell: CellType) -> Any:
    with suppress(ValueError):  # the variable is not set yet
        return cell.cell_contents
    return None
