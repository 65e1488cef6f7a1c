import copy
import pickle

import pytest

from ecsgame import World
from tests.test_wrong_values import KINDS, make


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
@pytest.mark.parametrize("kind", KINDS)
def test_a_copy_of_a_component_is_equal_and_can_go_to_another_entity(kind, duplicate):
    world, original = World(systems=[]), make(kind)
    world.spawn(original)
    twin = duplicate(original)
    assert twin == original
    assert world.get(world.spawn(twin), kind) is twin is not original
