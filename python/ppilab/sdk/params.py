"""A plugin's parameters, read from its signature."""

import inspect
import math
import numbers
import re
import types
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from ppilab.sdk.parts import ROLES, Caller
from ppilab.sdk.wire import Json
from ppilab.text import NONE, spell

_TYPE_NAMES: dict[Any, str] = {bool: "bool", int: "int", float: "float", str: "string"}
_TYPE_NAMES |= {role: kind for kind, role in ROLES.items()}

_PARSERS: dict[str, Callable[[str], object]] = {
    "bool": lambda text: text == "true",
    "int": int,
    "float": float,
    "string": str,
}


@dataclass(frozen=True)
class Param:
    """Says more about a parameter: `steps: Annotated[int, Param("help", "[1,inf)")] = 9`."""

    help: str = ""
    range: str = ""
    predicts: Literal["links", "complexes", ""] = ""
    """What a part that is a predictor must predict."""


def part(name: str) -> Any:
    """Name the plugin that a parameter holds by default, in a way that type checkers accept."""
    return name


@dataclass
class Parameter:
    """One argument that users can set."""

    argument: str
    default: object
    about: Param = field(default_factory=Param)
    type: str = ""
    is_list: bool = False
    nullable: bool = False
    choices: Sequence[str] = ()

    @property
    def name(self) -> str:
        """The name in ppilab, which has no capitals."""
        return self.argument.lower()

    def describe(self) -> Json:
        """Return the parameter as the protocol describes it."""
        return {
            "name": self.name,
            "type": self.type,
            "default": spell(self.default),
            "help": self.about.help,
            "range": self.about.range,
            "predicts": self.about.predicts,
            "list": self.is_list,
            "nullable": self.nullable,
            "choices": self.choices,
        }

    def value(self, spec: Json, caller: Caller) -> object:
        """Return the argument that the spec asks for."""
        values: list[Any]
        if self.type in ROLES:
            values = [ROLES[self.type](caller, chosen) for chosen in spec["parts"][self.name]]
        elif (text := spec["params"][self.name]) == NONE and (self.is_list or self.nullable):
            values = []
        else:
            values = list(map(_PARSERS[self.type], text.split(",") if self.is_list else [text]))
        if not values and self.nullable:
            return None
        return values if self.is_list else values[0]

    def read(self, annotation: Any) -> None:
        """Take in what an annotation says."""
        origin, arguments = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            self.about = next((a for a in arguments if isinstance(a, Param)), self.about)
            self.read(arguments[0])
        elif origin in (Union, types.UnionType) and arguments[1:] == (type(None),):
            self.nullable = True
            self.read(arguments[0])
        elif origin in (list, Sequence) and not self.is_list:
            self.is_list = True
            self.read(arguments[0])
        elif origin is Literal and all(isinstance(choice, str) for choice in arguments):
            self.type, self.choices = "string", arguments
        else:
            self.type = _TYPE_NAMES.get(annotation, "")


def parameters_of(target: Callable[..., Any], data_arguments: int, lent: Collection[str]) -> list[Parameter]:
    """Return the arguments, after the data, that are of a type that users can type.

    The host fills in those that are lent, and any other keeps its default.
    """
    found = []
    for argument in list(inspect.signature(target).parameters.values())[data_arguments:]:
        if argument.name in lent or argument.kind in (argument.VAR_POSITIONAL, argument.VAR_KEYWORD):
            continue
        if argument.default is argument.empty:
            raise TypeError(f"the parameter {argument.name!r} of a plugin needs a default")
        parameter = Parameter(argument.name, argument.default, nullable=argument.default is None)
        parameter.read(_annotation(target, argument))
        if parameter.type and _can_be_typed(argument.default) and re.fullmatch(r"[a-z][a-z0-9_]*", parameter.name):
            found.append(parameter)
    return found


def _can_be_typed(default: object) -> bool:
    if isinstance(default, numbers.Real):
        return math.isfinite(default)
    return default is None or isinstance(default, str | list | tuple)


def _annotation(target: Any, argument: inspect.Parameter) -> object:
    """Return an argument's annotation or, for want of one, the type of its default."""
    if isinstance(argument.annotation, str):
        # Evaluated singly, since others may name what was imported only for type checking.
        function = inspect.unwrap(target.__init__ if inspect.isclass(target) else target)
        with suppress(NameError):
            return eval(argument.annotation, getattr(function, "__globals__", {}))
    elif argument.annotation is not argument.empty:
        return argument.annotation
    return type(argument.default)
