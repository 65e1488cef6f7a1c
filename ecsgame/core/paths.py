"""Reading and writing one value of an entity by a path: "Sprite.alpha", or "lives" for its variable."""

from dataclasses import fields, is_dataclass
from typing import TYPE_CHECKING, Any

from ecsgame.core.entity_vars import Vars
from ecsgame.errors import InvalidValueError, NotFoundError, suggest

if TYPE_CHECKING:
    from ecsgame.core.simulation import Simulation


def component_named(world: "Simulation", entity: int, name: str) -> Any:
    """The entity's component whose class is called `name`, or None."""
    return next((part for part in world.components(entity) if type(part).__name__ == name), None)


def read_path(world: "Simulation", entity: int, path: str) -> Any:
    holder, name = _holder(world, entity, path)
    return holder[name] if isinstance(holder, Vars) else getattr(holder, name)


def write_path(world: "Simulation", entity: int, path: str, value: Any) -> None:
    holder, name = _holder(world, entity, path)
    if isinstance(holder, Vars):
        holder[name] = value
        return
    try:
        setattr(holder, name, value)
    except (TypeError, AttributeError, OverflowError) as error:
        raise InvalidValueError(f"entity {entity}: {path} cannot be set to {value!r} ({error}).") from None


def _holder(world: "Simulation", entity: int, path: str) -> tuple[Any, str]:
    owner, _, name = path.rpartition(".")
    if not owner:
        variables = world.try_get(entity, Vars) or Vars()
        if name not in variables:
            raise NotFoundError(f"entity {entity} has no variable {name!r}.{suggest(name, variables)}")
        return variables, name
    component = component_named(world, entity, owner)
    if component is None:
        present = [type(part).__name__ for part in world.components(entity)]
        raise NotFoundError(
            f"entity {entity} has no {owner}. It has {', '.join(present) or 'no components'}. "
            "Give it one first."
        )
    names = [field.name for field in fields(component)] if is_dataclass(component) else []
    if name not in names:
        raise NotFoundError(f"{owner} has no field {name!r}.{suggest(name, names)}")
    return component, name
