"""The buffers that hold a frame's quads, laid out as quad.vertex.glsl reads them."""

from array import array
from typing import Any

import cython

from ecsgame.core.columns import grown

if not cython.compiled:
    from ecsgame.render.atlas import Region

    # A model is 32-bit words. Three corners come first: x, y on screen and u, v within the image or shape.
    MODEL_WORDS = 20
    SIZE = 12  # four numbers, whose meaning the form gives
    SECOND_COLOR = 16  # an outline, the end of a gradient, or an image's flash
    FORM = 17  # above 0, an image's edge sharpness; else one of the forms in quad.fragment.glsl
    EXTRA = 18  # two more numbers
    # An instance is x, y, the number of its model, radians to turn it by, and its fill or tint.
    INSTANCE_WORDS = 5
    # A model's look is the bits of what it needs of the shader, then its blend mode, then its page's number.
    IMAGES, BOXES, CURVES, GRADIENTS, STROKES, TURNED, SPUN, FLASH = 1, 2, 4, 8, 16, 32, 64, 128
    BLEND_SHIFT = 8
    PAGE_SHIFT = 10

# What the shaders call those bits.
KINDS = ("IMAGES", "BOXES", "CURVES", "GRADIENTS", "STROKES", "TURNED", "SPUN", "FLASH")


class Quads:
    """`count` instances, back to front. A model says how one looks, so a crowd that looks alike shares one.

    What is added takes up `blend`, `pixel_art` and the effect in use, and stands at `foot` if sorted by y.
    """

    numbers: Any
    colors: Any
    places: Any
    fills: Any
    feet: Any
    looks: Any

    def __init__(self) -> None:
        self.models = self.instances = array("f")
        self.feet = array("f", [0.0])
        self.looks = array("i", [0])
        self.capacity = self.model_capacity = 0
        self.pixel_art = False
        self.clear()
        Quads.reserve(self, 1)

    def clear(self) -> None:
        self.count = self.model_count = 0
        self.blend = self.effect_number = self.page_number = 0
        self.foot = 0.0
        self.pages: list[Any] = [None]
        self.effects: list[Any] = [None]
        self.page_numbers: dict[Any, int] = {}
        self.page: Any = None

    def use_effect(self, effect: Any) -> Any:
        """Draws through an Effect from now on, or through none."""
        if effect is not None and effect != self.effects[len(self.effects) - 1]:
            self.effects.append(effect)
        self.effect_number = 0 if effect is None else len(self.effects) - 1

    def add_image(self, region: Region, tint: cython.uint, sharpness: float) -> cython.Py_ssize_t:
        """Starts a model whose u, v are texels from the region's centre. Its corners are still to be set."""
        if region.page is not self.page:
            Quads._turn_to(self, region.page)
        # Each page has two numbers. The odd one is for hard pixels.
        look: cython.int = IMAGES | (2 * self.page_number + (1 if self.pixel_art else 0)) << PAGE_SHIFT
        at: cython.Py_ssize_t = Quads._add_model(self, look, sharpness, tint, 0)
        half_width: float = 0.5 * region.width
        half_height: float = 0.5 * region.height
        Quads.set_size(self, at, half_width, half_height, region.left + half_width, region.top + half_height)
        return at

    def add_shape(
        self, kind: cython.int, form: float, fill: cython.uint, second: cython.uint
    ) -> cython.Py_ssize_t:
        """Starts a model that has no image. Its size and corners are still to be set."""
        return Quads._add_model(self, kind, form, fill, second)

    def add_kind(self, kind: cython.int) -> None:
        """Has the last model ask for more of the shader."""
        self.looks[2 * self.model_count - 2] |= kind

    def reserve(self, more: cython.Py_ssize_t) -> cython.int:
        """Makes room for instances."""
        if self.count + more > self.capacity:
            self.capacity = max(self.capacity + self.capacity // 2 + 256, self.count + more)
            self.instances = grown("f", self.instances, self.capacity * INSTANCE_WORDS)
            self.places = self.instances
            self.fills = memoryview(self.instances).cast("B").cast("I")
            self.feet = grown("f", self.feet, self.capacity)
        return 0

    def set_size(
        self, at: cython.Py_ssize_t, first: float, second: float, third: float, fourth: float
    ) -> None:
        self.numbers[at + SIZE] = first
        self.numbers[at + SIZE + 1] = second
        self.numbers[at + SIZE + 2] = third
        self.numbers[at + SIZE + 3] = fourth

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

    def set_pivot(self, x: float, y: float) -> float:
        """Makes the last quad's model count from this pixel, for copies. Gives the most that it may reach."""
        corner: cython.Py_ssize_t
        at: cython.Py_ssize_t = (self.model_count - 1) * MODEL_WORDS
        self.places[(self.count - 1) * INSTANCE_WORDS] = x
        self.places[(self.count - 1) * INSTANCE_WORDS + 1] = y
        reach: float = 0.0
        for corner in range(at, at + 12, 4):
            self.numbers[corner] -= x
            self.numbers[corner + 1] -= y
            reach = max(reach, abs(self.numbers[corner]) + abs(self.numbers[corner + 1]))
        fourth_x: float = self.numbers[at + 4] + self.numbers[at + 8] - self.numbers[at]
        fourth_y: float = self.numbers[at + 5] + self.numbers[at + 9] - self.numbers[at + 1]
        return max(reach, abs(fourth_x) + abs(fourth_y))

    def _turn_to(self, page: Any) -> cython.int:
        if page not in self.page_numbers:
            self.page_numbers[page] = len(self.pages)
            self.pages.append(page)
        self.page, self.page_number = page, self.page_numbers[page]
        return 0

    def _add_model(
        self, look: cython.int, form: float, fill: cython.uint, second: cython.uint
    ) -> cython.Py_ssize_t:
        """Adds a model and one instance of it, and gives the model's first word."""
        if self.model_count == self.model_capacity:
            self.model_capacity += self.model_capacity // 4 + 256
            self.models = grown("f", self.models, self.model_capacity * MODEL_WORDS)
            self.numbers = self.models
            self.colors = memoryview(self.models).cast("B").cast("I")
            self.looks = grown("i", self.looks, 2 * self.model_capacity)
        Quads.reserve(self, 1)
        at: cython.Py_ssize_t = self.count * INSTANCE_WORDS
        self.places[at] = self.places[at + 1] = self.places[at + 3] = 0.0
        self.places[at + 2] = self.model_count
        self.fills[at + 4] = fill
        self.feet[self.count] = self.foot
        self.count += 1
        self.looks[2 * self.model_count] = look | (self.blend & 3) << BLEND_SHIFT
        self.looks[2 * self.model_count + 1] = self.effect_number
        at = self.model_count * MODEL_WORDS
        self.colors[at + SECOND_COLOR] = second
        self.numbers[at + FORM] = form
        self.numbers[at + EXTRA] = 0.0
        self.model_count += 1
        return at
