"""Running a frame's commands on desktop OpenGL. render/commands.py lists them."""

import ctypes
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import RLock
from typing import Any
from weakref import WeakKeyDictionary

from PIL import Image

from ecsgame.errors import EcsGameError, InvalidValueError
from ecsgame.hosts.opengl import gl, no_opengl
from ecsgame.render.batch import Batch
from ecsgame.render.commands import (
    DESKTOP_HEADER,
    INSTANCE_BYTES,
    MODELS_UNIT,
    Encoder,
    Rectangle,
    explain_refusal,
)

# Held while a context is in use, as pyglet keeps one record of the current context for all threads.
DRAWING = RLock()


@dataclass
class Program:
    name: int
    error: EcsGameError | None = None
    locations: dict[str, int] = field(default_factory=dict)
    values: dict[str, tuple[float, ...]] = field(default_factory=dict)


class Gpu:
    """The OpenGL objects of one context, which must be current. Each command is the method of its name."""

    def __init__(self) -> None:
        if not gl.gl_info.have_version(3, 3):
            raise no_opengl(f"the driver has {gl.gl_info.get_version_string()}")
        self.largest = _limit(gl.GL_MAX_TEXTURE_SIZE)
        self.encoder = Encoder(self.largest, dots="llvmpipe" in gl.gl_info.get_renderer())
        self.header = DESKTOP_HEADER
        self._textures: dict[int, int] = {}
        self._programs: dict[int, Program] = {}
        self._in_use = Program(0)
        self._error: EcsGameError | None = None
        self._buffers: list[bytes | memoryview] = []
        self._model_rows = self._screen = self._divisor = 0
        # What OpenGL remembers from frame to frame. Setting it again makes a driver look at it all anew.
        self._picture_size: tuple[int, int] | None = None
        self._smooth: dict[int, bool] = {}
        self._vertex_array = _new(gl.glGenVertexArrays)
        self._instance_buffer = _new(gl.glGenBuffers)
        self._model_texture = _new(gl.glGenTextures)
        self._target_framebuffer = _new(gl.glGenFramebuffers)
        self._picture_framebuffer = _new(gl.glGenFramebuffers)
        self._renderbuffer = _new(gl.glGenRenderbuffers)

    def draw(self, batch: Batch, place: Rectangle, room: tuple[int, int]) -> None:
        """Stretches the frame to `place`, from the top left. A shader that is refused draws nothing."""
        frame = self.encoder.encode(batch, place, room)
        self._buffers, self._error = frame.buffers, None
        for feature in (gl.GL_SCISSOR_TEST, gl.GL_PROGRAM_POINT_SIZE, gl.GL_BLEND):
            gl.glEnable(feature)
        for name, *arguments in frame.commands:
            getattr(self, f"_{name}")(*arguments)
        self._buffers = []
        gl.glDisable(gl.GL_SCISSOR_TEST)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._screen)
        if self._error:
            raise self._error

    def picture(self, batch: Batch, size: tuple[int, int] | None = None) -> Image.Image:
        """Draws the frame off screen, stretched to any `size`, and reads it back."""
        size = size or batch.size
        return Image.frombytes("RGB", size, self.rows(batch, size), "raw", "RGB", 0, -1)

    def rows(self, batch: Batch, size: tuple[int, int]) -> bytearray:
        """The picture's red, green and blue, from the bottom row up."""
        if max(size) > self.largest:
            raise InvalidValueError(f"this graphics driver's limit is {self.largest:,} pixels on a side.")
        self._screen = self._picture_framebuffer
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._screen)
        try:
            if size != self._picture_size:
                self._resize_picture(size)
            self.draw(batch, (0, 0, *size), size)
            pixels = bytearray(size[0] * size[1] * 3)
            gl.glPixelStorei(gl.GL_PACK_ALIGNMENT, 1)
            gl.glReadPixels(0, 0, *size, gl.GL_RGB, gl.GL_UNSIGNED_BYTE, _address(pixels))
        finally:
            self._screen = 0
            gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)
        return pixels

    def _resize_picture(self, size: tuple[int, int]) -> None:
        self._picture_size = None
        gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, self._renderbuffer)
        gl.glRenderbufferStorage(gl.GL_RENDERBUFFER, gl.GL_RGBA8, *size)
        attachment = (gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_RENDERBUFFER)
        gl.glFramebufferRenderbuffer(*attachment, self._renderbuffer)
        if gl.glCheckFramebufferStatus(gl.GL_FRAMEBUFFER) != gl.GL_FRAMEBUFFER_COMPLETE:
            raise no_opengl(f"the driver cannot make a picture of {size[0]}x{size[1]}")
        self._picture_size = size

    def _texture(self, name: int, width: int, height: int, repeats: bool) -> None:
        self._textures[name] = _new(gl.glGenTextures)
        _bind(0, self._textures[name])
        storage = (gl.GL_TEXTURE_2D, 0, gl.GL_RGBA8, width, height, 0)
        gl.glTexImage2D(*storage, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, None)
        for axis in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, axis, gl.GL_REPEAT if repeats else gl.GL_CLAMP_TO_EDGE)

    def _pixels(self, name: int, x: int, y: int, width: int, height: int, buffer: int) -> None:
        _bind(0, self._textures[name])
        place = (gl.GL_TEXTURE_2D, 0, x, y, width, height)
        gl.glTexSubImage2D(*place, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, self._buffers[buffer])

    def _free(self, name: int) -> None:
        self._smooth.pop(name, None)
        gl.glDeleteTextures(1, gl.GLuint(self._textures.pop(name)))

    def _program(self, name: int, label: str, vertex: str, fragment: str) -> None:
        program = self._programs[name] = Program(gl.glCreateProgram())
        if log := _link(program.name, self.header + vertex, self.header + fragment):
            refusal = no_opengl(f"the driver refused the shaders: {log}")
            program.error = InvalidValueError(explain_refusal(label, log)) if label else refusal

    def _models(self, width: int, rows: int, rest: int, buffer: int) -> None:
        form = (gl.GL_RGBA_INTEGER, gl.GL_UNSIGNED_INT)
        _bind(MODELS_UNIT, self._model_texture)
        if rows >= self._model_rows:
            self._model_rows = min(rows + rows // 4 + 1, self.largest)
            gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA32UI, width, self._model_rows, 0, *form, None)
            _set_filtering(gl.GL_NEAREST)
        first = _address(self._buffers[buffer])
        gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, 0, 0, width, rows, *form, first)
        if rest:
            gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, 0, rows, rest, 1, *form, first + rows * width * 16)

    def _instances(self, buffer: int) -> None:
        data = self._buffers[buffer]
        gl.glBindVertexArray(self._vertex_array)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._instance_buffer)
        gl.glBufferData(gl.GL_ARRAY_BUFFER, len(data), _address(data), gl.GL_STREAM_DRAW)
        gl.glEnableVertexAttribArray(0)
        gl.glEnableVertexAttribArray(1)

    def _target(self, name: int) -> None:
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._target_framebuffer if name else self._screen)
        if name:
            attachment = (gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_TEXTURE_2D)
            gl.glFramebufferTexture2D(*attachment, self._textures[name], 0)

    def _scissor(self, *area: int) -> None:
        gl.glScissor(*area)

    def _viewport(self, *area: int) -> None:
        gl.glViewport(*area)

    def _clear(self, *color: float) -> None:
        gl.glClearColor(*color)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)

    def _blend(self, *factors: int) -> None:
        gl.glBlendFuncSeparate(*factors)

    def _use(self, name: int) -> None:
        self._in_use = self._programs[name]
        self._error = self._error or self._in_use.error
        gl.glUseProgram(0 if self._in_use.error else self._in_use.name)

    def _uniform(self, name: str, *numbers: float) -> None:
        if self._in_use.values.get(name) != numbers and (location := self._location(name)) >= 0:
            self._in_use.values[name] = numbers
            setter = (gl.glUniform1f, gl.glUniform2f, gl.glUniform3f, gl.glUniform4f)[len(numbers) - 1]
            setter(location, *numbers)

    def _sampler(self, name: str, unit: int) -> None:
        if (location := self._location(name)) >= 0:
            gl.glUniform1i(location, unit)

    def _bind(self, unit: int, name: int, smooth: bool) -> None:
        _bind(unit, self._textures[name])
        if self._smooth.get(name) != smooth:
            self._smooth[name] = smooth
            _set_filtering(gl.GL_LINEAR if smooth else gl.GL_NEAREST)

    def _quads(self, start: int, count: int) -> None:
        if not self._in_use.error:
            self._point_at(start, 1)
            gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, count)

    def _points(self, start: int, count: int) -> None:
        if not self._in_use.error:
            self._point_at(start, 0)
            gl.glDrawArrays(gl.GL_POINTS, 0, count)

    def _point_at(self, start: int, divisor: int) -> None:
        # OpenGL 3.3 has no base instance, so the pointers move instead.
        gl.glVertexAttribPointer(0, 4, gl.GL_FLOAT, False, INSTANCE_BYTES, start * INSTANCE_BYTES)
        gl.glVertexAttribPointer(1, 4, gl.GL_UNSIGNED_BYTE, True, INSTANCE_BYTES, start * INSTANCE_BYTES + 16)
        if divisor != self._divisor:
            self._divisor = divisor
            gl.glVertexAttribDivisor(0, divisor)
            gl.glVertexAttribDivisor(1, divisor)

    def _location(self, uniform: str) -> int:
        program = self._in_use
        if uniform not in program.locations and not program.error:
            program.locations[uniform] = gl.glGetUniformLocation(program.name, uniform.encode())
        return program.locations.get(uniform, -1)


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


