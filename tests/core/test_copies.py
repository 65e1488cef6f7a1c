import copy
import pickle
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

import pytest

from ecsgame import Box, Circle, Collider, EcsGameError, Game, World
from tests.test_wrong_values import KINDS, make


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
@pytest.mark.parametrize("kind", KINDS)
def test_a_copy_of_a_component_is_equal_and_can_go_to_another_entity(kind, duplicate):
    world, original = World(systems=[]), make(kind)
    world.spawn(original)
    twin = duplicate(original)
    assert twin == original
    assert world.get(world.spawn(twin), kind) is twin is not original


@dataclass(slots=True)
class Creature:
    points: object


@dataclass
class Boss(Creature):
    rage: int = 0

    def __post_init__(self):
        self.state = self.sulk

    def sulk(self):
        self.rage += 1


@dataclass
class Bag(list):
    label: str


def restored(component):
    world = World()
    entity = world.spawn(component)
    world.restore(world.snapshot())
    return world.get(entity, type(component))


def digest_with(component):
    world = World()
    world.spawn(component)
    return world.digest()


def test_a_snapshot_keeps_fields_in_slots_and_binds_methods_to_the_copy():
    original = Boss(5)
    twin = restored(original)
    twin.state()
    assert (twin.points, twin.rage, original.rage) == (5, 1, 0)


def test_a_dataclass_that_is_also_a_list_keeps_its_items(tmp_path):
    bag, world = Bag("loot"), World()
    bag.append("key")
    assert (list(restored(bag)), restored(bag).label) == (["key"], "loot")
    assert digest_with(bag) != digest_with(Bag("loot"))
    world.spawn(bag)
    with pytest.raises(EcsGameError, match="a Bag"):
        world.save_snapshot(tmp_path / "bag")


@pytest.mark.parametrize("values", [(Decimal(1), Decimal(2)), (date(2000, 1, 1), date(2000, 1, 2))])
def test_a_digest_tells_values_with_no_attributes_apart(values):
    assert len({digest_with(Creature(value)) for value in values}) == 2


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_world_is_never_copied(duplicate):
    world = World()
    with pytest.raises(EcsGameError, match="snapshot"):
        duplicate(world)
    assert restored(Creature(world)).points is world


def test_a_component_may_keep_a_contact():
    world = World()
    for _ in range(2):
        world.spawn(Collider(Circle(1), contact=1))
    world.step()
    assert restored(Creature(world.contacts()[0])).points.b == 2


def test_a_snapshot_of_another_tick_rate_or_game_is_refused():
    with pytest.raises(EcsGameError, match="tick_rate is 60, not 30"):
        World(tick_rate=30).restore(World().snapshot())
    with pytest.raises(EcsGameError, match="not of 'Shooter'"):
        Game.load("shooter").restore(Game.load("balls").snapshot())


def test_shapes_can_be_matched():
    match Collider(Box(2, 3)).shape:
        case Circle(radius):
            found = radius
        case Box(width, height):
            found = (width, height)
    assert found == (2, 3)
