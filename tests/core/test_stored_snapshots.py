import json
import math
from array import array
from collections import OrderedDict, deque
from dataclasses import dataclass, field
from enum import Flag
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

import pytest

from ecsgame import (
    Body,
    Box,
    Circle,
    Collider,
    EcsGameError,
    Event,
    Polygon,
    Position,
    Segment,
    Spawner,
    Sprite,
    System,
    Timer,
    Velocity,
    World,
)
from ecsgame.core.stored import files


@dataclass
class Bag:
    content: Any = None


@dataclass(frozen=True, slots=True)
class Gem:
    carats: float


@dataclass
class Ring:
    gems: list[Gem] = field(default_factory=list)


class Side(Flag):
    LEFT = 1
    RIGHT = 2


class Cell(NamedTuple):
    row: int
    column: int


@pytest.fixture
def path(tmp_path):
    return tmp_path / "world.snapshot"


def reloaded(world, path, *classes):
    world.save_snapshot(path)
    other = World()
    other.load_snapshot(path, classes=classes)
    return other


def forge(path, change):
    """Edits a snapshot's state, and mends its check as a forger would."""
    document = json.loads(path.read_text())
    change(document["state"])
    path.write_text(json.dumps(document | {"check": files.check(document["state"])}))


def test_a_saved_world_goes_on_exactly_as_the_first_does(path):
    world = World(gravity=(0, 300), seed=4)
    world.spawn(Position(200, 300), Collider(Box(400, 20)))
    for row in range(6):
        world.spawn(
            Position(200 + world.random.uniform(-3, 3), 270 - 25 * row), Collider(Box(20, 20)), Body()
        )
    world.spawn(Timer(0.025, repeat=True))
    world.every(0.11, Event("beat"))
    world.step(50)
    other = reloaded(world, path)
    for each in (world, other):
        each.step(100)
    assert other.digest() == world.digest()


@pytest.mark.parametrize(
    "value",
    [
        *(
            2**80,
            -0.0,
            0.1,
            math.inf,
            "\ud800 $x",
            b"\0",
            bytearray(b"a"),
            Fraction(1, 3),
            (1, (2.0, [True])),
        ),
        *({1, 2}, frozenset([3]), deque([1], 3), array("i", [1, 2]), {(1, 2): "a", 3: None}, {"$tuple": [1]}),
        *(Circle(2), Box(1, 2), Segment((0, 0), (1, 1), 2), Polygon([(0, 0), (4, 0), (0, 4)])),
        *(Side.LEFT | Side.RIGHT, Cell(1, 2), Ring([Gem(1.5)]), Position(1.0, 2.0), Event("go", 1, {"a": 1})),
    ],
    ids=ascii,
)
def test_values_come_back_as_they_were(world, path, value):
    entity = world.spawn(Bag(value))
    assert repr(reloaded(world, path, Bag, Side, Cell, Ring).get(entity, Bag).content) == repr(value)


def test_a_negative_zero_is_not_taken_for_the_default(world, path):
    world.spawn(Position(-0.0, 0.0), Sprite("star.png", offset=(0.0, -0.0)))
    assert reloaded(world, path).digest() == world.digest()


def test_nan_and_a_generator_come_back(world, path):
    entity = world.spawn(Bag([math.nan, Random(5)]))
    number, generator = reloaded(world, path, Bag).get(entity, Bag).content
    assert math.isnan(number)
    assert generator.random() == Random(5).random()


def test_what_was_shared_stays_shared(world, path):
    sprite, loot = Sprite("star.png"), [1]
    first, second = world.spawn(sprite, Bag(loot)), world.spawn(sprite, Bag([1]))
    world.vars["loot"] = loot
    other = reloaded(world, path, Bag)
    assert other.get(first, Sprite) is other.get(second, Sprite)
    assert other.vars["loot"] is other.get(first, Bag).content is not other.get(second, Bag).content


def test_attributes_beside_the_fields_are_kept(world, path):
    bag = Bag()
    bag.label = "mine"
    entity = world.spawn(bag)
    assert reloaded(world, path, Bag).get(entity, Bag).label == "mine"


def test_a_world_knows_the_classes_that_it_has_had(world, path):
    entity = world.spawn(Ring([Gem(2)]))
    world.save_snapshot(path)
    world.despawn(entity)
    world.step()
    world.load_snapshot(path)
    assert world.get(entity, Ring) == Ring([Gem(2)])


def test_a_field_added_since_takes_its_default(world, path):
    entity = world.spawn(Bag(1))
    later = dataclass(type("Bag", (), {"__annotations__": {"content": Any, "size": int}, "size": 7}))
    assert reloaded(world, path, later).get(entity, later) == later(1, 7)


