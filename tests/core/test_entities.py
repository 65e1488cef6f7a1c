from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecsgame import Bounds, EcsGameError, Layer, Position, Tags, Vars, Velocity, World


@dataclass
class Fuel:
    litres: float = 10


@pytest.fixture
def world():
    return World(systems=[])


def ids(query):
    return [entity for entity, _ in query]


def test_a_plain_dataclass_is_a_component(world):
    ship = world.spawn(Position(1, 2), Fuel(3))
    assert list(world.query(Fuel, Position)) == [(ship, (Fuel(3), Position(1, 2)))]


def test_a_query_follows_add_remove_and_without(world):
    first, second = world.spawn(Position()), world.spawn(Position())
    still = world.query(Position, without=(Velocity,))
    world.add(first, Velocity())
    assert (ids(still), len(still)) == ([second], 1)
    world.remove(first, Velocity)
    assert (ids(still), len(still)) == ([first, second], 2)


def test_a_running_query_skips_the_despawned_and_the_newly_spawned(world):
    first, second, third = (world.spawn(Fuel()) for _ in range(3))
    seen = []
    for entity, _ in world.query(Fuel):
        seen.append(entity)
        world.despawn(second)
        world.spawn(Fuel())
    assert seen == [first, third]


def test_a_running_query_keeps_its_place_when_older_entities_join(world):
    empty = [world.spawn() for _ in range(100)]
    fuelled = [world.spawn(Fuel()) for _ in range(3)]
    seen = []
    for entity, _ in world.query(Fuel):
        seen.append(entity)
        for other in empty:
            world.add(other, Fuel())
        assert len(ids(world.query(Fuel))) == 103
    assert seen == fuelled


def test_despawn_is_safe_twice_and_readable_until_removal(world):
    ship = world.spawn(Fuel(4), Tags("ship"))
    world.despawn(ship)
    world.despawn(ship)
    assert (world.alive(ship), world.tagged("ship"), world.get(ship, Fuel).litres) == (False, [], 4)
    world.step()
    world.despawn(ship)
    with pytest.raises(KeyError, match=f"entity {ship} was despawned"):
        world.get(ship, Fuel)
    assert world.spawn() > ship


def test_new_tags_replace_the_old(world):
    ship = world.spawn(Tags("ship", "red"))
    world.add(ship, Tags("wreck"))
    assert (world.tagged("ship"), world.tagged("wreck"), world.count("wreck")) == ([], [ship], 1)


def test_a_missing_component_is_named_with_those_present(world):
    with pytest.raises(EcsGameError, match=r"entity 1 has no Velocity\. It has Position\."):
        world.get(world.spawn(Position()), Velocity)


def test_adding_to_a_missing_entity_changes_nothing(world):
    with pytest.raises(EcsGameError, match="no entity 7"):
        world.add(7, Fuel())
    assert ids(world.query(Fuel)) == []


@pytest.mark.parametrize("kind", [Position, Velocity, Layer])
def test_a_component_that_the_engine_writes_cannot_be_shared(world, kind):
    shared = kind()
    owner = world.spawn(shared)
    with pytest.raises(EcsGameError, match=f"already belongs to entity {owner}"):
        world.spawn(shared)
    assert world.entities() == [owner]
    heir = world.spawn(world.remove(owner, kind))
    assert world.get(heir, kind) is shared


def test_a_component_that_is_only_read_can_be_shared(world):
    bounds = Bounds("wrap")
    assert [world.spawn(bounds), world.spawn(bounds)] == ids(world.query(Bounds))


@pytest.mark.parametrize("wrong", [Position, None, [Position()]])
def test_what_is_not_a_component_is_refused(world, wrong):
    with pytest.raises(TypeError, match="component"):
        world.spawn(wrong)
    assert world.entities() == []


def test_two_components_of_one_type_are_refused(world):
    with pytest.raises(EcsGameError, match="only one Fuel"):
        world.spawn(Fuel(1), Fuel(2))


def test_the_entity_limit():
    world = World(max_entities=2)
    world.spawn(), world.spawn()
    with pytest.raises(EcsGameError, match="limit of 2 entities"):
        world.spawn()


def test_spawn_prefab_places_overrides_and_sets_values(world):
    world.prefabs["ship"] = lambda: [Position(1, 1), Velocity(), Fuel(1)]
    ship = world.spawn_prefab("ship", Fuel(2), at=(10, 20), let={"Velocity.x": 5, "crew": 3})
    assert world.components(ship) == (Position(11, 21), Velocity(5, 0), Fuel(2), Vars(crew=3))
    with pytest.raises(KeyError, match="Did you mean ship"):
        world.spawn_prefab("shp")


@given(st.lists(st.tuples(st.sampled_from("+-vV."), st.integers(0, 200), st.integers(1, 90)), max_size=25))
def test_queries_always_equal_a_fresh_scan(operations):
    world = World(systems=[])
    query = world.query(Position, without=(Velocity,))
    for operation, start, count in operations:
        chosen = world.entities()[start::2][:count]
        if operation == "+":
            for index in range(count):
                world.spawn(Position(index), *[Velocity()] * (start % 2))
        for entity in reversed(chosen):
            if operation == "-":
                world.despawn(entity)
            elif operation == "V":
                world.add(entity, Velocity())
            elif operation == "v" and world.has(entity, Velocity):
                world.remove(entity, Velocity)
        world.step(operation == ".")
        scan = [(it, (world.get(it, Position),)) for it in world.entities() if not world.has(it, Velocity)]
        assert len(query) == len(scan)
        if start % 3:
            assert list(query) == scan


def test_a_position_or_a_velocity_unpacks_as_a_pair():
    assert (*Position(1, 2), *Velocity(3, 4)) == (1, 2, 3, 4)


def test_a_prefab_is_spawned_at_a_pair_a_position_or_an_entity():
    world = World()
    anchor = world.spawn(Position(10, 20))
    for at in [(10, 20), [10, 20], world.get(anchor, Position), anchor]:
        assert world.get(world.spawn_prefab(lambda: [Position(1, 2)], at=at), Position) == Position(11, 22)
    for wrong in [(1, 2, 3), 1.5, Layer(1)]:
        with pytest.raises(TypeError, match=r"expected \(x, y\), a Position or a Velocity"):
            world.spawn_prefab(list, at=wrong)
    with pytest.raises(TypeError, match="must return a list of components"):
        world.spawn_prefab(Position)


@given(st.lists(st.tuples(st.integers(0, 7), st.sampled_from([Fuel, Layer, Position, Bounds])), max_size=40))
def test_a_sparse_column_is_empty_or_as_an_optional_one(toggles):
    world = World(systems=[])
    sparse = world.table((Fuel,), (Position,), sparse=(Layer, Bounds), unlisted=(Position,))
    dense = world.table((Fuel,), (Layer, Bounds, Position))
    entities = [world.spawn(*[Fuel()] * (number % 2)) for number in range(8)]
    for number, kind in toggles:
        if world.has(entities[number], kind):
            world.remove(entities[number], kind)
        else:
            world.add(entities[number], kind())
        for table in (sparse, dense):
            table.settle()
            if number == 0:
                table.compact()
        assert [column or [None] * len(dense.ids) for column in sparse.columns] == dense.columns[:3]
    assert sparse.columns[1] == [] or Layer in dict(map(reversed, toggles))
