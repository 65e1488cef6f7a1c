import pytest

from ecsgame import EcsGameError, Event, Position, Tags, World
from tests.work import growth


def test_listeners_run_by_priority_then_registration():
    world, heard = World(), []
    for name, priority in [("b", 1), ("c", 1), ("a", 0)]:
        world.on("go", lambda event, name=name: heard.append(name), priority=priority)
    world.emit("go")
    assert heard == ["a", "b", "c"]


def test_events_wait_for_the_end_of_the_system_and_keep_their_order():
    world, heard = World(), []
    world.on("one", lambda event: (world.emit("three"), heard.append(event)))
    world.on("two", heard.append)
    world.on("three", heard.append)
    world.add_system(lambda world, dt: (world.emit("one", size=2), world.emit("two"), heard.append("end")))
    world.step()
    assert heard == ["end", Event("one", None, {"size": 2}), Event("two"), Event("three")]


def test_a_lambda_fires_and_a_cancelled_bound_method_does_not():
    world, heard, unheard = World(), [], []
    world.on("go", lambda event: heard.append(1))
    world.on("go", unheard.append).cancel()
    world.emit("go")
    assert (heard, unheard) == ([1], [])


def test_a_despawn_listener_reads_the_entity_and_is_filtered_by_tag():
    world, heard = World(), []
    world.on("despawn", lambda event: heard.append(world.get(event.entity, Position).x), tag="ship")
    doomed = [world.spawn(Position(1), Tags("rock")), world.spawn(Position(2), Tags("ship"))]
    world.add_system(lambda world, dt: [world.despawn(entity) for entity in doomed])
    world.step(2)
    assert heard == [2]


@pytest.mark.parametrize("branching", [1, 2])
def test_an_endless_cascade_is_refused(branching):
    world = World()
    handle = world.on("echo", lambda event: [world.emit("echo") for _ in range(branching)])
    with pytest.raises(EcsGameError, match="'echo' keeps causing more events"):
        world.emit("echo")
    handle.cancel()
    world.step()


def test_tagged_and_untagged_listeners_keep_one_order():
    world, heard = World(), []
    for name, tag, priority in [("b", "red", 1), ("c", None, 1), ("d", "ball", 1), ("a", "ball", 0)]:
        world.on("go", lambda event, name=name: heard.append(name), tag=tag, priority=priority)
    world.on("go", lambda event: heard.append("blue"), tag="blue", priority=2)
    world.emit("go", world.spawn(Tags("ball", "red")))
    world.emit("go")
    assert heard == [*"abcd", *"abcd", "blue"]


def test_an_event_costs_only_the_listeners_that_hear_it():
    def play(count):
        world, heard = World(), []
        handles = [world.on("go", heard.append, tag=f"door{it}") for it in range(count)]
        for it in range(count):
            world.emit("go", world.spawn(Tags(f"door{it}")))
        for handle in handles * 2:
            handle.cancel()
        assert len(heard) == count and not world.heard("go")

    assert growth(play, 100) < 11
