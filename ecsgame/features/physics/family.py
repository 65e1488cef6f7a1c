"""A child's collider goes where its parents go, so pushing them would never end."""

from typing import Any

from ecsgame.features.hierarchy.components import Parent


def descends(world: Any, child: int, ancestor: int) -> bool:
    seen = set()
    while child not in seen and world.alive(child) and (link := world.try_get(child, Parent)):
        if link.entity == ancestor:
            return True
        seen.add(child)
        child = link.entity
    return False
