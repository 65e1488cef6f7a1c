"""Runs GridMover components."""

from collections.abc import Callable, Iterable
from functools import partial
from math import ceil, hypot, sqrt

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.kinds import Point
from ecsgame.core.motion import Position, Velocity
from ecsgame.core.players import input_of
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.features.levels.components import GridMover
from ecsgame.features.levels.grid import Grid
from ecsgame.features.levels.system import TilemapSystem
from ecsgame.features.physics.components import Collider
from ecsgame.features.physics.interface import PhysicsInterface
from ecsgame.formats.tiled.layouts import Cell
from ecsgame.geometry.shapes import Circle

# A direction midway between two neighbours is turned this much clockwise, so that "up" is up and right.
_BIAS = 1e-3
# Pixels. Rounding puts it no further than this from where its step should have taken it.
_SLACK = 1e-3


class GridMoverSystem(System):
    """Sets the Velocity, so that contacts and animations see the movement."""

    _awaits = (GridMover,)

    def attach(self, world: Simulation) -> None:
        world.require(GridMover, Position, Velocity)

    def extra_stages(self) -> Iterable[tuple[str, Callable[[float], None]]]:
        return [("bounds", partial(self._for_each, self._arrive))]

    def process(self, dt: float) -> None:
        # The solid movers, by the centre of the cell that each is stepping into.
        self._coming: dict[Point, int] = {}
        self._for_each(self._note_target, dt)
        self._for_each(self._move, dt)

    def _for_each(self, act: Callable[[int, GridMover, Position, Velocity, float], None], dt: float) -> None:
        for entity, (mover, position, velocity) in list(self.world.query(GridMover, Position, Velocity)):
            try:
                act(entity, mover, position, velocity, dt)
            except BAD_DATA as error:
                raise fault(entity, "GridMover", error) from None

    def _note_target(self, entity: int, mover: GridMover, *_: object) -> None:
        if mover.target and self._collider(entity):
            self._coming[mover.target[0], mover.target[1]] = entity

    def _move(self, entity: int, mover: GridMover, position: Position, velocity: Velocity, dt: float) -> None:
        if self._was_moved(mover, position, velocity, dt):
            mover.target = None
        if mover.steered:
            self._steer(entity, mover)
        wants = mover.direction or (mover.keep_going and mover.heading)
        if mover.target is None and wants and (grid := self._grid_at(position)):
            self._set_off(entity, mover, grid, grid.cell_at(position))
        velocity.x = velocity.y = 0.0
        if mover.target:
            seconds = max(mover.ticks_left, 1) * dt
            velocity.x, velocity.y = (
                (mover.target[0] - position.x) / seconds,
                (mover.target[1] - position.y) / seconds,
            )
            mover.ticks_left -= 1

    def _arrive(
        self, entity: int, mover: GridMover, position: Position, velocity: Velocity, dt: float
    ) -> None:
        if self._was_moved(mover, position, velocity, dt):
            # It has since gone a tick further, toward a cell that is no longer beside it.
            position.x, position.y = position.x - velocity.x * dt, position.y - velocity.y * dt
            mover.target, velocity.x, velocity.y = None, 0.0, 0.0
        elif mover.target and mover.ticks_left <= 0:
            (position.x, position.y), mover.target = mover.target, None
            if grid := self._grid_at(position):
                self.world.emit("stepped", entity, cell=list(grid.cell_at(position)))

    def _was_moved(self, mover: GridMover, position: Position, velocity: Velocity, dt: float) -> bool:
        """Whether the game has put it somewhere else in mid-step, which ends the step."""
        if mover.target is None:
            return False
        seconds = mover.ticks_left * dt
        x, y = mover.target[0] - velocity.x * seconds, mover.target[1] - velocity.y * seconds
        return hypot(position.x - x, position.y - y) > hypot(velocity.x, velocity.y) * dt + _SLACK

    def _steer(self, entity: int, mover: GridMover) -> None:
        """A press during a step is kept for the next. A key that is only held counts once it is over."""
        controls, names = input_of(self.world, entity), (mover.left, mover.right, mover.up, mover.down)
        left, right, up, down = pressed = list(map(controls.pressed, names))
        x, y = controls.direction(*names)
        if any(pressed) and not (x or y):
            x, y = right - left, down - up
        if (x or y) and (any(pressed) or (mover.target is None and mover.direction is None)):
            mover.direction = (float(x), float(y))

    def _set_off(self, entity: int, mover: GridMover, grid: Grid, cell: Cell) -> None:
        """If it cannot go as it wants, it tries either axis of that alone, and then to keep going."""
        tries = []
        if mover.direction and any(mover.direction):
            x, y = mover.direction
            tries = (
                [(x, y), (x, 0), (0, y)] if mover.steered and x and y and self._is_square(grid) else [(x, y)]
            )
        if mover.keep_going and mover.heading:
            tries.append(mover.heading)
        refusals = []
        for x, y in tries:
            goal, passed = _toward(grid, cell, (x, y), mover.diagonal)
            blocked = next(filter(None, (self._blocker(entity, grid, it) for it in (goal, *passed))), None)
            if blocked is None:
                mover.target, mover.heading = (*grid.center(goal),), (x, y)
                mover.ticks_left = max(1, ceil(self.world.ticks(mover.duration) * (sqrt(2) if passed else 1)))
                self._note_target(entity, mover)
                break
            refusals.append({"cell": list(goal), "other": blocked[0], "direction": [x, y]})
        if refusals and mover.target is None:
            mover.heading = None
            self.world.emit("blocked", entity, **refusals[0])
        # One that keeps going takes a turn as soon as it can.
        if not (mover.keep_going and mover.target and refusals):
            mover.direction = None

    def _blocker(self, entity: int, grid: Grid, cell: Cell) -> tuple[int | None] | None:
        """None if the cell is free, or else the entity in the way, where there is one."""
        centre, own = grid.center(cell), self._collider(entity)
        if own and isinstance(self.world, PhysicsInterface):
            layout = grid.state().layout
            probe = Circle(min(layout.width, layout.height) / 8)
            found = self.world.overlapping(centre, probe, mask=own.collision, sensors=False, ignore=[entity])
            coming = self._coming.get((*centre,), entity)
            for other in (*found, coming):
                collider = self._collider(other)
                if other != entity and collider and collider.category & own.collision:
                    return (other,)
        return (None,) if cell not in grid or grid.is_solid(cell) else None

    def _collider(self, entity: int) -> Collider | None:
        collider = self.world.try_get(entity, Collider)
        return None if collider is None or collider.sensor or collider.one_way else collider

    def _grid_at(self, position: Position) -> Grid | None:
        grids = reversed(self.world.system(TilemapSystem).grids())
        return next((grid for grid in grids if grid.cell_at(position) in grid), None)

    def _is_square(self, grid: Grid) -> bool:
        return grid.state().layout.stride == 1


def _toward(grid: Grid, cell: Cell, direction: Point, diagonal: bool) -> tuple[Cell, list[Cell]]:
    """The neighbour that lies most nearly that way, and the two that a diagonal step to it passes."""
    layout = grid.state().layout
    sides, around = layout.sides(cell), layout.around(cell)
    x, y = direction[0] - _BIAS * direction[1], direction[1] + _BIAS * direction[0]

    def agreement(other: Cell) -> float:
        (x1, y1), (x2, y2) = layout.corner(cell), layout.corner(other)
        across, down = (x2 - x1) / layout.width, (y2 - y1) / layout.height
        return (across * x + down * y) / hypot(across, down)

    goal = max(around if diagonal and len(sides) == 4 else sides, key=agreement)
    at = around.index(goal)
    return goal, [] if goal in sides else [around[at - 1], around[(at + 1) % 8]]
