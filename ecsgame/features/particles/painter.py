"""Drawing particles."""

from array import array
from functools import lru_cache
from typing import Any

import cython

from ecsgame.core.colors import frozen, rgba
from ecsgame.errors import InvalidValueError
from ecsgame.features.particles.components import Particles
from ecsgame.render.batch import packed
from ecsgame.render.frame import blend_number
from ecsgame.render.images import region_of

if not cython.compiled:
    from ecsgame.features.particles.system import AGE, ANGLE, SCALE, SPEED_X, SPEED_Y, SPIN, STRIDE, X, Y
    from ecsgame.render.atlas import Region
    from ecsgame.render.batch import Batch
    from ecsgame.render.painter import Painter

    # How many ages a particle's colour and size are worked out for.
    STEPS = 64


class ParticlePainter(Painter):
    def __init__(self, world: Any, batch: Batch) -> None:
        Painter.__init__(self, world, batch, Particles)

    def paint(self, entity: Any, drawing: Any, companion: Any, x: float, y: float, angle: float) -> Any:
        region = None if drawing.image is None else region_of(self.batch, self.world.assets, drawing.image)
        self.batch.blend = blend_number(drawing.blend)
        if drawing.pixel_art is not None:
            self.batch.pixel_art = drawing.pixel_art
        colors = _colors_by_age(tuple(map(frozen, drawing.colors)), drawing.fade)
        sizes = _sizes_by_age(tuple(drawing.sizes))
        self._draw(drawing.data, colors, sizes, region, (1.0 - self.blend) * self.world.dt)

    def _draw(self, data: Any, colors: Any, sizes: Any, region: Region | None, lag: float) -> cython.int:
        """Draws each particle where it was `lag` seconds ago."""
        index: cython.Py_ssize_t
        batch: Batch = self.batch
        aspect: float = 1.0 if region is None else float(region.height) / max(region.width, 1)
        for index in range(len(data) // STRIDE):
            at: cython.Py_ssize_t = index * STRIDE
            age: float = data[at + AGE]
            if not 0.0 <= age < 1.0:
                continue
            step: cython.Py_ssize_t = int(age * STEPS)
            behind: float = lag if age > 0.0 else 0.0
            x: float = data[at + X] - data[at + SPEED_X] * behind
            y: float = data[at + Y] - data[at + SPEED_Y] * behind
            size: float = sizes[step] * data[at + SCALE]
            batch.foot = y
            if region is None:
                batch.circle(x, y, 0.5 * size, colors[step], 0, 0.0)
            else:
                angle: float = data[at + ANGLE] - data[at + SPIN] * behind
                batch.image(region, x, y, size, size * aspect, angle, colors[step])
        return 0


@lru_cache(maxsize=256)
def _sizes_by_age(sizes: Any) -> Any:
    return array("d", _spread_over_life(sizes, "sizes"))


@lru_cache(maxsize=256)
def _colors_by_age(colors: Any, fade: Any) -> Any:
    stops = [rgba(color) for color in colors]
    channels = [_spread_over_life([stop[channel] for stop in stops], "colors") for channel in range(4)]
    table = array("I")
    for step, (red, green, blue, alpha) in enumerate(zip(*channels, strict=True)):
        age: float = float(step) / STEPS
        # Slow at first, so that a spark stays bright for most of its life.
        table.append(packed((red, green, blue, alpha * (1.0 - age * age) if fade else alpha)))
    return table


def _spread_over_life(stops: Any, what: str) -> Any:
    if not stops:
        raise InvalidValueError(f"its Emitter's {what} are empty. Give at least one.")
    values = []
    for step in range(STEPS):
        place: float = float(step) / STEPS * (len(stops) - 1)
        before, after = stops[int(place)], stops[min(int(place) + 1, len(stops) - 1)]
        values.append(before + (after - before) * (place - int(place)))
    return values
