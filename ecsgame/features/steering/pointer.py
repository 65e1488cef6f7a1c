"""Keeps entities under the pointer."""

from collections.abc import Callable, Iterable

from ecsgame.core.kinds import Point
from ecsgame.core.motion import Position
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.features.camera.components import Camera
from ecsgame.features.physics.system import driving_of
from ecsgame.features.steering.components import FollowPointer, Steering
from ecsgame.render.layers import Hud


class FollowPointerSystem(System):
    """Moves each entity with FollowPointer. Its first jump to the pointer is a teleport."""

    stage = "input"
    _awaits = (FollowPointer,)

    def attach(self, world: Simulation) -> None:
        # Where the pointer was in the world as this tick began, and who was put there.
        self._aim: Point = (0, 0)
        self._placed: list[tuple[FollowPointer, Position]] = []
        self._following: set[int] = set()

    def extra_stages(self) -> Iterable[tuple[str, Callable[[float], None]]]:
        return [("removal", self._keep_up_with_camera)]

    def process(self, dt: float) -> None:
        world, self._placed = self.world, []
        if (on_screen := world.input.pointer) is None or (in_world := world.pointer) is None:
            self._following = set()
            return
        driving = driving_of(world)
        solid = set(driving.among(FollowPointer) if driving else ())
        poses = {it: driving.pose(it) for it in solid if driving and it in self._following}
        self._following &= solid
        moved = any(event[0] == "move_pointer" for event in world.input.applied)
        for entity, (follow, position) in world.query(FollowPointer, Position):
            if not moved and world.has(entity, Steering):
                continue
            x, y = on_screen if world.has(entity, Hud) else in_world
            if follow.axes != "y":
                position.x = x
            if follow.axes != "x":
                position.y = y
            if not world.has(entity, Hud):
                self._aim = in_world
                self._placed.append((follow, position))
                if entity in solid:
                    self._following.add(entity)
                if driving and entity in poses:
                    driving.note(entity, poses[entity])

    def save_state(self) -> list[int] | None:
        return sorted(self._following) or None

    def load_state(self, state: list[int] | None) -> None:
        self._following = set(state or ())

    def _keep_up_with_camera(self, dt: float) -> None:
        """The camera moves late in the tick. What a wall or a bound has since moved stays where it is."""
        placed, self._placed = self._placed, []
        if placed and len(self.world.query(Camera)) and (pointer := self.world.pointer):
            for follow, position in placed:
                if follow.axes != "y" and position.x == self._aim[0]:
                    position.x = pointer[0]
                if follow.axes != "x" and position.y == self._aim[1]:
                    position.y = pointer[1]
