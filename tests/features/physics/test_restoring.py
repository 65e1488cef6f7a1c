"""A world that is restored before every tick goes on as one that never is, whatever its listeners do."""

from random import Random

import pytest

from ecsgame import Body, Box, Circle, Parent, Position, Velocity, World
from tests.features.physics.meddling import MEDDLINGS, crowd
from tests.features.physics.scenes import EVERY_MOMENT, body, floor, obstacle

PAIRS = [None, ("blue", "zone"), ("blue", "wall"), ("blue", "red"), ("red", "wall")]


def play(seed, restoring):
    """All that can be seen of a crowd that is meddled with, while listeners come and go."""
    random, seen, handles = Random(seed), [], []
    world = crowd(random, 15, gravity=(0, 300), tick_rate=5)

    def add_listener():
        moments = dict.fromkeys(EVERY_MOMENT, hear)
        handles.append(world.on_contact(**moments, between=random.choice(PAIRS)))

    def meddle(*_):
        chance, balls = random.random(), [entity for entity, _ in world.query(Body)]
        if chance < 0.1 and balls:
            seen.append(repr(random.choice(MEDDLINGS)(world, random, random.choice(balls))))
        elif chance > 0.97:
            add_listener()
            handles.pop(0).cancel()

    def hear(contact):
        seen.append((repr(contact), contact.points))
        meddle()

    for stage in ("update", "movement", "late"):
        world.add_system(meddle, stage)
    add_listener()
    add_listener()
    for _ in range(30):
        if restoring:
            world.restore(world.snapshot())
        world.step()
        seen += [*map(repr, world.contacts()), world.digest()]
    return seen


@pytest.mark.parametrize("seed", range(6))
def test_restoring_changes_nothing(seed):
    assert play(seed, restoring=True) == play(seed, restoring=False)


def two_crates():
    world = World(gravity=(0, 980), sleeping=False)
    floor(world, contact=0)
    crates = [body(world, Box(20, 20), (x, -10), tag=tag) for x, tag in ((0, "heard"), (100, "other"))]
    return world, crates


@pytest.mark.parametrize("restoring", [False, True])
def test_a_velocity_written_to_a_bystander_takes_effect_on_the_next_tick(restoring):
    world, (_, other) = two_crates()

    def shove(contact):
        if world.tick == 31:
            world.get(other, Velocity).x = 60

    world.on_contact(pre_solve=shove, between=("heard", "floor"))
    world.step(30)
    if restoring:
        world.restore(world.snapshot())
    world.step()
    assert (world.get(other, Position).x, world.get(other, Velocity).x) == pytest.approx((100, 60))


@pytest.mark.parametrize("restoring", [False, True])
def test_a_listener_added_by_a_listener_hears_of_old_contacts_on_the_next_tick(restoring):
    world, _ = two_crates()
    begun = []

    def add_another(contact):
        if world.tick == 31:
            world.on_contact(begin=lambda _: begun.append(world.tick), between=("other", "floor"))

    world.on_contact(pre_solve=add_another, between=("heard", "floor"))
    world.on_contact(pre_solve=lambda contact: None, between=("other", "floor"))
    world.step(30)
    if restoring:
        world.restore(world.snapshot())
    world.step(3)
    assert begun == [32]


@pytest.mark.parametrize("restoring", [False, True])
def test_a_pair_that_becomes_parent_and_child_and_is_not_asked_for_is_no_contact(world, restoring):
    parent = body(world, Circle(10), contact=0)
    child = obstacle(world, Circle(10), (20, 0), contact=0)
    world.step(2)
    assert len(world.contacts()) == 1
    world.add(child, Parent(parent, offset=(20, 0)))
    if restoring:
        world.restore(world.snapshot())
    world.step(2)
    assert world.contacts() == []
