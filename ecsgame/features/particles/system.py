"""Gives off particles and moves them."""

from array import array
from math import isfinite
from typing import Any

import cython

from ecsgame.core.colors import rgba
from ecsgame.core.durations import to_ticks
from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.motion import Position, Rotation
from ecsgame.core.pictures import Picture
from ecsgame.core.players import input_of
from ecsgame.core.schedule import System
from ecsgame.core.store import Store
from ecsgame.core.tables import Table
from ecsgame.features.particles.components import Emitter, Particles
from ecsgame.render.layers import Layer, drawn_with

if not cython.compiled:
    from ecsgame.maths import cos, exp, sin

    X, Y, SPEED_X, SPEED_Y, ANGLE, SPIN, AGE, AGEING, SCALE, STRIDE = range(10)

# In one world. That many take 72 MB.
MOST_PARTICLES = 1_000_000
# Keeps rounding from putting a birth or a death off by a tick.
_SLACK = cython.declare(cython.double, 1e-9)
_RADIANS = cython.declare(cython.double, 0.017453292519943295)
_BLANK = array("d", [0.0]) * STRIDE


class ParticleSystem(System):
    """Ages and moves all Particles, and then adds those of each Emitter."""

    stage = "late"
    _works_on = ("clouds", "emitters")

    def attach(self, world: Any) -> None:
        self.clouds, self.emitters = world.table((Particles,)), world.table((Emitter,))

    def process(self, dt: float) -> None:
        row: cython.Py_ssize_t
        world = self.world
        clouds: Table = self.clouds
        emitters: Table = self.emitters
        clouds.settle()
        emitters.settle()
        entity: Any = None
        room: cython.Py_ssize_t = MOST_PARTICLES
        spent = []
        try:
            column: list[Any] = clouds.columns[0]
            for row in range(len(column)):
                entity, cloud = clouds.ids[row], column[row]
                if cloud is not None:
                    pull_x, pull_y = cloud.gravity
                    data = cloud.data
                    living = _advance(data, pull_x * dt, pull_y * dt, exp(-cloud.drag * dt), dt)
                    if living < len(data):
                        del data[living:]
                    room -= living // STRIDE
                    if not living:
                        spent.append((entity, cloud))
            ids: list[Any] = emitters.ids
            column = emitters.columns[0]
            for row in range(len(column)):
                entity, emitter = ids[row], column[row]
                if emitter is not None:
                    room -= _emit(world, world._store, entity, emitter, room, dt)
        except BAD_DATA as error:
            raise fault(entity, "Emitter", error) from None
        for entity, cloud in spent:
            if not cloud.data:
                world.despawn(entity)


@cython.cfunc
def _emit(world: Any, store: Store, entity: Any, emitter: Any, room: Any, dt: float) -> Any:
    """Returns how many particles it gave off."""
    cloud = emitter.cloud
    if cloud is not None:
        is_alive: cython.bint = cloud in store.entities and cloud not in store.dying
        cloud = store.entities[cloud].get(Particles) if is_alive else None
    active = not emitter.paused and (emitter.trigger is None or input_of(world, entity).held(emitter.trigger))
    count = _due(emitter, dt) if active else 0
    if cloud is not None:
        _copy_look(world, emitter, cloud)
    if count > 0:
        if count > room:
            emitter.paused = True
            raise ValueError(
                f"it would pass the limit of {MOST_PARTICLES:,} particles. Lower its burst, rate or lifetime"
            )
        pose, life = (
            _pose(store.entities[entity], emitter),
            float(to_ticks(emitter.lifetime, world._tick_rate)),
        )
        if cloud is None:
            cloud = _new_cloud(world, entity, emitter)
        data = cloud.data
        start = len(data)
        data.extend(_BLANK * count)
        try:
            _launch(data, start, emitter, pose, life, world.random.random)
        except BAD_DATA:
            cloud.data = data[:start]
            raise
    if active and emitter.despawn:
        world.despawn(entity)
    return max(count, 0)


@cython.cfunc
def _copy_look(world: Any, emitter: Any, cloud: Any) -> None:
    """Tries each value, so that a wrong one is blamed on the emitter and ends with it."""
    pull_x, pull_y = emitter.gravity
    cloud.gravity, cloud.drag = (float(pull_x), float(pull_y)), max(0.0, float(emitter.drag))
    if emitter.image is not None and not isinstance(emitter.image, Picture):
        world.assets.find(emitter.image)
    if (
        cloud.colors is not emitter.colors
        or cloud.sizes is not emitter.sizes
        or cloud.blend is not emitter.blend
    ):
        emitter.__post_init__()
        for color in emitter.colors:
            rgba(color)
        if not all(map(isfinite, emitter.sizes)):
            raise ValueError("its sizes must be finite")
        cloud.colors, cloud.sizes, cloud.blend = emitter.colors, emitter.sizes, emitter.blend
    cloud.image, cloud.fade = emitter.image, bool(emitter.fade)
    cloud.pixel_art = None if emitter.pixel_art is None else bool(emitter.pixel_art)


