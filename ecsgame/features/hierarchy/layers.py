"""Keeps a child at its parent's depth."""

from ecsgame.core.simulation import Simulation
from ecsgame.features.hierarchy.components import Parent
from ecsgame.render.layers import Layer

_NO_LAYER = Layer()


def follow_layer(world: Simulation, child: int, link: Parent) -> None:
    """Passes on the parent's Layer, unless the child has its own. Sorted by y, the two stand as one."""
    if not (world.alive(child) and world.alive(link.entity)):
        return
    above = world.try_get(link.entity, Layer) or _NO_LAYER
    own = world.try_get(child, Layer)
    if link.z is not None:
        if (own or _NO_LAYER).z != link.z:
            link.z = None
        elif own is not None:
            own.z = link.z = above.z
            own.sort = above.sort
        elif above is not _NO_LAYER:
            world.add(child, own := Layer(above.z, above.sort))
            link.z = above.z
    if own is not None:
        together = own.sort is not None and above.sort is not None and own.z == above.z
        own.anchor = above.anchor or link.entity if together else 0
