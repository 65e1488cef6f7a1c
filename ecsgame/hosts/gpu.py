"""Sending a batch to OpenGL: its buffers once a frame, and one instanced call for each run."""

import ctypes
from array import array
from collections.abc import Callable
from dataclasses import dataclass
from importlib.resources import files
from threading import RLock
from typing import Any
from weakref import WeakKeyDictionary, ref

from PIL import Image

from ecsgame.errors import EcsGameError
from ecsgame.hosts.opengl import gl, no_opengl
from ecsgame.render.atlas import Page
from ecsgame.render.batch import Batch
from ecsgame.render.dots import LARGEST_DOT, stretches
from ecsgame.render.quads import INSTANCE_BYTES, MODEL_BYTES, Run

# Held while a context is in use, as pyglet keeps one record of the current context for all threads.
DRAWING = RLock()
# Models lie in the rows of a texture. A buffer texture is sure to hold only 13,107, and WebGL has none.
MODELS_A_ROW = 256
TEXELS_A_MODEL = MODEL_BYTES // 16


@dataclass
class Texture:
    name: int
    uploaded: int = 0  # how many of its page's pictures it holds


class Gpu:
    """The OpenGL objects of one context, which must be current. `textures` end with their pages."""

    def __init__(self) -> None:
        if not gl.gl_info.have_version(3, 3):
            raise no_opengl(f"the driver has {gl.gl_info.get_version_string()}")
        self.software = "llvmpipe" in gl.gl_info.get_renderer()
        self.most_models = _limit(gl.GL_MAX_TEXTURE_SIZE) * MODELS_A_ROW
        self._model_rows = 0
        self.textures: dict[ref[Page], Texture] = {}
        self._programs: dict[str, int] = {}
        self._vertex_array = _new(gl.glGenVertexArrays)
        self._instances = _new(gl.glGenBuffers)
        self._models = _new(gl.glGenTextures)
        self._framebuffer = _new(gl.glGenFramebuffers)
        self._renderbuffer = _new(gl.glGenRenderbuffers)

    def draw(self, batch: Batch, left: int, bottom: int, room: tuple[int, int]) -> None:
        """Draws the batch with its corner at this pixel, and black in the rest of the `room`."""
        self._free_textures()
        width, height = int(batch.width), int(batch.height)
        gl.glEnable(gl.GL_SCISSOR_TEST)
        if room != (width, height):
            _clear(0, 0, 0, *room)
        _clear(batch.backdrop, left, bottom, width, height)
        # A point vanishes when its centre leaves the viewport, so that is wider than the scissors.
        frame = (-LARGEST_DOT, -LARGEST_DOT, width + 2 * LARGEST_DOT, height + 2 * LARGEST_DOT)
        gl.glViewport(left + frame[0], bottom + frame[1], *frame[2:])
        gl.glEnable(gl.GL_PROGRAM_POINT_SIZE)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        self._load(batch)
        ends = [run.start for run in batch.runs[1:]] + [batch.count]
        for run, last in zip(batch.runs, ends, strict=False):
            if run.page:
                self._bind(run.page, gl.GL_NEAREST if batch.pixel_art else gl.GL_LINEAR)
            parts = stretches(batch, run.start, last) if self.software else [(run.start, last, False)]
            for start, end, dots in parts:
                self._use_program(run, dots, frame)
                _draw_instances(start, end, dots)
        gl.glDisable(gl.GL_SCISSOR_TEST)

    def picture(self, batch: Batch) -> Image.Image:
        """Draws the batch off screen and reads it back."""
        size = (int(batch.width), int(batch.height))
        gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, self._renderbuffer)
        gl.glRenderbufferStorage(gl.GL_RENDERBUFFER, gl.GL_RGBA8, *size)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._framebuffer)
        try:
            attachment = (gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_RENDERBUFFER)
            gl.glFramebufferRenderbuffer(*attachment, self._renderbuffer)
            if gl.glCheckFramebufferStatus(gl.GL_FRAMEBUFFER) != gl.GL_FRAMEBUFFER_COMPLETE:
                raise no_opengl(f"the driver cannot make a picture of {size[0]}x{size[1]}")
            self.draw(batch, 0, 0, size)
            pixels = ctypes.create_string_buffer(size[0] * size[1] * 4)
            gl.glReadPixels(0, 0, *size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
        finally:
            gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)
        return Image.frombytes("RGB", size, pixels.raw, "raw", "RGBX", 0, -1)

    def _load(self, batch: Batch) -> None:
        gl.glActiveTexture(gl.GL_TEXTURE1)
        self._load_models(batch.models, batch.model_count)
        gl.glActiveTexture(gl.GL_TEXTURE0)
        gl.glBindVertexArray(self._vertex_array)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._instances)
        size, address = batch.count * INSTANCE_BYTES, batch.instances.buffer_info()[0]
        gl.glBufferData(gl.GL_ARRAY_BUFFER, size, address, gl.GL_STREAM_DRAW)
        gl.glEnableVertexAttribArray(0)

    def _load_models(self, models: "array[float]", count: int) -> None:
        if count > self.most_models:
            raise EcsGameError(
                f"a frame has {count:,} different things to draw, and this graphics driver's limit is "
                f"{self.most_models:,}."
            )
        rows, rest = divmod(count, MODELS_A_ROW)
        width, form = MODELS_A_ROW * TEXELS_A_MODEL, (gl.GL_RGBA_INTEGER, gl.GL_UNSIGNED_INT)
        gl.glBindTexture(gl.GL_TEXTURE_2D, self._models)
        if rows >= self._model_rows:
            self._model_rows = min(rows + rows // 4 + 1, self.most_models // MODELS_A_ROW)
            gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA32UI, width, self._model_rows, 0, *form, None)
            _set_filtering(gl.GL_NEAREST)
        first = models.buffer_info()[0]
        gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, 0, 0, width, rows, *form, first)
        if rest:
            last = first + rows * MODELS_A_ROW * MODEL_BYTES
            gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, 0, rows, rest * TEXELS_A_MODEL, 1, *form, last)

    def _bind(self, page: Page, filtering: int) -> None:
        """Binds the page's texture, and uploads the pictures that it lacks."""
        texture = self.textures.get(ref(page))
        if texture is None:
            texture = self.textures[ref(page)] = _new_texture(page)
        gl.glBindTexture(gl.GL_TEXTURE_2D, texture.name)
        _set_filtering(filtering)
        for picture, left, top in page.pictures[texture.uploaded :]:
            # With the alpha multiplied in, the colour of clear pixels cannot leak into an edge.
            pixels = (
                picture if picture.mode == "RGBa" else picture.convert("RGBA").convert("RGBa")
            ).tobytes()
            place = (gl.GL_TEXTURE_2D, 0, left, top, *picture.size)
            gl.glTexSubImage2D(*place, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
        texture.uploaded = len(page.pictures)

    def _free_textures(self) -> None:
        for page in [page for page in self.textures if page() is None]:
            gl.glDeleteTextures(1, gl.GLuint(self.textures.pop(page).name))

    def _use_program(self, run: Run, dots: bool, frame: tuple[int, int, int, int]) -> None:
        needs = {"IMAGES": run.page is not None, "TURNED": run.turned, "SHAPES": run.shapes, "DOTS": dots}
        definitions = "".join(f"#define {name}\n" for name, needed in needs.items() if needed)
        if definitions not in self._programs:
            self._programs[definitions] = _link(definitions)
        program = self._programs[definitions]
        gl.glUseProgram(program)
        gl.glUniform4f(gl.glGetUniformLocation(program, b"frame"), *frame)
        if run.page:
            gl.glUniform2f(
                gl.glGetUniformLocation(program, b"texel"), 1 / run.page.width, 1 / run.page.height
            )


_by_context: WeakKeyDictionary[Any, Gpu] = WeakKeyDictionary()


def gpu_of(context: Any) -> Gpu:
    """The Gpu of an OpenGL context, which must be current. Its objects end with the context."""
    if context not in _by_context:
        _by_context[context] = Gpu()
    return _by_context[context]


def _limit(name: int) -> int:
    limit = gl.GLint()
    gl.glGetIntegerv(name, limit)
    return limit.value


def _new(generate: Callable[..., object]) -> int:
    name = gl.GLuint()
    generate(1, name)
    return name.value


def _clear(color: int, left: int, bottom: int, width: int, height: int) -> None:
    gl.glScissor(left, bottom, width, height)
    red, green, blue, alpha = (channel / 255 for channel in color.to_bytes(4, "little"))
    gl.glClearColor(red * alpha, green * alpha, blue * alpha, 1)
    gl.glClear(gl.GL_COLOR_BUFFER_BIT)


def _draw_instances(start: int, end: int, dots: bool) -> None:
    # OpenGL 3.3 has no base instance, so the pointer moves instead.
    gl.glVertexAttribPointer(0, 3, gl.GL_FLOAT, False, INSTANCE_BYTES, start * INSTANCE_BYTES)
    gl.glVertexAttribDivisor(0, 0 if dots else 1)
    if dots:
        gl.glDrawArrays(gl.GL_POINTS, 0, end - start)
    else:
        gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, end - start)


