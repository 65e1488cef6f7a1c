"""A crowd of circles that closes in on the origin, in pymunk. Only the bare step is timed."""

from collections.abc import Callable, Iterable

from benchmarks.scene import TICK, Trial

Point = tuple[float, float]


def closing_in(
    starts: list[Point],
    radius: float,
    speed: float,
    obstacles: Iterable[tuple[Point, float]],
    check: Callable[[list[Point]], str | None],
) -> Trial:
    """Each obstacle is a centre and a radius. `check` is told where the crowd has got to."""
    import pymunk

    space, bodies = pymunk.Space(), []
    space.use_spatial_hash(2 * radius, 10 * len(starts))
    for centre, size in obstacles:
        space.add(pymunk.Circle(space.static_body, size, centre))
    for place in starts:
        body = pymunk.Body(1, float("inf"))
        body.position = place
        space.add(body, pymunk.Circle(body, radius))
        bodies.append(body)

    def prepare(ticks: int) -> None:
        for body in bodies:
            body.velocity = body.position.normalized() * -speed

    return Trial(lambda: space.step(TICK), lambda _: check([it.position for it in bodies]), prepare)
