from math import cos, radians, sin

import pytest

from ecsgame import Body, Circle, Collider, Position, Rotation, Segment, Velocity, World


@pytest.mark.parametrize("spin", [900, 1400, 3600])
def test_a_flipper_strikes_every_ball_that_falls_on_it(spin):
    for x in range(30, 75, 7):
        for y in range(-50, 0, 6):
            world = World(gravity=(0, 980))
            flipper = Rotation(30)
            world.spawn(Position(), flipper, Collider(Segment((0, 0), (90, 0), radius=6)))
            ball = world.spawn(Position(x, y), Velocity(0, 600), Collider(Circle(8)), Body())
            for _ in range(8):
                flipper.spin = max(-spin, (-30 - flipper.angle) * 60)
                world.step()
            at = world.get(ball, Position)
            assert at.y * cos(radians(30)) + at.x * sin(radians(30)) < 0 or at.x > 85, (x, y)


@pytest.mark.parametrize(("tick_rate", "spin"), [(30, 120), (60, 200)])
def test_a_ball_stays_in_the_corner_of_a_turning_drum(tick_rate, spin):
    world, corners = World(tick_rate=tick_rate), [(-200, -200), (200, -200), (200, 200), (-200, 200)]
    for side in range(4):
        world.spawn(Position(), Rotation(0, spin), Collider(Segment(corners[side], corners[side - 1], 5)))
    speed = 185 * radians(spin)
    ball = world.spawn(Position(185, 185), Velocity(-speed, speed), Collider(Circle(10)), Body())
    world.step(3 * tick_rate)
    at, angle = world.get(ball, Position), radians(-3 * spin)
    in_drum = (at.x * cos(angle) - at.y * sin(angle), at.x * sin(angle) + at.y * cos(angle))
    assert in_drum == pytest.approx((185, 185), abs=3)
