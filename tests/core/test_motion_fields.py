"""Position and Velocity read and write their fields by a path of their own."""

import copy

import pytest

from ecsgame import Position, Velocity

pytestmark = pytest.mark.parametrize("kind", [Position, Velocity])


def test_a_number_that_was_read_never_changes(kind):
    pair, read = kind(), []
    for number in range(50):
        pair.x, pair.y = number, -number
        read.append(pair.x)
        assert pair.x + pair.y == 0
    assert read == list(range(50))


def test_a_name_put_together_at_run_time_is_the_same_field(kind):
    pair, name = kind(1, 2), "XY".lower()[1:]
    setattr(pair, name, 5)
    assert (getattr(pair, name), pair, copy.deepcopy(pair)) == (5, kind(1, 5), kind(1, 5))


def test_a_wrong_name_or_value_is_refused(kind):
    pair = kind(1, 2)
    with pytest.raises(AttributeError, match="no attribute 'z'"):
        pair.z = 3
    with pytest.raises(TypeError):
        pair.x = None
    assert pair == kind(1, 2)
