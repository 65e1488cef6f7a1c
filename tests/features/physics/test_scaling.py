"""Ten times the listeners, questions or colliders are about ten times the work."""

import sys

import pytest

from ecsgame import Body, Circle, Collider, EcsGameError, Position, Tags, World
from ecsgame.systems import CollisionSystem


def calls_made(action):
    """Python's, and those that Python code makes to built-in and compiled functions."""
    calls = []
    sys.setprofile(lambda *_: calls.append(None))
    try:
        action()
    finally:
        sys.setprofile(None)
    return len(calls)


@pytest.mark.parametrize("contact", [0, 1])
def test_listeners_on_distinct_tags_each_look_at_their_own_pair(contact):
    world, heard = World(), []
    for number in range(200):
        for tag in (f"key{number}", f"lock{number}"):
            world.spawn(Position(30 * number, 0), Collider(Circle(5), contact=contact), Tags(tag))
        world.on_contact(begin=heard.append, between=(f"key{number}", f"lock{number}"))
    world.step()
    assert [(it.a, it.b) for it in heard] == [(2 * number + 1, 2 * number + 2) for number in range(200)]
    assert len(world.system(CollisionSystem).space.bodies.broad_phase.sensing) == 200 + contact


def test_adding_and_cancelling_listeners_is_linear():
    def work(count):
        world = World()

        def add_and_cancel():
            handles = [world.on_contact(begin=print, between=("a", str(it))) for it in range(count)]
            world.step()
            for handle in handles:
                handle.cancel()
            world.step()

        return calls_made(add_and_cancel)

    assert work(1000) < 11 * work(100)


def test_asking_each_of_a_crowd_whether_it_touches_an_aura_is_linear():
    def work(count):
        world = World()
        world.spawn(Position(), Collider(Circle(50), sensor=True), Tags("aura"))
        crowd = [
            world.spawn(Position(it % 2 * 99, 0), Collider(Circle(5)), Tags("foe")) for it in range(count)
        ]
        answers = []
        calls = calls_made(lambda: answers.extend(world.touching(it, "aura") for it in crowd))
        assert answers == [True, False] * (count // 2)
        return calls

    assert work(1000) < 11 * work(100)


@pytest.mark.compiled_only
@pytest.mark.parametrize("pushes", [False, True])
def test_a_heap_is_refused_before_its_contacts_are_made(pushes):
    world = World()
    for _ in range(2048):
        world.spawn(Collider(Circle(5), contact=1), *[Body()] * pushes)
    with pytest.raises(EcsGameError, match="500 colliders in one place"):
        world.step()
    assert world.contacts() == []
