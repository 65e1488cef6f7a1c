import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecsgame import EcsGameError, Layer, World
from ecsgame.systems import ZOrderSystem


def layered(*zs):
    world = World(systems=[ZOrderSystem()])
    return world, [world.spawn(Layer(z)) for z in zs]


def test_order_is_by_z_and_ties_are_stable():
    world, (a, b, c) = layered(1, 0, 1)
    assert world.draw_order() == [b, a, c]
    world.get(b, Layer).z = 1
    assert world.draw_order() == [a, b, c]


def test_an_occupied_index_pushes_its_holder_up():
    world, (a, b, c) = layered(0, 1, 2)
    world.set_draw_index(c, 0)
    newest = world.spawn(Layer(0))
    assert (world.draw_order(), world.get(c, Layer).z, world.draw_index(b)) == ([c, a, newest, b], 0, 3)


@given(st.lists(st.integers(0, 2), min_size=6, max_size=6), st.lists(st.tuples(*[st.integers(0, 5)] * 2)))
def test_set_draw_index_acts_like_moving_within_a_list(zs, moves):
    world, _ = layered(*zs)
    expected = world.draw_order()
    for source, target in moves:
        expected.insert(target, expected.pop(source))
        world.set_draw_index(expected[target], target)
        assert world.draw_order() == expected


def test_an_index_out_of_range_is_refused():
    world, (a,) = layered(0)
    with pytest.raises(EcsGameError, match="from 0 to 0"):
        world.set_draw_index(a, 1)
