from itertools import combinations

import pytest
from pytest import approx
from shapely import affinity, box

from ecsgame import Position, Rotation, Sprite
from ecsgame.testing import click, hold, tap

pytestmark = pytest.mark.game("crates", seed=1)

ROOM = box(16, 16, 784, 560)


def each(game, kind):
    return [game.world.get(crate, kind) for crate in game.world.tagged("crate")]


def tints(game):
    return [sprite.tint for sprite in each(game, Sprite)]


def outlines(game):
    return [
        affinity.translate(affinity.rotate(box(-28, -28, 28, 28), rotation.angle), position.x, position.y)
        for position, rotation in zip(each(game, Position), each(game, Rotation), strict=True)
    ]


def drop(game, x, y):
    click(game, x, y)
    game.step(120)


def test_a_click_drops_a_crate_that_is_white_on_the_floor(game):
    click(game, 300, 200)
    (position,) = each(game, Position)
    assert (position.x, position.y) == approx((300, 200), abs=1)
    game.step(120)
    assert (position.y, each(game, Rotation)[0].angle) == approx((560 - 28, 0), abs=0.3)
    assert tints(game) == ["white"]


def test_a_crate_is_yellow_until_the_last_that_it_touches_has_gone(game):
    for y in (500, 450, 390):
        drop(game, 300, y)
    drop(game, 600, 500)
    assert [position.y for position in each(game, Position)] == approx([532, 476, 420, 532], abs=0.5)
    assert tints(game) == ["yellow", "yellow", "yellow", "white"]
    click(game, 300, 420, "mouse.right")
    assert tints(game) == ["yellow", "yellow", "white"]
    click(game, 300, 476, "mouse.right")
    assert tints(game) == ["white", "white"]


@pytest.mark.compiled_only
def test_a_heap_settles_in_the_room_with_true_colours_and_no_overlap_of_a_pixel(game):
    for corner in ((0, 0), (800, 600), (400, 300), (400, 300)):
        click(game, *corner)
    hold(game, "key.space", ticks=360)
    game.step(400)
    crates = outlines(game)
    assert len(crates) == 44
    assert all(ROOM.buffer(0.5).contains(crate) for crate in crates)
    assert not any(a.buffer(-1).intersects(b) for a, b in combinations(crates, 2))
    for crate, tint in zip(crates, tints(game), strict=True):
        gap = min(crate.distance(other) for other in crates if other is not crate)
        assert gap < 1 if tint == "yellow" else gap > 0
    tap(game, "key.c")
    assert not game.world.tagged("crate")
