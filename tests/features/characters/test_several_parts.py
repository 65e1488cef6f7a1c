"""Concave and compound shapes, as floors and as characters."""

import pytest
from pytest import approx

from ecsgame import Box, Collider, Compound, Parent, Polygon, Position, Velocity
from tests.walking import Stage

VALLEY = Polygon([(-50, 0), (50, 0), (110, 30), (170, 30), (230, 0), (330, 0), (330, 80), (-50, 80)])
# A bar on one leg, which is not its first part.
HAMMER = Compound([Polygon([(-30, -20), (30, -20), (30, -10), (-30, -10)]), Box(10, 40)])


@pytest.mark.parametrize("speed", [0, 300])
def test_it_runs_through_a_concave_valley_without_leaving_the_ground(speed):
    stage = Stage()
    floor = stage.world.spawn(Position(), Collider(VALLEY), Velocity())
    stage.world.step()
    stage.world.get(floor, Velocity).x = speed
    trail = stage.run(280, 60)
    assert {state for _, _, state in trail} == {"run"}
    assert max(y for _, y, _ in trail) == approx(30)
    assert trail[-1][:2] == approx((280 + speed, 0), abs=1e-6)


def test_it_stays_put_in_a_thin_cup_that_moves_fast():
    stage = Stage()
    cup = Polygon([(-14, -30), (-12, -30), (-12, 0), (12, 0), (12, -30), (14, -30), (14, 2), (-14, 2)])
    floor = stage.world.spawn(Position(), Collider(cup), Velocity())
    stage.world.step()
    stage.world.get(floor, Velocity).x = 1200
    assert stage.run(0, 30)[-1] == (approx(600), approx(0), "idle")


def test_it_stays_put_between_thin_walls_that_are_children_of_its_floor():
    stage = Stage()
    floor = stage.block(-14, 0, 14, 2, Velocity())
    for x in (-14, 12):
        stage.block(x, -30, x + 2, 0, Parent(floor))
    stage.world.step()
    stage.world.get(floor, Velocity).x = 1200
    assert stage.run(0, 30)[-1] == (approx(600), approx(0), "idle")


def test_each_of_its_own_parts_stops_it():
    stage = Stage(shape=HAMMER, feet=(0, -50))
    stage.floor()
    stage.block(100, -100, 120, 0)
    stage.block(-120, -20, -100, 0)
    assert stage.run(200, 60)[-1] == (approx(70), approx(0), "idle")
    assert stage.run(-200, 60)[-1] == (approx(-95), approx(0), "idle")
