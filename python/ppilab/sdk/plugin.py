"""Declaring a function, a class or an object as a plugin."""

import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, TypedDict, TypeVar, overload

from ppilab.errors import InputError
from ppilab.sdk.env import Env
from ppilab.sdk.params import Parameter, parameters_of
from ppilab.sdk.parts import Caller
from ppilab.sdk.wire import Json

T = TypeVar("T")

# In the order in which an object's kind is guessed: many a classifier has `predict` too.
METHODS = {"embedder": "embed", "kernel": "similarity", "classifier": "fit", "predictor": "predict"}

_MARK = "__ppilab__"


class Options(TypedDict, total=False):
    """The keywords of the decorators."""

    name: str
    version: str
    summary: str
    citation: str
    requires: Sequence[str]
    optional: Sequence[str]


@dataclass(frozen=True)
class Plugin:
    """A function, class or object, and the role that it plays."""

    target: Any
    kind: str
    predicts: str = ""
    options: Options = field(default_factory=lambda: Options())

    @property
    def name(self) -> str:
        """The given name, or the target's own in lower case."""
        named = self.target.func if isinstance(self.target, partial) else self.target
        own = getattr(named, "__name__", type(named).__name__)
        words = re.sub(r"(?<=[a-z])(?=[A-Z])|[^A-Za-z0-9_]+", "_", own).lower()
        return self.options.get("name") or words.lstrip("_0123456789").rstrip("_") or self.kind

    def renamed(self, name: str) -> "Plugin":
        """Return the same plugin under another name."""
        return replace(self, options={**self.options, "name": name})

    @property
    def is_function(self) -> bool:
        """Whether the target itself is called with the data."""
        return not inspect.isclass(self.target) and not hasattr(self.target, METHODS[self.kind])

    @cached_property
    def parameters(self) -> list[Parameter]:
        """A function's arguments after the data, or those of a class. An object has none."""
        if self.is_function:
            return parameters_of(self.target, 2 if self.kind == "classifier" else 1)
        return parameters_of(self.target, 0) if inspect.isclass(self.target) else []

    def describe(self) -> Json:
        """Return the plugin as the protocol describes it."""
        summary, _, details = inspect.cleandoc(self.target.__doc__ or "").partition("\n")
        return {
            "version": "1",
            "summary": summary.rstrip(".") or f"A Python {self.kind}",
            "details": details.strip(),
            **self.options,
            "name": self.name,
            "kind": self.kind,
            "predicts": self.predicts,
            "params": [parameter.describe() for parameter in self.parameters],
        }

    def build(self, spec: Json, env: Env, caller: Caller) -> Any:
        """Return a function of the data alone, or an object with the role's method."""
        if not self.is_function and not inspect.isclass(self.target):
            return self.target
        accepted = inspect.signature(self.target).parameters
        arguments = {p.argument: p.value(spec, caller) for p in self.parameters}
        arguments |= {k: v for k, v in {"seed": env.seed, "env": env}.items() if k in accepted}
        if self.is_function:
            return lambda *data: self.target(*data, **arguments)
        return self.target(**arguments)


class Decorator:
    """Declares plugins of one kind, as `@embedder` or `@embedder(name="mine")`.

    Its keywords are `name`, `version`, `summary` (by default the docstring's first
    line), `citation`, and the inputs that the plugin `requires` or takes as `optional`.
    A function or class comes back as it was, so that tests can call it.
    """

    def __init__(self, kind: str, predicts: str = "") -> None:
        """Make the decorator of a kind and, for a predictor, a task."""
        self._kind, self._predicts = kind, predicts

    @overload
    def __call__(self, target: T, /, **options: Any) -> T: ...
    @overload
    def __call__(self, /, **options: Any) -> Callable[[T], T]: ...
    def __call__(self, target: Any = None, /, **options: Any) -> Any:
        """Declare the target, or return a decorator with the options."""
        if unknown := options.keys() - Options.__optional_keys__:
            known = ", ".join(Options.__annotations__)
            raise TypeError(f"a plugin has no option {unknown.pop()!r}; it has {known}")
        if target is None:
            return lambda target: self(target, **options)
        checked: Any = {key: _option(key, value) for key, value in options.items()}
        plugin = Plugin(target, self._kind, self._predicts, checked)
        if not hasattr(target, METHODS[self._kind]) and not (plugin.is_function and callable(target)):
            raise TypeError(f"{target!r} is no function, and has no method {METHODS[self._kind]}")
        if (inspect.isfunction(target) or inspect.isclass(target)) and _MARK not in vars(target):
            setattr(target, _MARK, plugin)
            return target
        return plugin


def _option(key: str, value: Any) -> object:
    if key in ("requires", "optional"):
        return [value] if isinstance(value, str) else list(value)
    return str(value)


kernel = Decorator("kernel")
embedder = Decorator("embedder")
classifier = Decorator("classifier")
link_predictor = Decorator("predictor", "links")
complex_predictor = Decorator("predictor", "complexes")


def declared(value: object) -> Plugin | None:
    """Return the plugin that a decorator made of exactly this value, if any."""
    if isinstance(value, Plugin):
        return value
    marked = inspect.isfunction(value) or inspect.isclass(value)
    plugin: Plugin | None = vars(value).get(_MARK) if marked else None
    return plugin and replace(plugin, target=value)


def as_plugin(value: object, kind: str, task: str) -> Plugin:
    """Make a plugin of any object. A bare function takes the kind and task given."""
    if plugin := declared(value):
        return plugin
    if isinstance(inherited := getattr(value, _MARK, None), Plugin):
        return replace(inherited, target=value)
    kinds = [own for own, method in METHODS.items() if hasattr(value, method)]
    if not kinds and (inspect.isclass(value) or not callable(value)):
        raise InputError(
            f"a {type(value).__name__} can be neither a parameter's value nor a plugin, which is "
            f"a function or has one of the methods {', '.join(METHODS.values())}"
        )
    kind = kinds[0] if kinds and kind not in kinds else kind
    return Plugin(value, kind, task if kind == "predictor" else "")
