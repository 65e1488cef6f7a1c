"""Actions that emit events and change scenes."""

from typing import Any

from ecsgame.core.events import Event
from ecsgame.core.kinds import Duration, EntityId, EventName, SceneName
from ecsgame.data.plugin import plugin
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
def switch(world: World, scene: SceneName, *, fade: Duration = 0) -> None:
    """Ends every open scene and starts this one afresh, through black if there is a `fade`."""
    world.scenes.switch(scene, fade=fade)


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
