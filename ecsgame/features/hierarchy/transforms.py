"""Puts children in their places on their parents."""

from typing import Any

import cython

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.motion import Position, Rotation

if not cython.compiled:
    from ecsgame.maths import cos, sin


_RADIANS = cython.declare(cython.double, 0.017453292519943295)
_ORIGIN = Position()


def carry(world: Any, order: list[Any]) -> None:
    """`order` holds each child's id, its Parent and the parent's id, parents first. Orphans are despawned."""
    alive, try_get = world.alive, world.try_get
    for child, link, parent in order:
        if not alive(parent):
            world.despawn(child)
            continue
        anchor = try_get(parent, Position) or _ORIGIN
        turning = try_get(parent, Rotation) if link.turns else None
        position, rotation = try_get(child, Position), try_get(child, Rotation)
        try:
            _place(link, anchor, 0.0 if turning is None else turning.angle, position, rotation)
        except BAD_DATA as error:
            raise fault(child, "Parent", error) from None
        if position is None:
            world.add(child, Position(link.placed[0], link.placed[1]))
        if rotation is None and turning is not None:
            world.add(child, Rotation(link.placed[2]))


@cython.cfunc
def _place(
    link: Any, anchor: Position, heading: float, position: Position | None, rotation: Rotation | None
) -> cython.int:
    # The child's offset and angle on its parent, and its last pose in the world.
    across: float = 0.0
    down: float = 0.0
    angle: float = 0.0
    x: float = anchor.x
    y: float = anchor.y
    last_angle: float = heading
    last_heading: float = heading
    if link.offset is not None:
        across, down = link.offset
        if link.placed is not None:
            x, y, last_angle, last_heading = link.placed
            angle = link.angle
        else:
            last_angle = 0.0
            if position is not None:
                x, y = position.x, position.y
    # Whatever has moved or turned the child since then has moved it on its parent.
    if position is not None and (position.x != x or position.y != y):
        cosine: float = cos(last_heading * _RADIANS)
        sine: float = sin(last_heading * _RADIANS)
        across += (position.x - x) * cosine + (position.y - y) * sine
        down += (position.y - y) * cosine - (position.x - x) * sine
    if rotation is not None:
        angle += rotation.angle - last_angle
    cosine = cos(heading * _RADIANS)
    sine = sin(heading * _RADIANS)
    x = anchor.x + (across * cosine - down * sine)
    y = anchor.y + (across * sine + down * cosine)
    if (x - x) + (y - y) + (angle - angle) != 0.0:
        raise ValueError(f"it cannot be placed at ({x:g}, {y:g}) and {angle:g} degrees")
    link.offset, link.angle, link.placed = (across, down), angle, (x, y, heading + angle, heading)
    if position is not None and (position.x != x or position.y != y):
        position.x, position.y = x, y
    if rotation is not None and rotation.angle != heading + angle:
        rotation.angle = heading + angle
    return 0
