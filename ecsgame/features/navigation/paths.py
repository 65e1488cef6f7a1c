"""A world's paths. All of it is a cache of the colliders and levels, so snapshots need none of it."""

from collections import deque
from math import ceil, floor, isfinite
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from ecsgame.core.motion import Position
from ecsgame.core.points import PointLike, as_point
from ecsgame.core.simulation import Simulation
from ecsgame.errors import InvalidValueError
from ecsgame.features.levels.components import Tilemap
from ecsgame.features.levels.system import TilemapSystem
from ecsgame.features.navigation.flow import Flow
from ecsgame.features.navigation.ground import Ground, Patch
from ecsgame.features.navigation.lattice import Lattice
from ecsgame.features.navigation.obstacles import Disc
from ecsgame.features.navigation.routes import find_route
from ecsgame.features.navigation.search import Search
from ecsgame.features.navigation.walls import Walls
from ecsgame.features.physics.components import Collider
from ecsgame.geometry.partition import Point, Rectangle
from ecsgame.geometry.vec import Vec

if TYPE_CHECKING:
    from ecsgame.features.levels.state import LevelState

MOST_CELLS = 2**23
# Pixels. Square tiles are the cells, once divided to be no larger than this. Other cells are half of it.
LARGEST_CELL = 32
# Pixels. With no level to line up with, a smaller disc gets finer cells, for the finer gaps that it fits.
SMALL_RADIUS = 4
# Pixels. Even a point must not slip between two walls that touch.
LEAST_RADIUS = 0.01
# The fewest cells along a bucket of obstacles, and the cells in each step by which the area of paths grows.
BUCKET, GROWTH = 4, 16
# The searches of `find` that are kept, each for one radius and mask.
MOST_KEPT = 4


