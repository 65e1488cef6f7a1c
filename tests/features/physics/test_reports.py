"""Pairs that are reported without pushing."""

from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ecsgame import Bounds, Box, Circle, Collider, Position, Segment, Tags, Velocity, World
from ecsgame.systems import CollisionSystem
from tests.features.physics.scenes import ELASTIC, body, listen, obstacle
from tests.geometry.figures import distance, figures


def pairs(world):
    return [(contact.a, contact.b) for contact in world.contacts()]


@pytest.mark.parametrize(
    ("first", "second", "at", "touching"),
    [
        (Circle(40), Circle(20), (30, 120), False),
        (Circle(40), Circle(20), (36, 48), True),
        (Circle(40), Circle(20), (36, 48.001), False),
        (Segment((0, 0), (100, 0)), Circle(10), (130, 0), False),
        (Segment((0, 0), (100, 0)), Circle(10), (110, 0), True),
        (Box(10, 10), Box(10, 10), (10, 10), True),
    ],
)
def test_touching_counts_as_contact(first, second, at, touching):
    world = World(systems=[CollisionSystem()])
    heard = listen(world)
    a, b = obstacle(world, first), obstacle(world, second, at)
    world.step(3)
    assert heard == [("begin", a, b)] * touching


@pytest.mark.parametrize(
    ("masks", "reported"),
    [
        ([0x01, 0x03, 0x02], [(1, 2), (2, 3)]),
        ([0x80000000, 0x80000000, 0x7FFFFFFF], [(1, 2)]),
        ([~1, 1, 0x80000000], [(1, 3)]),
        ([0, 0], []),
    ],
)
def test_a_pair_is_reported_when_its_contact_masks_share_a_bit(world, masks, reported):
    for mask in masks:
        obstacle(world, Circle(5), contact=mask)
    heard = listen(world)
    world.step()
    assert [event[1:] for event in heard] == pairs(world) == reported


def test_tags_get_a_pair_whatever_its_masks_in_the_order_named_and_for_that_listener_alone(world):
    enemy = obstacle(world, Circle(5), (8, 0), tag="enemy", contact=0)
    bullet = obstacle(world, Circle(5), tag="bullet", contact=0)
    contacts, others = [], listen(world)
    world.on_contact(begin=contacts.append, between=("bullet", "enemy"))
    world.step()
    assert [(it.a, it.b, it.normal, it.points) for it in contacts] == [(bullet, enemy, (1, 0), [(4, 0)])]
    assert others == []


@settings(max_examples=40)
@given(st.lists(st.tuples(figures, st.integers(0, 7)), max_size=14))
def test_every_pairing_of_shapes_agrees_with_shapely(things):
    world = World(systems=[CollisionSystem()])
    spread = [((shape, (2 * x, 2 * y), angle), mask) for (shape, (x, y), angle), mask in things]
    for (shape, at, angle), mask in spread:
        obstacle(world, shape, at, angle=angle, contact=mask)
    world.step()
    assert pairs(world) == [
        (a, b)
        for (a, (first, mask_a)), (b, (second, mask_b)) in combinations(enumerate(spread, 1), 2)
        if mask_a & mask_b and distance(first, second) <= 1e-6
    ]


@pytest.mark.parametrize("seed", range(4))
def test_the_broad_phase_agrees_with_brute_force_as_things_come_go_and_rest(seed):
    world, random, circles = World(systems=[CollisionSystem()]), Random(seed), {}

    def somewhere():
        centre = random.choice([0, 0, 0, 1e6, -1e12])
        return (centre + random.uniform(0, 150), random.uniform(0, 150) - centre)

    def add():
        radius = random.choice([0, 0.5, 3, 3, 3, 12, 12, 90, 2e6 * (random.random() < 0.2)])
        # More combinations of masks than there are groups.
        options = {"contact": random.randrange(1, 4), "category": random.randrange(1 + 99 * (seed % 2))}
        circles[obstacle(world, Circle(radius), somewhere(), **options)] = (radius, options["contact"])

    def touch(a, b):
        here, there = world.get(a, Position), world.get(b, Position)
        apart = abs(complex(here.x - there.x, here.y - there.y))
        return circles[a][1] & circles[b][1] and apart <= circles[a][0] + circles[b][0]

    for _ in range(100):
        add()
    for _ in range(12):
        add()
        world.despawn(gone := random.choice(list(circles)))
        del circles[gone]
        for entity in random.sample(list(circles), 4):
            position = world.get(entity, Position)
            position.x, position.y = somewhere()
        world.step(2)
        assert pairs(world) == [pair for pair in combinations(circles, 2) if touch(*pair)]


@pytest.mark.compiled_only
def test_nothing_is_kept_for_a_crowd_that_nobody_asked_about(world):
    for _ in range(30_000):
        obstacle(world, Circle(5), tag="bullet", contact=0)
    listen(world, between=("bullet", "enemy"))
    world.step(2)
    assert world.contacts() == []


