"""Listeners, snapshots, queries and explanations never change how a world plays out."""

from random import Random

import pytest

from ecsgame import COMPILED, Body, Box, Circle, Collider, Game, Position, Velocity, World
from ecsgame.data.finding import bundled_games
from scripts.soak import meddle
from tests.features.physics.meddling import MEDDLINGS, crowd
from tests.features.physics.scenes import EVERY_MOMENT, asleep, body, floor, gas


class Watcher:
    """Looks at a world in every way that there is, at random moments."""

    def __init__(self, seed):
        self.random, self.handles = Random(seed), []

    def between_ticks(self, world):
        colliders = [entity for entity, _ in world.query(Collider)]
        tags = sorted({tag for entity in colliders[:50] + colliders[-50:] for tag in world.tags(entity)})
        chance = self.random.random()
        if chance < 0.2:
            between = self.random.choice([None, tags and tuple(self.random.choices(tags, k=2))]) or None
            hear = dict.fromkeys(EVERY_MOMENT, lambda contact: self.ask(world, contact.a, contact.b))
            self.handles.append(world.on_contact(**hear, between=between))
        elif chance < 0.3 and self.handles:
            self.handles.pop(self.random.randrange(len(self.handles))).cancel()
        elif chance < 0.4:
            world.snapshot()
        elif colliders:
            self.ask(world, *self.random.choices(colliders, k=2))
            world.contacts()

    def ask(self, world, a, b):
        if self.random.random() < 0.2 and all(world.alive(it) and world.has(it, Collider) for it in (a, b)):
            at = tuple(world.get(a, Position))
            world.explain(a, b)
            world.overlapping(at, Circle(40))
            world.raycast(at, (400, 300))
            world.nearest(at)
            for tag in world.tags(b):
                world.touching(a, tag)


@pytest.mark.parametrize("name", sorted(bundled_games()))
def test_watching_a_sample_changes_nothing(name):
    def play(watcher):
        game, chance = Game.load(name, seed=3), Random(1)
        work = 0
        while game.tick < 240 and work < (30_000 if COMPILED else 1000):
            work += game.world.count() + 1
            meddle(game, chance)
            if watcher:
                watcher.between_ticks(game.world)
            game.step()
        return game.world.digest()

    assert play(Watcher(0)) == play(None)


@pytest.mark.parametrize("seed", range(8 if COMPILED else 2))
def test_watching_a_crowd_that_is_meddled_with_changes_nothing(seed):
    def play(watcher):
        random = Random(seed)
        world = crowd(random, 40 if COMPILED else 15, gravity=(0, seed % 2 * 300), tick_rate=20)

        def interfere(*_):
            balls = [entity for entity, _ in world.query(Body)]
            if random.random() < 0.03 and balls:
                random.choice(MEDDLINGS)(world, random, random.choice(balls))

        for stage in ("update", "movement", "late"):
            world.add_system(interfere, stage)
        world.on_contact(begin=interfere, separate=interfere, between=("blue", "wall"))
        for _ in range(120 if COMPILED else 40):
            if watcher:
                watcher.between_ticks(world)
            world.step()
        return world.digest()

    assert play(Watcher(seed)) == play(None)


def test_a_listener_does_not_change_a_gas():
    (heard, _, _), (unheard, _, _) = gas(60), gas(60)
    heard.on_contact(begin=lambda contact: None)
    heard.step(60)
    unheard.step(60)
    assert heard.digest() == unheard.digest()


@pytest.mark.parametrize("edit", [(Position, "x", 5), (Collider, "shape", Circle(3)), (Body, "mass", 9)])
@pytest.mark.parametrize(
    "look",
    [World.snapshot, lambda world: world.nearest((0, 0)), lambda world: world.restore(world.snapshot())],
)
def test_looking_between_an_edit_and_its_undoing_wakes_nothing(edit, look):
    world = World(gravity=(0, 500))
    floor(world)
    crate = body(world, Box(20, 20), (0, -10))
    world.step(60)
    kind, name, value = edit
    before = getattr(world.get(crate, kind), name)
    setattr(world.get(crate, kind), name, value)
    look(world)
    setattr(world.get(crate, kind), name, before)
    world.step()
    assert asleep(world, crate)


@pytest.mark.parametrize(
    ("kind", "name"), [(Position, "x"), (Velocity, "x"), (Collider, "friction"), (Body, "mass")]
)
def test_a_snapshot_of_a_change_that_is_then_undone_wakes_nothing(kind, name):
    world = World(gravity=(0, 900))
    floor(world)
    crate = body(world, Box(20, 20), (0, -10))
    world.step(60)
    part = world.get(crate, kind)
    before = getattr(part, name)
    setattr(part, name, before + 1)
    world.snapshot()
    setattr(part, name, before)
    world.step()
    assert asleep(world, crate)
