"""Direct esper calls, and the private parts of esper that they rest on."""

import gc
import weakref

import esper
import pytest

from ecsgame import Acceleration, EcsGameError, Position, Tags, Velocity, World


def once(world, function):
    handle = world.add_system(lambda world, dt: function())
    world.step()
    handle.cancel()


def test_espers_private_tables_are_laid_out_as_expected():
    world = World(systems=[])
    context = world._store.context
    with world.active():
        assert esper._entity_count is context.ids
        assert esper._components is context.by_type
        assert esper._entities is context.entities
        assert esper._dead_entities is context.dead
        assert esper._get_component_cache is context.single_cache
        assert esper._get_components_cache is context.joint_cache
        assert esper._processors is context.processors
        assert esper._processors_dict is context.processors_by_type
        assert esper.event_registry is context.handlers
        assert esper._cache_dirty is False


def test_an_entity_made_through_esper_moves_in_the_same_tick():
    world = World()
    once(world, lambda: esper.create_entity(Position(), Velocity(60, 0), Tags("made")))
    (made,) = world.tagged("made")
    assert world.get(made, Position).x == 1
    assert world.spawn() == made + 1


def test_esper_and_the_world_see_each_others_changes_within_a_system():
    world = World()

    def mixed():
        assert esper.get_component(Position) == []
        first = world.spawn(Position())
        assert esper.get_components(Position) == [(first, (Position(),))]
        second = esper.create_entity(Position())
        esper.get_component(Position)
        third = world.spawn(Position())
        esper.remove_component(first, Position)
        assert [entity for entity, _ in world.query(Position)] == [second, third]
        esper.add_component(second, Acceleration(1, 0))
        assert world.get(second, Velocity) == Velocity()

    once(world, mixed)
    assert world.count() == 3


@pytest.mark.parametrize("immediate", [False, True])
def test_deleting_through_esper(immediate):
    world = World()
    doomed, other = (world.spawn(Position(), Velocity(60, 0)) for _ in range(2))
    once(world, lambda: esper.delete_entity(doomed, immediate))
    once(world, lambda: esper.delete_entity(doomed))
    world.step()
    assert (world.entities(), world.get(other, Position).x) == ([other], 3)


def test_ids_are_not_reused_after_clear_database():
    world = World()
    old = world.spawn(Position())
    once(world, esper.clear_database)
    once(world, lambda: esper.create_entity(Position()))
    assert world.entities() == [old + 1]


def test_worlds_are_separate_even_when_one_steps_another():
    outer, inner = World(), World()
    inner.spawn(Velocity())
    inner.add_system(lambda world, dt: esper.create_entity(Velocity()))

    def nested():
        esper.create_entity(Position())
        inner.step()
        assert esper.get_component(Velocity) == []

    once(outer, nested)
    assert (len(outer.query(Position)), outer.count(), inner.count()) == (1, 1, 2)


def test_a_dropped_world_leaves_nothing_in_esper():
    before = (esper.current_world, esper.list_worlds())
    world = World()
    world.step()
    alive = weakref.ref(world)
    del world
    gc.collect()
    assert (alive(), esper.current_world, esper.list_worlds()) == (None, *before)


def test_processors_can_be_added_found_and_removed_through_esper():
    class Counter(esper.Processor):
        calls = 0

        def process(self, dt):
            self.calls += 1

    world, counter = World(), Counter()
    with world.active():
        esper.add_processor(counter)
    world.step(2)
    with world.active():
        assert esper.get_processor(Counter) is counter
        esper.remove_processor(Counter)
    world.step()
    assert counter.calls == 2


def test_espers_index_is_made_when_asked_for_and_then_kept_up_to_date():
    world = World()
    first, second = world.spawn(Position(), Velocity()), world.spawn(Position())
    world.step()
    assert list(world._store.context.by_type) == []

    def with_velocity():
        with world.active():
            return sorted(entity for entity, _ in esper.get_components(Position, Velocity))

    assert with_velocity() == [first]
    third = world.spawn(Position(), Velocity())
    world.add(second, Velocity())
    assert with_velocity() == [first, second, third]
    world.remove(first, Velocity)
    world.despawn(third)
    world.step()
    assert with_velocity() == [second]


def test_an_alias_may_name_a_users_class_but_may_not_pass_something_off_as_the_engines():
    class Shield:
        pass

    world = World()
    ship = world.spawn(Velocity(60, 0))
    with world.active():
        esper.add_component(ship, "a stand-in", type_alias=Shield)
    with pytest.raises(EcsGameError, match=f"entity {ship}: only a Position"), world.active():
        esper.add_component(ship, "a stand-in", type_alias=Position)
    world.step()
    assert (world.has(ship, Position), list(world.query(Shield))) == (False, [(ship, ("a stand-in",))])


def test_a_listener_that_is_called_between_ticks_acts_on_its_own_world():
    world = World()
    world.on("make", lambda event: esper.create_entity(Position()))
    world.emit("make")
    assert (len(world.query(Position)), esper.get_component(Position)) == (1, [])


def test_a_handler_that_is_collected_while_another_world_is_active_leaves_only_its_own():
    class Ear:
        def hear(self):
            heard.append(self)

    heard, first, second, brief, lasting = [], World(), World(), Ear(), Ear()
    with first.active():
        esper.set_handler("ping", brief.hear)
        esper.set_handler("ping", lasting.hear)
    with second.active():
        esper.set_handler("ping", lasting.hear)
        del brief
        esper.dispatch_event("ping")
    with first.active():
        esper.dispatch_event("ping")
    assert heard == [lasting, lasting]


def test_handlers_run_in_the_order_set_until_they_are_removed():
    heard, world = [], World()
    handlers = [lambda number=number: heard.append(number) for number in range(9)]
    with world.active():
        for handler in handlers * 2:
            esper.set_handler("ping", handler)
        esper.remove_handler("ping", handlers[0])
        esper.dispatch_event("ping")
    assert heard == list(range(1, 9))
