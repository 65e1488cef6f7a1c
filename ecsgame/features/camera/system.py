"""Moves each camera's view after its target."""

from dataclasses import replace
from itertools import islice
from math import floor, inf, isfinite

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.kinds import Point
from ecsgame.core.motion import Position, Rotation
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.core.view import View
from ecsgame.features.camera.components import Area, Camera
from ecsgame.features.camera.limits import limits_of, upright_extent, within
from ecsgame.features.camera.shake import ShakeSystem
from ecsgame.geometry.vec import Vec
from ecsgame.maths import exp


class CameraSystem(System):
    """Writes `world.view` from the newest Camera with no viewport, if there is one."""

    stage = "late"
    _awaits = (Camera,)

    def attach(self, world: Simulation) -> None:
        # The first frame is drawn before the first tick, and the target may be spawned after the camera.
        world.when_added(Camera, lambda entity, camera: self.process(0.0))
        world.on("start", lambda event: self.process(0.0), priority=inf)
        world.on("scene_enter", lambda event: self._jump(), priority=inf)
        world._split_views = self._views

    def _jump(self) -> None:
        """In a scene that is come back to, what a camera follows may have arrived anywhere."""
        if self.world.tick:
            for _, (camera,) in self.world.query(Camera):
                camera.reset()
            self.process(0.0)

    def process(self, dt: float) -> None:
        for entity, camera in self._in_use():
            try:
                camera.view = view = self._look(entity, camera, dt)
            except BAD_DATA as error:
                raise fault(entity, "Camera", error) from None
            if camera.viewport is None:
                whole = self.world.view
                whole.left, whole.top, whole.zoom, whole.angle = view.left, view.top, view.zoom, view.angle

    def _in_use(self) -> list[tuple[int, Camera]]:
        """From back to front."""
        if Camera not in self.world._store.kinds:
            return []
        cameras = [(entity, camera) for entity, (camera,) in self.world.query(Camera)]
        whole = [each for each in cameras if each[1].viewport is None]
        return whole[-1:] + [each for each in cameras if each[1].viewport is not None]

    def _views(self) -> list[View]:
        cameras = [camera for _, camera in self._in_use()]
        views = [camera.view for camera in cameras if camera.viewport is not None and camera.view]
        if not views:
            return []
        if cameras[0].viewport is None:
            return [self.world.view, *views]
        # With no view of the whole screen to shake, its parts do.
        shakes = (it.offset() for it in self.world._schedule.processors if isinstance(it, ShakeSystem))
        x, y = next(shakes, (0.0, 0.0))
        return [replace(it, left=it.left + x / it.zoom, top=it.top + y / it.zoom) for it in views]

    def _look(self, entity: int, camera: Camera, dt: float) -> View:
        if not 0 < camera.zoom < inf:
            raise ValueError(f"its zoom must be above zero, not {camera.zoom}")
        view, last, targets = self._part_of_screen(camera), camera.view, self._targets(entity, camera)
        # How much of the way to its goal it goes.
        share = 1 - exp(-dt / camera.smoothing) if camera.smoothing > 0 else float(dt > 0)
        if not self.world.tick:
            last = None
        across, down = camera.offset
        positions = [self.world.get(target, Position) for target in targets]
        points = [(position.x + across, position.y + down) for position in positions]
        view.angle = self._angle(camera, targets, last, share)
        view.zoom = _zoom(camera, view, points, last, share)
        goal = _middle(points, view.angle) if points else None
        limits = limits_of(self.world, camera, view, goal)
        if goal and camera.room:
            goal = _middle_of_room(goal, camera.room, limits)
        x, y = self._center(camera, view, goal, share)
        if not isfinite(x + y + view.angle):
            raise ValueError(f"it cannot look at {goal} from an angle of {view.angle}")
        if not camera.room:
            width, height = upright_extent(view)
            x, y = within(x, width / 2, limits[0], limits[2]), within(y, height / 2, limits[1], limits[3])
        if goal:
            camera.center = (x, y)
        view.left, view.top = x - view.width / 2 / view.zoom, y - view.height / 2 / view.zoom
        return view

    def _part_of_screen(self, camera: Camera) -> View:
        screen = self.world.view
        if camera.viewport is None:
            return View(screen.width, screen.height)
        left, top, width, height = camera.viewport
        if not (0 <= left < left + width <= 1.001 and 0 <= top < top + height <= 1.001):
            raise ValueError(
                "its viewport is a left, top, width and height that lie within the screen, as shares from 0 "
                f"to 1, not {camera.viewport}"
            )
        return View(
            width * screen.width, height * screen.height, x=left * screen.width, y=top * screen.height
        )

    def _targets(self, entity: int, camera: Camera) -> list[int]:
        tagged = self.world.tagged(camera.follow) if camera.follow else [entity]
        placed = (target for target in tagged if self.world.has(target, Position))
        return list(placed if camera.fit is not None else islice(placed, 1))

    def _angle(self, camera: Camera, targets: list[int], last: View | None, share: float) -> float:
        if not camera.turns:
            return float(camera.angle)
        if not targets:
            return last.angle if last else float(camera.angle)
        goal = camera.angle + (self.world.try_get(targets[0], Rotation) or Rotation()).angle
        return last.angle + ((goal - last.angle + 180) % 360 - 180) * share if last else goal

    def _center(self, camera: Camera, view: View, goal: Point | None, share: float) -> Point:
        x, y = camera.center or goal or (view.width / 2, view.height / 2)
        if goal is None:
            return x, y
        if not self.world.tick:
            return goal
        zone_width, zone_height = (0, 0) if camera.room else camera.dead_zone
        return x + _beyond(goal[0] - x, zone_width / 2) * share, y + _beyond(
            goal[1] - y, zone_height / 2
        ) * share


def _zoom(camera: Camera, view: View, points: list[Point], last: View | None, share: float) -> float:
    if camera.fit is None:
        return float(camera.zoom)
    if not points:
        return last.zoom if last else float(camera.zoom)
    left, top, right, bottom = _bounds(points, view.angle)
    width, height = right - left + 2 * camera.fit, bottom - top + 2 * camera.fit
    goal = 1 / max(1 / camera.zoom, width / view.width, height / view.height)
    return last.zoom + (goal - last.zoom) * share if last else goal


def _bounds(points: list[Point], angle: float) -> Area:
    """Along the axes of a view that is turned by `angle`."""
    xs, ys = zip(*(Vec(*point).rotated(-angle) for point in points), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _middle(points: list[Point], angle: float) -> Point:
    x, y = points[0]
    if len(points) > 1:
        left, top, right, bottom = _bounds(points, angle)
        x, y = Vec((left + right) / 2, (top + bottom) / 2).rotated(angle)
    return x, y


def _middle_of_room(point: Point, room: Point, limits: Area) -> Point:
    """Rooms are laid out from the corner of the limits, and there are none beyond those."""
    middle = []
    for place, size, low, high in zip(point, room, limits[:2], limits[2:], strict=True):
        if not size > 0:
            raise ValueError(f"its room must be above zero, not {room}")
        first = low if isfinite(low) else 0.0
        middle.append(first + (floor((max(low, min(place, high - 1e-6)) - first) / size) + 0.5) * size)
    return middle[0], middle[1]


def _beyond(gap: float, slack: float) -> float:
    return gap - max(-slack, min(gap, slack))
