"""The buffers that hold a frame's quads, laid out as quad.vertex.glsl reads them."""

from array import array
from dataclasses import dataclass
from typing import Any

import cython

from ecsgame.render.atlas import Page

if not cython.compiled:
    from ecsgame.render.atlas import Region

# A model is 32-bit words. Three corners come first, each x, y on screen and u, v within the image or shape.
_SIZE = cython.declare(cython.int, 12)  # half width and height; then an image's centre, or radius and outline
_COLORS = cython.declare(cython.int, 16)  # fill or tint, and outline
_FORM = cython.declare(cython.int, 18)  # an image's edge sharpness; 0 for a shape, -1 for a triangle of one
_WORDS = cython.declare(cython.int, 20)
MODEL_BYTES = 4 * _WORDS
INSTANCE_BYTES = 12

_IMAGES = cython.declare(cython.int, 1)
_SHAPES = cython.declare(cython.int, 2)
_TURNED = cython.declare(cython.int, 4)

# A shader for one kind alone is up to a third faster on software OpenGL, which runs both sides of a branch.
# Past this many runs the draw calls would cost more than that saves, so kinds are mixed.
MOST_UNMIXED_RUNS = 24


@dataclass
class Run:
    """The quads from `start` up to the next run, which one call draws."""

    start: int
    page: Page | None = None
    shapes: bool = False
    turned: bool = False  # whether any image needs its edges smoothed


class Quads:
    """`count` instances, back to front, divided into `runs`. Each is an offset and the number of a model.

    A model says all else about a quad, so a crowd that looks alike shares one.
    """

    numbers: Any
    colors: Any
    places: Any

    def __init__(self) -> None:
        self.models = array("f")
        self.instances = array("f")
        self.capacity = self.model_capacity = 0
        self.clear()

    def clear(self) -> None:
        self.count = self.model_count = 0
        self.runs: list[Run] = []
        self.page: Page | None = None
        self.kinds = 0

    def add_image(self, region: Region, tint: cython.uint, sharpness: float) -> cython.Py_ssize_t:
        """Starts a model whose u, v are texels from the region's centre. Its corners are still to be set."""
        if region.page is not self.page or not self.kinds & _IMAGES:
            self._begin_run(region.page, _IMAGES)
        at: cython.Py_ssize_t = Quads._add_model(self)
        self.numbers[at + _SIZE] = 0.5 * region.width
        self.numbers[at + _SIZE + 1] = 0.5 * region.height
        self.numbers[at + _SIZE + 2] = region.left + 0.5 * region.width
        self.numbers[at + _SIZE + 3] = region.top + 0.5 * region.height
        self.colors[at + _COLORS] = tint
        self.numbers[at + _FORM] = sharpness
        return at

    def smooth_edges(self) -> cython.int:
        """Makes the current run heed each image's sharpness."""
        if not self.kinds & _TURNED:
            self.kinds |= _TURNED
            self.runs[len(self.runs) - 1].turned = True
        return 0

    def add_shape(
        self,
        half_width: float,
        half_height: float,
        radius: float,
        fill: cython.uint,
        outline: cython.uint,
        outline_width: float,
        form: float,
    ) -> cython.Py_ssize_t:
        """Starts a model whose u, v are pixels from the centre of a rounded box."""
        if not self.kinds & _SHAPES:
            self._begin_run(None, _SHAPES)
        at: cython.Py_ssize_t = Quads._add_model(self)
        self.numbers[at + _SIZE] = half_width
        self.numbers[at + _SIZE + 1] = half_height
        self.numbers[at + _SIZE + 2] = radius
        self.numbers[at + _SIZE + 3] = outline_width
        self.colors[at + _COLORS] = fill
        self.colors[at + _COLORS + 1] = outline
        self.numbers[at + _FORM] = form
        return at

    def reserve(self, more: cython.Py_ssize_t) -> cython.int:
        """Makes room for instances. One whose offset is outside `least` to `most` would be out of sight."""
        if self.count + more > self.capacity:
            self.capacity = max(self.capacity + self.capacity // 2 + 256, self.count + more)
            self.instances = _lengthened(self.instances, self.capacity * 3)
            self.places = self.instances
        return 0

    def set_corner(
        self, at: cython.Py_ssize_t, corner: cython.Py_ssize_t, x: float, y: float, u: float, v: float
    ) -> None:
        at += 4 * corner
        self.numbers[at] = x
        self.numbers[at + 1] = y
        self.numbers[at + 2] = u
        self.numbers[at + 3] = v

    def set_rectangle(
        self,
        at: cython.Py_ssize_t,
        x: float,
        y: float,
        cosine: float,
        sine: float,
        half_width: float,
        half_height: float,
        half_u: float,
        half_v: float,
    ) -> None:
        """Sets the corners of a turned rectangle around (x, y). The shader works out the fourth."""
        across_x: float = cosine * half_width
        across_y: float = sine * half_width
        down_x: float = -sine * half_height
        down_y: float = cosine * half_height
        Quads.set_corner(self, at, 0, x - across_x - down_x, y - across_y - down_y, -half_u, -half_v)
        Quads.set_corner(self, at, 1, x + across_x - down_x, y + across_y - down_y, half_u, -half_v)
        Quads.set_corner(self, at, 2, x - across_x + down_x, y - across_y + down_y, -half_u, half_v)

    def stop_clamping(self, at: cython.Py_ssize_t) -> None:
        """Lets an image's u, v run from the corner of its page without limit, so that it repeats."""
        self.numbers[at + _SIZE] = self.numbers[at + _SIZE + 1] = 1e9
        self.numbers[at + _SIZE + 2] = self.numbers[at + _SIZE + 3] = 0.0

    def _begin_run(self, page: Any, kind: cython.int) -> cython.int:
        other_page = page is not None and self.page is not None
        if other_page or len(self.runs) < MOST_UNMIXED_RUNS:
            self.runs.append(Run(self.count))
            self.page = None
            self.kinds = 0
        self.kinds |= kind
        run = self.runs[len(self.runs) - 1]
        if page is None:
            run.shapes = True
        else:
            run.page = self.page = page
        return 0

    def _add_model(self) -> cython.Py_ssize_t:
        """Adds a model and one instance of it, and gives the model's first word."""
        if self.model_count == self.model_capacity:
            self.model_capacity += self.model_capacity // 4 + 256
            self.models = _lengthened(self.models, self.model_capacity * _WORDS)
            self.numbers = self.models
            self.colors = memoryview(self.models).cast("B").cast("I")
        self.model_count += 1
        self.least_across = self.most_across = self.least_down = self.most_down = 0.0
        Quads.reserve(self, 1)
        self.places[3 * self.count] = self.places[3 * self.count + 1] = 0.0
        self.places[3 * self.count + 2] = self.model_count - 1
        self.count += 1
        return (self.model_count - 1) * _WORDS


def _lengthened(numbers: Any, length: Any) -> Any:
    """A new array, because one that is being viewed cannot grow."""
    longer = array("f", [0.0]) * length
    longer[: len(numbers)] = numbers
    return longer
