"""bouncing_box, twin_boxes and balls."""

from itertools import combinations
from math import dist

import pytest

from ecsgame import Collider, Figure, Position, Text, Velocity
from ecsgame.testing import record_contacts, tap


def each(game, tag, kind):
    return [game.world.get(entity, kind) for entity in game.world.tagged(tag)]


@pytest.mark.game("bouncing_box")
def test_the_box_is_put_back_at_an_edge_and_follows_the_window(game):
    (position,), (velocity,) = each(game, "box", Position), each(game, "box", Velocity)
    assert (position, velocity) == (Position(50, 50), Velocity(250, 250))
    game.step(121)
    assert position.y == pytest.approx(550, abs=250 / 60)
    assert velocity == Velocity(250, -250)
    game.input.resize(400, 600)
    game.step()
    assert (position.x, velocity.x) == (350, -250)


@pytest.mark.game("twin_boxes")
def test_the_twins_exchange_velocities_once_for_each_meeting(game):
    assert [text.text for text in each(game, "box", Text)] == ["你", "好"]
    assert each(game, "box", Position) == [Position(75, 75), Position(575, 375)]
    contacts = record_contacts(game.world, between=("box", "box"))
    before_contacts = []
    game.world.add_system(
        lambda world, dt: before_contacts.append([(it.x, it.y) for it in each(game, "box", Velocity)]),
        "bounds",
    )
    for _ in range(3600):
        game.step()
        met = bool(contacts) and contacts[-1][:2] == (game.tick, "begin")
        assert [(it.x, it.y) for it in each(game, "box", Velocity)] == before_contacts[-1][
            :: -1 if met else 1
        ]
    meetings = list(zip(contacts[::2], contacts[1::2], strict=False))
    assert len(meetings) > 5
    assert max(parted.tick - met.tick for met, parted in meetings) < 60


@pytest.mark.game("balls", seed=2)
def test_the_balls_start_within_their_ranges(game):
    gold, *others = game.world.tagged("ball")
    assert (game.world.get(gold, Position), game.world.get(gold, Figure).fill) == (Position(100, 100), "gold")
    assert (game.world.get(gold, Collider).shape.radius, len(others)) == (30, 10)
    for ball in others:
        position, velocity = game.world.get(ball, Position), game.world.get(ball, Velocity)
        assert 60 <= position.x < 440 and 60 <= position.y < 440
        assert 50 <= abs(velocity.x) <= 250 and 50 <= abs(velocity.y) <= 250
        assert 10 <= game.world.get(ball, Collider).shape.radius < 60
    assert all(figure.fill and figure.outline for figure in each(game, "ball", Figure))


@pytest.mark.game("balls", seed=2)
def test_a_key_makes_the_balls_bounce_off_each_other(game):
    balls = list(zip(each(game, "ball", Position), each(game, "ball", Collider), strict=True))

    def deepest_overlap(ticks):
        deepest = 0
        for _ in range(ticks):
            game.step()
            for position, collider in balls:
                assert (
                    min(position.x, position.y, 500 - position.x, 500 - position.y)
                    >= collider.shape.radius - 1e-6
                )
            for (here, one), (there, other) in combinations(balls, 2):
                gap = dist((here.x, here.y), (there.x, there.y)) - one.shape.radius - other.shape.radius
                deepest = max(deepest, -gap)
        return deepest

    speeds = [(abs(it.x), abs(it.y)) for it in each(game, "ball", Velocity)]
    assert deepest_overlap(300) > 40
    assert [(abs(it.x), abs(it.y)) for it in each(game, "ball", Velocity)] == speeds
    tap(game, "key.space")
    deepest_overlap(120)
    assert deepest_overlap(300) < 10
