"""The cycle of begin, pre_solve, post_solve and separate."""

import numpy as np
import pytest

from ecsgame import Body, Box, Circle, Collider, EcsGameError, Position, Segment, Velocity, World
from tests.features.physics.scenes import (
    ELASTIC,
    EVERY_MOMENT,
    asleep,
    body,
    floor,
    listen,
    obstacle,
    place,
    speed,
)


@pytest.fixture
def ball(world):
    """Reaches the floor during tick 3."""
    floor(world, **ELASTIC)
    return body(world, Circle(5), (0, -10), (0, 120), **ELASTIC)


def test_a_bounce_has_each_moment_once_in_order(world, ball):
    heard = listen(world, EVERY_MOMENT)
    world.step(10)
    assert heard == [(moment, 1, ball) for moment in EVERY_MOMENT]


def test_post_solve_gives_the_impulse_of_a_bounce(world, ball):
    contacts = []
    world.on_contact(post_solve=contacts.append, between=("body", "floor"))
    world.step(10)
    assert [(it.a, it.normal, it.impulse) for it in contacts] == [(ball, (0, 1), pytest.approx(240))]


def test_post_solve_gives_the_weight_of_a_resting_body():
    world, contacts = World(gravity=(0, 600), sleeping=False), []
    floor(world)
    body(world, Box(20, 20), (0, -10), mass=3)
    world.on_contact(post_solve=contacts.append)
    world.step(60)
    assert len(contacts) == 60
    assert contacts[-1].impulse == pytest.approx(3 * 600 / 60, rel=1e-3)


def test_false_from_begin_ignores_the_pair_until_it_separates_whatever_others_say(world, ball):
    world.on_contact(begin=lambda contact: False)
    world.on_contact(begin=lambda contact: True)
    heard = listen(world, EVERY_MOMENT)
    world.step(60)
    assert speed(world, ball) == (0, 120)
    assert [moment for moment, *_ in heard] == ["begin", "separate"]


@pytest.mark.parametrize("moment", ["begin", "pre_solve"])
@pytest.mark.parametrize(
    ("answer", "vetoes"),
    [(np.False_, True), (np.True_, False), (np.int64(0), False), (0, False), ([], False)],
)
def test_numpys_false_is_a_veto_and_other_empty_values_are_not(world, ball, moment, answer, vetoes):
    world.on_contact(**{moment: lambda contact: answer})
    world.step(10)
    assert speed(world, ball) == pytest.approx((0, 120 if vetoes else -120))


def test_false_from_pre_solve_lasts_one_tick(world, ball):
    world.on_contact(pre_solve=lambda contact: world.tick > 3)
    world.step(3)
    assert speed(world, ball) == (0, 120)
    world.step()
    assert speed(world, ball) == pytest.approx((0, -120))


def test_pre_solve_can_change_the_material(world, ball):
    world.on_contact(pre_solve=lambda contact: setattr(contact, "restitution", 0.25))
    world.step(10)
    assert speed(world, ball) == pytest.approx((0, -30))


def test_a_velocity_written_in_begin_replaces_the_bounce(world, ball):
    world.on_contact(begin=lambda contact: write(world.get(ball, Velocity), 60, -60))
    world.step(3)
    assert speed(world, ball) == (60, -60)
    assert place(world, ball) == pytest.approx((0.5, -5.5))


def test_a_position_written_in_begin_stands(world, ball):
    world.on_contact(begin=lambda contact: write(world.get(ball, Position), 300, -300))
    world.step(3)
    assert place(world, ball) == (300, -300)


def write(component, x, y):
    component.x, component.y = x, y


def test_lower_priority_runs_first_and_ties_in_order_of_registration(world, ball):
    order = []
    for name, priority in (("b", 0), ("d", 5), ("c", 0), ("a", -1)):
        world.on_contact(begin=lambda contact, name=name: order.append(name), priority=priority)
    world.step(5)
    assert order == list("abcd")


def test_a_lambda_fires_and_a_cancelled_bound_method_does_not(world, ball):
    kept, cancelled = [], []
    world.on_contact(begin=lambda contact: kept.append(contact))
    world.on_contact(begin=cancelled.append).cancel()
    world.step(5)
    assert (len(kept), cancelled) == (1, [])


@pytest.mark.parametrize("pushes", [True, False])
def test_despawning_in_begin_gives_one_separate_in_which_both_can_be_read(world, pushes):
    brick, ball = obstacle(world, Box(10, 10), (20, 0), **ELASTIC), body(world, Circle(5), velocity=(120, 0))
    world.get(brick, Collider).sensor = not pushes
    world.on_contact(begin=lambda it: world.despawn(it.a), separate=lambda it: world.get(it.a, Position))
    heard = listen(world)
    world.step(20)
    assert heard == [("begin", brick, ball), ("separate", brick, ball)]
    assert world.contacts() == []
    assert speed(world, ball) == pytest.approx((-120 if pushes else 120, 0))


