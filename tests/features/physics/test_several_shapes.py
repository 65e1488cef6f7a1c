"""A body whose Collider has several convex parts."""

from math import degrees

import pytest

from ecsgame import Body, Box, Circle, Collider, Polygon, Position, Rotation, World
from ecsgame.geometry.shapes import Shape
from tests.features.physics.scenes import asleep, body, floor, listen, place, speed


class Boxes(Shape):
    """Each is left, top, right and bottom."""

    def __init__(self, *boxes):
        self.boxes = boxes
        super().__init__([corner for box in boxes for corner in (box[:2], box[2:])], 0)

    def _convex_parts(self):
        return [Polygon([(a, b), (c, b), (c, d), (a, d)]) for a, b, c, d in self.boxes]

    def arguments(self):
        return self.boxes


TABLE = Boxes((0, -40, 100, -30), (0, -30, 10, 0), (90, -30, 100, 0))


def test_two_halves_move_as_the_whole_does(world):
    shapes = [Boxes((0, 0, 20, 20), (20, 0, 60, 20)), Boxes((0, 0, 60, 20))]
    bars = [
        world.spawn(Position(0, 500 * i), Collider(it), Body(density=0.01)) for i, it in enumerate(shapes)
    ]
    for i, bar in enumerate(bars):
        world.apply_impulse(bar, (0, 120), at=(40, 500 * i))
    world.step(30)
    for bar in bars:
        assert (speed(world, bar)[1], world.get(bar, Rotation).spin) == pytest.approx((10, degrees(0.3)))
    assert place(world, bars[0]) == pytest.approx((place(world, bars[1])[0], place(world, bars[1])[1] - 500))


def test_a_table_stands_on_its_legs_and_is_one_contact_with_the_floor():
    world = World(gravity=(0, 900))
    ground, table, heard = floor(world), body(world, TABLE, (0, -20), angle=5), listen(world)
    world.step(150)
    assert asleep(world, table)
    assert (place(world, table)[1], world.get(table, Rotation).angle) == pytest.approx((0, 0), abs=0.1)
    assert len(world.contacts()) == 1
    world.restore(world.snapshot())
    world.despawn(table)
    world.step()
    assert heard == [("begin", ground, table), ("separate", ground, table)]


def test_a_veto_holds_for_every_part():
    world = World(gravity=(0, 900))
    floor(world)
    table, answers = body(world, TABLE, (0, -20), angle=5), [False]
    world.on_contact(begin=lambda contact: answers.pop())
    world.step(60)
    assert speed(world, table) == pytest.approx((0, 900))


def test_queries_see_each_part_and_the_space_between(world):
    table = body(world, TABLE)
    assert [world.overlapping(at) for at in ((5, -10), (50, -10), (95, -10))] == [[table], [], [table]]
    assert world.overlapping((50, -20), Box(200, 200)) == [table]
    assert world.raycast((50, -10), (200, -10)).point == pytest.approx((90, -10))
    assert world.nearest((50, -10)).distance == pytest.approx(20)


def test_a_collider_may_gain_and_lose_parts():
    world = World(gravity=(0, 900))
    floor(world)
    thing, heard = body(world, Circle(10), (0, -10)), listen(world)
    for shape, height in ((Circle(10), -10), (TABLE, 0), (Box(4, 4), -2)):
        world.get(thing, Collider).shape = shape
        world.step(60)
        assert place(world, thing)[1] == pytest.approx(height, abs=0.1)
    assert [moment for moment, *_ in heard] == ["begin", "separate"] * 2 + ["begin"]
