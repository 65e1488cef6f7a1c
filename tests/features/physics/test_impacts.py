"""Bounces, masks and fast bodies."""

from math import cos, degrees, dist, hypot, radians, sin
from random import Random

import pymunk
import pytest

from ecsgame import Box, Circle, Polygon, Position, Rotation, Segment, World
from tests.features.physics.scenes import ELASTIC, body, floor, gas, listen, obstacle, place, room, speed

KINDS = {1: (0x01, 0x03), 2: (0x02, 0x01), 3: (0x04, 0x06)}


def energy(world, bodies):
    return sum(hypot(*speed(world, it)) ** 2 for it in bodies)


@pytest.mark.parametrize(
    ("striker", "struck", "after"),
    [
        (1, 1, (0, 100)),
        (1, 2, (0, 100)),
        (3, 3, (0, 100)),
        (1, 3, (100, 0)),
        (2, 2, (100, 0)),
        (2, 3, (100, 200)),
        (3, 2, (-100, 0)),
    ],
)
def test_each_direction_of_a_pair_is_decided_by_its_own_mask(world, striker, struck, after):
    bodies = [
        body(
            world,
            Circle(10),
            (x, 0),
            (going, 0),
            category=KINDS[kind][0],
            collision=KINDS[kind][1],
            **ELASTIC,
        )
        for kind, x, going in ((striker, 0, 100), (struck, 45, 0))
    ]
    world.step(60)
    assert [speed(world, it)[0] for it in bodies] == pytest.approx(after, abs=1e-9)


@pytest.mark.parametrize(
    ("count", "ticks"), [(40, 200), pytest.param(1000, 3600, marks=pytest.mark.compiled_only)]
)
def test_an_elastic_gas_keeps_its_energy_and_stays_in_its_box(count, ticks):
    world, balls, side = gas(count)
    before = energy(world, balls)
    world.step(ticks)
    assert energy(world, balls) == pytest.approx(before, rel=0.002)
    assert all(min(place(world, it)) > 0 and max(place(world, it)) < side for it in balls)


@pytest.mark.parametrize("seed", range(6))
def test_momentum_is_conserved_and_no_energy_is_gained(world, seed):
    random, shapes = Random(seed), [Circle(10), Box(24, 16), Polygon([(0, 0), (20, 0), (0, 20)])]
    masses = {}
    for i in range(6):
        x, y, mass = 50 * cos(i), 50 * sin(i), random.uniform(1, 9)
        material = {"restitution": random.random(), "friction": random.random()}
        masses[body(world, random.choice(shapes), (x, y), (-3 * x, -3 * y), mass=mass, **material)] = mass

    def momentum():
        return sum(mass * complex(*speed(world, it)) for it, mass in masses.items())

    def linear_energy():
        return sum(mass * energy(world, [it]) for it, mass in masses.items())

    before = momentum(), linear_energy()
    world.step(60)
    assert momentum() == pytest.approx(before[0], abs=1e-6)
    assert linear_energy() < 0.99 * before[1]


def test_a_row_of_touching_balls_passes_a_blow_to_the_last(world):
    balls = [body(world, Circle(10), (20 * i, 0), **ELASTIC) for i in range(8)]
    striker = body(world, Circle(10), (-100, 0), (100, 0), **ELASTIC)
    world.step(90)
    assert [speed(world, it)[0] for it in (striker, *balls)] == pytest.approx([0] * 8 + [100], abs=1e-6)


@pytest.mark.parametrize("restitution", [0, 0.5, 1])
def test_an_off_centre_impact_agrees_with_the_closed_form_and_pymunk(world, restitution):
    ball = body(world, Circle(5), (-30, 20), (120, 0), restitution=restitution)
    bar = body(world, Box(10, 60), mass=3)
    world.step(11)
    inertia = 3 * (10**2 + 60**2) / 12
    impulse = (1 + restitution) * 120 / (1 + 1 / 3 + 20**2 / inertia)
    ours = (speed(world, ball)[0], speed(world, bar)[0], world.get(bar, Rotation).spin)
    assert ours == pytest.approx((120 - impulse, impulse / 3, degrees(-20 * impulse / inertia)), rel=0.01)

    space, their_ball, their_bar = pymunk.Space(), pymunk.Body(1, 12.5), pymunk.Body(3, inertia)
    their_ball.position, their_ball.velocity = (-30, 20), (120, 0)
    shapes = pymunk.Circle(their_ball, 5), pymunk.Poly.create_box(their_bar, (10, 60))
    shapes[0].elasticity, shapes[1].elasticity = restitution, 1
    space.add(their_ball, their_bar, *shapes)
    for _ in range(110):
        space.step(1 / 600)
    theirs = (their_ball.velocity.x, their_bar.velocity.x, degrees(their_bar.angular_velocity))
    assert ours == pytest.approx(theirs, rel=0.02)


def test_a_box_that_lands_flat_bounces_without_turning(world):
    floor(world, **ELASTIC)
    box = body(world, Box(30, 20), (0, -30), (40, 200), **ELASTIC)
    world.step(30)
    assert (*speed(world, box), world.get(box, Rotation).spin) == pytest.approx((40, -200, 0), abs=1e-6)


