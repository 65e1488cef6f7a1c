"""Actions on animations."""

from ecsgame.components.animation import Animation
from ecsgame.components.kinds import EntityId
from ecsgame.data.registry import action
from ecsgame.world import World


@action
def animate(world: World, entity: EntityId, *, clip: str, then: str | None = None) -> None:
    """Plays a `clip` of an entity's Animation from its beginning: once, if another is to follow it `then`."""
    world.get(entity, Animation).play(clip, then=then)
