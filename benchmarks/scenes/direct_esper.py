"""What one change through esper's own functions costs, since every query must then be rebuilt."""

from benchmarks.flights import HEIGHT, WIDTH, check_flights, flights
from benchmarks.scene import Scene, Trial, require


class Marker:
    pass


def ours(count: int) -> Trial:
    import esper

    from ecsgame import Bounds, Position, Velocity, World

    world = World(size=(WIDTH, HEIGHT))
    world.add_system(lambda world, dt: esper.create_entity(Marker()))
    for x, y, across, down in flights(count):
        world.spawn(Position(x, y), Velocity(across, down), Bounds("bounce"))

    def check(ticks: int) -> None:
        require(len(world.query(Marker)) == ticks, "a change made through esper was not seen")
        check_flights(((it.x, it.y) for _, (it,) in world.query(Position)), count, ticks)

    return Trial(world.step, check)


SCENE = Scene("100,000 movers and one `esper.create_entity` a tick", ours, 100_000, ticks=20, warm_up=1)
