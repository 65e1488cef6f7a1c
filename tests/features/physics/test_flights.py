"""Balls that touch nothing fly without their proxies. That may change the cost of a tick and nothing else."""

from math import nan
from random import Random

import pytest

from ecsgame import (
    COMPILED,
    Body,
    Box,
    Circle,
    EcsGameError,
    Position,
    Rotation,
    Velocity,
    World,
)
from ecsgame.systems import CollisionSystem
from tests.features.physics.meddling import MEDDLINGS, crowd
from tests.features.physics.scenes import body, gas

pytestmark = pytest.mark.skipif(not COMPILED, reason="uncompiled, nothing flies")


def airspace(world):
    return world.system(CollisionSystem).space.airspace


def play(seed, grounded):
    """All that can be seen of a crowd that is meddled with at every point of a tick, and how many flew."""
    random, seen, flown = Random(seed), [], 0
    world = crowd(random, 120, gravity=(0, seed % 2 * 150))

    def meddle(*_):
        if random.random() < 0.04:
            ball = random.choice([entity for entity, _ in world.query(Body)])
            answer = random.choice(MEDDLINGS)(world, random, ball)
            seen.append(repr(answer))

    def hear(contact):
        seen.append((repr(contact), contact.points, world.overlapping(contact.points[0], Circle(30))))
        meddle()

    for stage in ("update", "movement", "late"):
        world.add_system(meddle, stage)
    for tick in range(150):
        if tick == 40 and seed % 3:
            for other in ("zone", "wall" if seed % 3 == 1 else "red"):
                world.on_contact(begin=hear, post_solve=meddle, separate=hear, between=("blue", other))
        if grounded:
            airspace(world).land_all()
        world.step()
        flown += airspace(world).flying()
        seen.append(repr(list(world.query(Position, Velocity, Rotation, Body))))
    return [*seen, world.digest()], flown


@pytest.mark.parametrize("seed", range(12))
def test_flying_changes_nothing(seed):
    (free, flown), (held, none) = play(seed, grounded=False), play(seed, grounded=True)
    assert flown > 1000
    assert none == 0
    assert [step for step, pair in enumerate(zip(free, held, strict=True)) if pair[0] != pair[1]] == []


def test_nearly_all_of_a_gas_flies():
    world, balls, _ = gas(3000)
    world.step(30)
    assert airspace(world).flying() > 0.97 * len(balls)


def test_a_gas_that_nearly_all_flies_goes_as_one_that_cannot():
    (free, balls, _), (held, _, _) = gas(3000), gas(3000)
    for tick in range(40):
        airspace(held).land_all()
        for world in (free, held):
            if tick % 8 == 0:
                world.despawn(balls[tick])
                world.add(balls[tick + 1], Velocity(0, 0))
            world.step()
    assert free.digest() == held.digest()


def test_a_flier_that_goes_wrong_is_named_and_the_rest_carry_on():
    (free, balls, _), (held, _, _) = gas(100), gas(100)
    for world in (free, held):
        box = body(world, Box(4, 4), (-50, -50))
        world.step(10)
        airspace(held).land_all()
        world.get(balls[50], Velocity).x = nan
        world.apply_force(box, (600, 0))
        with pytest.raises(EcsGameError, match=f"entity {balls[50]} cannot be simulated"):
            world.step()
        world.get(balls[50], Velocity).x = 5
        world.step(10)
    assert free.digest() == held.digest()


def test_a_crowd_may_join_those_that_are_flying():
    (free, _, side), (held, _, _) = gas(50), gas(50)
    for world in (free, held):
        world.step(10)
        airspace(held).land_all()
        for i in range(400):
            body(world, Circle(1), (i % 20 * side / 21 + 2, i // 20 * side / 21 + 2), (30, 20), restitution=1)
        world.step()
    assert free.digest() == held.digest()


def test_a_flier_that_is_stopped_dead_sleeps_in_its_turn():
    world = World(tick_rate=2)
    pair = [body(world, shape, (0, y), (50, 0)) for shape, y in ((Circle(5), 0), (Box(9, 9), 300))]
    world.step(5)
    for entity in pair:
        world.get(entity, Velocity).x = 0
    world.step()
    assert world.system(CollisionSystem).save_state()["islands"] == [[[it], []] for it in pair]


@pytest.mark.parametrize("origin", [0, 4e8])
@pytest.mark.parametrize("speed", [70, 9000, 6e6])
@pytest.mark.parametrize(
    ("spare", "touch"), [(-0.01, True), (0, True), (5e-7, True), (5e-4, False), (0.01, False)]
)
def test_fliers_that_graze_touch_exactly_as_others_do(origin, speed, spare, touch):
    world, met = World(), []
    for side in (-1, 1):
        at = (origin + side * speed * 10.4 / 60, origin + (8 + spare) * (side > 0))
        body(world, Circle(4), at, (-side * speed, 0))
    world.on_contact(begin=lambda _: met.append(world.tick))
    world.step(5)
    assert airspace(world).flying() == 2
    world.step(10)
    assert met == [11] * touch
