"""Keeping the entities that draw an interface in step with its looks."""

from ecsgame.core.simulation import Simulation
from ecsgame.features.sprites.components import Figure, Sprite, Text
from ecsgame.features.ui.nodes import Look
from ecsgame.render.layers import Hud, Layer

RAISED = 1000


def show(
    world: Simulation, parts: list[int], looks: list[Look], z: float, renew: bool = False, raised: int = 0
) -> bool:
    """Makes `parts` draw `looks`. Says whether they were spawned anew, and so lie over all older ones.

    The last `raised` of them lie over other interfaces.
    """
    heights = [z] * (len(looks) - raised) + [z + RAISED] * raised
    if renew or len(parts) != len(looks) or not all(map(world.alive, parts)):
        for part in parts:
            world.despawn(part)
        parts[:] = [world.spawn(Hud(), Layer(it), *look) for look, it in zip(looks, heights, strict=True)]
        return bool(parts)
    for part, look, height in zip(parts, looks, heights, strict=True):
        world.get(part, Layer).z = height
        changed = [it for it in look if world.try_get(part, type(it)) != it]
        if changed:
            world.add(part, *changed)
        for kind in (Figure, Sprite, Text):
            if world.has(part, kind) and kind not in map(type, look):
                world.remove(part, kind)
    return False
