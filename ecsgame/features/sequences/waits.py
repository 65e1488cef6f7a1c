"""The actions that hold up the rest of a rule. A Wait in a sequence does the same."""

from ecsgame.core.kinds import Duration, EntityId, TagName
from ecsgame.core.pauses import Pause
from ecsgame.core.simulation import Simulation
from ecsgame.errors import InvalidValueError
from ecsgame.features.tweens.components import Tween, Tweens


def wait(world: Simulation, duration: Duration) -> Pause:
    """Holds up the rest of the rule's actions for this long."""
    return Pause.lasting(world, duration)


def wait_for(world: Simulation, event: str, *, tag: TagName | None = None) -> Pause:
    """Holds them up until an event is emitted: about an entity with `tag`, if that is given."""
    if world.registry.is_pair_event(event):
        raise InvalidValueError(f"{event!r} cannot be waited for. Have its rule emit an event of your own.")
    return Pause(event=event, tag=tag)


def wait_until(world: Simulation, condition: bool) -> Pause | None:
    """Holds them up until an expression is true. It is tried on each tick."""
    return None if condition else Pause.retry(world)


def wait_for_tweens(world: Simulation, entity: EntityId) -> Pause | None:
    """Holds them up until an entity's tweens have ended, other than those that repeat for ever."""
    own, several = world.try_get(entity, Tween), world.try_get(entity, Tweens)
    running = [*([own] if own else []), *(several.items if several else [])]
    return wait_until(world, not world.alive(entity) or all(tween.repeat is True for tween in running))