@pytest.mark.parametrize("shape", [Circle(2), Box(4, 4), Circle(0)])
def test_a_fast_body_never_gets_beyond_a_thin_wall(world, shape):
    wall = obstacle(world, Segment((110, -50), (110, 50)))
    bullet, heard = body(world, shape, velocity=(6000, 0)), listen(world)
    for _ in range(30):
        world.step()
        assert place(world, bullet)[0] <= 110 - shape.right + 1e-6
    assert heard == [("begin", wall, bullet)]


def test_a_fast_ball_leaves_a_slanted_wall_at_the_mirrored_angle_and_loses_no_time(world):
    obstacle(world, Segment((-99, 0), (99, 0)), (150, 0), angle=45, **ELASTIC)
    ball = body(world, Circle(2), velocity=(6000, 0), **ELASTIC)
    world.step(3)
    met_at = 150 - 2 / sin(radians(45))
    assert speed(world, ball) == pytest.approx((0, 6000), abs=1e-6)
    assert place(world, ball) == pytest.approx((met_at, 300 - met_at))


@pytest.mark.parametrize("velocity", [(3000, 500), (20_000, 20_000), (41_000, -7000)])
def test_a_ball_that_bounces_several_times_a_tick_stays_in_and_keeps_its_speed(world, velocity):
    room(world, 100, **ELASTIC)
    ball = body(world, Circle(2), (50, 50), velocity, **ELASTIC)
    for _ in range(120):
        world.step()
        assert all(1.99 < it < 98.01 for it in place(world, ball))
    assert [abs(it) for it in speed(world, ball)] == pytest.approx([abs(it) for it in velocity])


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(it, marks=pytest.mark.compiled_only) for it in range(1, 30))]
)
def test_nothing_is_knocked_through_the_walls_of_a_room(seed):
    world, random = World(gravity=(0, 900 * (seed % 2))), Random(seed)
    room(world, 120, friction=0.3)
    shapes = [Circle(3), Circle(8), Box(6, 6), Box(24, 3), Segment((-8, 0), (8, 0), 2)]
    bodies = [
        body(
            world,
            random.choice(shapes),
            (20 + 26 * (i % 4), 20 + 26 * (i // 4)),
            (random.uniform(-5000, 5000), random.uniform(-5000, 5000)),
            mass=random.choice([1, 1, 30]),
            restitution=random.choice([0, 0.5, 0.9]),
            friction=0.3,
        )
        for i in range(16)
    ]
    world.step(90)
    assert all(min(place(world, it)) > 0 and max(place(world, it)) < 120 for it in bodies)


def test_a_ball_that_is_already_leaving_a_paddle_keeps_leaving(world):
    obstacle(world, Box(100, 20), (0, 10), **ELASTIC)
    ball = body(world, Circle(10), (0, -7), (0, -100), **ELASTIC)
    world.step(30)
    assert speed(world, ball) == pytest.approx((0, -100))


def test_a_half_elastic_drop_rebounds_to_a_quarter_and_comes_to_rest():
    world = World(gravity=(0, 980))
    floor(world)
    ball, heights = body(world, Circle(10), (0, -110), restitution=0.5), []
    for _ in range(180):
        world.step()
        heights.append(-10 - place(world, ball)[1])
    assert max(heights[30:]) == pytest.approx(25, abs=0.2)
    assert (heights[-1], *speed(world, ball)) == pytest.approx((0, 0, 0), abs=0.05)


def test_an_elastic_drop_comes_back_to_its_height_for_good():
    world = World(gravity=(0, 980))
    floor(world)
    ball = body(world, Circle(10), (0, -110), **ELASTIC)
    world.step(3600)
    assert -10 - place(world, ball)[1] + speed(world, ball)[1] ** 2 / (2 * 980) == pytest.approx(100, abs=0.5)


@pytest.mark.parametrize("shape", [Circle(10), Box(20, 20)])
def test_bodies_spawned_on_one_point_are_eased_apart(world, shape):
    first, second = body(world, shape), body(world, shape)
    world.step(60)
    assert 19.5 <= dist(place(world, first), place(world, second)) < 25


@pytest.mark.parametrize("going", [100, 6000])
def test_a_moving_obstacle_strikes_a_body_and_is_not_slowed(world, going):
    bat = obstacle(world, Box(4, 50), velocity=(going, 0), **ELASTIC)
    ball = body(world, Circle(3), (60, 0), **ELASTIC)
    world.step(60)
    assert (speed(world, bat)[0], speed(world, ball)[0]) == pytest.approx((going, 2 * going))


def test_a_turning_obstacle_strikes_with_the_speed_of_its_surface(world):
    flipper = obstacle(world, Segment((0, 0), (100, 0), 2), **ELASTIC)
    world.get(flipper, Rotation).spin = degrees(2)
    ball = body(world, Circle(5), (60, 30), **ELASTIC)
    world.step(30)
    assert hypot(*speed(world, ball)) == pytest.approx(2 * 2 * (60**2 + 30**2 - 7**2) ** 0.5, rel=0.02)


def test_a_one_way_platform_lets_a_body_up_and_then_holds_it():
    world = World(gravity=(0, 900))
    obstacle(world, Box(200, 10), (0, 5), one_way=True)
    jumper = body(world, Box(20, 20), (0, 60), (0, -500), fixed=True, category=2, collision=1)
    from_the_side = body(world, Circle(3), (-140, 0), (600, 0), collision=1, category=2)
    world.step(120)
    assert world.get(jumper, Position).y == pytest.approx(-10, abs=0.1)
    assert speed(world, from_the_side)[0] == 600
