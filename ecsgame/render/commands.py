"""A frame as a flat list of commands and their buffers, which any OpenGL 3.3 or WebGL 2 host can run.

A command is a name and its arguments, all numbers and text, so the list is valid JSON. Textures and programs
are named by numbers that the Encoder gives out. Rectangles count from the bottom left, as in OpenGL.

    texture  name, width, height, repeats     a new RGBA8 texture, whose filter is set by `bind`
    pixels   name, x, y, width, height, buffer
    free     name                             deletes a texture
    program  name, label, vertex, fragment    GLSL that lacks only its #version line
    models   width, rows, rest, buffer        fills the RGBA32UI texture on unit 1: rows, then `rest` texels
    instances buffer                          attribute 0 is four floats, and 1 is four normalised bytes
    target   name                             draws to a texture from now on, or with 0 to the screen
    scissor  x, y, width, height
    viewport x, y, width, height
    clear    red, green, blue, alpha
    blend    source, destination, source alpha, destination alpha      as OpenGL numbers them
    use      name                             a program
    uniform  name, *floats                    one to four
    sampler  name, unit
    bind     unit, name, smooth
    quads    start, count                     instances of a triangle strip of four vertices
    points   start, count                     the same buffer as one point each
"""

import re
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from math import cos, radians, sin
from typing import Any
from weakref import ref

from PIL import Image

from ecsgame.errors import EcsGameError
from ecsgame.render.atlas import Page
from ecsgame.render.batch import Batch
from ecsgame.render.dots import LARGEST_DOT, stretches
from ecsgame.render.frame import Effect, Pass, Run
from ecsgame.render.quads import INSTANCE_WORDS, KINDS, MODEL_WORDS

Command = tuple[Any, ...]
Rectangle = tuple[int, int, int, int]

DESKTOP_HEADER = "#version 330 core\n"
WEB_HEADER = "#version 300 es\n" + "".join(
    f"precision highp {kind};\n" for kind in ("float", "int", "sampler2D", "usampler2D")
)
INSTANCE_BYTES = 4 * INSTANCE_WORDS
# Models lie in the rows of a texture. A buffer texture is sure to hold only 13,107, and WebGL has none.
MODELS_A_ROW = 256
TEXELS_A_MODEL = MODEL_WORDS // 4
PAGE_UNIT, MODELS_UNIT, FIRST_FREE_UNIT = 0, 1, 2

_ZERO, _ONE, _SOURCE, _NOT_SOURCE, _NOT_ALPHA, _DESTINATION = 0, 1, 0x300, 0x301, 0x303, 0x306
# Colours have their alpha multiplied in. Added light hides nothing, so it leaves a target's alpha alone.
FACTORS = {
    "normal": (_ONE, _NOT_ALPHA, _ONE, _NOT_ALPHA),
    "add": (_ONE, _ONE, _ZERO, _ONE),
    "multiply": (_DESTINATION, _NOT_ALPHA, _ZERO, _ONE),
    "screen": (_ONE, _NOT_SOURCE, _ZERO, _ONE),
}
DOUBLING = (_DESTINATION, _SOURCE, _ZERO, _ONE)
# Put before a name in a game's shader that the engine's shaders use too.
OWN_PREFIX = "own_"
# Where a game's own lines are counted from. Not every driver reports the number of a source string.
_FIRST_OWN_LINE = 10_001


@dataclass
class Commands:
    """The buffers are good until the batch is next drawn in."""

    commands: list[Command] = field(default_factory=list)
    buffers: list[bytes | memoryview] = field(default_factory=list)

    def buffer(self, data: bytes | memoryview) -> int:
        self.buffers.append(data)
        return len(self.buffers) - 1


@dataclass
class Texture:
    name: int
    height: int
    uploaded: int = 0  # how many of its page's pictures it holds


