"""Actions on animations."""

from ecsgame.components.animation import Animation
from ecsgame.components.kinds import EntityId
from ecsgame.data.registry import action
from ecsgame.systems.reels import make_reel
from ecsgame.world import World


@action
def animate(world: World, entity: EntityId, *, clip: str, then: str | None = None) -> None:
    """Plays a `clip` of an entity's Animation from its beginning: once, if another is to follow it `then`."""
    animation = world.get(entity, Animation)
    for name in (clip, then):
        if name not in (None, animation.clip):
            make_reel(world.assets, animation, name)  # so that a missing clip is blamed on this rule
    animation.play(clip, then=then)
