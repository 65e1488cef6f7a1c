"""The part of a world's interface that finds paths and targets."""

from functools import cached_property
from math import inf

from ecsgame.core.motion import Position
from ecsgame.core.naming import Named, name_of
from ecsgame.core.points import PointLike, as_point
from ecsgame.core.simulation import Simulation
from ecsgame.errors import InvalidValueError
from ecsgame.features.navigation.paths import Paths
from ecsgame.features.navigation.targets import tagged_within
from ecsgame.geometry.vec import Vec


class NavigationInterface(Simulation):
    def find_path(
        self, start: PointLike | int, goal: PointLike | int, *, radius: float = 10, mask: int | None = None
    ) -> list[Vec] | None:
        """The points to walk through, ending at `goal`, or None if there is no way. An end may be an entity.

        A disc of `radius` that follows them touches no static collider whose category is in `mask`.
        """
        if not 0 <= radius < inf:
            raise InvalidValueError(f"a path's radius is a distance of 0 or more, not {radius!r}.")
        self._paths.refresh()
        return self._paths.find(start, goal, float(radius), (-1 if mask is None else mask) & 0xFFFFFFFF)

    def within(self, tag: Named, at: PointLike | int, radius: float) -> list[int]:
        """Those with `tag` whose centres are within `radius` of a point or another entity, nearest first."""
        if not radius >= 0:
            raise InvalidValueError(f"a radius is a distance of 0 or more, not {radius!r}.")
        self._store.sync()
        x, y = as_point(self.get(at, Position) if isinstance(at, int) else at)
        found = tagged_within(self, name_of(tag), x, y, radius)
        return [it for it in found if not (isinstance(at, int) and it == at)]

    @cached_property
    def _paths(self) -> Paths:
        return Paths(self)
