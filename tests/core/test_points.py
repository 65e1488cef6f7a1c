from ecsgame import Body, Circle, Collider, Position, Velocity


def test_queries_and_pushes_take_components_as_points(world):
    here, there = Position(0, 50), Position(100, 50)
    ball = world.spawn(there, Collider(Circle(10)), Body(mass=2))
    assert world.raycast(here, there).point == world.nearest(here).point == (90, 50)
    assert world.overlapping(there) == [ball]
    world.apply_impulse(ball, Velocity(20, 0), at=there)
    world.apply_force(ball, Velocity(0, 120), at=there)
    world.step()
    assert [round(part, 6) for part in world.get(ball, Velocity)] == [10, 1]
