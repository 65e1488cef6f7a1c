"""What an action can change: a variable, an entity's variable, or a field of its component."""

import ast
import re
from functools import cache
from typing import Any

from ecsgame.core.copying import clone
from ecsgame.core.fields import fields_of
from ecsgame.core.kinds import Point
from ecsgame.core.parameters import Target
from ecsgame.core.paths import POINTS
from ecsgame.data.documents import Item
from ecsgame.data.names import MEMBER, VARIABLE, Names
from ecsgame.data.reading import KEPT_DURING_PLAY, Reader
from ecsgame.data.scalars import Check
from ecsgame.data.syntax import parse_expression, refuse_unwritable
from ecsgame.data.values import Dynamic, resolve
from ecsgame.errors import InvalidValueError, brief, suggest
from ecsgame.formats.spelling import in_any_case


def read_entities(reader: Reader, item: Item) -> Any:
    """An expression for an entity, for none, or for a list of them, as a list."""
    return reader.expression(item, _as_entities) if item.is_a(str, reader.problems) else None


def read_targets(reader: Reader, item: Item, to: Item | None) -> Any:
    """A Target for each entity that the written path begins with. `to` is the value that it is given."""
    if not item.is_a(str, reader.problems):
        return None
    check: Check = _own_copy
    components = reader.names.registry.components
    refuse_unwritable(item.raw, reader.bound or ())
    match parse_target(reader.names, item.raw):
        case ast.Name(id=name):
            if name in (reader.bound or ()):
                raise InvalidValueError(f"{name} is not a variable here. Did you mean {name}.something?")
            reader.names.use(VARIABLE, name, item.place)
            relative = _mentions(to, name)
            return Dynamic(lambda evaluator, bound: [Target(evaluator.world, None, name, check, relative)])
        case ast.Attribute(value=owner, attr="x" | "y" as name) if _last_name(owner) not in components:
            path, check = f"Position.{name}", reader.check_for(float)
        case ast.Attribute(value=ast.Attribute(value=owner, attr=component), attr=name) if (
            component in components or component not in reader.names.defined[MEMBER]
        ):
            if component not in components:
                raise InvalidValueError(f"no such component: {component!r}.{suggest(component, components)}")
            fields = fields_of(components[component])
            if name in fields and not fields[name].settable:
                raise InvalidValueError(f"{component}.{name}: {KEPT_DURING_PLAY}")
            if name not in fields:
                settable = [field.name for field in fields.values() if field.settable]
                raise InvalidValueError(f"{component} has no field {name!r} to set.{suggest(name, settable)}")
            path, check = f"{component}.{name}", _field_check(reader, fields[name].annotation)
        case ast.Attribute(value=owner, attr=path) if path in POINTS:
            check = reader.check_for(Point)
            reader.names.changed |= {f"{path}.x", f"{path}.y"}
        case ast.Attribute(value=owner, attr=path) if path not in components:
            reader.names.use(MEMBER, path, item.place)
        case _:
            raise InvalidValueError(f'{brief(item.raw)} cannot be set. Write "score" or "ball.Velocity.x".')
    reader.names.changed.add(path)
    relative = _mentions(to, path.removeprefix("Position."))
    entities = read_entities(reader, Item(ast.unparse(owner), item.place))
    return Dynamic(
        lambda evaluator, bound: [
            Target(evaluator.world, entity, path, check, relative)
            for entity in resolve(entities, evaluator, bound)
        ]
    )


def _mentions(to: Item | None, name: str) -> bool:
    return to is not None and re.search(rf"\b{re.escape(name)}\b", str(to.raw)) is not None


def parse_target(names: Names, text: str) -> ast.expr:
    """With its component and field, if it has them, in their own letter case."""
    tree, components = parse_expression(text).tree, names.registry.components
    if not (isinstance(tree, ast.Attribute) and isinstance(owner := tree.value, ast.Attribute)):
        return tree
    component = in_any_case(owner.attr, components)
    fields = fields_of(components[component]) if component in components else {}
    name = in_any_case(tree.attr, fields)
    # In "ball.camera.x", camera may be a variable that holds an entity.
    is_variable = name not in fields or owner.attr in names.defined[MEMBER] - names.words
    if tree.attr in ("x", "y") and is_variable:
        return tree
    return ast.Attribute(ast.Attribute(owner.value, component), name)


def path_of(names: Names, text: str) -> str:
    """What follows the entity in a valid target, as `Target.path` has it."""
    match parse_target(names, text):
        case ast.Attribute(value=ast.Attribute(attr=owner), attr=name) if owner in names.registry.components:
            return f"{owner}.{name}"
        case ast.Attribute(attr=name):
            return f"Position.{name}" if name in ("x", "y") else name
    return text.strip()


def _field_check(reader: Reader, annotation: Any) -> Check:
    # Made when first needed: an action such as boost can change a field that no value could be written to.
    check = cache(lambda: reader.check_for(annotation))
    return lambda value: check()(value)


def _last_name(node: ast.expr) -> str | None:
    return node.attr if isinstance(node, ast.Attribute) else None


def _own_copy(value: Any) -> Any:
    return clone(value, {})


def _as_entities(value: Any) -> list[int]:
    entities = value if isinstance(value, list) else [] if value is None else [value]
    if not all(type(entity) is int for entity in entities):
        raise InvalidValueError(f"expected an entity, not {brief(value)}.")
    return entities
