"""An OpenGL context for drawing without showing a window."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import pyglet

from ecsgame.backend.gpu import Gpu, current_gpu
from ecsgame.backend.opengl import gl, no_opengl


@contextmanager
def offscreen_gpu() -> Iterator[Gpu]:
    """Borrows an open window's context. Otherwise it uses EGL, which needs no display, or a hidden window."""
    if gl.current_context is not None:
        yield current_gpu()
        return
    context = _own_context()
    context.set_current()
    try:
        yield current_gpu()
    finally:
        _release(context)


@cache
def _own_context() -> Any:
    causes = []
    for create in (_egl_context, _hidden_context) if sys.platform == "linux" else (_hidden_context,):
        try:
            return create()
        except Exception as error:  # pyglet's platforms share no kind of error
            causes.append(str(error) or type(error).__name__)
    raise no_opengl("; ".join(causes))


def _egl_context() -> Any:
    # pyglet's `headless` option would do this, but would also rule out windows for the rest of the process.
    from pyglet.display.headless import HeadlessCanvas, HeadlessDisplay
    from pyglet.gl.headless import HeadlessConfig

    surfaceless = HeadlessCanvas(HeadlessDisplay(), None)  # type: ignore[no-untyped-call]
    configs = HeadlessConfig(major_version=3, minor_version=3).match(surfaceless)
    if not configs:
        raise gl.ConfigException("EGL has no driver")
    context = configs[0].create_context(None)
    context.attach(surfaceless)
    return context


def _hidden_context() -> Any:
    window = pyglet.window.Window(1, 1, visible=False)
    pyglet.app.windows.discard(window)
    return window.context


def _release(context: Any) -> None:
    """A thread cannot open a window's GLX context while an EGL one is current."""
    if hasattr(context, "egl_context"):
        from pyglet.libs.egl import egl

        egl.eglMakeCurrent(context.display_connection, None, None, None)
        gl.current_context = None
