"""Where paths may go and what each place costs: the cells of the levels, or with none the world's size."""

from typing import Any

import cython

if not cython.compiled:
    from math import floor
    from math import inf as INFINITY


class Patch:
    """One level. `given` is its live array of costs, or None if every cell costs 1."""

    def __init__(self, state: Any, given: Any) -> None:
        self.state, self.given, self.changes_seen = state, given, len(state.changed)
        self.has_costs = given is not None
        if self.has_costs:
            self.costs = given
        self.layout, self.square = state.layout, state.layout.orientation == "orthogonal"
        self.x, self.y = state.origin
        self.width, self.height = state.layout.width, state.layout.height
        self.first_column, self.columns = state.level.columns.start, len(state.level.columns)
        self.first_row, self.rows = state.level.rows.start, len(state.level.rows)

    def cost_at(self, x: float, y: float) -> float:
        column: float
        row: float
        if self.square:
            column, row = floor((x - self.x) / self.width), floor((y - self.y) / self.height)
        else:
            column, row = self.layout.cell_at(x - self.x, y - self.y)
        column, row = column - self.first_column, row - self.first_row
        if not (0.0 <= column < self.columns and 0.0 <= row < self.rows):
            return 0.0
        cost: float = (
            self.costs[cython.cast(cython.Py_ssize_t, row * self.columns + column)] if self.has_costs else 1.0
        )
        # What is solid is kept off by its shape, which may leave part of the cell free.
        return cost if 0.0 < cost < INFINITY else 1.0


class Ground:
    """It is `even` if everywhere costs 1, and nowhere costs less than `cheapest`."""

    def __init__(self, patches: list[Any], area: tuple[Any, ...]) -> None:
        self.patches, self.area = patches, area
        self.left, self.top, self.right, self.bottom = area
        self.survey()

    def survey(self) -> None:
        i: cython.Py_ssize_t
        patch: Patch
        self.even, self.cheapest = True, 1.0
        for patch in self.patches:
            for i in range(len(patch.costs) if patch.has_costs else 0):
                if patch.costs[i] != 1.0 and 0.0 < patch.costs[i] < INFINITY:
                    self.even, self.cheapest = False, min(self.cheapest, patch.costs[i])

    def cost_at(self, x: float, y: float) -> float:
        """For each pixel walked there. It is 0 off the ground. Where levels overlap, the newest counts."""
        i: cython.Py_ssize_t
        if not (self.left <= x <= self.right and self.top <= y <= self.bottom):
            return 0.0
        for i in range(len(self.patches) - 1, -1, -1):
            patch: Patch = self.patches[i]
            cost: float = patch.cost_at(x, y)
            if cost:
                return cost
        return 0.0 if self.patches else 1.0
