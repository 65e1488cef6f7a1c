"""Boosts, tweens, health and patrols that act on the same thing."""

import pytest
from pytest import approx

from ecsgame import (
    Button,
    Health,
    Layer,
    Parent,
    Patrol,
    Position,
    Sprite,
    Steering,
    Velocity,
    boost,
    damage,
    heal,
    tween,
)
from ecsgame.testing import click


@pytest.mark.parametrize("pulse_at", [-3, 10, 55])
@pytest.mark.parametrize("goal", [{"to": 3}, {"by": 1}])
def test_a_pulse_and_a_boost_both_leave_the_value_as_it_was(world, pulse_at, goal):
    sprite = Sprite("star.png")
    star = world.spawn(sprite)
    world.after("5 ticks", lambda: boost(world, star, "Sprite.scale", times=2, duration=1))
    world.after(
        f"{5 + pulse_at} ticks", lambda: tween(world, star, "Sprite.scale", duration=0.1, yoyo=True, **goal)
    )
    world.step(40)
    assert sprite.scale == approx(2)
    world.step(60)
    assert sprite.scale == approx(1)


def test_a_boost_applies_to_where_a_tween_has_got_to(world):
    steering = Steering(speed=100)
    hero = world.spawn(steering)
    tween(world, hero, "Steering.speed", to=200, duration=1)
    world.step(15)
    boost(world, hero, "Steering.speed", times=2, duration=2)
    world.step(60)
    assert steering.speed == 400
    world.step(60)
    assert steering.speed == 200


def test_each_half_of_a_boosted_pair_is_put_back(world):
    sprite = Sprite("star.png", size=(100, 20))
    boost(world, world.spawn(sprite), "Sprite.size", times=(2, 1), duration=1)
    sprite.size = (sprite.size[0], 30)
    world.step(60)
    assert sprite.size == (100, 30)


@pytest.mark.parametrize("apart", [0, 30])
def test_tweens_by_an_amount_add_up(world, apart):
    world.vars["score"] = 0
    for _ in range(2):
        tween(world, None, "score", by=100, duration=1)
        world.step(apart)
    world.step(60)
    assert world.vars["score"] == approx(200)


def test_a_variable_that_ends_on_a_whole_number_can_count_again(world):
    world.vars["lives"] = 3
    tween(world, None, "lives", to=5, duration=0.1)
    world.step(6)
    assert "*" * world.vars["lives"] == "*****"


@pytest.mark.parametrize("despawn", [True, False])
def test_an_entity_dies_once_when_a_boost_takes_its_last_points(world, despawn):
    hero, died = world.spawn(Health(3, despawn=despawn)), []
    world.on("died", died.append)
    boost(world, hero, "Health.points", by=3, duration=1)
    damage(world, hero, 4)
    world.step(70)
    assert (len(died), world.alive(hero)) == (1, not despawn)


def test_one_that_is_revived_can_die_again(world):
    hero, died = world.spawn(Health(1, despawn=False)), []
    world.on("died", died.append)
    for _ in range(2):
        damage(world, hero)
        world.step(5)
        heal(world, hero)
    assert len(died) == 2


def test_a_shared_sprite_recovers_from_blinking(world):
    sprite = Sprite("star.png")
    for _ in range(2):
        damage(world, world.spawn(sprite, Health(3, invulnerability=1, blink=True)))
    world.step(70)
    assert sprite.alpha == 1


def test_a_click_goes_to_the_button_on_top(world):
    heard = []
    for label, z in (("Yes", 5), ("No", 1)):
        world.spawn(Button(label), Layer(z))
        world.on(label.lower(), lambda event: heard.append(event.name))
    world.step()
    click(world, 400, 300)
    assert heard == ["yes"]


def test_a_childs_patrol_goes_along_with_its_parent(world):
    ship = world.spawn(Position(), Velocity(0, 30))
    gun = world.spawn(Parent(ship, offset=(0, -20)), Patrol([(50, 0)], speed=50))
    world.step(9 * 60)
    assert world.get(gun, Parent).offset == approx((50, -20))
