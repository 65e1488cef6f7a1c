import os
from math import dist, nan
from random import Random

import pytest
from shapely import Point, box, get_parts

from ecsgame import (
    Body,
    Box,
    Circle,
    Collider,
    EcsGameError,
    Game,
    Parent,
    Position,
    Tilemap,
    Velocity,
    World,
)
from ecsgame.core.assets import Assets
from tests.features.navigation.yards import clearance, cluttered, free_point, length, level, solids
from tests.features.physics.test_several_shapes import Boxes
from tests.level_files import properties, tile_layer, write_tmj

YARDS = int(os.environ.get("ECSGAME_FUZZ_ROUNDS", 4))


def divided(gap, middle=300):
    """A wall down the world, with a door."""
    world = World()
    for side in (-1, 1):
        world.spawn(Position(403, middle + side * (gap / 2 + 400)), Collider(Box(10, 800)))
    return world


def test_an_open_way_is_one_straight_line():
    assert World().find_path((10, 10), (-300, 9000)) == [(-300, 9000)]


def test_a_path_goes_close_round_a_wall():
    world, start, goal = World(), (300, 300), (500, 300)
    world.spawn(Position(400, 300), Collider(Box(20, 200)))
    path = [start, *world.find_path(start, goal, radius=10)]
    assert path[-1] == goal and len(path) <= 5
    assert clearance(world, path) >= 10 - 1e-4
    assert length(path) < 1.07 * 306  # by tangents and arcs


@pytest.mark.parametrize("middle", [300, 303.7, 308, 311])
@pytest.mark.parametrize("radius", [3, 10, 25])
@pytest.mark.compiled_only
def test_a_door_lets_through_only_what_fits_wherever_it_lies(middle, radius):
    assert divided(2 * radius + 4, middle).find_path((100, 100), (700, 100), radius=radius)
    assert divided(2 * radius - 1, middle).find_path((100, 100), (700, 100), radius=radius) is None


@pytest.mark.parametrize("radius", [0, 10])
def test_nothing_slips_between_walls_that_meet_at_a_corner(radius):
    world, grid = level(["..#", ".#.", "#.."])
    assert world.find_path(grid.center((0, 0)), grid.center((2, 2)), radius=radius) is None


@pytest.mark.parametrize(("radius", "fits"), [(16, "narrow"), (16.5, "wide"), (30, "wide"), (33, None)])
def test_a_disc_takes_the_corridor_that_it_fits(radius, fits):
    world, _ = level(["...#...", "...#...", ".......", "...#...", ".......", ".......", "...#...", "...#..."])
    path = world.find_path((48, 80), (176, 80), radius=radius)
    assert (path and ("narrow" if len(path) == 1 else "wide")) == fits


@pytest.mark.parametrize("seed", range(YARDS))
def test_paths_agree_with_shapely(seed):
    random = Random(seed)
    world, radius = cluttered(random), random.choice([2, 6, 10, 16])
    walls = solids(world)
    roomy = get_parts(box(8, 8, 392, 292).difference(walls.buffer(radius + 5)))
    for _ in range(6):
        start, goal = free_point(random, walls, radius), free_point(random, walls, radius)
        path = world.find_path(start, goal, radius=radius)
        if path is None:
            assert not any(room.contains(Point(start)) and room.contains(Point(goal)) for room in roomy)
        else:
            assert path[-1] == goal and clearance(world, [start, *path]) >= radius - 1e-3


def test_a_goal_may_be_beside_a_wall_but_not_in_it():
    world = World()
    tower = world.spawn(Position(400, 300), Collider(Box(100, 100)))
    assert world.find_path((348, 300), (452, 300), radius=20)[-1] == (452, 300)
    assert world.find_path((100, 100), (400, 300)) is world.find_path((400, 300), (100, 100)) is None
    assert world.find_path((100, 100), tower)[-1] == (400, 300)
    assert world.find_path(tower, (100, 100))[-1] == (100, 100)


def test_only_static_solids_in_the_mask_are_in_the_way():
    world = World()
    cart = world.spawn(Position(200, 300), Velocity(), Collider(Circle(20)))
    world.spawn(Parent(cart, offset=(50, 0)), Collider(Circle(20)))
    world.spawn(Position(300, 300), Body(), Collider(Circle(20)))
    world.spawn(Position(400, 300), Collider(Circle(20), sensor=True))
    world.spawn(Position(500, 300), Collider(Circle(20), category=2))
    assert world.find_path((100, 300), (700, 300), mask=1) == [(700, 300)]
    assert len(world.find_path((100, 300), (700, 300))) > 1


def test_every_kind_of_change_is_seen_at_once():
    world = divided(60)
    place, collider = Position(403, 300), Collider(Box(10, 60))
    door = world.spawn(place, collider)
    changes = [
        lambda: setattr(collider, "sensor", True),
        lambda: setattr(collider, "sensor", False),
        lambda: setattr(place, "y", 200),
        lambda: setattr(collider, "shape", Box(10, 300)),
        lambda: world.despawn(door),
    ]
    found = [(change(), bool(world.find_path((100, 100), (700, 100))))[1] for change in changes]
    assert found == [True, False, True, False, True]


