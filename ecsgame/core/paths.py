"""Reading and writing one value of an entity by a path: "Sprite.alpha", "Position", or a variable's name."""

from collections.abc import Collection, Iterable
from typing import Any, Protocol

from ecsgame.core.entity_vars import Vars
from ecsgame.core.fields import fields_of
from ecsgame.errors import InvalidValueError, NotFoundError, suggest
from ecsgame.formats.spelling import in_any_case

# The components that a path may name whole, as an (x, y).
POINTS = ("Position", "Velocity")


class Entities(Protocol):
    """The part of a world that a path is read from."""

    def components(self, entity: int) -> tuple[Any, ...]: ...
    def try_get(self, entity: int, kind: type[Vars]) -> Vars | None: ...


def component_named(world: Entities, entity: int, name: str) -> Any:
    """The entity's component whose class is called `name`, in any letter case, or None."""
    components = world.components(entity)
    for part in components:
        if type(part).__name__ == name:
            return part
    parts = {type(part).__name__: part for part in components}
    return parts.get(in_any_case(name, parts))


def spell_path(path: str, kinds: Iterable[type[Any]]) -> str:
    """A path into one of these components, in the letter case of its class and field. Others are kept."""
    owner, _, name = path.partition(".")
    by_name = {kind.__name__: kind for kind in kinds} if name else {}
    kind = by_name.get(in_any_case(owner, by_name))
    return path if kind is None else f"{kind.__name__}.{in_any_case(name, _field_names(kind))}"


def read_path(world: Entities, entity: int, path: str) -> Any:
    holder, name = _holder(world, entity, path)
    if isinstance(holder, Vars):
        return holder[name]
    return getattr(holder, name) if name else (holder.x, holder.y)


def write_path(world: Entities, entity: int, path: str, value: Any) -> None:
    holder, name = _holder(world, entity, path)
    if isinstance(holder, Vars):
        holder[name] = value
        return
    try:
        if name:
            setattr(holder, name, value)
        else:
            holder.x, holder.y = value
    except (TypeError, AttributeError, OverflowError) as error:
        raise InvalidValueError(f"entity {entity}: {path} cannot be set to {value!r} ({error}).") from None


def _holder(world: Entities, entity: int, path: str) -> tuple[Any, str]:
    owner, _, name = path.rpartition(".")
    if not owner:
        variables = world.try_get(entity, Vars) or Vars()
        if name not in variables:
            if name in POINTS:
                return _holder(world, entity, f"{name}.x")[0], ""
            raise NotFoundError(f"entity {entity} has no variable {name!r}.{suggest(name, variables)}")
        return variables, name
    component = component_named(world, entity, owner)
    if component is None:
        present = [type(part).__name__ for part in world.components(entity)]
        raise NotFoundError(
            f"entity {entity} has no {owner}. It has {', '.join(present) or 'no components'}. "
            "Give it one first."
        )
    names = _field_names(type(component))
    name = in_any_case(name, names)
    if name not in names:
        raise NotFoundError(f"{owner} has no field {name!r}.{suggest(name, names)}")
    return component, name


def _field_names(kind: type[Any]) -> Collection[str]:
    return fields_of(kind) if hasattr(kind, "__dataclass_fields__") else ()
