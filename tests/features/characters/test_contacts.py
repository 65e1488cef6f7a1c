import pytest
from pytest import approx

from ecsgame import Box, Character, Circle, Collider, Jumping, Position, Tags, Velocity
from ecsgame.testing import record_contacts
from tests.walking import Stage


def normals(stage, tag):
    heard = []
    stage.world.on_contact(begin=lambda contact: heard.append(contact.normal), between=("hero", tag))
    return heard


def phases(log):
    return [contact.phase for contact in log]


def slime(stage, x, speed):
    parts = (Collider(Box(30, 20)), Character(), Velocity(speed, 0), Tags("slime"))
    return stage.world.spawn(Position(x, -10), *parts)


@pytest.mark.parametrize("shape", [Box(20, 40), Circle(12)], ids=repr)
def test_the_floor_is_one_contact_from_landing_to_jumping(shape):
    stage = Stage(Jumping(), feet=(0, -50), shape=shape)
    stage.floor(Tags("floor"))
    log, heard = record_contacts(stage.world, ("hero", "floor")), normals(stage, "floor")
    stage.run(0, 60)
    stage.run(300, 60)
    assert (phases(log), heard) == (["begin"], [(0, 1)])
    stage.input.press("jump")
    stage.run(0, 1)
    assert phases(log) == ["begin", "separate"]


def test_a_wall_stays_touched_until_it_walks_away():
    stage = Stage()
    stage.floor()
    stage.block(-90, -90, -50, 0, Tags("wall"))
    log, heard = record_contacts(stage.world, ("hero", "wall")), normals(stage, "wall")
    stage.run(-170, 30)
    stage.run(0, 30)
    assert (phases(log), heard) == (["begin"], [(-1, 0)])
    stage.run(100, 1)
    assert phases(log) == ["begin", "separate"]


@pytest.mark.parametrize("height", [5, 100, 900])
@pytest.mark.parametrize("aside", [0, 24.9, -24.9])
def test_a_stomp_points_down_however_narrow(height, aside):
    stage = Stage(feet=(aside, -20 - height))
    stage.floor()
    slime(stage, 0, 0)
    heard = normals(stage, "slime")
    stage.run(0, 90)
    assert heard == [(0, 1)]


@pytest.mark.parametrize(("mine", "its"), [(200, 0), (200, 60), (200, -60), (0, -60)])
def test_walking_into_an_enemy_is_one_sideways_contact_even_as_it_walks_away(mine, its):
    stage = Stage()
    stage.floor()
    enemy = slime(stage, 60, its)
    log, heard = record_contacts(stage.world, ("hero", "slime")), normals(stage, "slime")
    for _ in range(60):
        stage.world.get(enemy, Velocity).x = its
        stage.run(mine, 1)
    assert (phases(log), heard) == (["begin"], [(1, 0)])
    stage.run(-300, 2)
    assert phases(log) == ["begin", "separate"]


def test_a_ceiling_that_it_only_knocks_is_reported():
    stage = Stage()
    stage.block(-50, -90, 50, -60, Tags("brick"))
    log, heard = record_contacts(stage.world, ("hero", "brick")), normals(stage, "brick")
    stage.velocity.y = -700
    stage.run(0, 10)
    assert (phases(log), heard) == (["begin", "separate"], [(0, -1)])


def test_a_fast_run_collects_what_is_on_its_way_and_nothing_behind_a_wall():
    stage = Stage()
    stage.floor()
    stage.block(300, -90, 302, 0)
    coins = [
        stage.world.spawn(Position(x, -20), Collider(Circle(2), sensor=True), Tags("coin"))
        for x in (100, 200, 310)
    ]
    log = record_contacts(stage.world, ("hero", "coin"))
    stage.run(0, 2)
    stage.run(60_000, 2)
    assert [contact.b for contact in log if contact.phase == "begin"] == coins[:2]


STOMP = """
[scene.main]
gravity = [0, 1800]
entity = [
  { tags = ["hero"], Position = { y = -90 }, Collider = { box = [20, 40] }, Jumping = {} },
  { tags = ["slime"], Position = { y = -10 }, Collider = { box = [30, 20] }, Character = {} },
  { Position = { y = 20 }, Collider = { box = [900, 40] } },
]

[[scene.main.rule]]
on = "contact"
between = ["hero", "slime"]
if = "event.normal[1] > 0.7"
do = [{ despawn = "slime" }, { set = "hero.Velocity.y", to = -600 }]
"""


def test_a_rule_bounces_it_off_what_it_stomps(load):
    game = load(STOMP)
    (hero,) = game.world.tagged("hero")
    heights = []
    for _ in range(90):
        game.step()
        heights.append(-20 - game.world.get(hero, Position).y)
    assert not game.world.tagged("slime")
    assert (max(heights), heights[-1]) == approx((120, 0), abs=0.1)
