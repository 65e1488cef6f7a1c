import pytest

from ecsgame import Aim, Position, Tags, World


@pytest.mark.parametrize("bystanders", [1, 100])
def test_targets_are_the_same_whether_their_tag_is_common_or_rare(bystanders):
    world = World()
    turret = world.spawn(Position(), Aim("enemy"))
    world.spawn_many(bystanders, Position(1, 0))
    world.spawn(Tags("enemy"))
    gone, *enemies = [world.spawn(Position(10 * step, 0), Tags("enemy")) for step in range(1, 21)]
    world.despawn(gone)
    for _ in range(2):
        world.step()
        assert world.get(turret, Aim).entity == enemies[0]
        assert world.within("enemy", turret, 45) == enemies[:3]