def test_a_fast_mover_is_swept(world):
    wall = obstacle(world, Segment((110, -50), (110, 50)))
    bullet = obstacle(world, Circle(2), velocity=(6000, 0))
    heard, contacts = listen(world), []
    world.on_contact(begin=contacts.append)
    world.step(5)
    assert heard == [("begin", wall, bullet), ("separate", wall, bullet)]
    assert contacts[0].normal == (-1, 0)
    assert contacts[0].points == [pytest.approx((110, 0))]


def test_fast_movers_whose_paths_cross_at_different_times_do_not_meet(world):
    obstacle(world, Circle(2), (-10, 0), (6000, 0))
    obstacle(world, Circle(2), (0, -90), (0, 6000))
    heard = listen(world)
    world.step(2)
    assert heard == []


def test_a_fast_bullet_hits_what_it_passes_on_its_way_off_the_screen(world):
    obstacle(world, Circle(5), (780, 100))
    world.add(obstacle(world, Circle(2), (740, 100), (6000, 0)), Bounds("despawn"))
    heard = listen(world)
    world.step(2)
    assert heard == [("begin", 1, 2), ("separate", 1, 2)]
    assert not world.alive(2)


def test_a_fast_body_is_swept_along_its_bounce(world):
    obstacle(world, Segment((50, -200), (50, 200)), contact=0, **ELASTIC)
    on_the_way = obstacle(world, Circle(3), (40, 40), sensor=True)
    obstacle(world, Circle(3), (0, 50), sensor=True)
    ball = body(world, Circle(2), velocity=(6000, 6000), **ELASTIC)
    heard = listen(world, ["begin"])
    world.step()
    assert heard == [("begin", on_the_way, ball)]


@pytest.mark.parametrize("stage", ["update", "movement"])
def test_writing_a_position_is_a_teleport(world, stage):
    obstacle(world, Circle(20), (400, 100))
    mover = obstacle(world, Circle(2), (100, 100), (600, 0))
    heard = listen(world)
    world.step()
    world.add_system(lambda world, dt: setattr(world.get(mover, Position), "x", 700), stage)
    world.step(2)
    assert heard == []


def test_wrapping_is_a_teleport(world):
    obstacle(world, Circle(20), (400, 100))
    world.add(obstacle(world, Circle(2), (790, 100), (1200, 0)), Bounds("wrap"))
    heard = listen(world)
    world.step(3)
    assert heard == []


def test_the_bullet_that_arrives_first_in_a_tick_is_the_only_one_spent(world):
    late = obstacle(world, Circle(2), (-14, 0), (120, 0), tag="bullet")
    early = obstacle(world, Circle(2), (12.5, 0), (-120, 0), tag="bullet")
    enemy = obstacle(world, Circle(10), tag="enemy")
    world.on_contact(begin=lambda it: [world.despawn(it.a), world.despawn(it.b)], between=("bullet", "enemy"))
    world.step()
    assert [world.alive(it) for it in (late, early, enemy)] == [True, False, False]


@pytest.mark.parametrize(
    "edit",
    [
        lambda world, entity: setattr(world.get(entity, Collider), "shape", Circle(1)),
        lambda world, entity: setattr(world.get(entity, Collider), "contact", 2),
        lambda world, entity: setattr(world.get(entity, Position), "y", 50),
        lambda world, entity: world.add(entity, Velocity(600, 0)),
        lambda world, entity: world.add(entity, Collider(Circle(5))),
        lambda world, entity: world.remove(entity, Collider),
        lambda world, entity: world.despawn(entity),
    ],
)
def test_an_edit_to_something_long_still_takes_effect_on_the_next_tick(world, edit):
    a, b = obstacle(world, Circle(5)), obstacle(world, Circle(5), (8, 0))
    heard = listen(world)
    world.step(30)
    edit(world, b)
    world.step()
    assert heard == [("begin", a, b), ("separate", a, b)]


def test_a_listener_hears_of_a_pair_for_as_long_as_its_tags_match(world):
    a, b = obstacle(world, Circle(5), tag="key"), obstacle(world, Circle(5))
    heard = listen(world, between=("key", "lock"))
    for tag in ("door", "lock", "lock", "door"):
        world.add(b, Tags(tag))
        world.step(10)
    assert heard == [("begin", a, b), ("separate", a, b)]


def test_a_recorded_move_is_swept_round_its_bends_and_touches_within_its_skin(world):
    obstacle(world, Circle(5), (50, 50), sensor=True)
    coin = obstacle(world, Circle(5), (100, 0), sensor=True)
    wall = obstacle(world, Box(50, 10), (100, 110.01))
    walker = obstacle(world, Circle(5))
    heard = listen(world)

    def walk(world, dt):
        world.add(walker, Position(100, 100))
        world.system(CollisionSystem).space.record_move(walker, [(0, 0), (100, 0), (100, 100)], 0.02, [])

    world.add_system(walk, "movement")
    world.step()
    assert heard == [("begin", coin, walker), ("begin", wall, walker), ("separate", coin, walker)]


def test_a_collider_without_a_position_is_at_the_origin(world):
    wall = world.spawn(Collider(Circle(5)))
    assert world.overlapping((4, 0)) == [wall]
