"""Working out expressions in one world. They are walked as trees and never reach `eval`."""

import ast
import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from functools import partial
from typing import Any, NamedTuple

from simpleeval import EvalWithCompoundTypes, InvalidExpression

from ecsgame.core.entity_vars import Vars
from ecsgame.core.kinds import EntityId
from ecsgame.core.language import Language
from ecsgame.core.motion import Position
from ecsgame.core.paths import component_named
from ecsgame.core.plugin import FunctionSpec
from ecsgame.core.scalars import plain
from ecsgame.data.operators import OPERATORS, check_data, whole
from ecsgame.data.syntax import Expression, Slot, Template, parse_expression, parse_template
from ecsgame.errors import EcsGameError, InvalidValueError, NotFoundError, brief, suggest
from ecsgame.formats.spelling import in_any_case
from ecsgame.formats.translations import key_for
from ecsgame.geometry.shapes import Shape
from ecsgame.world import World

Bound = Mapping[str, Any]


class _NoEntityError(InvalidValueError):
    """An expression failed because an entity that it reads is not there."""


class Pointer(NamedTuple):
    x: float
    y: float


# The names that every expression knows: what each means, and how it is found.
BUILT_IN_NAMES: dict[str, tuple[str, Callable[["Evaluator"], Any]]] = {
    "true": ("Yes.", lambda it: True),
    "false": ("No.", lambda it: False),
    "pi": ("3.14159...", lambda it: math.pi),
    "tick": ("The ticks since the scene began.", lambda it: it.world.tick),
    "time": ("The seconds since the scene began.", lambda it: it.world.tick / it.world.tick_rate),
    "width": ("The width of the world.", lambda it: it.world.size[0]),
    "height": ("The height of the world.", lambda it: it.world.size[1]),
    "scene": ("The name of the scene.", lambda it: it.scene),
    "pointer": (
        "Where the pointer is in the world, with `pointer.x` and `pointer.y`.",
        lambda it: Pointer(*(it.world.pointer or (0.0, 0.0))),
    ),
}
SHAPE_MEMBERS = ("radius", "width", "height")


