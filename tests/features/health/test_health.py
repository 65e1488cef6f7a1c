import pytest

from ecsgame import EcsGameError, Health, Sprite, Tags, World, boost, damage, heal
from ecsgame.systems import HealthSystem


@pytest.fixture
def world():
    return World(systems=[HealthSystem()])


def test_the_last_point_kills_once(world):
    heard = []
    for name in ("damaged", "died"):
        world.on(name, lambda event: heard.append((event.name, event.data)), tag="rock")
    rock = world.spawn(Health(3), Tags("rock"))
    assert [damage(world, rock, 2) for _ in range(3)] == [True, True, False]
    assert heard == [("damaged", {"amount": 2}), ("damaged", {"amount": 2}), ("died", {})]
    assert not world.alive(rock)
    assert world.get(rock, Health).points == 0


def test_invulnerability_lasts_exactly_its_time(world):
    hero = world.spawn(Health(10, invulnerability=0.5))
    hits = []
    world.add_system(lambda world, dt: damage(world, hero) and hits.append(world.tick))
    world.step(70)
    assert hits == [1, 31, 61]


def test_fractions_add_up_to_a_death(world):
    moth = world.spawn(Health(1))
    for _ in range(10):
        damage(world, moth, 0.1)
    assert not world.alive(moth)


def test_healing_revives_and_stops_at_the_maximum(world):
    hero = world.spawn(Health(3, despawn=False))
    damage(world, hero, 5)
    assert world.alive(hero)
    assert not damage(world, hero)
    heal(world, hero, 99)
    assert world.get(hero, Health).points == 3


def test_blinking_leaves_the_alpha_as_it_was(world):
    hero = world.spawn(Health(3, invulnerability=1, blink=True), Sprite("plane.png", alpha=0.8))
    damage(world, hero)
    seen = []
    for _ in range(60):
        world.step()
        seen.append(world.get(hero, Sprite).alpha)
    assert set(seen) == {0.8, 0.2}
    assert seen[-1] == 0.8


def test_an_alpha_set_during_a_blink_stands(world):
    hero = world.spawn(Health(3, invulnerability="4 ticks", blink=True), Sprite("plane.png"))
    damage(world, hero)
    world.step()
    world.get(hero, Sprite).alpha = 0.5
    world.step(10)
    assert world.get(hero, Sprite).alpha == 0.5


@pytest.mark.parametrize("start", range(1, 11))
def test_a_boost_of_the_alpha_during_a_blink_still_wears_off(start):
    world = World()
    hero = world.spawn(Health(3, invulnerability=1, blink=True), Sprite("plane.png"))
    damage(world, hero)
    world.after(f"{start} ticks", lambda: boost(world, hero, "Sprite.alpha", to=0.5, duration="17 ticks"))
    world.step(61)
    assert world.get(hero, Sprite).alpha == 1


def test_mistakes_are_named(world):
    wall = world.spawn(Tags("wall"))
    with pytest.raises(EcsGameError, match="entity 1 has no Health"):
        damage(world, wall)
    for amount in (-1, float("nan")):
        with pytest.raises(EcsGameError, match="zero or more"):
            damage(world, wall, amount)
