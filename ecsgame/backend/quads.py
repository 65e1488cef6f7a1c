"""The instance buffer: one record for each quad of a frame, laid out as quad.vertex.glsl reads it."""

from array import array
from dataclasses import dataclass
from typing import Any

import cython

from ecsgame.backend.atlas import Page

if not cython.compiled:
    from ecsgame.backend.atlas import Region

# A record is 32-bit words. Three corners come first, each x, y on screen and u, v within the image or shape.
_SIZE = cython.declare(cython.int, 12)  # half width and height; then an image's centre, or radius and outline
_COLORS = cython.declare(cython.int, 16)  # fill or tint, and outline
_FORM = cython.declare(cython.int, 18)  # an image's edge sharpness; 0 for a shape, -1 for a triangle of one
_WORDS = cython.declare(cython.int, 19)
RECORD_BYTES = 4 * _WORDS

_IMAGES = cython.declare(cython.int, 1)
_SHAPES = cython.declare(cython.int, 2)

# A shader for one kind alone is up to a third faster on software OpenGL, which runs both sides of a branch.
# Past this many runs the draw calls would cost more than that saves, so kinds are mixed.
MOST_UNMIXED_RUNS = 24


@dataclass
class Run:
    """The quads from `start` up to the next run, which one call draws."""

    start: int
    page: Page | None = None
    shapes: bool = False


class Quads:
    """`count` records in `data`, back to front, divided into `runs`.

    `edition` rises with each record that is not a copy, so a painter can tell that its own was the last.
    """

    numbers: Any
    colors: Any

    def __init__(self) -> None:
        self.data = array("f")
        self.capacity = self.edition = 0
        self.clear()

    def clear(self) -> None:
        self.count = 0
        self.runs: list[Run] = []
        self.page: Page | None = None
        self.kinds = 0

    def add_image(self, region: Region, tint: cython.uint, sharpness: float) -> cython.Py_ssize_t:
        """Starts a record whose u, v are texels from the region's centre. Its corners are still to be set."""
        if region.page is not self.page or not self.kinds & _IMAGES:
            self._begin_run(region.page, _IMAGES)
        if self.count == self.capacity:
            self._grow()
        at: cython.Py_ssize_t = self.count * _WORDS
        self.count += 1
        self.edition += 1
        self.numbers[at + _SIZE] = 0.5 * region.width
        self.numbers[at + _SIZE + 1] = 0.5 * region.height
        self.numbers[at + _SIZE + 2] = region.left + 0.5 * region.width
        self.numbers[at + _SIZE + 3] = region.top + 0.5 * region.height
        self.colors[at + _COLORS] = tint
        self.numbers[at + _FORM] = sharpness
        return at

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
        """Starts a record whose u, v are pixels from the centre of a rounded box."""
        if not self.kinds & _SHAPES:
            self._begin_run(None, _SHAPES)
        if self.count == self.capacity:
            self._grow()
        at: cython.Py_ssize_t = self.count * _WORDS
        self.count += 1
        self.edition += 1
        self.numbers[at + _SIZE] = half_width
        self.numbers[at + _SIZE + 1] = half_height
        self.numbers[at + _SIZE + 2] = radius
        self.numbers[at + _SIZE + 3] = outline_width
        self.colors[at + _COLORS] = fill
        self.colors[at + _COLORS + 1] = outline
        self.numbers[at + _FORM] = form
        return at

    def add_copy(self, original: cython.Py_ssize_t, across: float, down: float) -> cython.int:
        """Adds a record of the current run again, moved by some screen pixels."""
        word: cython.Py_ssize_t
        if self.count == self.capacity:
            self._grow()
        at: cython.Py_ssize_t = self.count * _WORDS
        self.count += 1
        # _SIZE and _WORDS are written as numbers, so that the C compiler unrolls the loops.
        for word in range(0, 12, 4):
            self.numbers[at + word] = self.numbers[original + word] + across
            self.numbers[at + word + 1] = self.numbers[original + word + 1] + down
            self.numbers[at + word + 2] = self.numbers[original + word + 2]
            self.numbers[at + word + 3] = self.numbers[original + word + 3]
        for word in range(12, 19):
            self.colors[at + word] = self.colors[original + word]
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

    def _grow(self) -> cython.int:
        more = max(256, self.capacity // 2)
        self.data = self.data + array("f", bytes(more * RECORD_BYTES))
        self.numbers = self.data
        self.colors = memoryview(self.data).cast("B").cast("I")
        self.capacity += more
        return 0
