"""The white flash of something that has been hit."""

from ecsgame.core.kinds import Duration
from ecsgame.core.simulation import Simulation
from ecsgame.features.sprites.components import Figure, Sprite
from ecsgame.features.tweens.system import tween


def flash(world: Simulation, entity: int, *, duration: Duration = 0.15) -> None:
    """Turns the entity's Sprite and Figure white, and fades that over `duration`."""
    for kind in (Sprite, Figure):
        if world.alive(entity) and world.has(entity, kind):
            tween(world, entity, f"{kind.__name__}.flash", start=1, to=0, duration=duration, ease="in_quad")
