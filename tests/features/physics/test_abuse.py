"""Whatever a game does, contacts stay paired, numbers stay finite and errors name their entity."""

from contextlib import suppress
from math import inf, isfinite, nan

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from ecsgame import (
    COMPILED,
    Body,
    Box,
    Circle,
    Collider,
    EcsGameError,
    Polygon,
    Position,
    Rotation,
    Segment,
    Tags,
    Velocity,
    World,
)
from tests.features.physics.scenes import body, floor, obstacle, place, room

SHAPES = [
    Circle(12),
    Circle(0),
    Box(30, 20),
    Box(0, 0),
    Segment((0, 0), (30, 5)),
    Segment((0, 0), (9, 0), 6),
    Polygon([(0, 0), (25, 0), (0, 25)]),
]
places = st.tuples(st.integers(20, 80), st.integers(50, 90))
speeds = st.sampled_from([(0, 0), (0, 0), (90, -40), (-4000, 2500)])
colliders = st.builds(
    lambda shape, options: lambda: Collider(shape, **options),
    st.sampled_from(SHAPES),
    st.fixed_dictionaries(
        {"contact": st.integers(0, 3)},
        optional={
            "category": st.integers(0, 3),
            "collision": st.integers(0, 3),
            "sensor": st.booleans(),
            "one_way": st.booleans(),
            "restitution": st.sampled_from([0.5, 1]),
        },
    ),
)
tags = st.sampled_from(["red", "blue"])


def spawn(collider, at, speed, tag, dynamic):
    return lambda world, _: world.spawn(
        Position(*at), Velocity(*speed), collider(), Tags(tag), *[Body()] * dynamic
    )


def write(kind, **fields):
    def edit(world, entity):
        if world.has(entity, kind):
            for name, value in fields.items():
                setattr(world.get(entity, kind), name, value)

    return edit


def remove(kind):
    return lambda world, entity: world.has(entity, kind) and world.remove(entity, kind)


spawns = st.builds(spawn, colliders, places, speeds, tags, st.sampled_from([True, True, False]))
edits = st.one_of(
    spawns,
    places.map(lambda at: write(Position, x=at[0], y=at[1])),
    speeds.map(lambda speed: write(Velocity, x=speed[0], y=speed[1])),
    st.integers(0, 3).map(lambda mask: write(Collider, collision=mask, contact=mask)),
    st.sampled_from(SHAPES).map(lambda shape: write(Collider, shape=shape)),
    st.sampled_from([Body, Collider, Tags]).map(remove),
    colliders.map(lambda collider: lambda world, entity: world.add(entity, collider())),
    tags.map(lambda tag: lambda world, entity: world.add(entity, Tags(tag))),
    st.sampled_from(
        [
            World.despawn,
            lambda world, entity: world.add(entity, Body(mass=5)),
            lambda world, entity: world.nearest((50, 50)),
            lambda world, entity: False,
        ]
    ),
)


