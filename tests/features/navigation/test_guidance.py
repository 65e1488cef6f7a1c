from dataclasses import astuple
from math import dist, hypot
from random import Random

import pytest

from ecsgame import Aim, Chase, Health, Patrol, Position, Rotation, Spawner, Sprite, Tags, Velocity, World
from ecsgame.systems import AimSystem, ChaseSystem, MovementSystem, PatrolSystem
from tests.work import growth


def track(world, entity, ticks):
    places = [world.step() or astuple(world.get(entity, Position)) for _ in range(ticks)]
    return [(round(x, 6), round(y, 6)) for x, y in places]


def test_aim_picks_the_nearest_other_and_turns_the_short_way():
    world = World(systems=[AimSystem()])
    turret = world.spawn(Position(), Tags("tank"), Aim("tank", turn_rate=60))
    world.spawn(Position(200, 0), Tags("tank"))
    world.spawn(Position(-100, 0), Tags("tank"))
    world.step(30)
    assert world.get(turret, Rotation).angle == pytest.approx(-30)
    world.step(100)
    assert (world.get(turret, Rotation).angle, world.get(turret, Aim).direction) == (-90, (-1, 0))


def test_aiming_at_ones_own_position_is_a_zero_vector():
    world = World(systems=[AimSystem(), ChaseSystem()])
    ship = world.spawn(Position(5, 5), Rotation(30), Aim(), Chase())
    world.input.move_pointer(5, 5)
    world.step()
    assert world.get(ship, Aim).direction == (0, 0)
    assert (world.get(ship, Rotation).angle, world.get(ship, Velocity)) == (30, Velocity(0, 0))


@pytest.mark.parametrize(("front", "speed"), [(0, -100), (180, 100)])
def test_an_aimed_spawner_fires_at_its_target(front, speed):
    world = World()
    world.spawn(Position(300, 400), Tags("hero"))
    world.spawn(Position(), Aim("hero", front=front), Spawner(lambda: [Velocity(0, speed)], "1 tick"))
    world.step()
    ((_, (velocity,)),) = world.query(Velocity)
    assert astuple(velocity) == pytest.approx((60, 80))


def test_a_chaser_keeps_its_distance_and_minds_its_range():
    world = World(systems=[ChaseSystem(), MovementSystem()])
    world.spawn(Position(), Tags("hero"))
    near = world.spawn(Position(30, 40), Sprite("bat.png"), Chase("hero", speed=70, distance=10, flip=True))
    far = world.spawn(Position(500, 0), Chase("hero", range=499))
    assert track(world, near, 60)[-2:] == [(6, 8), (6, 8)]
    assert world.get(near, Sprite).flip_x
    assert world.get(far, Position).x == 500


def test_a_missile_curves_at_its_rate_and_flies_on_without_a_target():
    world = World(systems=[ChaseSystem()])
    hero = world.spawn(Position(0, 100), Tags("hero"))
    missile = world.spawn(Position(), Velocity(1, 0), Chase("hero", speed=200, turn_rate=30))
    shot = world.spawn(Position(), Chase("hero", speed=200, turn_rate=0))
    world.step(60)
    world.despawn(hero)
    world.step(60)
    assert astuple(world.get(missile, Velocity)) == pytest.approx((100 * 3**0.5, 100))
    assert astuple(world.get(shot, Velocity)) == pytest.approx((0, 200))


@pytest.mark.parametrize(
    ("options", "stops"),
    [
        ({}, [(1, 0), (2, 0), (2, 1), (2, 0), (1, 0), (0, 0), (1, 0)]),
        ({"wait": "1 tick"}, [(1, 0), (2, 0), (2, 1), (2, 1), (2, 0), (1, 0), (0, 0), (0, 0), (1, 0)]),
        ({"mode": "once"}, [(1, 0), (2, 0), (2, 1), (2, 1), (2, 1)]),
    ],
)
def test_a_patrol_visits_its_stops(options, stops):
    world = World(systems=[PatrolSystem(), MovementSystem()])
    guard = world.spawn(Patrol([(2, 0), (2, 1)], speed=60, **options))
    assert track(world, guard, len(stops)) == stops


def test_a_loop_keeps_its_period_and_never_drifts():
    world = World(systems=[PatrolSystem(), MovementSystem()])
    lift = world.spawn(Position(7, 7), Patrol([(0, 0), (30, 0), (30, 40), (0, 0)], speed=70, mode="loop"))
    assert track(world, lift, 60 * 12)[-1] == (7, 7)
    assert hypot(*astuple(world.get(lift, Velocity))) == pytest.approx(70)


def test_a_walker_leaves_falling_alone_and_faces_its_way():
    world = World(systems=[PatrolSystem(), MovementSystem()])
    slime = world.spawn(
        Velocity(0, 60), Sprite("slime.png"), Patrol([(10, 0)], speed=60, axes="x", flip=True)
    )
    assert track(world, slime, 15)[-1] == (5, 15)
    assert world.get(slime, Sprite).flip_x


@pytest.mark.parametrize("path", [[], [(0, 0)], [(0, 0), (0, 0), (0, 0)]])
@pytest.mark.parametrize("mode", ["back_and_forth", "loop", "once"])
def test_a_path_of_no_length_stands_still(path, mode):
    world = World(systems=[PatrolSystem(), MovementSystem()])
    assert track(world, world.spawn(Patrol(path, mode=mode)), 2) == [(0, 0), (0, 0)]


@pytest.mark.parametrize("prefer", ["nearest", "oldest", "newest", "weakest", "strongest"])
@pytest.mark.parametrize("reach", [None, 25])
def test_aim_picks_what_a_search_of_every_target_would(prefer, reach):
    world, random = World(systems=[AimSystem()]), Random(prefer)
    # Few places and few points, so that there are many ties.
    places = [(10 * random.randrange(12), 10 * random.randrange(12)) for _ in range(150)]
    tanks = {}
    for place in places:
        points = random.randint(1, 3)
        aim = Aim("tank", prefer=prefer, range=reach)
        tanks[world.spawn(Position(*place), Health(points), Tags("tank"), aim)] = (place, points)
    world.step()
    for tank, (here, _) in tanks.items():
        ranks = [
            ({"oldest": it, "newest": -it, "weakest": points, "strongest": -points}.get(prefer, 0), gap, it)
            for it, (place, points) in tanks.items()
            if (gap := dist(here, place)) <= (reach or 999) and it != tank
        ]
        assert world.get(tank, Aim).entity == (min(ranks)[2] if ranks else None)


@pytest.mark.parametrize("spacing", [0, 30])
def test_many_chasers_of_many_targets_are_not_the_square_of_the_work(spacing):
    def play(count):
        world, uniform = World(systems=[ChaseSystem()]), Random(0).uniform
        for _ in range(count):
            place = [uniform(0, spacing * count**0.5) for _ in "xy"]
            world.spawn(Position(*place), Tags("ant"), Chase("ant", range=50, separation=10))
        world.step()

    assert growth(play, 60) < 20


def test_within_lists_the_others_in_a_radius_nearest_first():
    world = World()
    far, near, edge, bomb = (world.spawn(Position(x, 0), Tags("rat")) for x in (51, -10, 50, 0))
    world.spawn(Position(1, 0)), world.spawn(Tags("rat"))
    assert world.within("rat", bomb, 50) == [near, edge]
    assert world.within("rat", (60, 0), 10) == [far, edge]