class Encoder:
    """Remembers what one context holds, so each frame that it encodes must be run.

    `largest` is the longest side of a texture. `dots` draws crowds as points, which suits software OpenGL.
    """

    def __init__(self, largest: int, dots: bool = False) -> None:
        self.most_models = largest * MODELS_A_ROW
        self.dots = dots
        self.textures: dict[ref[Page], Texture] = {}
        self._programs: dict[tuple[int, bool, str | None], int] = {}
        self._last_name = 0
        self._out = Commands()
        self._state: dict[object, Command] = {}

    def encode(self, batch: Batch, place: Rectangle, room: tuple[int, int]) -> Commands:
        """Stretches the frame to `place` (left, top, width, height), with black in the rest of the `room`."""
        if batch.model_count > self.most_models:
            raise EcsGameError(
                f"a frame has {batch.model_count:,} different things to draw, and this graphics driver's "
                f"limit is {self.most_models:,}."
            )
        out = self._out = Commands()
        self._state = {}
        for page in [page for page in self.textures if page() is None]:
            out.commands.append(("free", self.textures.pop(page).name))
        self._load(batch)
        if room != place[2:]:
            self._set("target", 0)
            self._set("scissor", 0, 0, *room)
            out.commands.append(("clear", 0, 0, 0, 1))
        for each, runs in batch.divided():
            if runs or each.clear is not None:
                self._pass(batch, each, runs, place, room[1])
        self._out = Commands()
        return out

    def _load(self, batch: Batch) -> None:
        out, (rows, rest) = self._out, divmod(batch.model_count, MODELS_A_ROW)
        if batch.count:
            models = out.buffer(memoryview(batch.models)[: batch.model_count * MODEL_WORDS].cast("B"))
            instances = out.buffer(memoryview(batch.instances)[: batch.count * INSTANCE_WORDS].cast("B"))
            out.commands.append(
                ("models", MODELS_A_ROW * TEXELS_A_MODEL, rows, rest * TEXELS_A_MODEL, models)
            )
            out.commands.append(("instances", instances))

    def _pass(self, batch: Batch, each: Pass, runs: list[Run], place: Rectangle, floor: int) -> None:
        left, top, width, height = each.area
        if each.target is None:
            left, top, width, height = _stretched(each.area, batch.size, place)
        else:
            floor = each.target.height
        self._set("target", self._texture(each.target) if each.target else 0)
        bottom = floor - top - height
        self._set("scissor", left, bottom, width, height)
        if each.clear is not None:
            red, green, blue, alpha = (channel / 255 for channel in each.clear.to_bytes(4, "little"))
            clear = ("clear", red * alpha, green * alpha, blue * alpha, alpha if each.target else 1)
            self._out.commands.append(clear)
        dots = self.dots and not each.angle and (width, height) == each.area[2:]
        # A point vanishes when its centre leaves the viewport, so that is wider than the scissors.
        margin = LARGEST_DOT if dots else 0
        self._set("viewport", left - margin, bottom - margin, width + 2 * margin, height + 2 * margin)
        x, y = each.area[2] / 2, each.area[3] / 2
        uniforms = {
            "frame": (x, y, x + margin, y + margin),
            "turn": (cos(radians(each.angle)), sin(radians(each.angle))),
        }
        for run in runs:
            plain = not dots or run.effect
            for start, end, points in [(*run[:2], False)] if plain else stretches(batch, run.start, run.end):
                self._prepare(run, points, uniforms)
                self._out.commands.append(("points" if points else "quads", start, end - start))

    def _prepare(self, run: Run, points: bool, uniforms: dict[str, Any]) -> None:
        program = self._program(run.kinds, points, run.effect)
        self._set("use", program)
        self._set("blend", *(DOUBLING if run.effect and run.effect.doubles else FACTORS[run.blend]))
        if page := run.page:
            self._bind(PAGE_UNIT, page, run.smooth)
            height = self.textures[ref(page)].height
            down = (-1 / height, 1) if page.is_target else (1 / height, 0)
            uniforms = {**uniforms, "texel": (1 / page.width, *down)}
        unit = FIRST_FREE_UNIT
        for name, value in ({**run.effect.uniforms, **uniforms} if run.effect else uniforms).items():
            if isinstance(value, Page):
                self._bind(unit, value, True)
                self._set("sampler", name, unit, key=(program, name))
                unit += 1
            else:
                self._set("uniform", name, *value, key=(program, name))

    def _set(self, *command: Any, key: object = None) -> None:
        """Adds a command, unless it would change nothing."""
        if self._state.get(key or command[0]) != command:
            self._state[key or command[0]] = command
            self._out.commands.append(command)

    def _bind(self, unit: int, page: Page, smooth: bool) -> None:
        self._set("bind", unit, self._texture(page), smooth, key=("bind", unit))

    def _texture(self, page: Page) -> int:
        """Makes the page's texture if need be, and uploads what it lacks. Both bind it to unit 0."""
        out, texture = self._out, self.textures.get(ref(page))
        before = len(out.commands)
        if texture is None or texture.height < page.filled_height:
            if texture is not None:
                out.commands.append(("free", texture.name))
            texture = self.textures[ref(page)] = Texture(self._new_name(), page.height_in_use())
            out.commands.append(("texture", texture.name, page.width, texture.height, page.repeats))
        for picture, left, top in page.pictures[texture.uploaded :]:
            out.commands.append(
                ("pixels", texture.name, left, top, *picture.size, out.buffer(_bytes(picture)))
            )
        texture.uploaded = len(page.pictures)
        if len(out.commands) > before and (bound := self._state.get(("bind", PAGE_UNIT))):
            out.commands.append(bound)
        return texture.name

    def _program(self, kinds: int, points: bool, effect: Effect | None) -> int:
        key = (kinds, points, effect.source if effect else None)
        if key not in self._programs:
            name = self._programs[key] = self._new_name()
            label = effect.name if effect else ""
            self._out.commands.append(("program", name, label, *sources(kinds, points, effect)))
            self._set("use", name)
            self._out.commands.append(("sampler", "models", MODELS_UNIT))
        return self._programs[key]

    def _new_name(self) -> int:
        self._last_name += 1
        return self._last_name