def _set_filtering(filtering: int) -> None:
    gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MIN_FILTER, filtering)
    gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MAG_FILTER, filtering)


def _new_texture(page: Page) -> Texture:
    texture = Texture(_new(gl.glGenTextures))
    gl.glBindTexture(gl.GL_TEXTURE_2D, texture.name)
    storage = (gl.GL_TEXTURE_2D, 0, gl.GL_RGBA8, page.width, page.height, 0)
    gl.glTexImage2D(*storage, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, None)
    for axis in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
        gl.glTexParameteri(gl.GL_TEXTURE_2D, axis, gl.GL_REPEAT if page.repeats else gl.GL_CLAMP_TO_EDGE)
    return texture


def _link(definitions: str) -> int:
    program: int = gl.glCreateProgram()
    for stage, kind in (("vertex", gl.GL_VERTEX_SHADER), ("fragment", gl.GL_FRAGMENT_SHADER)):
        text = files("ecsgame.render").joinpath(f"quad.{stage}.glsl").read_text(encoding="utf-8")
        source = ctypes.create_string_buffer(f"#version 330 core\n{definitions}{text}".encode())
        shader = gl.glCreateShader(kind)
        gl.glShaderSource(shader, 1, ctypes.cast(source, ctypes.POINTER(gl.GLchar)), None)
        gl.glCompileShader(shader)
        gl.glAttachShader(program, shader)
        gl.glDeleteShader(shader)
    gl.glLinkProgram(program)
    linked = gl.GLint()
    gl.glGetProgramiv(program, gl.GL_LINK_STATUS, linked)
    if not linked.value:
        log = ctypes.create_string_buffer(1024)
        gl.glGetProgramInfoLog(program, len(log), None, log)
        raise no_opengl(f"the driver refused the shaders: {log.value.decode(errors='replace').strip()}")
    gl.glUseProgram(program)
    gl.glUniform1i(gl.glGetUniformLocation(program, b"models"), 1)
    return program
