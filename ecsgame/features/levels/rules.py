"""Cells in rules and expressions. There a cell is a list, and `level` is needed only among several."""

from typing import Any

from ecsgame.core.kinds import EntityId, Point
from ecsgame.core.motion import Position
from ecsgame.core.points import as_point
from ecsgame.core.simulation import Simulation
from ecsgame.features.levels.interface import find_grid
from ecsgame.features.levels.system import TilemapSystem
from ecsgame.features.physics.interface import PhysicsInterface


def set_cell(
    world: Simulation, cell: Any, *, to: str | int, layer: str | None = None, level: EntityId | None = None
) -> None:
    """Sets a `cell` of the `level` `to` a prefab, or to a Tiled map's terrain, class of tile or gid."""
    if cell is not None:
        find_grid(world, level).set(cell, to, layer=layer)


def clear_cell(
    world: Simulation, cell: Any, *, layer: str | None = None, level: EntityId | None = None
) -> None:
    """Takes away what a `cell` of the `level` holds."""
    if cell is not None:
        find_grid(world, level).set(cell, None, layer=layer)


def cell_at(world: Simulation, place: Any, level: EntityId | None = None) -> list[int] | None:
    """The column and row under an entity or a point. Beyond the level there is none."""
    grid = find_grid(world, level)
    cell = None if place is None else grid.cell_at(_point(world, place))
    return list(cell) if cell and cell in grid else None


def cell_center(world: Simulation, cell: Any, level: EntityId | None = None) -> list[float]:
    """The point in the middle of a cell."""
    return list(find_grid(world, level).center(cell))


def get_cell(world: Simulation, cell: Any, level: EntityId | None = None) -> str | int | None:
    """The name of what a cell holds, or else the gid of its tile. An empty cell gives ''."""
    return (None if cell is None else find_grid(world, level).get(cell)) or ""


def is_solid(world: Simulation, cell: Any, level: EntityId | None = None) -> bool:
    """Whether a cell is solid."""
    return cell is not None and find_grid(world, level).is_solid(cell)


def can_see(world: Simulation, place: Any, other: Any, level: EntityId | None = None) -> bool:
    """Whether no solid cell lies between the cells of two entities or points."""
    start, end = cell_at(world, place, level), cell_at(world, other, level)
    return bool(
        start and end and find_grid(world, level).line_of_sight((start[0], start[1]), (end[0], end[1]))
    )


def cell_hit(world: PhysicsInterface, entity: EntityId, wall: EntityId) -> list[int] | None:
    """In a contact rule, the cell of a level's `wall` that the entity has touched."""
    contact = next((it for it in world.contacts(entity) if it.b == wall), None)
    for grid in world.system(TilemapSystem).grids():
        if cell := grid.cell_hit(contact) if contact else grid.cell_of(wall, _point(world, entity)):
            return list(cell)
    return None


def _point(world: Simulation, place: Any) -> Point:
    return as_point(world.get(place, Position) if isinstance(place, int) else place)