def _address(data: Any) -> int:
    return ctypes.addressof(ctypes.c_char.from_buffer(data))


def _bind(unit: int, texture: int) -> None:
    gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
    gl.glBindTexture(gl.GL_TEXTURE_2D, texture)


def _set_filtering(filtering: int) -> None:
    gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MIN_FILTER, filtering)
    gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MAG_FILTER, filtering)


def _link(program: int, vertex: str, fragment: str) -> str | None:
    """What the driver has to say, if it refuses them."""
    log, fine = ctypes.create_string_buffer(2048), gl.GLint()
    for text, stage in ((vertex, gl.GL_VERTEX_SHADER), (fragment, gl.GL_FRAGMENT_SHADER)):
        source = ctypes.create_string_buffer(text.encode())
        shader = gl.glCreateShader(stage)
        gl.glShaderSource(shader, 1, ctypes.cast(source, ctypes.POINTER(gl.GLchar)), None)
        gl.glCompileShader(shader)
        gl.glGetShaderiv(shader, gl.GL_COMPILE_STATUS, fine)
        gl.glGetShaderInfoLog(shader, len(log), None, log)
        gl.glAttachShader(program, shader)
        gl.glDeleteShader(shader)
        if not fine.value:
            break
    else:
        gl.glLinkProgram(program)
        gl.glGetProgramiv(program, gl.GL_LINK_STATUS, fine)
        gl.glGetProgramInfoLog(program, len(log), None, log)
    return None if fine.value else log.value.decode(errors="replace").strip() or "it gave no reason"
