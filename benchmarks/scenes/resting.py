"""What has no need to move: sleeping bodies, and still obstacles with one ball among them."""

from math import ceil, sqrt

from benchmarks.scene import Scene, Trial, require

SIDE = 20
STACK = 4
# "Close to nothing" is taken as 3% of a frame at 60 a second.
MOST_MS = 0.5


def sleepers(count: int) -> Trial:
    from ecsgame import Body, Box, Collider, Position, World

    world = World(gravity=(0, 200))
    width = 2 * SIDE * (count // STACK + 1)
    world.spawn(Position(width / 2, SIDE), Collider(Box(width, 2 * SIDE)))
    for index in range(count):
        stack, level = divmod(index, STACK)
        world.spawn(
            Position(2 * SIDE * (stack + 1), -SIDE * (level + 0.5)), Collider(Box(SIDE, SIDE)), Body()
        )
    world.step(120)

    def check(ticks: int) -> None:
        boxes = [parts for _, parts in world.query(Position, Body)]
        require(len(boxes) == count and all(body.asleep for _, body in boxes), "a box is awake")
        require(all(-SIDE * STACK < at.y < 0 for at, _ in boxes), "a box has fallen")

    return Trial(world.step, check)


def obstacles(count: int) -> Trial:
    from ecsgame import Body, Box, Circle, Collider, Position, Velocity, World

    world, columns = World(), ceil(sqrt(count))
    for index in range(count):
        row, column = divmod(index, columns)
        world.spawn(Position(3 * SIDE * column, 3 * SIDE * row), Collider(Box(SIDE, SIDE)))
    elastic = Collider(Circle(4), restitution=1, friction=0)
    ball = world.spawn(Position(1.5 * SIDE, 0), Velocity(200, 0), elastic, Body())
    speeds: set[int] = set()

    def check(ticks: int) -> None:
        between = 0 < world.get(ball, Position).x < 3 * SIDE
        require(between and speeds == {-200, 200}, "the ball is not bouncing between two obstacles")

    return Trial(world.step, check, lambda ticks: speeds.add(round(world.get(ball, Velocity).x)))


SLEEPERS = Scene("10,000 sleeping bodies", sleepers, 10_000, scaling=1000, most_ms=MOST_MS)
OBSTACLES = Scene("10,000 still obstacles and a ball", obstacles, 10_000, scaling=1000, most_ms=MOST_MS)
