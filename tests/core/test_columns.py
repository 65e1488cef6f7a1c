"""Position, Velocity and Rotation are handles into a world's columns, and act as plain objects do."""

import dataclasses
import gc
import weakref
from random import Random

import esper
import pytest

from ecsgame import Body, Circle, Collider, EcsGameError, Position, Rotation, Velocity, World
from ecsgame.systems import MovementSystem

KINDS = [Position, Velocity, Rotation]


def numbers(component):
    return dataclasses.astuple(component)


def by_removing(world, entity, kind):
    world.remove(entity, kind)


def by_replacing(world, entity, kind):
    world.add(entity, kind(8, 9))


def by_despawning(world, entity, kind):
    world.despawn(entity)
    world.step()


def by_restoring(world, entity, kind):
    world.restore(world.snapshot())


def by_removing_in_esper(world, entity, kind):
    with world.active():
        esper.remove_component(entity, kind)


def by_clearing_esper(world, entity, kind):
    with world.active():
        esper.clear_database()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "leave", [by_removing, by_replacing, by_despawning, by_restoring, by_removing_in_esper, by_clearing_esper]
)
def test_one_that_has_left_its_world_keeps_its_values_and_writes_to_no_other(kind, leave):
    world, stale = World(systems=[]), kind()
    entity, (first, second) = world.spawn(stale), kind.__match_args__
    setattr(stale, first, 1)
    setattr(stale, second, 2)
    leave(world, entity, kind)
    world.spawn(kind(5, 6))
    digest = world.digest()
    assert numbers(stale) == (1, 2)
    setattr(stale, first, 3)
    assert (numbers(stale), world.digest()) == ((3, 2), digest)


def test_handles_follow_their_entities_through_growth_and_churn():
    world, chance, model = World(systems=[MovementSystem()], tick_rate=1), Random(1), {}
    for _ in range(60):
        for _ in range(chance.randrange(20)):
            parts = [
                kind(chance.randrange(99), chance.randrange(99)) for kind in KINDS if chance.random() < 0.7
            ]
            model[world.spawn(*parts)] = {type(part): numbers(part) for part in parts}
        for entity in chance.sample(sorted(model), len(model) // 6):
            kind, roll = chance.choice(KINDS), chance.random()
            if roll < 0.4:
                world.despawn(entity)
                del model[entity]
            elif roll < 0.7 and kind in model[entity]:
                assert numbers(world.remove(entity, kind)) == model[entity].pop(kind)
            else:
                world.add(entity, kind(entity, 1))
                model[entity][kind] = (entity, 1)
        world.step()
        for entity, has in model.items():
            if Position in has and Velocity in has:
                has[Position] = tuple(map(sum, zip(has[Position], has[Velocity], strict=True)))
            if Rotation in has:
                has[Rotation] = (sum(has[Rotation]), has[Rotation][1])
            assert {type(part): numbers(part) for part in world.components(entity)} == has
    assert world._store.columns.size < max(model) / 2, "slots are used again"


@pytest.mark.parametrize("component", [Position(1, 2), Body(mass=2)], ids=repr)
def test_one_that_moves_to_another_world_leaves_a_copy(component):
    old, new, kind = World(systems=[]), World(systems=[]), type(component)
    left = old.spawn(component)
    assert new.get(new.spawn(component), kind) is component
    assert old.get(left, kind) == component and old.get(left, kind) is not component
    assert [part is old.get(left, kind) for _, (part,) in old.query(kind)] == [True]


def test_a_dying_entitys_position_can_go_to_its_wreck():
    world = World(tick_rate=1)
    ship = world.spawn(Position(1, 2))
    world.despawn(ship)
    wreck = world.spawn(world.get(ship, Position), Velocity(1, 0))
    assert world.get(ship, Position) == Position(1, 2)
    world.step(2)
    assert world.get(wreck, Position) == Position(3, 2)


def test_a_component_does_not_keep_its_world_alive_and_outlives_it():
    world, position, collider = World(), Position(1, 2), Collider(Circle(1))
    world.spawn(position, collider)
    gone = weakref.ref(world._store)
    del world
    gc.collect()
    collider.friction = 0
    other = World()
    assert gone() is None and other.get(other.spawn(position, collider), Position) == Position(1, 2)


@pytest.mark.parametrize("kind", KINDS)
def test_they_are_dataclasses(kind):
    world, (first, second) = World(), kind.__match_args__
    handle = world.get(world.spawn(kind(1, 2)), kind)
    assert dataclasses.asdict(handle) == {first: 1, second: 2}
    assert dataclasses.replace(handle, **{second: 5}) == kind(1, 5) != handle
    assert repr(handle) == f"{kind.__name__}({first}=1.0, {second}=2.0)"
    with pytest.raises(TypeError):
        hash(handle)


def test_an_entity_that_cannot_move_stays_where_it_was():
    world = World(tick_rate=1)
    entity = world.spawn(Position(1, 2), Velocity(1, float("nan")))
    with pytest.raises(EcsGameError, match="entity 1: it cannot move to a finite place"):
        world.step()
    world.get(entity, Velocity).y = 1
    world.step()
    assert world.get(entity, Position) == Position(2, 3)


@pytest.mark.compiled_only
def test_handles_cost_the_cycle_collector_nothing():
    assert not any(gc.is_tracked(kind()) for kind in KINDS)