def test_one_bullet_with_a_body_kills_one_enemy(world):
    enemies = [obstacle(world, Circle(5), (20, y), tag="enemy") for y in (-5, 5)]
    body(world, Circle(5), velocity=(600, 0), tag="bullet")
    world.on_contact(begin=lambda it: [world.despawn(it.a), world.despawn(it.b)], between=("bullet", "enemy"))
    world.step(5)
    assert world.entities() == enemies[1:]


def test_contacts_begin_in_order_of_time_and_not_behind_what_stops_the_body(world):
    walls = [obstacle(world, Segment((x, -9), (x, 9))) for x in (80, 60, 40, 20)]
    body(world, Circle(2), velocity=(6000, 0))
    world.on_contact(begin=lambda contact: contact.a == walls[1])
    heard = listen(world, ["begin"])
    world.step(3)
    assert [a for _, a, _ in heard] == [walls[3], walls[2], walls[1]]


@pytest.mark.parametrize("sleeping", [True, False])
@pytest.mark.parametrize("shape", [Circle(10), Box(20, 20)])
def test_a_dead_drop_begins_once_and_never_separates(shape, sleeping):
    world = World(gravity=(0, 980), sleeping=sleeping)
    floor(world)
    dropped, heard = body(world, shape, (0, -110)), listen(world)
    world.step(1000)
    assert heard == [("begin", 1, dropped)]
    assert asleep(world, dropped) == sleeping


def test_a_listener_added_late_hears_of_a_sleeping_contact_without_waking_it():
    world = World(gravity=(0, 980))
    floor(world)
    crate = body(world, Box(20, 20), (0, -10))
    world.step(60)
    heard = listen(world, between=("body", "floor"))
    world.step(2)
    assert asleep(world, crate)
    world.despawn(crate)
    world.step()
    assert heard == [("begin", crate, 1), ("separate", crate, 1)]


def test_a_listener_added_late_hears_no_begin_for_a_sleeper_despawned_in_that_tick():
    world = World(gravity=(0, 980))
    floor(world)
    crate = body(world, Box(20, 20), (0, -10))
    world.step(60)
    body(world, Circle(5), (100, -5), tag="ball")
    world.on_contact(begin=lambda contact: world.despawn(crate), between=("ball", "floor"))
    heard = listen(world, between=("body", "floor"))
    world.step(2)
    assert (world.alive(crate), heard) == (False, [])


def test_a_contact_goes_on_while_the_pair_stops_and_starts_pushing(world):
    a, b = obstacle(world, Circle(10)), obstacle(world, Circle(10), (20, 0))
    heard = listen(world)
    world.step(2)
    world.add(b, Body())
    world.step(2)
    world.get(a, Collider).sensor = True
    world.step(2)
    assert heard == [("begin", a, b)]


@pytest.mark.parametrize("moment", EVERY_MOMENT)
def test_a_listener_that_raises_names_the_pair_and_spoils_nothing(world, ball, moment):
    world.on_contact(**{moment: lambda contact: 1 / 0})
    heard = listen(world, EVERY_MOMENT)
    with pytest.raises(ZeroDivisionError, match=f"{moment} listener, for entities 1 and {ball}"):
        world.step(10)
    world.step(10)
    assert [it for it, *_ in heard] == list(EVERY_MOMENT)
    assert speed(world, ball) == pytest.approx((0, -120))


def test_contacts_lists_an_entitys_own_with_it_first():
    world = World(gravity=(0, 500))
    ground, lower, upper = (
        floor(world),
        body(world, Box(20, 20), (0, -10)),
        body(world, Box(10, 10), (0, -25)),
    )
    world.step(90)
    below, above = world.contacts(lower)
    assert [(below.a, below.b), (above.a, above.b)] == [(lower, ground), (lower, upper)]
    assert (*below.normal, *above.normal) == pytest.approx((0, 1, 0, -1), abs=1e-3)
    assert sorted(round(x) for x, _ in above.points) == [-5, 5]


@pytest.mark.parametrize("between", ["ab", ("a",), ("a", "b", "c"), ("a", 1)])
def test_between_must_be_two_tags(world, between):
    with pytest.raises(EcsGameError, match="two tags"):
        world.on_contact(begin=print, between=between)


@pytest.mark.parametrize("look", [lambda world: world.explain(1, 2), lambda world: world.digest()])
def test_a_listener_may_look_at_the_world_after_taking_a_body_away(look):
    world = World(gravity=(0, 500))
    floor(world)
    ball, other = body(world, Circle(10), (0, -11), (0, 200)), body(world, Circle(10), (50, -40))

    def freeze(contact):
        if contact.b == ball:
            world.remove(ball, Body)
            look(world)

    world.on_contact(begin=freeze)
    world.step(60)
    assert place(world, ball) == pytest.approx((0, -10), abs=0.2)
    assert place(world, other) == pytest.approx((50, -10), abs=0.2)
