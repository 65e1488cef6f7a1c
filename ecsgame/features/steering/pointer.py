"""Keeps entities under the pointer."""

from ecsgame.core.motion import Position
from ecsgame.core.schedule import System
from ecsgame.features.steering.components import FollowPointer, Steering
from ecsgame.render.layers import Hud


class FollowPointerSystem(System):
    """Teleports each entity with FollowPointer."""

    stage = "input"
    _awaits = (FollowPointer,)

    def process(self, dt: float) -> None:
        world = self.world
        on_screen, in_world = world.input.pointer, world.pointer
        if on_screen is None or in_world is None:
            return
        moved = any(event[0] == "move_pointer" for event in world.input.applied)
        for entity, (follow, position) in world.query(FollowPointer, Position):
            if not moved and world.has(entity, Steering):
                continue
            x, y = on_screen if world.has(entity, Hud) else in_world
            if follow.axes != "y":
                position.x = x
            if follow.axes != "x":
                position.y = y
