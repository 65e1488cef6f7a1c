"""Actions that emit events and change scenes."""

from typing import Any

from ecsgame.core.entity_vars import Vars
from ecsgame.core.events import Event
from ecsgame.core.kinds import Duration, EntityId, EventName, SceneName, TagName
from ecsgame.core.motion import Position
from ecsgame.core.scenes import slot_name
from ecsgame.data.plugin import plugin
from ecsgame.errors import InvalidValueError
from ecsgame.world import World


@plugin.action
def emit(
    world: World,
    event: EventName,
    *,
    about: EntityId | None = None,
    after: Duration | None = None,
    data: dict[str, Any] | None = None,
) -> None:
    """Emits an event, perhaps `about` an entity, now or `after` a while. Rules read `data` as `event.key`."""
    if after is None:
        world.emit(event, about, **(data or {}))
    else:
        world.after(after, Event(event, about, data or {}))


@plugin.action
def switch(
    world: World,
    scene: SceneName,
    *,
    fade: Duration = 0,
    carry: TagName | tuple[TagName, ...] = (),
    at: str | None = None,
) -> None:
    """Ends every open scene and opens this one, through black if there is a `fade`.

    The entities with the tags in `carry` go along, and arrive at the entity there that has the tag `at`.
    """
    world.scenes.switch(scene, fade=fade, carry=carry, at=at)


@plugin.action
def push(world: World, scene: SceneName, *, fade: Duration = 0) -> None:
    """Opens a scene over this one, which stays in sight but stands still."""
    world.scenes.push(scene, fade=fade)


@plugin.action
def pop(world: World, *, fade: Duration = 0) -> None:
    """Closes the top scene and resumes the one beneath."""
    world.scenes.pop(fade=fade)


@plugin.action
def restart(world: World, *, fade: Duration = 0) -> None:
    """Starts the game again, with every variable but the saved ones as it first was."""
    world.scenes.restart(fade=fade)


@plugin.action
def quit_(world: World) -> None:
    """Ends the game."""
    world.scenes.quit()


@plugin.action
def emit_beneath(world: World, event: EventName, *, data: dict[str, Any] | None = None) -> None:
    """Emits an event in the scene that this one is pushed over, whose rules hear it at once."""
    _beneath(world).emit(event, **(data or {}))


@plugin.function
def beneath(world: World, tag: TagName) -> dict[str, Any] | None:
    """The oldest entity with the tag in the scene beneath this one, to read: `beneath('hero').x`."""
    under = _beneath(world)
    for entity in under.tagged(tag)[:1]:
        parts = {type(part).__name__: part for part in under.components(entity)}
        x, y = under.try_get(entity, Position) or Position()
        return parts | (under.try_get(entity, Vars) or Vars()).values | {"x": x, "y": y}
    return None


@plugin.function
def variable_beneath(world: World, name: str) -> Any:
    """A variable of the scene beneath this one."""
    return _beneath(world).vars.read(name)


@plugin.action
def save_slot(world: World, slot: str | int, *, label: str = "") -> None:
    """Writes the whole game to a save slot, with a `label` to show for it."""
    world.scenes.save_slot(slot, label=label)


@plugin.action
def load_slot(world: World, slot: str | int, *, fade: Duration = 0) -> None:
    """Goes on from a save slot."""
    world.scenes.load_slot(slot, fade=fade)


@plugin.action
def delete_slot(world: World, slot: str | int) -> None:
    """Empties a save slot."""
    world.scenes.delete_slot(slot)


@plugin.function
def has_slot(world: World, slot: str | int) -> bool:
    """Whether a save slot is in use."""
    return slot_name(slot) in world.scenes.slots


@plugin.function
def slot_label(world: World, slot: str | int) -> str:
    """The label that a slot was saved with, or empty text."""
    return world.scenes.slots.get(slot_name(slot), "")


def _beneath(world: World) -> World:
    under: World | None = world.scenes.beneath
    if under is None:
        raise InvalidValueError("no scene lies beneath this one. Open it with push.")
    return under
