"""Turning an expression's tree into nested functions, once. No text ever reaches `eval`."""

import ast
import math
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from ecsgame.core.entity_vars import Vars
from ecsgame.core.kinds import EntityId
from ecsgame.core.motion import Position
from ecsgame.core.paths import component_named
from ecsgame.core.plugin import FunctionSpec
from ecsgame.core.scalars import PLAIN, plain
from ecsgame.data.operators import OPERATORS, whole
from ecsgame.errors import EcsGameError, InvalidValueError, NotFoundError, brief, suggest
from ecsgame.formats.spelling import in_any_case
from ecsgame.geometry.shapes import Shape
from ecsgame.world import World


class Scope:
    """What an expression can see, besides the names that its rule or prefab bound."""

    __slots__ = ("functions", "scene", "world")

    def __init__(self, world: World, scene: str, functions: Mapping[str, FunctionSpec]) -> None:
        self.world = world
        self.scene = scene
        self.functions = functions


Bound = Mapping[str, Any]
Closure = Callable[[Scope, Bound], Any]


class NoEntityError(InvalidValueError):
    """An expression failed because an entity that it reads is not there."""


class Pointer(NamedTuple):
    x: float
    y: float


# The names that every expression knows: what each means, and how it is found.
BUILT_IN_NAMES: dict[str, tuple[str, Callable[[Scope], Any]]] = {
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


def closure_of(node: ast.expr) -> Closure:
    """`node` has passed `parse_expression`."""
    return BUILDERS[type(node)](node)


def _constant(node: ast.Constant) -> Closure:
    value = node.value
    return lambda scope, bound: value


def _name(node: ast.Name) -> Closure:
    """First one that the rule or prefab bound, then a variable, then a built-in."""
    name, built_in = node.id, BUILT_IN_NAMES.get(node.id)

    def read(scope: Scope, bound: Bound) -> Any:
        if name in bound:
            return plain(bound[name])
        if built_in and name not in scope.world.vars:
            return built_in[1](scope)
        value = scope.world.vars.read(name)
        return value if type(value) in PLAIN else plain(value)

    return read


def _sequence(node: ast.List | ast.Tuple) -> Closure:
    kind, items = list if isinstance(node, ast.List) else tuple, [closure_of(it) for it in node.elts]
    return lambda scope, bound: kind([item(scope, bound) for item in items])


def _unary(node: ast.UnaryOp) -> Closure:
    operation, operand = OPERATORS[type(node.op)], closure_of(node.operand)
    return lambda scope, bound: operation(operand(scope, bound))


def _binary(node: ast.BinOp) -> Closure:
    operation, left, right = OPERATORS[type(node.op)], closure_of(node.left), closure_of(node.right)
    return lambda scope, bound: operation(left(scope, bound), right(scope, bound))


def _logical(node: ast.BoolOp) -> Closure:
    decisive, operands = isinstance(node.op, ast.Or), [closure_of(it) for it in node.values]

    def decide(scope: Scope, bound: Bound) -> Any:
        for operand in operands:
            value = operand(scope, bound)
            if bool(value) is decisive:
                break
        return value

    return decide


def _comparison(node: ast.Compare) -> Closure:
    first = closure_of(node.left)
    links = [(OPERATORS[type(op)], closure_of(it)) for op, it in zip(node.ops, node.comparators, strict=True)]

    def compare(scope: Scope, bound: Bound) -> Any:
        left = first(scope, bound)
        for operation, operand in links:
            right = operand(scope, bound)
            if not (result := operation(left, right)):
                break
            left = right
        return result

    return compare


def _conditional(node: ast.IfExp) -> Closure:
    test, yes, no = closure_of(node.test), closure_of(node.body), closure_of(node.orelse)
    return lambda scope, bound: yes(scope, bound) if test(scope, bound) else no(scope, bound)


def _call(node: ast.Call) -> Closure:
    assert isinstance(node.func, ast.Name)
    name = node.func.id
    written = [it.value if isinstance(it, ast.Constant) else None for it in node.args]
    computed = [(at, closure_of(it)) for at, it in enumerate(node.args) if not isinstance(it, ast.Constant)]

    def call(scope: Scope, bound: Bound) -> Any:
        # Looked up each time, as a live edit may replace it.
        spec, world = scope.functions.get(name), scope.world
        if spec is None:
            if name in world.registry.functions:
                raise InvalidValueError(f"{name}() is random, and so cannot be used in what is only shown.")
            raise NotFoundError(f"no such function: {name!r}.{suggest(name, scope.functions)}")
        values = written.copy()
        for at, argument in computed:
            values[at] = argument(scope, bound)
        if not spec.takes_world:
            return spec.function(*values)
        try:
            return spec.function(world, *values)
        except (EcsGameError, TypeError) as error:
            given = zip(spec.signature.parameters.values(), values, strict=False)
            if any(parameter.annotation == EntityId and _is_gone(world, it) for parameter, it in given):
                raise NoEntityError(str(error)) from None
            raise

    return call


def _item(node: ast.Subscript) -> Closure:
    container, index = closure_of(node.value), closure_of(node.slice)

    def item(scope: Scope, bound: Bound) -> Any:
        items, key = container(scope, bound), index(scope, bound)
        try:
            return items[whole(key) if isinstance(items, str | list | tuple) else key]
        except IndexError as error:
            if isinstance(node.value, ast.Call) and ast.unparse(node.value.func) == "tagged":
                raise NoEntityError(str(error)) from None
            raise

    return item


def _attribute(node: ast.Attribute) -> Closure:
    holder, name = closure_of(node.value), node.attr

    def attribute(scope: Scope, bound: Bound) -> Any:
        owner = holder(scope, bound)
        kind: Any = type(owner)
        if kind is int:
            try:
                return _of_entity(scope.world, owner, name)
            except NotFoundError as error:
                raise NoEntityError(str(error)) if _is_gone(scope.world, owner) else error from None
        if name in _field_names(kind):
            value = getattr(owner, name)
            return value if type(value) in PLAIN else plain(value)
        return _member(owner, name, _written(node.value))

    return attribute


def _of_entity(world: World, entity: int, name: str) -> Any:
    if name in ("x", "y"):
        return getattr(world._store.get(entity, Position), name)
    parts = world._store.components(entity)
    variables = parts.get(Vars)
    if variables is not None and name in variables.values:
        return plain(variables.values[name])
    if (usual := parts.get(world.registry.components.get(name))) is not None:
        return usual
    component = component_named(world, entity, name)
    if component is None:
        present = [*(variables or ()), *(type(part).__name__ for part in world.components(entity))]
        raise NotFoundError(f"entity {entity} has no {name}.{suggest(name, present)}")
    return component


@lru_cache(maxsize=1024)
def _field_names(kind: type[Any]) -> frozenset[str]:
    """Those of a dataclass whose members are its fields and no more."""
    special = issubclass(kind, dict | tuple | list | Shape) or hasattr(kind, "_OPEN")
    return frozenset(it.name for it in (fields(kind) if is_dataclass(kind) and not special else ()))


@lru_cache(maxsize=4096)
def _written(node: ast.expr) -> str:
    """Remembered, as a text about an entity that is gone fails on every frame."""
    return ast.unparse(node)


def _member(owner: Any, name: str, written: str) -> Any:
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
        kind = NoEntityError if owner is None else NotFoundError
        raise kind(f"{written} is {brief(owner)}, which has no {name}.")
    if not isinstance(owner, dict):
        name = in_any_case(name, members)
    if name not in members:
        raise NotFoundError(f"{written} has no {name}.{suggest(name, members)}")
    return plain(members[name])


def _is_gone(world: World, entity: Any) -> bool:
    return entity is None or (type(entity) is int and not world.alive(entity))


BUILDERS: dict[type[ast.expr], Callable[[Any], Closure]] = {
    ast.Constant: _constant,
    ast.Name: _name,
    ast.List: _sequence,
    ast.Tuple: _sequence,
    ast.UnaryOp: _unary,
    ast.BinOp: _binary,
    ast.BoolOp: _logical,
    ast.Compare: _comparison,
    ast.IfExp: _conditional,
    ast.Call: _call,
    ast.Subscript: _item,
    ast.Attribute: _attribute,
}
