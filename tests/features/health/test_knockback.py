import pytest

from ecsgame import (
    Body,
    Box,
    Character,
    Chase,
    Collider,
    Game,
    Health,
    Knockback,
    Patrol,
    Position,
    Steering,
    Tags,
    Velocity,
    World,
    knockback,
)


@pytest.mark.parametrize("mover", [None, Body, Character])
@pytest.mark.parametrize(
    "driver",
    [lambda: Chase("hero", speed=90), lambda: Patrol([(-500, 0)], speed=90), lambda: Steering(speed=90)],
)
def test_it_flies_back_whatever_drives_it_and_then_resumes(driver, mover):
    world = World()
    world.input.press("left")
    hero = world.spawn(Position(0, 300), Tags("hero"))
    bat = world.spawn(Position(200, 300), driver(), *([mover(), Collider(Box(20, 20))] if mover else []))
    knockback(world, bat, hero, speed=600)
    world.step(15)
    assert tuple(world.get(bat, Position)) == pytest.approx((280, 300))
    world.step(2)
    assert not world.has(bat, Knockback)
    assert tuple(world.get(bat, Velocity)) == pytest.approx((-90, 0))


def test_what_is_thrown_sideways_still_falls_and_stops_at_a_wall():
    world = World(gravity=(0, 600))
    world.spawn(Position(150, 0), Collider(Box(20, 900), friction=0))
    hero = world.spawn(Position(100, 0), Character(), Collider(Box(20, 20)))
    knockback(world, hero, (0, 0), speed=600)
    world.step(16)
    assert world.get(hero, Position).x == pytest.approx(130, abs=0.5)
    assert world.get(hero, Velocity).y == pytest.approx(160)


def test_from_the_same_place_it_goes_the_way_of_the_shot():
    world = World()
    rat, shot = world.spawn(Position()), world.spawn(Position(), Velocity(0, -9))
    knockback(world, rat, (0, 0))
    assert not world.has(rat, Knockback)
    knockback(world, rat, shot, speed=50)
    assert world.get(rat, Knockback).velocity == (0, -50)


def test_a_blast_in_a_rule_hurts_and_throws_those_in_its_radius(write_game):
    folder = write_game("""
        [[entity]]
        tags = ["rat"]
        count = 3
        Position = { x = "100 + 60 * index" }
        Health = { points = 2 }
        [[rule]]
        on = "start"
        do = [
          { damage = "within('rat', [150, 0], 60)" },
          { knockback = "within('rat', [150, 0], 60)", from = [150, 0], speed = 600 },
        ]
    """)
    game = Game.load(folder)
    game.step(20)
    rats = [
        (round(position.x), health.points) for _, (position, health) in game.world.query(Position, Health)
    ]
    assert rats == [(20, 1), (240, 1), (220, 2)]