class Evaluator(Language):
    """A name is first one that the rule or prefab bound, then a variable, then a built-in."""

    world: World
    scene: str

    def __init__(self, world: World, scene: str) -> None:
        self.world = world
        self.scene = scene
        #: By prefab, the names in its `let` that some spawn has replaced. A live edit spares them.
        self.replaced: defaultdict[str, set[str]] = defaultdict(set)
        #: By language, what each text becomes.
        self.translations: dict[str, dict[str, str]] = {}
        self._bound: Bound = {}
        self._walker = EvalWithCompoundTypes(OPERATORS)
        self._walker.nodes |= {
            ast.Name: self._name,
            ast.Attribute: self._attribute,
            ast.Subscript: self._item,
        }
        self.take_functions()

    def take_functions(self) -> None:
        """From the world's plugins, which a live edit may have changed."""
        specs = self.world.registry.functions
        self._functions = {
            name: partial(self._call, it) if it.takes_world else it.function for name, it in specs.items()
        }
        # Drawing must not draw on the generator, or the frame rate would change the game.
        self._steady_functions = {name: it for name, it in self._functions.items() if not specs[name].random}

    def value(self, expression: Expression, bound: Bound, steady: bool = False) -> Any:
        self._bound = bound
        self._walker.functions = self._steady_functions if steady else self._functions
        try:
            result = self._walker.eval(expression.text, expression.tree)
            check_data(result)
        except (
            EcsGameError,
            InvalidExpression,
            ArithmeticError,
            LookupError,
            TypeError,
            ValueError,
        ) as error:
            cause = f"there is no item {error}" if type(error) is KeyError else str(error).rstrip(".")
            kind = _NoEntityError if isinstance(error, _NoEntityError) else InvalidValueError
            raise kind(f"{brief(expression.text)} failed: {cause}.".replace("?.", "?")) from None
        return result

    def fill(self, template: Template, bound: Bound, steady: bool = False) -> str:
        text = ""
        for part in template:
            text += part if isinstance(part, str) else self._slot(part, bound, steady)
            check_data(text)
        return text

    def evaluate(self, text: str, entity: int | None) -> Any:
        return self.value(parse_expression(text), self.own_names(entity))

    def translate(self, text: str) -> str:
        if not self.translations:
            return text
        return self.translations.get(str(self.world.vars.get("language")), {}).get(key_for(text), text)

    def current(self, text: str, entity: int | None, names: Bound | None = None) -> Any:
        try:
            return self.value(
                parse_expression(text), {**self.own_names(entity), **(names or {})}, steady=True
            )
        except _NoEntityError:
            return None

    def show(self, text: str, entity: int | None, names: Bound | None = None) -> str:
        if "{" not in text and "}" not in text:
            return text
        try:
            return self.fill(parse_template(text), {**self.own_names(entity), **(names or {})}, steady=True)
        except _NoEntityError:
            return ""
        except EcsGameError as error:
            place = "" if entity is None else f"entity {entity}: "
            raise InvalidValueError(f"{place}text {brief(text)}: {error}") from None

    def own_names(self, entity: int | None) -> dict[str, Any]:
        """What an expression that lives in a component sees: `self`, and that entity's variables."""
        variables = None if entity is None else self.world.try_get(entity, Vars)
        return {"self": entity, **(variables.values if variables else {})}

    def _slot(self, slot: Slot, bound: Bound, steady: bool) -> str:
        value = self.value(slot.expression, bound, steady)
        if not slot.format:
            return as_text(value)
        try:
            rounded = isinstance(value, float) and slot.format[-1] in "bdx"
            return format(round(value) if rounded else value, slot.format)
        except (TypeError, ValueError):
            raise InvalidValueError(
                f"{brief(value)} cannot be shown in the format {slot.format!r}."
            ) from None

    def _name(self, node: ast.Name) -> Any:
        name = node.id
        if name in self._bound:
            return plain(self._bound[name])
        if name in BUILT_IN_NAMES and name not in self.world.vars:
            return BUILT_IN_NAMES[name][1](self)
        return plain(self.world.vars.read(name))

    def _call(self, function: FunctionSpec, *arguments: Any) -> Any:
        try:
            return function.function(self.world, *arguments)
        except (EcsGameError, TypeError) as error:
            given = zip(function.signature.parameters.values(), arguments, strict=False)
            if any(parameter.annotation == EntityId and self._is_gone(it) for parameter, it in given):
                raise _NoEntityError(str(error)) from None
            raise

    def _is_gone(self, entity: Any) -> bool:
        return entity is None or (type(entity) is int and not self.world.alive(entity))

    def _item(self, node: ast.Subscript) -> Any:
        items, key = self._walker._eval(node.value), self._walker._eval(node.slice)
        try:
            return items[whole(key) if isinstance(items, str | list | tuple) else key]
        except IndexError as error:
            if isinstance(node.value, ast.Call) and ast.unparse(node.value.func) == "tagged":
                raise _NoEntityError(str(error)) from None
            raise

    def _attribute(self, node: ast.Attribute) -> Any:
        owner, name = self._walker._eval(node.value), node.attr
        if type(owner) is int:
            try:
                return self._of_entity(owner, name)
            except NotFoundError as error:
                raise _NoEntityError(str(error)) if self._is_gone(owner) else error from None
        if isinstance(owner, dict):
            members = owner
        elif isinstance(owner, tuple | list) and len(owner) == 2:
            members = {"x": owner[0], "y": owner[1]}
        elif isinstance(owner, Shape):
            members = {member: getattr(owner, member) for member in SHAPE_MEMBERS if hasattr(owner, member)}
        elif is_dataclass(owner):
            members = {field.name: getattr(owner, field.name) for field in fields(owner)}
            members |= members.get(getattr(owner, "_OPEN", ""), {})
        else:
            kind = _NoEntityError if owner is None else NotFoundError
            raise kind(f"{ast.unparse(node.value)} is {brief(owner)}, which has no {name}.")
        if not isinstance(owner, dict):
            name = in_any_case(name, members)
        if name not in members:
            raise NotFoundError(f"{ast.unparse(node.value)} has no {name}.{suggest(name, members)}")
        return plain(members[name])

    def _of_entity(self, entity: int, name: str) -> Any:
        if name in ("x", "y"):
            return getattr(self.world.get(entity, Position), name)
        variables = self.world.try_get(entity, Vars) or Vars()
        if name in variables:
            return plain(variables[name])
        component = component_named(self.world, entity, name)
        if component is None:
            present = [*variables, *(type(part).__name__ for part in self.world.components(entity))]
            raise NotFoundError(f"entity {entity} has no {name}.{suggest(name, present)}")
        return component


def as_text(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{round(value, 6) + 0.0:.6f}".rstrip("0").rstrip(".")
    if isinstance(value, list | tuple):
        return ", ".join(map(as_text, value))
    return "" if value is None else str(value)
