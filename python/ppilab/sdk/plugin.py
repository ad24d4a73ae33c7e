"""Declaring a function, a class or an object as a plugin."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, partial
from typing import Any, TypedDict, TypeVar, overload

from ppilab.errors import InputError
from ppilab.sdk import estimator, fresh
from ppilab.sdk.env import Env
from ppilab.sdk.inputs import Input
from ppilab.sdk.params import Parameter, parameters_of
from ppilab.sdk.parts import Caller
from ppilab.sdk.wire import Json

T = TypeVar("T")

# In the order in which an object's kind is guessed: many a classifier has `predict` too.
METHODS = {"embedder": "embed", "kernel": "similarity", "classifier": "fit", "predictor": "predict"}

# What does as well for want of those: a transformer of the adjacency matrix, and a learner.
_STAND_INS = {"embedder": "fit_transform", "predictor": "learn"}

_LENT = ("seed", "env")
_MARK = "__ppilab__"


class Options(TypedDict, total=False):
    """The keywords of the decorators."""

    name: str
    version: str
    summary: str
    citation: str
    requires: Sequence[str | Input]
    optional: Sequence[str | Input]
    ignores_network: bool
    linear: bool
    save: Callable[[Any], Mapping[str, Any]]
    load: Callable[[dict[str, Any]], Any]


def _plays(target: object, kind: str) -> bool:
    return hasattr(target, METHODS[kind]) or hasattr(target, _STAND_INS.get(kind, METHODS[kind]))


@dataclass(frozen=True)
class Plugin:
    """A function, class or object, and the role that it plays."""

    target: Any
    kind: str
    predicts: str = ""
    options: Options = field(default_factory=lambda: Options())
    in_notebook: bool = False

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
        return not inspect.isclass(self.target) and not _plays(self.target, self.kind)

    @cached_property
    def parameters(self) -> list[Parameter]:
        """A function's arguments after the data, or those of a class. An object has none."""
        if not self.is_function:
            return parameters_of(self.target, 0, _LENT) if inspect.isclass(self.target) else []
        if self.kind == "classifier":
            return parameters_of(self.target, 2, (*_LENT, *estimator.FIT_ARGUMENTS))
        return parameters_of(self.target, 1, _LENT)

    @cached_property
    def fit_arguments(self) -> dict[str, str]:
        """The keywords under which a classifier takes weights, offsets and names."""
        return estimator.fit_arguments(self.target) if self.kind == "classifier" else {}

    def _abilities(self) -> list[str]:
        is_learner = self.kind == "predictor" and hasattr(self.target, "learn") and hasattr(self.target, "apply")
        able = {
            "weights": "weights" in self.fit_arguments,
            "offsets": "offsets" in self.fit_arguments,
            "linear": self.kind == "classifier" and self.options.get("linear", estimator.is_linear(self.target)),
            "saves": is_learner or "save" in self.options,
        }
        return [ability for ability, has in able.items() if has]

    def describe(self) -> Json:
        """Return the plugin as the protocol describes it."""
        summary, _, details = inspect.cleandoc(self.target.__doc__ or "").partition("\n")
        requires, optional = self.options.get("requires", ()), self.options.get("optional", ())
        return {
            "name": self.name,
            "kind": self.kind,
            "predicts": self.predicts,
            "version": self.options.get("version", "1"),
            "summary": self.options.get("summary") or summary.rstrip(".") or f"A Python {self.kind}",
            "details": details.strip(),
            "citation": self.options.get("citation", ""),
            "requires": [getattr(read, "name", read) for read in requires],
            "optional": [getattr(read, "name", read) for read in optional],
            "inputs": [asdict(read) for read in (*requires, *optional) if isinstance(read, Input)],
            "ignores_network": self.options.get("ignores_network", False),
            "abilities": self._abilities(),
            "params": [parameter.describe() for parameter in self.parameters],
        }

    def build(self, spec: Json, env: Env, caller: Caller) -> Any:
        """Return a function of the data alone, or an object with the role's method, that has learned nothing."""
        target = self.target
        if not self.is_function and not inspect.isclass(target):
            is_estimator = self.kind == "classifier" or not hasattr(target, METHODS[self.kind])
            return fresh.unfitted(target) if is_estimator else fresh.copy_of(target)
        accepted = inspect.signature(target).parameters
        arguments = {p.argument: p.value(spec, caller) for p in self.parameters}
        arguments |= {k: v for k, v in {"seed": env.seed, "env": env}.items() if k in accepted}
        if inspect.isclass(target):
            return target(**arguments)
        if not inspect.isfunction(target):
            target = fresh.copy_of(target)
        elif self.in_notebook:
            target = fresh.with_own_models(target)
        return partial(target, **arguments)


class Decorator:
    """Declares plugins of one kind, as `@embedder` or `@embedder(name="mine")`.

    Its keywords are `name`, `version`, `summary` (by default the docstring's first
    line), `citation`, and the inputs that the plugin `requires` or takes as `optional`.
    `ignores_network=True` says that it reads only those. A classifier may say that it is
    `linear`, and give `save`, which makes a dict of arrays of its model, and `load`.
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
        if (own := options.keys() & {"linear", "save", "load"}) and self._kind != "classifier":
            raise TypeError(f"only a classifier has the option {own.pop()!r}")
        if ("save" in options) != ("load" in options):
            raise TypeError("a classifier that can be saved needs both `save` and `load`")
        checked: Any = {key: _option(key, value) for key, value in options.items()}
        plugin = Plugin(target, self._kind, self._predicts, checked)
        if not _plays(target, self._kind) and not (plugin.is_function and callable(target)):
            raise TypeError(f"{target!r} is no function, and has no method {METHODS[self._kind]}")
        if (inspect.isfunction(target) or inspect.isclass(target)) and _MARK not in vars(target):
            setattr(target, _MARK, plugin)
            return target
        return plugin


def _option(key: str, value: Any) -> object:
    if key in ("requires", "optional"):
        return [value] if isinstance(value, str | Input) else list(value)
    return str(value) if Options.__annotations__[key] is str else value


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
    kinds = [own for own in METHODS if _plays(value, own)]
    if hasattr(value, "fit_transform") and not hasattr(value, "embed"):
        # A transformer has `fit` too, and some classifiers, such as LDA, transform.
        classifies = hasattr(value, "predict") or hasattr(value, "predict_proba")
        kinds = ["classifier", "embedder"] if classifies else ["embedder"]
    if not kinds and (inspect.isclass(value) or not callable(value)):
        raise InputError(
            f"a {type(value).__name__} can be neither a parameter's value nor a plugin, which is "
            f"a function or has one of the methods {', '.join(METHODS.values())}"
        )
    kind = kinds[0] if kinds and kind not in kinds else kind
    return Plugin(value, kind, task if kind == "predictor" else "")