@pytest.mark.parametrize(("cost", "dry"), [(1, False), (1.1, False), (5, True)])
def test_mud_is_avoided_once_it_costs_more_than_the_way_round(cost, dry):
    world, grid = level([".......", "..~~~..", "..~~~..", "..~~~..", "..~~~.."], costs={"mud": cost})
    path = world.find_path(grid.center((0, 3)), grid.center((6, 3)))
    assert (min(y for _, y in path) < 32) == dry


def test_a_cheap_road_is_worth_a_detour_until_it_is_dug_up():
    world, grid = level(["==========", "..........", ".........."], costs={"road": 0.2})
    ends = grid.center((0, 2)), grid.center((9, 2))
    assert min(y for _, y in world.find_path(*ends)) < 32
    grid.fill([(column, 0) for column in range(10)], None)
    assert world.find_path(*ends) == [ends[1]]


def test_a_path_may_enter_a_level_but_not_leave_it_to_go_round():
    world, grid = level(["..#..", "..#..", "..#.."])
    assert world.find_path(grid.center((0, 0)), grid.center((4, 0))) is None
    assert world.find_path((-5000, 40), grid.center((4, 1)))


def test_a_changed_cell_is_worked_out_again_only_nearby():
    world, grid = level(["." * 15 + "#" + "." * 14] * 30)
    ends = grid.center((0, 0)), grid.center((29, 0))
    assert world.find_path(*ends) is None
    grid.set((15, 29), None)
    world.find_path(*ends)
    (lattice,) = world._paths.lattices.values()
    before = lattice.placed
    grid.set((15, 3), None)
    assert length([ends[0], *world.find_path(*ends)]) < 1.1 * dist(*ends)
    assert lattice.placed - before < 300 < before


def test_paths_do_not_depend_on_what_was_asked_or_changed_before():
    random = Random(1)
    world, grid = level(
        ["".join(random.choices(".#~", [8, 2, 2], k=12)) for _ in range(12)], costs={"mud": 3}
    )
    cells = [(column, row) for column in range(12) for row in range(12)]
    found = 0
    for _ in range(10):
        grid.set(random.choice(cells), random.choice(["wall", "mud", None]))
        other, _ = level(["."])
        other.restore(world.snapshot())
        ends = grid.center(random.choice(cells)), grid.center(random.choice(cells))
        assert world.find_path(*ends, radius=7) == other.find_path(*ends, radius=7)
        found += bool(world.find_path(*ends, radius=7))
    assert found > 2


@pytest.mark.parametrize("orientation", ["isometric", "staggered", "hexagonal"])
def test_paths_follow_every_orientation(tmp_path, orientation):
    rows = ["..1..", "..1..", "..1..", "..1..", ".....", ".....", "....."]
    shape = {"tilewidth": 64, "tileheight": 32 if orientation != "hexagonal" else 64, "hexsidelength": 32}
    layer = tile_layer(rows, properties=properties(solid=True))
    write_tmj(tmp_path, layer, orientation=orientation, staggeraxis="x", staggerindex="odd", **shape)
    world = World()
    world.assets = Assets(tmp_path)
    grid = world.grid(world.spawn(Tilemap("level.tmj")))
    start, goal = grid.center((0, 0)), grid.center((4, 0))
    path = [start, *world.find_path(start, goal, radius=8)]
    assert len(path) > 2 and clearance(world, path) > 7.99
    grid.fill([(column, row) for column in (2, 3) for row in range(7)], 1)
    assert world.find_path(start, goal, radius=8) is None


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda world: world.find_path((nan, 0), (1, 1)), "cannot begin or end"),
        (lambda world: world.find_path((0, 0), (1, 1), radius=nan), "radius"),
        (lambda world: world.find_path((0, 0), (1, 1), radius=-1), "radius"),
        (lambda world: world.find_path((0, 0), (1, 1), radius=1e300), "limit of"),
        (
            lambda world: (
                world.spawn(Position(1e9, 1e9), Collider(Circle(1))),
                world.find_path((0, 0), (1, 1)),
            ),
            "limit of",
        ),
    ],
)
def test_what_cannot_be_searched_is_refused(ask, message):
    with pytest.raises(EcsGameError, match=message):
        ask(World())


def test_rules_can_ask_for_a_way(write_game):
    folder = write_game("""
        vars = { before = 0, after = 0 }
        prefab.wall.Collider = { box = [10, 2000] }
        entity = [{ tags = ["exit"], Position = { x = 700, y = 300 } }]
        [[rule]]
        on = "start"
        do = [
          { set = "before", to = "len(find_path([50, 50], first('exit')))" },
          { spawn = "wall", at = [400, 300] },
          { set = "after", to = "len(find_path([50, 50], first('exit')))" },
        ]
    """)
    game = Game.load(folder)
    game.step()
    assert (game.vars["before"], game.vars["after"]) == (1, 0)


def test_a_path_leads_into_the_hollow_of_a_shape_of_several_parts():
    world = World()
    world.spawn(Position(300, 300), Collider(Boxes((0, 0, 200, 10), (0, 10, 10, 100), (190, 10, 200, 100))))
    for _ in range(2):
        path = world.find_path((400, 200), (400, 330))
        assert path[-1] == (400, 330) and max(y for _, y in path) >= 410
