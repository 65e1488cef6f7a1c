"""The solver, the islands and the filters serve any kind of joint. The one here is the simplest."""

from math import hypot, pi, sqrt

import pytest

from ecsgame import Box, Circle, Position, World
from ecsgame.features.physics.joints import Joint
from ecsgame.systems import CollisionSystem
from tests.features.physics.scenes import asleep, body, floor, place, speed


class Rod(Joint):
    """Keeps two centres as far apart as they were."""

    def __init__(self, world, a, b, collide=False):
        super().__init__(world.spawn(), a, b, collide)
        self.world, self.impulse = world, 0.0
        self.length = hypot(*self.span())
        space = world.system(CollisionSystem).space
        space.sync()
        space.joints.add(self, True)

    def span(self):
        far = self.world.get(self.entity_b, Position) if self.entity_b else Position()
        x, y = place(self.world, self.entity_a)
        return far.x - x, far.y - y

    def apart(self, numbers):
        a, b = 3 * self.index_a, 3 * self.index_b
        return complex(numbers[b] - numbers[a], numbers[b + 1] - numbers[a + 1])

    def prepare(self, bodies, step):
        self.start, self.step = complex(*self.span()), step
        self.mass = 1 / (bodies.inverse_masses[3 * self.index_a] + bodies.inverse_masses[3 * self.index_b])

    def warm_start(self, bodies):
        self.push(bodies, self.impulse)

    def solve(self, bodies, use_bias):
        span = self.start + self.apart(bodies.moves)
        parting = (self.apart(bodies.velocities) / span).real * abs(span)
        impulse = -self.mass * (parting + use_bias * 0.2 * (abs(span) - self.length) / self.step)
        self.impulse += impulse
        self.push(bodies, impulse)

    def push(self, bodies, impulse):
        span = self.start + self.apart(bodies.moves)
        along = span / abs(span) * impulse
        bodies.apply_impulse(self.index_a, -along.real, -along.imag, 0)
        bodies.apply_impulse(self.index_b, along.real, along.imag, 0)


def test_a_pendulum_on_the_ground_has_its_period():
    world = World(gravity=(0, 900))
    bob = body(world, Circle(2), (10, 200))
    rod, crossings = Rod(world, bob, 0), []
    while len(crossings) < 3:
        before = place(world, bob)[0]
        world.step()
        if before * place(world, bob)[0] < 0:
            crossings.append(world.tick / 60)
    assert crossings[2] - crossings[0] == pytest.approx(2 * pi * sqrt(rod.length / 900), rel=0.01)


def test_joined_bodies_sleep_and_wake_together_and_a_despawn_ends_the_joint():
    world = World(gravity=(0, 900))
    floor(world, friction=0.6)
    a, b, other = (body(world, Box(20, 20), (x, -10), friction=0.6) for x in (0, 100, 200))
    rod = Rod(world, a, b)
    world.step(60)
    assert asleep(world, a, b, other)
    world.apply_impulse(a, (-200, 0))
    world.step()
    assert speed(world, b)[0] == pytest.approx(speed(world, a)[0], abs=1)
    assert speed(world, b)[0] < -80
    world.step(90)
    assert asleep(world, a, b, other)
    world.despawn(a)
    world.step()
    assert (rod.ended, asleep(world, b), asleep(world, other)) == (True, False, True)


@pytest.mark.parametrize("collide", [False, True])
def test_joined_bodies_collide_only_when_asked(world, collide):
    Rod(world, body(world, Circle(10), contact=0), body(world, Circle(10), (15, 0), contact=0), collide)
    world.step()
    assert len(world.contacts()) == collide
