"""The part of a world's interface that reaches the cells of its levels."""

from ecsgame.core.simulation import Simulation
from ecsgame.errors import InvalidValueError, NotFoundError
from ecsgame.features.levels.grid import Grid
from ecsgame.features.levels.system import TilemapSystem


class LevelInterface(Simulation):
    def grid(self, level: int | None = None) -> Grid:
        """The cells of the entity with a Tilemap. If the world has only one, it need not be named."""
        grid = find_grid(self, level)
        self.system(TilemapSystem).refresh(grid.level)
        return grid


def find_grid(world: Simulation, level: int | None) -> Grid:
    """Changes nothing, so that a Text may read cells."""
    system = world.system(TilemapSystem)
    if level is not None:
        system.state(level)
        return Grid(system, level)
    grids = system.grids()
    if not grids:
        raise NotFoundError("there is no level. Spawn an entity with a Tilemap.")
    if len(grids) > 1:
        raise InvalidValueError(f"there are {len(grids)} levels. Give the entity of one as `level`.")
    return grids[0]
