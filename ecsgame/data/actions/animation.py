"""Actions on animations."""

from ecsgame.core.kinds import EntityId
from ecsgame.data.registry import action
from ecsgame.features.animation.components import Animation
from ecsgame.features.animation.timeline import make_timeline
from ecsgame.world import World


@action
def animate(world: World, entity: EntityId, *, clip: str, then: str | None = None) -> None:
    """Plays a `clip` of an entity's Animation from its beginning: once, if another is to follow it `then`."""
    animation = world.get(entity, Animation)
    for name in (clip, then):
        if name not in (None, animation.clip):
            make_timeline(world.assets, animation, name)  # so that a missing clip is blamed on this rule
    animation.play(clip, then=then)