class Meddler(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.world = World(gravity=(0, 500))
        room(self.world, 100, friction=0.5)
        self.planned = {"begin": [], "pre_solve": [], "post_solve": [], "separate": []}
        self.open = []
        self.listen(None)

    @rule(between=st.tuples(tags, tags))
    def listen(self, between):
        touching = set()
        self.open.append(touching)

        def hear(moment, contact):
            pair = frozenset((contact.a, contact.b))
            assert (pair in touching) == (moment != "begin")
            if moment in ("begin", "separate"):
                touching.symmetric_difference_update([pair])
            plans = self.planned[moment]
            return plans.pop()(self.world, contact.b) if plans and self.world.alive(contact.b) else None

        self.world.on_contact(
            **{it: lambda contact, it=it: hear(it, contact) for it in self.planned}, between=between
        )

    @rule(several=st.lists(spawns, min_size=2, max_size=4))
    def spawn(self, several):
        for it in several:
            it(self.world, None)
        self.world.step()

    @rule(edit=edits, pick=st.integers(0, 99))
    def edit(self, edit, pick):
        entities = self.world.entities()
        if entities:
            edit(self.world, entities[pick % len(entities)])

    @rule(
        several=st.lists(edits, min_size=1, max_size=3),
        moment=st.sampled_from(["begin", "pre_solve", "post_solve", "separate"]),
    )
    def plan(self, several, moment):
        self.planned[moment] += several

    @rule(ticks=st.sampled_from([1, 2, 5, 70 if COMPILED else 10]))
    def step(self, ticks):
        self.world.step(ticks)

    @rule()
    def a_copy_goes_the_same_way(self):
        if not any(self.planned.values()):
            saved = self.world.snapshot()
            touching = [set(it) for it in self.open]
            self.world.step(4)
            expected = self.world.digest()
            self.world.restore(saved)
            for now, before in zip(self.open, touching, strict=True):
                now.clear()
                now.update(before)
            self.world.step(4)
            assert self.world.digest() == expected

    @invariant()
    def everything_is_finite(self):
        for _, (position, velocity) in self.world.query(Position, Velocity):
            assert all(map(isfinite, (position.x, position.y, velocity.x, velocity.y)))

    def teardown(self):
        for plans in self.planned.values():
            plans.clear()
        for entity in self.world.entities():
            self.world.despawn(entity)
        self.world.step()
        assert not any(self.open)


TestMeddling = Meddler.TestCase
TestMeddling.settings = settings(max_examples=100 if COMPILED else 15, stateful_step_count=25)

WRONG_FIELDS = [
    *((Position, "x", it) for it in (nan, inf, 1e300, None, "1")),
    *((Velocity, "y", it) for it in (nan, -inf, 1e300, None)),
    *((Rotation, name, it) for name in ("angle", "spin") for it in (nan, inf, None)),
    *((Collider, "shape", it) for it in (None, 5)),
    *((Collider, name, it) for name in ("friction", "restitution") for it in (nan, -1, inf, None)),
    *((Collider, "category", it) for it in (None, "all")),
    *((Body, name, it) for name in ("mass", "density") for it in (0, -1, nan, inf, "heavy")),
    *((Body, name, it) for name in ("inertia", "damping") for it in (-1, nan, "much")),
    *((Body, "gravity_scale", it) for it in (nan, inf, None)),
]


@pytest.mark.parametrize("ticks", [1, 60], ids=["awake", "asleep"])
@pytest.mark.parametrize(("kind", "field", "value"), WRONG_FIELDS, ids=repr)
def test_a_wrong_value_names_its_entity_and_leaves_the_world_usable(kind, field, value, ticks):
    world = World(gravity=(0, 500))
    floor(world)
    culprit, bystander = body(world, Box(20, 20), (0, -10)), body(world, Box(20, 20), (0, -30))
    world.step(ticks)
    # A compiled component refuses a wrong type as it is written.
    with suppress(TypeError):
        setattr(world.get(culprit, kind), field, value)
        world.apply_force(bystander, (0, 1))
        with pytest.raises(EcsGameError, match=f"entity {culprit}"):
            world.step()
    world.despawn(culprit)
    world.step(40)
    assert place(world, bystander) == pytest.approx((0, -10), abs=0.5)


@pytest.mark.parametrize("kind", [Velocity, Rotation])
def test_a_body_that_loses_a_part_says_so(world, kind):
    ball = body(world, Circle(5))
    world.step()
    world.remove(ball, kind)
    with pytest.raises(EcsGameError, match=f"entity {ball} has a Body"):
        world.step()


@pytest.mark.parametrize("origin", [1e6, -1e9, 1e12])
def test_a_bounce_far_from_the_origin_is_the_same_bounce(world, origin):
    obstacle(world, Box(10, 100), (origin + 50, origin), restitution=1)
    ball = body(world, Circle(5), (origin, origin), (120, 0))
    world.step(40)
    assert place(world, ball) == pytest.approx((origin, origin), rel=0, abs=0.01)


def test_a_body_that_flies_out_of_range_is_named(world):
    ball = body(world, Box(5, 5), (9.9e14, 0), (9e14, 0))
    with pytest.raises(EcsGameError, match=f"entity {ball} is at"):
        world.step(3)


@pytest.mark.compiled_only
@pytest.mark.parametrize(
    ("count", "pushes", "refusal"),
    [
        (600, False, "500 colliders in one place"),
        (600, True, "500 colliders in one place"),
        (2049, False, "overlapping pairs"),  # the fewest whose pairs are past their limit
        (3000, False, "overlapping pairs"),
        (3000, True, "pairs"),
    ],
)
def test_a_heap_is_refused_and_the_world_goes_on_without_it(count, pushes, refusal):
    world, open_contacts = World(), []
    world.on_contact(begin=lambda _: open_contacts.append(1), separate=lambda _: open_contacts.pop())
    heap = [world.spawn(Collider(Circle(5), contact=1), *[Body()] * pushes) for _ in range(count)]
    ball = world.spawn(Position(100, 0), Velocity(0, 60), Collider(Circle(5)), Body())
    with pytest.raises(EcsGameError, match=refusal):
        world.step()
    for entity in heap:
        world.despawn(entity)
    before = world.get(ball, Position).y
    world.step(10)
    assert (open_contacts, world.get(ball, Position).y) == ([], pytest.approx(before + 10))


@pytest.mark.compiled_only
def test_a_heap_that_is_refused_is_not_solved_though_the_rest_is():
    world = World(gravity=(0, 900))
    floor(world)
    crate = body(world, Box(20, 20), (300, -10))
    heap = [body(world, Circle(5), (0, -100)) for _ in range(510)]
    with pytest.raises(EcsGameError, match="500 colliders in one place"):
        world.step()
    assert {tuple(world.get(it, Velocity)) for it in heap} == {(0, 15)}
    assert world.get(crate, Velocity).y == pytest.approx(0, abs=0.1)


def test_a_floor_may_touch_more_colliders_than_a_heap_may_hold():
    world = World()
    ground = world.spawn(Position(0, 10), Collider(Box(20_000, 10), contact=1))
    for number in range(600):
        world.spawn(Position(number * 12, 0), Collider(Circle(5), contact=1))
    world.step()
    assert len(world.contacts(ground)) == 600


@pytest.mark.parametrize("mask", [1 << 32, -(1 << 33)])
@pytest.mark.parametrize("name", ["category", "collision", "contact"])
def test_a_mask_of_more_than_32_bits_is_refused(name, mask):
    world = World()
    world.spawn(Collider(Circle(1), **{name: mask}))
    with pytest.raises(EcsGameError, match="entity 1 has a mask of more than 32 bits"):
        world.step()