@cython.cfunc
def _pose(components: dict[Any, Any], emitter: Any) -> tuple[Any, ...]:
    position, rotation = components.get(Position), components.get(Rotation)
    x: float = 0.0 if position is None else position.x
    y: float = 0.0 if position is None else position.y
    heading: float = 0.0 if rotation is None else rotation.angle
    across: float
    down: float
    across, down = emitter.offset
    cosine: float = cos(heading * _RADIANS)
    sine: float = sin(heading * _RADIANS)
    x, y = x + (across * cosine - down * sine), y + (across * sine + down * cosine)
    if not isfinite(x + y + emitter.angle + emitter.spread + emitter.speed):
        raise ValueError("its place, angle, spread and speed must be finite")
    return (x, y, heading)


def _new_cloud(world: Any, entity: Any, emitter: Any) -> Any:
    cloud, own = Particles(), world.try_get(entity, Layer) or Layer()
    _copy_look(world, emitter, cloud)
    parts = {type(part): part for part in [Layer(), *drawn_with(world, entity)]}
    # Taking the emitter's place in the draw order puts a trail just behind what leaves it.
    parts[Layer].sequence = own.sequence or entity
    emitter.cloud = world.spawn(cloud, *parts.values())
    return cloud


@cython.cfunc
def _due(emitter: Any, dt: float) -> Any:
    owed = emitter.owed + emitter.rate * dt
    count = int(owed + _SLACK)
    emitter.owed = owed - count
    if not emitter.started:
        emitter.started = True
        count += int(emitter.burst)
    return count


def _advance(data: Any, pull_x: float, pull_y: float, kept: float, dt: float) -> cython.Py_ssize_t:
    """Packs the survivors at the front, in order, and returns how many numbers they take."""
    at: cython.Py_ssize_t
    index: cython.Py_ssize_t
    to: cython.Py_ssize_t = 0
    for index in range(len(data) // STRIDE):
        at = index * STRIDE
        age: float = data[at + AGE] + data[at + AGEING]
        if not age < 1.0 - _SLACK:
            continue
        speed_x: float = (data[at + SPEED_X] + pull_x) * kept
        speed_y: float = (data[at + SPEED_Y] + pull_y) * kept
        data[to + X] = data[at + X] + speed_x * dt
        data[to + Y] = data[at + Y] + speed_y * dt
        data[to + SPEED_X] = speed_x
        data[to + SPEED_Y] = speed_y
        data[to + ANGLE] = data[at + ANGLE] + data[at + SPIN] * dt
        data[to + SPIN] = data[at + SPIN]
        data[to + AGE] = age
        data[to + AGEING] = data[at + AGEING]
        data[to + SCALE] = data[at + SCALE]
        to += STRIDE
    return to


def _launch(
    data: Any, start: cython.Py_ssize_t, emitter: Any, pose: tuple[Any, ...], life: float, random: Any
) -> cython.int:
    """Fills `data` from `start` on with new particles that last up to `life` ticks."""
    at: cython.Py_ssize_t
    index: cython.Py_ssize_t
    x: float
    y: float
    heading: float
    width: float
    height: float
    x, y, heading = pose
    width, height = emitter.area
    cosine: float = cos(heading * _RADIANS)
    sine: float = sin(heading * _RADIANS)
    middle: float = heading + emitter.angle
    spread: float = emitter.spread
    speed: float = emitter.speed
    spin: float = emitter.spin
    variation: float = emitter.variation
    for index in range((len(data) - start) // STRIDE):
        at = start + index * STRIDE
        across: float = width * (_draw(random) - 0.5) if width else 0.0
        down: float = height * (_draw(random) - 0.5) if height else 0.0
        angle: float = middle + spread * (_draw(random) - 0.5)
        own_speed: float = speed * (1.0 - variation * _draw(random))
        own_life: float = life * (1.0 - variation * _draw(random))
        data[at + X] = x + (cosine * across - sine * down)
        data[at + Y] = y + (sine * across + cosine * down)
        data[at + SPEED_X] = own_speed * sin(angle * _RADIANS)
        data[at + SPEED_Y] = -own_speed * cos(angle * _RADIANS)
        data[at + ANGLE] = angle
        data[at + SPIN] = spin * (2.0 * _draw(random) - 1.0) if spin else 0.0
        data[at + AGEING] = 1.0 / own_life if own_life > 1.0 else 1.0
        data[at + SCALE] = 1.0 - variation * _draw(random)
    return 0


@cython.cfunc
@cython.inline
def _draw(random: Any) -> float:
    number: float = random()
    return number
