"""Moves the view after the camera's target."""

from math import exp, isfinite

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.kinds import Point
from ecsgame.core.motion import Position
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.errors import require_choice
from ecsgame.features.camera.components import Camera
from ecsgame.features.levels.components import Tilemap

UNLIMITED = (-float("inf"), -float("inf"), float("inf"), float("inf"))


class CameraSystem(System):
    """Writes `world.view` from the newest Camera. Without one it leaves the view alone."""

    stage = "late"
    _awaits = (Camera,)

    def attach(self, world: Simulation) -> None:
        # The first frame is drawn before the first tick, and the target may be spawned after the camera.
        world.when_added(Camera, lambda entity, camera: self.process(0.0))
        world.on("start", lambda event: self.process(0.0), priority=float("inf"))

    def process(self, dt: float) -> None:
        for entity, (camera,) in list(self.world.query(Camera))[-1:]:
            try:
                self._look(entity, camera, dt)
            except BAD_DATA as error:
                raise fault(entity, "Camera", error) from None

    def _look(self, entity: int, camera: Camera, dt: float) -> None:
        view, target = self.world.view, self._target(entity, camera)
        if not 0 < camera.zoom < float("inf"):
            raise ValueError(f"its zoom must be above zero, not {camera.zoom}")
        x, y = camera.center or target or (view.width / 2, view.height / 2)
        if target and not self.world.tick:
            x, y = target
        elif target and dt:
            share = 1 - exp(-dt / camera.smoothing) if camera.smoothing > 0 else 1.0
            zone_width, zone_height = camera.dead_zone
            x += _beyond(target[0] - x, zone_width / 2) * share
            y += _beyond(target[1] - y, zone_height / 2) * share
        if not isfinite(x + y):
            raise ValueError(f"it cannot look at {target}")
        left, top, right, bottom = self._limits(camera)
        half_width, half_height = view.width / 2 / camera.zoom, view.height / 2 / camera.zoom
        x, y = _within(x, half_width, left, right), _within(y, half_height, top, bottom)
        if target:
            camera.center = (x, y)
        view.left, view.top, view.zoom = x - half_width, y - half_height, camera.zoom

    def _target(self, entity: int, camera: Camera) -> Point | None:
        for target in self.world.tagged(camera.follow) if camera.follow else [entity]:
            if position := self.world.try_get(target, Position):
                across, down = camera.offset
                return position.x + across, position.y + down
        return None

    def _limits(self, camera: Camera) -> tuple[float, float, float, float]:
        if not isinstance(camera.limits, str):
            return camera.limits
        require_choice("its limits", camera.limits, ("world", "none"))
        if camera.limits == "none":
            return UNLIMITED
        view = self.world.view
        for _, (tilemap,) in self.world.query(Tilemap):
            left, top, right, bottom = tilemap.area or (0, 0, 0, 0)
            # A map that fills the view neither way, such as a wall of bricks, is only a part of the level.
            if (right - left) * camera.zoom >= view.width or (bottom - top) * camera.zoom >= view.height:
                return left, top, right, bottom
        return (0, 0, *self.world.size)


def _beyond(gap: float, slack: float) -> float:
    return gap - max(-slack, min(gap, slack))


def _within(center: float, half: float, low: float, high: float) -> float:
    """Keeps the view between the limits, or midway between them where it does not fit."""
    return (low + high) / 2 if high - low <= 2 * half else max(low + half, min(center, high - half))
