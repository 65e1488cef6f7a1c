"""One path between two points: found with A*, and then pulled straight."""

from typing import Any

import cython

from ecsgame.features.navigation.lattice import Lattice
from ecsgame.features.navigation.obstacles import Disc
from ecsgame.features.navigation.search import Search
from ecsgame.geometry.vec import Vec

if not cython.compiled:
    from math import fabs

    from ecsgame.features.navigation.obstacles import STRICT

# A short cut may seem this much dearer, for the sake of rounding.
TOLERANCE = cython.declare(cython.double, 1.000001)


def find_route(search: Search, leaver: Disc, start: Any, comer: Disc, goal: Any, reach: float) -> Any:
    """The two discs differ in what they ignore. `reach` is the size of what stands at either end."""
    x: float
    y: float
    goal_x: float
    goal_y: float
    cell: cython.Py_ssize_t
    lattice: Lattice = search.lattice
    x, y = start
    goal_x, goal_y = goal
    if lattice.ground.even and comer.passes(x, y, goal_x, goal_y, STRICT):
        return [Vec(goal_x, goal_y)]
    confined: cython.bint = lattice.ground.cost_at(goal_x, goal_y) > 0.0
    firsts = lattice.links(leaver, x, y, True, confined and lattice.ground.cost_at(x, y) > 0.0, reach)
    search.begin(confined, lattice.ground.cheapest, lattice.cell_at(x, y))
    for cell in lattice.links(comer, goal_x, goal_y, False, confined, reach) if firsts else ():
        search.offer(cell, lattice.line_cost(lattice.xs[cell], lattice.ys[cell], goal_x, goal_y), -1)
    lowest: cython.Py_ssize_t = min(firsts, default=0)
    highest: cython.Py_ssize_t = max(firsts, default=0)
    cell = search.settle_next()
    while cell >= 0 and not (lowest <= cell <= highest and cell in firsts):
        cell = search.settle_next()
    if cell < 0:
        return None
    # The nodes are only a guide, so it skips those that it can.
    total: float = search.costs[cell] + lattice.line_cost(x, y, lattice.xs[cell], lattice.ys[cell])
    while search.onward[cell] >= 0 and _is_short_cut(search, leaver, x, y, total, search.onward[cell]):
        cell = search.onward[cell]
    points: list[Any] = []
    new_tuple = tuple.__new__
    while True:
        if search.onward[cell] < 0 and _is_straight_way(lattice, comer, x, y, total, goal_x, goal_y):
            break
        x, y, total = lattice.xs[cell], lattice.ys[cell], search.costs[cell]
        point = new_tuple(Vec, (x, y))
        if cython.compiled:
            # Or a long path sets off a collection of the whole world's garbage.
            PyObject_GC_UnTrack(cython.cast(cython.p_void, point))  # type: ignore[name-defined]  # noqa: F821
        points.append(point)
        if search.onward[cell] < 0:
            break
        ahead: cython.Py_ssize_t = farthest_in_sight(search, cell, lattice.size)
        if ahead == search.onward[cell] and lattice.bends(cell, ahead):
            x, y = lattice.x, lattice.y
            points.append(Vec(x, y))
        cell = ahead
    if not points or x != goal_x or y != goal_y:
        points.append(Vec(goal_x, goal_y))
    return points


def farthest_in_sight(search: Search, cell: cython.Py_ssize_t, most: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """How far along the way from a node, up to `most` nodes, a walker can go in one straight line."""
    _: cython.Py_ssize_t
    lattice: Lattice = search.lattice
    x, y, best = lattice.xs[cell], lattice.ys[cell], cython.cast(cython.Py_ssize_t, search.onward[cell])
    for _ in range(most):
        ahead: cython.Py_ssize_t = search.onward[best]
        if ahead < 0:
            break
        across, down = lattice.xs[best] - x, lattice.ys[best] - y
        straight_on: cython.bint = across * (lattice.ys[ahead] - y) == down * (lattice.xs[ahead] - x)
        if (not straight_on or lattice.has_bends(best)) and (
            _is_behind_wall(lattice, x, y, best, ahead)
            or not _is_short_cut(search, lattice.disc, x, y, search.costs[cell], ahead)
        ):
            break
        best = ahead
    return best


@cython.cfunc
def _is_behind_wall(
    lattice: Lattice, x: float, y: float, corner: cython.Py_ssize_t, cell: cython.Py_ssize_t
) -> cython.bint:
    """Whether the line to a node comes through a cell that has none, as it does past most corners."""
    across, down = lattice.xs[cell] - x, lattice.ys[cell] - y
    cells: float = max(fabs(across) / lattice.width, fabs(down) / lattice.height, 1.0)
    x, y = lattice.xs[cell] - across / cells, lattice.ys[cell] - down / cells
    # Between two cells, it tries the one on the inside of the turn.
    x, y = x + (x - lattice.xs[corner]) / 64.0, y + (y - lattice.ys[corner]) / 64.0
    return not lattice.has_node(lattice.cell_at(x, y))


@cython.cfunc
def _is_short_cut(
    search: Search, disc: Disc, x: float, y: float, total: float, cell: cython.Py_ssize_t
) -> cython.bint:
    lattice: Lattice = search.lattice
    return _is_straight_way(
        lattice, disc, x, y, total - search.costs[cell], lattice.xs[cell], lattice.ys[cell]
    )


@cython.cfunc
def _is_straight_way(
    lattice: Lattice, disc: Disc, x: float, y: float, budget: float, end_x: float, end_y: float
) -> cython.bint:
    """Whether a straight line is clear, and costs no more than the way that it would replace."""
    if not disc.passes(x, y, end_x, end_y, STRICT):
        return False
    return lattice.ground.even or lattice.line_cost(x, y, end_x, end_y) <= budget * TOLERANCE
