"""Bodies and measurements that the joint tests share."""

from itertools import pairwise
from math import dist

from ecsgame import Body, Box, Circle, Collider, HingeJoint, Position, Rotation, Velocity
from ecsgame.features.joints.placing import anchors_of, pose_of

GRAVITY = 900


def ball(world, x=0, y=0, mass=1, radius=5, speed=(0, 0)):
    return world.spawn(Position(x, y), Velocity(*speed), Collider(Circle(radius)), Body(mass=mass))


def bar(world, x=0, y=0, mass=1, size=(100, 10)):
    return world.spawn(Position(x, y), Collider(Box(*size)), Body(mass=mass))


def ground(world, top=0):
    return world.spawn(Position(0, top + 20), Collider(Box(10_000, 40), friction=1))


def link():
    return [Collider(Box(20, 4)), Body()]


def at(world, entity):
    return tuple(world.get(entity, Position))


def angle(world, entity):
    return world.get(entity, Rotation).angle


def spin(world, entity):
    return world.get(entity, Rotation).spin


def track(world, ticks, read):
    return [world.step() or read() for _ in range(ticks)]


def period(values):
    """In seconds, from the times at which they rise through zero."""
    times = [(i + a / (a - b)) / 60 for i, (a, b) in enumerate(pairwise(values)) if a < 0 <= b]
    return (times[-1] - times[0]) / (len(times) - 1)


def gaps(world):
    """How far apart the two ends of each hinge are."""
    joints = [joint for _, (joint,) in world.query(HingeJoint)]
    return [dist(*anchors_of(it, *(pose_of(world, body) for body in it.bodies))) for it in joints]