class Paths:
    def __init__(self, world: Simulation) -> None:
        self.world = world
        self.walls = Walls(world)
        self.ground = Ground([], (0, 0, 0, 0))
        # The corner and size of one cell, and the area that cells cover.
        self.frame: tuple[Point, Point, Rectangle] | None = None
        self.framed_ground = self.ground
        self.lattices: WeakValueDictionary[tuple[float, int], Lattice] = WeakValueDictionary()
        self.searches: deque[Search] = deque(maxlen=MOST_KEPT)
        self.flows: dict[Any, Flow] = {}
        self.earlier_flows: dict[Any, Flow] = {}

    def refresh(self) -> None:
        """Catches up with the world. What has changed is worked out again, and the rest is kept."""
        self.world._store.sync()
        changes = self.walls.changes()
        for lattice in self.lattices.values():
            for change in changes:
                lattice.forget(*change)
        self._follow_levels()
        frame = self._frame()
        self.walls.cover(frame[2], BUCKET * max(frame[1]))
        if frame != self.frame or self.framed_ground is not self.ground:
            self.frame, self.framed_ground, self.flows, self.earlier_flows = frame, self.ground, {}, {}
            self.lattices.clear()
            self.searches.clear()

    def find(
        self, start: PointLike | int, goal: PointLike | int, radius: float, mask: int
    ) -> list[Vec] | None:
        leaver, comer = self._disc(radius, mask, start), self._disc(radius, mask, goal)
        here, there = self._place(start), self._place(goal)
        if leaver.is_inside(*here) or comer.is_inside(*there):
            return None
        lattice = self.lattice(radius, mask)
        search = next((it for it in self.searches if it.lattice is lattice), None)
        if search is None:
            self.searches.append(search := Search(lattice))
        reach = max(self.reach_of(start), self.reach_of(goal))
        route: list[Vec] | None = find_route(search, leaver, here, comer, there, reach)
        return route

    def begin_tick(self) -> None:
        """A flow that goes unused for a tick is dropped."""
        self.refresh()
        self.earlier_flows, self.flows = self.flows, {}

    def flow(self, tag: object, radius: float, mask: int) -> Flow:
        key = (tag, radius, mask)
        if key not in self.flows:
            self.flows[key] = self.earlier_flows.get(key) or Flow(self, self._disc(radius, mask))
            self.flows[key].begin_tick(self.ground.even)
        return self.flows[key]

    def lattice(self, radius: float, mask: int) -> Lattice:
        radius = max(radius, LEAST_RADIUS)
        if (lattice := self.lattices.get((radius, mask))) is None:
            assert self.frame is not None
            _, (width, height), (left, top, right, bottom) = self.frame
            if radius < SMALL_RADIUS and not self.ground.patches:
                width, height = width / 2, height / 2
            # Room to walk round the outermost obstacle.
            across, down = ceil(radius / width) + 3, ceil(radius / height) + 3
            shape = round((right - left) / width) + 2 * across, round((bottom - top) / height) + 2 * down
            _check_size(shape[0] * shape[1])
            corner = left - across * width, top - down * height
            lattice = Lattice(self._disc(radius, mask), self.ground, corner, (width, height), shape)
            self.lattices[radius, mask] = lattice
        return lattice

    def reach_of(self, end: PointLike | int) -> float:
        collider = self.world.try_get(end, Collider) if isinstance(end, int) else None
        return collider.shape.reach if collider else 0.0

    def _disc(self, radius: float, mask: int, own: PointLike | int = 0) -> Disc:
        return Disc(self.walls.obstacles, max(radius, LEAST_RADIUS), mask, own if isinstance(own, int) else 0)

    def _place(self, end: PointLike | int) -> Point:
        x, y = as_point(self.world.get(end, Position) if isinstance(end, int) else end)
        if not (isfinite(x) and isfinite(y)):
            raise InvalidValueError(f"a path cannot begin or end at {(x, y)}.")
        return float(x), float(y)

    def _follow_levels(self) -> None:
        systems = [it for it in self.world._schedule.processors if isinstance(it, TilemapSystem)]
        states = [grid.state() for system in systems for grid in system.grids()]
        given = [self._costs_of(state) for state in states]
        areas = [self.world.get(state.entity, Tilemap).area or (0, 0, 0, 0) for state in states]
        area, patches = _union(areas or [(0, 0, *self.world.size)]), self.ground.patches
        same = (area, len(states)) == (self.ground.area, len(patches)) and all(
            patch.state is state and patch.given is costs
            for patch, state, costs in zip(patches, states, given, strict=True)
        )
        if not same:
            self.ground = Ground(list(map(Patch, states, given)), area)
            return
        for patch in patches:
            changed, patch.changes_seen = patch.state.changed[patch.changes_seen :], len(patch.state.changed)
            if changed and patch.given is not None:
                self.ground.survey()
                self._forget_cells(patch.state, changed)

    def _forget_cells(self, state: "LevelState", cells: list[tuple[int, int]]) -> None:
        for lattice in self.lattices.values():
            for cell in cells:
                x, y = Vec(*state.origin) + state.layout.corner(cell)
                lattice.forget(x, y, x + state.layout.width, y + state.layout.height)

    def _costs_of(self, state: "LevelState") -> Any:
        tilemap = self.world.get(state.entity, Tilemap)
        return state.costs() if tilemap.costs or tilemap.file or tilemap.tileset else None

    def _frame(self) -> tuple[Point, Point, Rectangle]:
        """Cells line up with those of the oldest level."""
        (x, y), width, height = (0.0, 0.0), LARGEST_CELL / 2, LARGEST_CELL / 2
        for patch in self.ground.patches[:1]:
            layout, (x, y) = patch.state.layout, patch.state.origin
            if layout.orientation == "orthogonal":
                width, height = (it / ceil(it / LARGEST_CELL) for it in (layout.width, layout.height))
            else:
                width = height = min(width, layout.width / 2, layout.height / 2)
        left, top, right, bottom = _union([self.ground.area, self.walls.extent or self.ground.area])
        _check_size((right - left) / width * (bottom - top) / height)
        across, down = GROWTH * width, GROWTH * height
        area = (
            x + floor((left - x) / across) * across,
            y + floor((top - y) / down) * down,
            x + ceil((right - x) / across) * across,
            y + ceil((bottom - y) / down) * down,
        )
        return (x, y), (width, height), area


def _union(areas: list[Any]) -> Rectangle:
    lefts, tops, rights, bottoms = zip(*areas, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _check_size(cells: float) -> None:
    if not cells <= MOST_CELLS:
        raise InvalidValueError(
            f"paths here would need more than the limit of {MOST_CELLS:,} cells. Look for a static collider "
            "that is very large or far away, or for a very large radius."
        )
