import pickle

import pytest

from ecsgame import Body, Circle, Collider, Game, Position, Vars, Vec, Velocity, World


def test_the_difference_of_two_positions_is_a_vec():
    world = World()
    a, b = (world.get(world.spawn(it), Position) for it in (Position(4, 6), Position(1, 2)))
    apart = a - b
    assert type(apart) is Vec and apart == (3, 4)
    assert (apart.length, apart.normalized()) == (5, (0.6, 0.8))
    assert (apart + b, (1, 1) + apart, (1, 1) - a, b + apart / 2) == ((4, 6), (4, 5), (-3, -5), (2.5, 4))  # noqa: RUF005
    assert (apart * 2, 2 * apart, -apart, 0.5 * Velocity(2, 4)) == ((6, 8), (6, 8), (-3, -4), (1, 2))
    assert Vec(0, 0).normalized() == (0, 0)


def test_adding_to_a_position_moves_the_entity():
    world = World()
    entity = world.spawn(Position(1, 2), Velocity(10, 20))
    for _, (position, velocity) in world.query(Position, Velocity):
        velocity *= 3
        velocity /= 2
        position += velocity
        position -= (1, 1)
    assert world.components(entity) == (Position(15, 31), Velocity(15, 30))


@pytest.mark.parametrize(("degrees", "right"), [(0, (2, 0)), (90, (0, 2)), (180, (-2, 0)), (-90, (0, -2))])
def test_angles_are_clockwise_from_the_right_as_in_expressions(degrees, right):
    turned = Vec(2, 0).rotated(degrees)
    assert (turned, turned.angle) == (right, degrees)
    assert float(Game.load("balls").world.show(f"{{atan2({right[1]}, {right[0]})}}")) == degrees
    assert turned.rotated(-30).rotated(30) == pytest.approx(turned)
    assert Velocity(1, 0).rotated(30).angle == pytest.approx(30)


@pytest.mark.parametrize("wrong", ["Vec(1, 2) + 1", "Vec(1, 2) * Vec(1, 2)", "Position() - (1, 2, 3)"])
def test_a_mistake_is_refused_and_never_joins_or_repeats_tuples(wrong):
    with pytest.raises(TypeError, match="a Vec is"):
        eval(wrong)


def test_it_is_a_point():
    world = World(size=Vec(400, 300), gravity=Vec(0, 0))
    ball = world.spawn(Position(*Vec(100, 50)), Collider(Circle(10)), Body())
    assert world.raycast(Vec(0, 50), Vec(200, 50)).point == (90, 50)
    assert world.overlapping(Vec(100, 50)) == [ball]
    assert world.get(world.spawn_prefab(list, at=Vec(3, 4)), Position) == Position(3, 4)


def test_snapshots_keep_it_a_vec(tmp_path):
    world = World()
    entity = world.spawn(Vars(aim=Vec(1, 2.5)))
    world.save_snapshot(tmp_path / "world")
    snapshot = pickle.loads(pickle.dumps(world.snapshot()))
    for restore in (lambda: world.load_snapshot(tmp_path / "world"), lambda: world.restore(snapshot)):
        restore()
        assert world.get(entity, Vars)["aim"] * 2 == Vec(2, 5)
