import pytest

from ecsgame import Position

GAME = """
[[entity]]
tags = ["weight"]
Position = { x = 0, y = 100 }
Acceleration = { y = 900 }
Collider = { circle = 5 }
Body = {}
DistanceJoint = { at_b = [0, -100], length = 100 }
"""


def test_an_edited_joint_wakes_its_body_and_keeps_its_anchor(play):
    editor = play(GAME)
    editor.game.step(60)
    assert editor.edit("length = 100", "length = 140") is None
    editor.game.step(30)
    world = editor.game.world
    assert world.get(world.tagged("weight")[0], Position).y == pytest.approx(140, abs=0.01)


def test_a_hanging_body_that_is_moved_takes_its_anchor_along(play):
    editor = play(GAME)
    editor.game.step(60)
    assert editor.edit("x = 0, y = 100", "x = 300, y = 150") is None
    editor.game.step(30)
    world = editor.game.world
    assert tuple(world.get(world.tagged("weight")[0], Position)) == pytest.approx((300, 150), abs=0.01)
