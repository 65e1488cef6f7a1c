"""What a camera may show."""

from math import inf

from ecsgame.core.kinds import Point
from ecsgame.core.simulation import Simulation
from ecsgame.core.view import View
from ecsgame.errors import require_choice
from ecsgame.features.camera.components import Area, Camera
from ecsgame.features.levels.components import Tilemap
from ecsgame.geometry.vec import Vec


def limits_of(world: Simulation, camera: Camera, view: View, goal: Point | None) -> Area:
    if not isinstance(camera.limits, str):
        return camera.limits
    require_choice("its limits", camera.limits, ("world", "none"))
    if camera.limits == "none":
        return -inf, -inf, inf, inf
    areas = [tilemap.area for _, (tilemap,) in world.query(Tilemap) if tilemap.area]
    level = next((area for area in areas if _fills(area, view)), None)
    if level is None and camera.level in areas:
        level = camera.level
    # A world that is given a size of its own is more than any small map in it.
    if level is None and world.size == (world.view.width, world.view.height):
        level = next((area for area in areas if _is_room(area, goal)), None)
    camera.level = level
    return level or (0, 0, *world.size)


def upright_extent(view: View) -> Point:
    """The width and height of the world that it spans."""
    width, height = view.width / view.zoom, view.height / view.zoom
    if not view.angle:
        return width, height
    cosine, sine = map(abs, Vec(1, 0).rotated(view.angle))
    return width * cosine + height * sine, width * sine + height * cosine


def within(center: float, half: float, low: float, high: float) -> float:
    """Keeps the view between the limits, or midway between them where it does not fit."""
    return (low + high) / 2 if high - low <= 2 * half else max(low + half, min(center, high - half))


def _fills(area: Area, view: View) -> bool:
    left, top, right, bottom = area
    return (right - left) * view.zoom >= view.width or (bottom - top) * view.zoom >= view.height


def _is_room(area: Area, goal: Point | None) -> bool:
    """A small map is the level if the camera's target is in it. A wall of bricks is only a part of one."""
    left, top, right, bottom = area
    x, y = goal or (0, 0)
    return left <= x <= right and top <= y <= bottom
