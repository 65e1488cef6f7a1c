"""The way across a maze, searched afresh each time. Each engine has read the maze beforehand."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import dist
from random import Random
from typing import Any

from benchmarks.scene import Peer, Scene, Trial, require

CELL = 32
Cell = tuple[int, int]


@cache
def maze(side: int) -> tuple[tuple[str, ...], list[Cell]]:
    """Its rows, and its one way through. It is carved depth first, which makes that way long."""
    random, rows = Random(0), [["#"] * side for _ in range(side)]
    last = side - 3 + side % 2
    trail, way = [(1, 1)], []
    rows[1][1] = "."
    while trail:
        x, y = trail[-1]
        if (x, y) == (last, last):
            way = list(trail)
        onward = [(x + a, y + b) for a, b in ((2, 0), (-2, 0), (0, 2), (0, -2))]
        onward = [(a, b) for a, b in onward if 0 < a <= last and 0 < b <= last and rows[b][a] == "#"]
        if onward:
            a, b = onward[int(len(onward) * random.random())]
            rows[b][a] = rows[(y + b) // 2][(x + a) // 2] = "."
            trail.append((a, b))
        else:
            trail.pop()
    return tuple(map("".join, rows)), way


def check_path(path: Sequence[Sequence[float]], side: int) -> str:
    """`path` is in cells, from start to goal. It may round corners off, but must stay on the floor."""
    rows, way = maze(side)
    require(
        len(path) > 1 and (tuple(path[0]), tuple(path[-1])) == (way[0], way[-1]), "it does not get through"
    )
    for (x, y), (to_x, to_y) in pairwise(path):
        steps = 1 + int(4 * dist((x, y), (to_x, to_y)))
        cells = (
            (round(x + (to_x - x) * at / steps), round(y + (to_y - y) * at / steps)) for at in range(steps)
        )
        require(all(rows[row][column] == "." for column, row in cells), "it goes through a wall")
    length = sum(dist(*leg) for leg in pairwise(path))
    require(length <= 2 * len(way) - 1, "it is not the shortest way")
    return f"{length:,.0f} cells long"


def ours(side: int) -> Trial:
    from ecsgame import Box, Collider, Tilemap, World

    (rows, way), world = maze(side), World()
    world.prefabs["wall"] = lambda: [Collider(Box(CELL, CELL))]
    grid = world.grid(world.spawn(Tilemap(rows=rows, legend={"#": "wall"}, cell=CELL, solid=("wall",))))
    start, goal = grid.center(way[0]), grid.center(way[-1])
    found: list[Any] = []

    def tick() -> None:
        found[:] = [start, *(world.find_path(start, goal, radius=10) or ())]

    return Trial(tick, lambda _: check_path([(x / CELL - 0.5, y / CELL - 0.5) for x, y in found], side))


def with_tcod(side: int, graph: bool = False) -> Trial:
    """It has two pathfinders."""
    import numpy
    from tcod.path import AStar, Pathfinder, SimpleGraph

    rows, way = maze(side)
    costs = numpy.array([[cell == "." for cell in row] for row in rows], dtype=numpy.int8).T.copy()
    a_star, simple = AStar(costs, diagonal=0), SimpleGraph(cost=costs, cardinal=1, diagonal=0)
    found: list[Any] = [[]]

    def tick() -> None:
        if graph:
            finder = Pathfinder(simple)
            finder.add_root(way[0])
            found[0] = finder.path_to(way[-1]).tolist()
        else:
            found[0] = [way[0], *a_star.get_path(*way[0], *way[-1])]

    return Trial(tick, lambda _: check_path(found[0], side))


def with_pathfinding(side: int) -> Trial:
    from pathfinding.core.grid import Grid
    from pathfinding.finder.a_star import AStarFinder

    rows, way = maze(side)
    grid = Grid(matrix=[[int(cell == ".") for cell in row] for row in rows])
    found: list[Any] = []

    def tick() -> None:
        found[:] = AStarFinder().find_path(grid.node(*way[0]), grid.node(*way[-1]), grid)[0]

    def prepare(ticks: int) -> None:
        grid.cleanup()
        grid.dirty = False

    return Trial(tick, lambda _: check_path([(node.x, node.y) for node in found], side), prepare)


SCENE = Scene(
    "A path across a 512 x 512 maze",
    ours,
    512,
    [
        Peer("tcod, AStar", with_tcod, 1, "paths"),
        Peer("tcod, Pathfinder", lambda side: with_tcod(side, graph=True), 1, "paths"),
        Peer("pathfinding", with_pathfinding, 30, "paths"),
    ],
    small=32,
    ticks=20,
    warm_up=1,
)
