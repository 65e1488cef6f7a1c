import threading
from dataclasses import dataclass, field

import pytest

from ecsgame import (
    Bounds,
    Circle,
    Collider,
    EcsGameError,
    Layer,
    Lifetime,
    Position,
    Spawner,
    Steering,
    System,
    Tags,
    Timer,
    Velocity,
    World,
)


@dataclass
class Bag:
    items: list = field(default_factory=list)
    seen: set = field(default_factory=set)


class Plain:
    def __init__(self, value):
        self.value = value


def busy_world(seed=3):
    world = World(seed=seed)
    speed = lambda: world.random.uniform(-900, 900)  # noqa: E731
    spark = lambda: [Velocity(speed(), speed()), Bounds("bounce"), Lifetime(0.7), Layer(), Tags("spark")]  # noqa: E731
    hero = world.spawn(Position(50, 50), Steering(), Spawner(spark, "25 ms"), Timer(0.11, repeat=True), Bag())
    world.vars["rings"] = 0
    world.on("timer", lambda event: world.get(hero, Bag).items.append(world.random.random()))
    world.every(0.21, lambda: world.vars.update(rings=world.vars["rings"] + 1))
    world.input.press("right")
    return world


def test_a_restored_run_goes_on_to_the_same_digest_each_time():
    world = busy_world()
    world.step(50)
    world.despawn(world.tagged("spark")[0])
    saved, then = world.snapshot(), world.digest()
    digests = set()
    for _ in range(3):
        world.step(20)
        world.input.release("right")
        world.step(50)
        digests.add(world.digest())
        world.restore(saved)
        assert (world.tick, world.digest()) == (50, then)
    assert len(digests - {then}) == 1


def test_the_digest_depends_on_the_seed_and_nothing_else():
    worlds = [busy_world(1), busy_world(1), busy_world(2)]
    for world in worlds:
        world.step(30)
    assert worlds[0].digest() == worlds[1].digest() != worlds[2].digest()


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        (Position(100, 100), Position(100.0, 100.0), True),
        (Collider(Circle(1), contact=~1), Collider(Circle(1.0), contact=0xFFFFFFFE), True),
        (Bag(seen={"a", "b", "c"}), Bag(seen={"c", "b", "a"}), True),
        (Plain(1), Plain(1), True),
        (Plain(1), Plain(2), False),
        (Bag([1]), Bag([2]), False),
        (Collider(Circle(1)), Collider(Circle(2)), False),
    ],
)
def test_the_digest_compares_values_as_their_declared_types(one, other, same):
    worlds = [World(), World()]
    worlds[0].spawn(one)
    worlds[1].spawn(other)
    assert (worlds[0].digest() == worlds[1].digest()) is same


def test_restore_undoes_setting_and_cancelling_callbacks():
    world, calls = World(), []
    early = world.after(0.1, lambda: calls.append("early"))
    saved = world.snapshot()
    early.cancel()
    world.after(0.1, lambda: calls.append("late"))
    world.restore(saved)
    world.step(10)
    assert calls == ["early"]


def test_shared_objects_cycles_and_the_world_itself_survive():
    world = World()
    bag = Bag([Plain(world)])
    bag.items.append(bag)
    first, second = world.spawn(bag), world.spawn(bag)
    before = world.digest()
    world.restore(world.snapshot())
    restored = world.get(first, Bag)
    assert restored is world.get(second, Bag) is restored.items[1] is not bag
    assert (restored.items[0].value, world.digest()) == (world, before)


def test_a_system_can_keep_its_state_in_snapshots():
    class Counter(System):
        calls = 0

        def process(self, dt):
            self.calls += 1

        def save_state(self):
            return self.calls

        def load_state(self, state):
            self.calls = state

    world = World(systems=[Counter()])
    world.step(2)
    saved = world.snapshot()
    world.step(5)
    world.restore(saved)
    assert world.system(Counter).calls == 2


def test_what_cannot_be_copied_is_named():
    world = World()
    world.spawn(Bag([threading.Lock()]))
    with pytest.raises(EcsGameError, match="entity 1: a lock cannot be copied"):
        world.snapshot()
