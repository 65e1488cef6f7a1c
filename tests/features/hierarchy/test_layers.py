from ecsgame import Layer, Parent, Position, World


def test_children_follow_their_parents_layer_until_given_their_own():
    world = World()
    parent = world.spawn(Position())
    child, moved = (world.spawn(Position(), Parent(parent)) for _ in range(2))
    grandchild = world.spawn(Position(), Parent(child))
    apart = world.spawn(Position(), Parent(parent), Layer(9))
    world.add(parent, layer := Layer(1))
    world.step()
    world.get(moved, Layer).z = 5
    layer.z = 2
    world.step()
    assert [world.get(it, Layer).z for it in (child, grandchild, moved, apart)] == [2, 2, 5, 9]
