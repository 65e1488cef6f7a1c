import subprocess
import sys
from dataclasses import dataclass

import numpy as np
import pytest

from ecsgame import Body, Circle, Collider, EcsGameError, Position, Rotation, Sprite, Tags, Velocity, World


@dataclass
class Fuel:
    litres: float = 1.0
    cans: int = 0
    lit: bool = False
    brand: str = "best"
    spare: float | None = None


@dataclass(frozen=True)
class Rank:
    level: int


def test_rows_are_the_query_and_changes_are_written_back(world):
    ids = [world.spawn(Position(n, 0), Velocity(0, n), Rotation(n, 0)) for n in range(6)]
    world.despawn(ids[1])
    world.add(ids[2], Body())
    world.remove(ids[3], Velocity)
    with world.arrays(Position, Velocity, Rotation, without=(Body,)) as (
        entities,
        (position, velocity, turn),
    ):
        assert entities.tolist() == [1, 5, 6] and position.x.tolist() == turn.angle.tolist() == [0, 4, 5]
        velocity.y += 600
        position.y = position.x * 2
        turn.spin = 7
    assert world.components(5) == (Position(4, 8), Velocity(0, 604), Rotation(4, 7))
    assert world.get(3, Velocity) == Velocity(0, 2)


@pytest.mark.parametrize("scattered", [False, True])
def test_only_changes_are_written_back_to_a_crowd_whatever_slots_it_has(scattered):
    world = World()
    if scattered:
        for entity in [world.spawn(Position()) for _ in range(600)][::2]:
            world.despawn(entity)
        world.step()
    ids = [world.spawn(Position(n, 0), Velocity()) for n in range(1000)]
    world.add(ids[600], Collider(Circle(1)))
    assert world.overlapping((600, 0)) == [ids[600]]
    with world.arrays(Position, Velocity) as (_, (position, velocity)):
        assert position.x.tolist() == list(range(1000))
        position.y[::2] = 50
        velocity.x[-1] = 3
        world.get(ids[801], Position).y = 7
    assert [world.get(it, Position).y for it in ids] == [50, 0] * 400 + [50, 7] + [50, 0] * 99
    assert world.get(ids[-1], Velocity) == Velocity(3, 0)
    assert world.overlapping((600, 50)) == [ids[600]]


def test_a_games_own_dataclass_has_an_array_for_each_number(world):
    first, second = (world.spawn(Fuel(n, n), Sprite("a.png"), Rank(n)) for n in (1, 2))
    with world.arrays(Fuel, Sprite, Rank) as (_, (fuel, sprite, rank)):
        assert (fuel.litres.dtype, fuel.cans.dtype, fuel.lit.dtype) == (float, np.int64, bool)
        fuel.litres[1] /= 4
        fuel.cans += rank.level
        fuel.lit = fuel.litres < 1
        sprite.alpha = 0.5
        with pytest.raises(ValueError, match="read-only"):
            rank.level += 1
    assert repr(world.get(first, Fuel)) == repr(Fuel(1, 2, False))
    assert repr(world.get(second, Fuel)) == repr(Fuel(0.5, 4, True))
    assert world.get(first, Sprite).alpha == 0.5


@pytest.mark.parametrize(
    ("name", "hint"), [("litre", "Did you mean litres"), ("brand", "Only"), ("spare", "Only")]
)
def test_a_wrong_name_is_refused(world, name, hint):
    with world.arrays(Fuel) as (entities, (fuel,)):
        assert len(entities) == len(fuel.litres) == 0
        with pytest.raises(AttributeError, match=f"Fuel has no numeric field '{name}'. {hint}"):
            setattr(fuel, name, 1)


@pytest.mark.parametrize("fuel", [Fuel(litres="full"), Fuel(cans=1.5), Fuel(cans=2**70)])
def test_a_value_that_its_array_cannot_hold_is_refused(world, fuel):
    world.spawn(Fuel())
    world.spawn(fuel)
    with pytest.raises(EcsGameError, match=r"entity 2: Fuel\.\w+ is declared as"), world.arrays(Fuel):
        pass


@pytest.mark.parametrize(
    ("which", "name", "value"),
    [(0, "Position.y", np.nan), (0, "Position.x", np.inf), (1, "Fuel.litres", np.nan)],
)
def test_a_nan_is_refused_by_entity_and_field_and_nothing_is_written(world, which, name, value):
    world.spawn_many(3, Position(), Fuel())
    digest = world.digest()
    refusal = pytest.raises(EcsGameError, match=f"entity 2: {name} cannot be set to {value}")
    with refusal, world.arrays(Position, Fuel) as (_, parts):
        parts[0].x += 1
        getattr(parts[which], name.partition(".")[2])[1] = value
    assert world.digest() == digest


