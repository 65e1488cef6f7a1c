from dataclasses import dataclass

import pytest

from ecsgame import Box, Circle, Collider, Position, Sprite, Tags, Timer, Velocity, World
from ecsgame.core.checksums import MOST_IN_FULL, Flattener


@dataclass
class Purse:
    coins: object = 0


def checksums(*components):
    world = World(systems=[])
    world.spawn(*components)
    return Flattener().checksums(world)


def test_the_value_is_fixed_for_good():
    """Recordings hold it, so it is the same in every process, mode and release."""
    parts = (
        Position(1, 2),
        Tags("a"),
        Collider(Circle(3), collision=~1),
        Sprite("b.png", scale=2),
        Purse({"c": [1]}),
    )
    assert checksums(*parts) == (0, 661565175, 3594307976)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (Position(1, 2), Position(2, 1)),
        (Velocity(1, 0), Velocity(1 + 1e-15, 0)),
        (Collider(Box(1, 2)), Collider(Box(2, 1))),
        (Sprite("a.png"), Sprite("a.png", flip_x=True)),
        (Tags("a"), Tags("b")),
        (Purse([[1], 2]), Purse([[1, 2]])),
        (Purse({1, 2}), Purse({1, 3})),
        (Timer(1), Timer(1, paused=True)),
    ],
)
def test_any_field_changes_it(one, other):
    assert checksums(one) != checksums(other)


def test_the_order_of_components_does_not():
    assert checksums(Position(1, 2), Purse(3)) == checksums(Purse(3.0), Position(1, 2))


def test_a_large_world_is_covered_in_turns_but_its_positions_always():
    def run(coins, x):
        world, flattener = World(systems=[]), Flattener()
        for _ in range(3 * MOST_IN_FULL):
            last = world.spawn(Position(), Purse())
        world.get(last, Purse).coins, world.get(last, Position).x = coins, x
        return [world.step() or flattener.checksums(world) for _ in range(3)]

    plain = run(0, 0)
    assert sum(ours != theirs for ours, theirs in zip(plain, run(1, 0), strict=True)) == 1
    assert all(ours != theirs for ours, theirs in zip(plain, run(0, 1), strict=True))


def test_objects_that_refer_to_each_other_are_gone_through_once():
    class Counted(str):
        reads = 0

        def tobytes(self):
            Counted.reads += 1
            return b""

    nodes = [Purse() for _ in range(4)]
    for node in nodes:
        node.coins = [Counted(), *nodes]
    checksums(Purse(nodes[0]))
    assert 0 < Counted.reads <= len(nodes)
