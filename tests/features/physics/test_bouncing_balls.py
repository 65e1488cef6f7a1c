"""Two balls that bounce off each other."""

from random import Random

import pytest

from ecsgame import Acceleration, Body, Circle, Rotation, World
from tests.features.physics.scenes import ELASTIC, body, gas, listen, obstacle, place, speed


def collide(seed, heard):
    """The world in the tick in which two random balls meet."""
    random = Random(seed)
    world = World(gravity=(0, random.choice([0, 300])))
    for at, velocity in [((0, 0), (random.uniform(100, 400), 0)), ((40, random.uniform(-5, 5)), (-50, 0))]:
        options = {"restitution": random.uniform(0.1, 1), "friction": random.choice([0, 0.05, 0.8])}
        ball = body(world, Circle(random.uniform(4, 12)), at, velocity, mass=random.uniform(1, 9), **options)
        world.get(ball, Rotation).spin = random.uniform(-900, 900)
        world.get(ball, Body).fixed_rotation = random.random() < 0.3
    if heard:
        listen(world)
    while not world.contacts():
        world.step()
        assert world.tick < 60
    return world


def facts(world):
    (contact,) = world.contacts(2)
    balls = [(*place(world, it), *speed(world, it), world.get(it, Rotation).spin) for it in (1, 2)]
    touch = [contact.a, contact.b, *contact.normal, *contact.points[0], contact.impulse, contact.friction]
    return [world.tick, *balls[0], *balls[1], *touch]


@pytest.mark.parametrize("seed", range(25))
def test_a_listener_makes_no_difference_to_a_bounce(seed):
    assert facts(collide(seed, heard=False)) == facts(collide(seed, heard=True))


def test_a_bounce_is_a_contact_until_they_part_and_in_a_snapshot_of_it():
    world = collide(0, heard=False)
    assert world.touching(1, "body")
    saved, before = world.snapshot(), facts(world)
    world.step(2)
    assert world.contacts() == []
    world.restore(saved)
    assert facts(world) == before
    world.despawn(1)
    assert world.contacts() == world.contacts(2) == []


def test_a_pair_that_bounces_twice_in_a_tick_is_one_contact():
    world = World()
    body(world, Circle(5), (0, 0), (3000, 0), **ELASTIC)
    for x, mass in ((-12, 1e6), (12, 1e6)):
        body(world, Circle(5), (x, 0), mass=mass, **ELASTIC)
    world.step()
    assert [(contact.a, contact.b) for contact in world.contacts()] == [(1, 2), (1, 3)]
    assert abs(place(world, 1)[0]) < 2.1


def test_a_blow_passes_down_a_row_of_balls_within_one_tick():
    world = World()
    row = [body(world, Circle(5), (10.5 * i, 0), (0 if i else 600, 0), **ELASTIC) for i in range(3)]
    world.step(2)
    assert [speed(world, ball)[0] for ball in row] == pytest.approx([0, 0, 600])


def test_a_frictionless_bounce_leaves_no_trace_of_spin():
    world, balls, side = gas(100)
    obstacle(world, Circle(1), (side / 2, side / 2), **ELASTIC)
    world.step(60)
    assert {world.get(ball, Rotation).spin for ball in balls} == {0}


@pytest.mark.parametrize("gap", range(1, 20, 3))
def test_a_ball_that_is_pulled_back_onto_another_does_not_sink_into_it(gap):
    world = World(tick_rate=20)
    pulled = body(world, Circle(5), (0, -10 - gap), (0, 400), restitution=0.05)
    struck = body(world, Circle(5))
    world.add(pulled, Acceleration(0, 3000))
    for _ in range(8):
        world.step()
        assert place(world, struck)[1] - place(world, pulled)[1] > 9.7