def test_an_exception_writes_nothing_and_a_late_write_is_refused(world):
    entity = world.spawn(Position(1, 2))
    with pytest.raises(KeyError), world.arrays(Position) as (_, (position,)):
        position.x += 1
        raise KeyError
    with world.arrays(Position) as (_, (position,)):
        pass
    with pytest.raises(ValueError, match="read-only"):
        position.x += 1
    assert world.get(entity, Position) == Position(1, 2)


def test_the_world_may_change_inside_the_block(world):
    world.spawn_many(4, Position(), Fuel())
    with world.arrays(Position, Fuel) as (entities, (position, fuel)):
        position.x, fuel.cans = 5, 5
        world.get(1, Position).y, world.get(1, Fuel).litres = 9, 9
        world.despawn(entities[1])
        world.remove(entities[2], Position)
        world.add(entities[3], Fuel(3))
        world.step()
        newcomers = world.spawn_many(50, Position(-1, -1))
    assert world.components(1) == (Position(5, 9), Fuel(9, 5))
    assert world.components(3) == (Fuel(1, 5),) and world.components(4) == (Position(5, 0), Fuel(3, 5))
    assert {tuple(world.get(entity, Position)) for entity in newcomers} == {(-1, -1)}
    assert {type(entity) for entity, _ in world.query(Fuel)} == {int}


def test_a_write_wakes_a_body_and_a_read_does_not():
    world = World()
    ball = world.spawn(Position(), Collider(Circle(5)), Body())
    world.step(120)
    for speed, asleep in ((0, True), (60, False)):
        with world.arrays(Velocity) as (_, (velocity,)):
            velocity.x = speed
        world.step()
        assert world.get(ball, Body).asleep == asleep
    assert world.get(ball, Position).x == pytest.approx(1)


def test_numpy_is_imported_only_when_used():
    program = "import sys, ecsgame as e; e.World().spawn_many(2, e.Position()); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"


def test_spawn_many_is_a_loop_of_spawns():
    bulk, loop, xs, tints = World(), World(), np.arange(3) * 1.5, ["red", "blue", "gold"]
    each = {"Position.x": xs, "Sprite.tint": tints, "Sprite.size": np.ones((3, 2)), "Fuel.cans": np.arange(3)}
    ids = bulk.spawn_many(3, Position(0, 7), Sprite("a.png"), Fuel(), Body(), Tags("t"), each=each)
    for n in range(3):
        sprite = Sprite("a.png", tint=tints[n], size=(1.0, 1.0))
        loop.spawn(Position(xs[n], 7), sprite, Fuel(cans=n), Body(), Tags("t"))
    assert (ids, bulk.digest()) == (bulk.tagged("t"), loop.digest())


def test_each_of_many_gets_its_own_copies_and_its_own_build_of_the_prefab(world):
    look = Sprite("a.png")
    world.prefabs["spark"] = lambda: [Position(world.random.random()), look, Fuel(5)]
    ids = world.spawn_many(2, Fuel(brand=["mixed"]), prefab="spark", each={"Sprite.alpha": [0.25, 0.5]})
    (a, look_a, fuel_a), (b, look_b, fuel_b) = map(world.components, ids)
    assert a != b and (look.alpha, look_a.alpha, look_b.alpha) == (1, 0.25, 0.5)
    assert fuel_a == fuel_b == Fuel(brand=["mixed"]) and fuel_a.brand is not fuel_b.brand


@pytest.mark.parametrize(
    ("count", "each", "message"),
    [
        (2, {"Position.x": [1]}, "Position.x needs a list or an array of 2 values"),
        (2, {"Position.x": 1}, "Position.x needs a list"),
        (2, {"Position.x": [1, np.nan]}, "Position.x cannot be nan, in row 1"),
        (2, {"Position.x": [1, "far"]}, "Position.x cannot be 'far', in row 1"),
        (2, {"Positon.x": [1, 2]}, "Did you mean Position.x"),
        (-1, {}, "cannot spawn -1"),
        (10**12, {}, "max_entities"),
    ],
)
def test_spawn_many_refuses_before_it_spawns_any(world, count, each, message):
    with pytest.raises(EcsGameError, match=message):
        world.spawn_many(count, Position(), each=each)
    assert world.count() == 0