def sources(kinds: int, points: bool = False, effect: Effect | None = None) -> tuple[str, str]:
    """The vertex and the fragment shader. An effect's lines are numbered from 1, as source string 1."""
    names = [name for bit, name in enumerate(KINDS) if kinds >> bit & 1]
    names += ["DOTS"] * points + ["EFFECT"] * (effect is not None)
    definitions = "".join(f"#define {name}\n" for name in names)
    ending = f"#line 1 1\n{effect.source}\n" if effect else ""
    return definitions + _source("vertex"), definitions + _source("fragment") + ending


def own_lines(text: str) -> str:
    """The text of a game's file, for the end of an Effect's source."""
    return f"#line {_FIRST_OWN_LINE}\n{text}"


def explain_refusal(label: str, log: str) -> str:
    """A driver's first complaint about an effect, as `file:line: message`.

    Mesa writes `0:12(3): error`, NVIDIA `0(12) : error`, and the others `ERROR: 0:12:`.
    """
    lines = [line for line in log.replace(OWN_PREFIX, "").splitlines() if line.strip()]
    first = next((line for line in lines if "error" in line.lower()), log)
    found = re.match(r"\s*(?:ERROR: )?\d+[:(](\d+)(?:\(\d+\)|\))? ?: *(?:error\b[^:]*: *)?(.*)", first)
    if found and int(found[1]) >= _FIRST_OWN_LINE:
        return f"{label}:{int(found[1]) - _FIRST_OWN_LINE + 1}: {found[2]}"
    return f"{label}: {found[2] if found else first}"


@cache
def _source(stage: str) -> str:
    return files("ecsgame.render").joinpath(f"quad.{stage}.glsl").read_text(encoding="utf-8")


def _stretched(area: Rectangle, size: tuple[int, int], place: Rectangle) -> Rectangle:
    across, down = place[2] / size[0], place[3] / size[1]
    left, right = round(area[0] * across), round((area[0] + area[2]) * across)
    top, bottom = round(area[1] * down), round((area[1] + area[3]) * down)
    return place[0] + left, place[1] + top, right - left, bottom - top


def _bytes(picture: Image.Image) -> bytes:
    # With the alpha multiplied in, the colour of clear pixels cannot leak into an edge.
    return (picture if picture.mode == "RGBa" else picture.convert("RGBA").convert("RGBa")).tobytes()
