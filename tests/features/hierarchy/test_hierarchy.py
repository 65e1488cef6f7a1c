from dataclasses import astuple

import pytest

from ecsgame import (
    Children,
    EcsGameError,
    FollowPointer,
    Hud,
    Layer,
    Parent,
    Position,
    Rotation,
    Spawner,
    Tags,
    Velocity,
    World,
)
from ecsgame.systems import HierarchySystem
from tests.work import growth


@pytest.fixture
def world():
    return World(systems=[HierarchySystem()])


def place(world, entity):
    return pytest.approx(astuple(world.get(entity, Position)))


def test_a_chain_is_placed_in_one_tick_whatever_its_ids(world):
    hand, arm = world.spawn(), world.spawn(Rotation(90))
    body = world.spawn(Position(100, 100), Rotation())
    world.add(hand, Parent(arm, offset=(5, 0)))
    world.add(arm, Parent(body, offset=(10, 0)))
    world.get(body, Rotation).angle = 90
    world.step()
    assert (place(world, arm), place(world, hand)) == ((100, 110), (95, 110))
    assert world.get(hand, Rotation).angle == 180


def test_without_an_offset_it_is_picked_up_where_it_is(world):
    crane = world.spawn(Position(100, 100), Rotation(90))
    crate = world.spawn(Position(100, 150), Rotation(10), Parent(crane))
    world.get(crane, Position).x += 7
    world.step()
    assert (place(world, crate), world.get(crate, Rotation).angle) == ((107, 150), 10)


def test_a_child_may_move_and_spin_by_itself():
    world = World()
    ship = world.spawn(Position(), Velocity(60, 0))
    drone = world.spawn(Parent(ship, offset=(0, 10)), Velocity(0, 30), Rotation(spin=90))
    world.step(60)
    assert place(world, drone) == (60, 40)
    assert world.get(drone, Rotation).angle == pytest.approx(90)


def test_a_deep_line_is_despawned_with_its_root(world):
    line = [world.spawn(Position())]
    for _ in range(1500):
        line.append(world.spawn(Parent(line[-1], offset=(1, 0))))
    assert place(world, line[-1]) == (1500, 0)
    world.despawn(line[0])
    world.step()
    assert world.count() == 0


def test_cycles_are_refused_and_the_world_goes_on(world):
    first = world.spawn()
    second = world.spawn(Parent(first))
    third = world.spawn(Parent(second))
    for child, parent in [(first, third), (first, first)]:
        with pytest.raises(EcsGameError, match="its own ancestor"):
            world.add(child, Parent(parent))
    world.get(second, Parent).entity = third
    with pytest.raises(EcsGameError, match="its own ancestor"):
        world.step()
    world.step()
    assert world.count() == 3


def test_a_prefab_brings_children_that_are_drawn_with_it(world):
    world.prefabs["label"] = lambda: [Position(0, -20), Tags("label")]
    world.prefabs["box"] = lambda: [Rotation(90), Layer(3), Hud(), Children(["label"], turns=False)]
    world.spawn_prefab("box", at=(50, 50))
    world.restore(world.snapshot())
    world.step()
    (label,) = world.tagged("label")
    assert place(world, label) == (50, 30)
    assert (world.get(label, Layer).z, world.has(label, Hud), world.has(label, Rotation)) == (3, True, False)


def test_a_prefab_inside_itself_is_refused(world):
    world.prefabs["doll"] = lambda: [Children(["doll", "doll"])]
    with pytest.raises(EcsGameError, match="'doll' is among its own Children"):
        world.spawn_prefab("doll")


def test_a_second_gun_fires_from_where_the_ship_now_is():
    world = World()
    world.prefabs["shot"] = lambda: [Tags("shot")]
    world.prefabs["gun"] = lambda: [Position(20, 0), Spawner("shot", "1 tick")]
    world.spawn(Position(), FollowPointer(), Children(["gun"]))
    world.input.move_pointer(300, 200)
    world.step()
    assert place(world, *world.tagged("shot")) == (320, 200)


def test_ten_times_the_chain_is_ten_times_the_work():
    def play(links):
        world = World(systems=[HierarchySystem()])
        last = head = world.spawn(Position())
        for _ in range(links):
            last = world.spawn(Parent(last, offset=(1, 0)))
        world.step()
        assert world.get(last, Position).x == links
        world.despawn(head)
        world.step()
        assert world.count() == 0

    assert growth(play, 60) < 11


def test_a_cycle_is_refused_at_once_in_a_restored_world():
    world, other = World(), World()
    head = world.spawn(Position())
    tail = world.spawn(Parent(world.spawn(Parent(head))))
    other.restore(world.snapshot())
    with pytest.raises(EcsGameError, match="its own ancestor"):
        other.add(head, Parent(tail))