def make_bullet():
    return [Position()]


def holding_itself():
    bag = Bag()
    bag.content = [bag]
    return bag


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda world: world.after(1, make_bullet), "the Python callback make_bullet is pending"),
        (lambda world: world.spawn(Spawner(make_bullet, 1)), "entity 1's Spawner.prefab holds .*make_bullet"),
        (
            lambda world: world.spawn(Bag({"a": OrderedDict()})),
            "entity 1's Bag.content.a holds a OrderedDict",
        ),
        (lambda world: world.spawn(holding_itself()), "Bag.content holds a Bag that contains itself"),
        (lambda world: world.spawn(Sprite("a.png", size=(1,))), "entity 1 holds a wrong value: Sprite.size"),
        (lambda world: world.vars.update(rule=len), "the variable rule holds the Python callable len"),
        (lambda world: world.spawn(Bag(world)), "Bag.content holds a World"),
    ],
)
def test_what_cannot_be_stored_is_named_and_the_old_file_stays(world, path, spoil, message):
    path.write_text("old")
    spoil(world)
    with pytest.raises(EcsGameError, match=message):
        world.save_snapshot(path)
    assert path.read_text() == "old"


def test_a_class_is_never_looked_up_by_a_name_in_the_file(world, path):
    world.spawn(Bag())
    world.save_snapshot(path)
    with pytest.raises(EcsGameError, match=r"holds a Bag, which is not known\. Pass it in `classes`"):
        World().load_snapshot(path)
    for name in ("$os.system", "$game.Popen", "$ecsgame.World"):
        forge(path, lambda state, name=name: state.update(game_vars={"a": {name: ["true"]}}))
        with pytest.raises(EcsGameError, match="not known"):
            world.load_snapshot(path)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda text: text.replace('"x":12.0', '"x":13.0'), "damaged or edited"),
        (lambda text: text[:-20], "damaged"),
        (lambda text: text.replace('"format":2', '"format":3'), "format 3.*Upgrade"),
        (lambda text: text.replace('"of":"world"', '"of":"game"'), "Use game.load_snapshot"),
        (lambda text: "[1]", "not a snapshot"),
        (lambda text: "[" * 100_000, "damaged"),
    ],
)
def test_a_damaged_file_is_refused(world, path, edit, message):
    world.spawn(Position(12.0, 0))
    world.save_snapshot(path)
    path.write_text(edit(path.read_text()))
    with pytest.raises(EcsGameError, match=message):
        world.load_snapshot(path)


def test_a_file_that_an_editor_has_laid_out_still_opens(world, path):
    world.spawn(Position(12, 0))
    world.save_snapshot(path)
    path.write_text(json.dumps(json.loads(path.read_text()), indent=2), "utf-8-sig", newline="\r\n")
    other = World()
    other.load_snapshot(path)
    assert other.digest() == world.digest()


def laughs(state):
    bomb = [[0] * 10, *([{"$same": number}] * 10 for number in range(12))]
    state |= {"tick_rate": bomb}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (laughs, "limit of 30,000,000 values"),
        (lambda state: state["entities"]["1"].append({"$ecsgame.Collider": {"shape": None}}), "shape cannot"),
        (lambda state: state["entities"]["1"].append({"$ecsgame.Velocity": {"z": 1}}), "no field 'z'"),
        (lambda state: state["entities"].update({"-1": []}), "entities makes no sense"),
        (lambda state: state.update(tick=2**70), "counts makes no sense"),
        (lambda state: state.update(tick=10**9), "alarms makes no sense"),
        (lambda state: state.update(tick_rate=30), "another tick rate"),
        (lambda state: state.update(size=[0, 0]), "above zero"),
        (lambda state: state["systems"].update(CollisionSystem={"pushing": 1}), "damaged"),
        (lambda state: state["systems"].update(Weather=1), "state of a Weather"),
    ],
)
def test_a_forged_file_leaves_the_world_as_it_was(world, path, change, message):
    world.spawn(Position(), Velocity(60, 0))
    world.every(1, Event("beat"))
    world.save_snapshot(path)
    forge(path, change)
    world.step(5)
    before = world.digest()
    with pytest.raises(EcsGameError, match=message):
        world.load_snapshot(path)
    assert world.digest() == before
    world.step()
    assert world.get(1, Position).x == pytest.approx(6)


def test_a_system_keeps_its_state(path):
    class Tally(System):
        total = 0

        def save_state(self):
            return {"total": self.total}

        def load_state(self, state):
            self.total = state["total"]

    first, second = Tally(), Tally()
    first.total = 9
    World(systems=[first]).save_snapshot(path)
    World(systems=[second]).load_snapshot(path)
    assert second.total == 9
