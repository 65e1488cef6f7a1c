"""Movement from cell to cell."""

import pytest

from ecsgame import Box, Collider, GridMover, Position, Tags, Tilemap, Velocity, World
from tests.level_files import LAYOUTS, every_layout, level_world, tile_layer


def world_of(*rows):
    world = World()
    world.prefabs["wall"] = lambda: [Tags("wall")]
    world.prefabs["crate"] = lambda: [Tags("crate"), Collider(Box(10, 10)), GridMover("4 ticks")]
    world.spawn(Tilemap(rows=rows, legend={"#": "wall", "x": "crate"}, solid=("wall",), cell=10))
    return world


def mover(world, cell, *parts, **options):
    return world.spawn(Position(*world.grid().center(cell)), GridMover("4 ticks", **options), *parts)


def heard(world, name):
    events = []
    world.on(name, lambda event: events.append((world.tick, event.data)))
    return events


def test_a_step_glides_to_the_middle_of_the_next_cell_and_stops():
    world = world_of("...")
    hero, steps, xs = mover(world, (0, 0), direction=(1, 0)), heard(world, "stepped"), []
    for _ in range(6):
        world.step()
        xs.append(world.get(hero, Position).x)
    assert xs == pytest.approx([7.5, 10, 12.5, 15, 15, 15]) and xs[-1] == 15
    assert (steps, world.get(hero, Velocity)) == ([(4, {"cell": [1, 0]})], Velocity())


def test_a_held_key_walks_without_a_pause_and_a_tap_in_mid_step_is_kept():
    world = world_of("....", "....")
    steps = heard(world, "stepped")
    mover(world, (0, 0), steered=True)
    world.input.press("right")
    world.step(5)
    world.input.release("right")
    world.input.press("down")
    world.input.release("down")
    world.step(20)
    assert steps == [(4, {"cell": [1, 0]}), (8, {"cell": [2, 0]}), (12, {"cell": [2, 1]})]


def test_walls_and_the_edge_of_the_level_block_it():
    world = world_of(".#")
    blocks, hero = heard(world, "blocked"), mover(world, (0, 0))
    for direction in [(1, 0), (0, -1)]:
        world.get(hero, GridMover).direction = direction
        world.step(3)
    assert [(it["cell"], it["direction"]) for _, it in blocks] == [([1, 0], [1, 0]), ([0, -1], [0, -1])]
    assert world.get(hero, Position) == Position(5, 5)


def test_one_that_keeps_going_takes_a_turn_when_it_can_and_stops_at_a_wall():
    world = world_of("....", "##.#", "##.#")
    hero = mover(world, (0, 0), direction=(1, 0), keep_going=True)
    world.step()
    world.get(hero, GridMover).direction = (0, 1)
    world.step(40)
    assert world.get(hero, Position) == Position(25, 25)


def test_a_diagonal_step_takes_longer_and_cuts_no_corner():
    world = world_of("...", "..#", "...")
    steps, hero = (
        heard(world, "stepped"),
        mover(world, (0, 0), direction=(1, 1), diagonal=True, keep_going=True),
    )
    world.step(20)
    assert (steps, world.get(hero, Position)) == ([(6, {"cell": [1, 1]})], Position(15, 15))


def test_two_never_step_into_one_cell_unless_they_pass_through_each_other():
    for sensor, cells in [(False, [(1, 0), (2, 0)]), (True, [(1, 0), (1, 0)])]:
        world = world_of("...")
        pair = [
            mover(world, (x, 0), Collider(Box(6, 6), sensor=sensor), direction=(1 - x, 0)) for x in (0, 2)
        ]
        world.step(8)
        assert [world.grid().cell_at(world.get(it, Position)) for it in pair] == cells


def test_what_blocks_it_can_be_pushed():
    world = world_of(".x.#")
    hero = mover(world, (0, 0), Tags("hero"), Collider(Box(10, 10)), steered=True)

    def push(event):
        if crate := world.try_get(event.data["other"], GridMover):
            crate.direction = event.data["direction"]

    world.on("blocked", push, tag="hero")
    world.input.press("right")
    world.step(40)
    assert [world.get(it, Position).x for it in (hero, *world.tagged("crate"))] == [15, 25]


@every_layout
def test_it_can_reach_each_neighbour(tmp_path, layout):
    world = level_world(tmp_path, tile_layer(["11111"] * 5), **layout)
    grid = world.grid()
    for cell in grid.neighbors((2, 2)):
        hero = mover(world, (2, 2), direction=grid.center(cell) - grid.center((2, 2)))
        world.step(5)
        assert tuple(world.get(hero, Position)) == grid.center(cell)


def test_on_an_isometric_map_each_arrow_has_its_own_neighbour(tmp_path):
    world = level_world(tmp_path, tile_layer(["111"] * 3), **LAYOUTS["isometric"])
    movers = [mover(world, (1, 1), direction=it) for it in [(0, -1), (1, 0), (0, 1), (-1, 0)]]
    world.step(4)
    assert [world.grid().cell_at(world.get(it, Position)) for it in movers] == [
        (1, 0),
        (2, 1),
        (1, 2),
        (0, 1),
    ]


def test_a_restore_in_mid_step_goes_on_alike(tmp_path):
    world = world_of("....")
    mover(world, (0, 0), direction=(1, 0), keep_going=True)
    world.step(2)
    world.save_snapshot(tmp_path / "step.snapshot")
    world.step(7)
    digest = world.digest()
    world.load_snapshot(tmp_path / "step.snapshot")
    world.step(7)
    assert world.digest() == digest


@pytest.mark.parametrize("stage", ["input", "update", "late"])
@pytest.mark.parametrize("tick", [2, 4])
def test_putting_it_elsewhere_ends_its_step(stage, tick):
    world = world_of("...", "...")
    hero = mover(world, (0, 0), direction=(1, 0))

    def send_home(world, dt):
        if world.tick == tick:
            world.add(hero, Position(5, 15))

    world.add_system(send_home, stage)
    world.step(8)
    assert world.get(hero, Position) == Position(5, 15)
