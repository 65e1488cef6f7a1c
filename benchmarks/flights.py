"""Points that fly about a box and bounce off its sides, which several scenes are made of."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random

from benchmarks.scene import TICK, require

WIDTH, HEIGHT = 1280, 720
# Pixels a second, on each axis.
TOP_SPEED = 200
# Following one flight in Python is slow, so a check follows only about this many.
CHECKED = 200

# x, y, and the speed along each.
Flight = tuple[float, float, float, float]


@dataclass(slots=True)
class PlainPosition:
    x: float
    y: float


@dataclass(slots=True)
class PlainVelocity:
    x: float
    y: float


def flights(count: int, seed: int = 0) -> Iterator[Flight]:
    uniform = Random(seed).uniform
    for _ in range(count):
        place = uniform(0, WIDTH), uniform(0, HEIGHT)
        yield *place, uniform(-TOP_SPEED, TOP_SPEED), uniform(-TOP_SPEED, TOP_SPEED)


def place_after(flight: Flight, ticks: int) -> tuple[float, float]:
    x, y, across, down = flight
    return _bounced(x, across, WIDTH, ticks), _bounced(y, down, HEIGHT, ticks)


def check_flights(places: Iterable[tuple[float, float]], count: int, ticks: int) -> None:
    """`places` should be where `flights(count)` are after `ticks`."""
    places = list(places)
    require(len(places) == count, f"{len(places)} of {count} are left")
    require(all(0 <= x <= WIDTH and 0 <= y <= HEIGHT for x, y in places), "one has left the box")
    stride = max(1, count // CHECKED)
    for flight, place in list(zip(flights(count), places, strict=True))[::stride]:
        check_place(place, place_after(flight, ticks))


def check_place(place: tuple[float, float], right: tuple[float, float]) -> None:
    require(abs(place[0] - right[0]) + abs(place[1] - right[1]) < 1e-6, f"one is at {place}, not {right}")


def _bounced(place: float, speed: float, end: float, ticks: int) -> float:
    for _ in range(ticks):
        place += speed * TICK
        if not 0 < place < end:
            place, speed = min(max(place, 0), end), -speed
    return place
