"""The parts of a frame: passes, each of which draws runs of quads to the screen or to a target."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from ecsgame.errors import require_choice
from ecsgame.render.atlas import Page

Blend = Literal["normal", "add", "multiply", "screen"]
BLENDS: tuple[Blend, ...] = get_args(Blend)


def blend_number(name: str) -> int:
    """A blend mode as `Batch.blend` takes it."""
    require_choice("blend", name, BLENDS)
    return BLENDS.index(name)


@dataclass(frozen=True)
class Effect:
    """GLSL that defines `vec4 effect(vec4 color)`, which has the last word on a quad's pixels.

    It follows quad.fragment.glsl, and must be valid as both 330 core and 300 es. `name` is for errors.
    A uniform is one to four floats, or a page for a `sampler2D`. With `doubles`, what is beneath is
    multiplied by twice the result, whatever the blend mode.
    """

    name: str
    source: str
    uniforms: Mapping[str, tuple[float, ...] | Page] = field(default_factory=dict)
    doubles: bool = False


class Run(NamedTuple):
    """The instances from `start` to before `end`, which one call draws. `kinds` are bits of quads.KINDS."""

    start: int
    end: int
    kinds: int
    page: Page | None
    smooth: bool
    blend: Blend
    effect: Effect | None


class Pass(NamedTuple):
    """The instances from `start` up to the next pass, drawn within an area of `target` or else of the frame.

    The area is left, top, width and height in pixels, and positions count from its corner. It is first filled
    with the packed colour `clear`, if there is one. What is drawn is turned by `angle` about its middle.
    """

    start: int
    area: tuple[int, int, int, int]
    target: Page | None = None
    clear: int | None = None
    angle: float = 0.0
