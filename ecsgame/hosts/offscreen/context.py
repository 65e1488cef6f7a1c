"""An OpenGL context for drawing without showing a window."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from ecsgame.hosts.desktop.display import has_display, hidden_window
from ecsgame.hosts.gpu import Gpu, current_gpu
from ecsgame.hosts.opengl import gl, no_opengl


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
    cause: object = "there is no display"
    if sys.platform == "linux":
        try:
            return _egl_context()
        except Exception as error:  # a missing library, function or driver each raise their own kind
            cause = error
    if not has_display():
        raise no_opengl(cause)
    return _hidden_window().context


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


@cache
def _hidden_window() -> Any:
    """Kept for good, because a window that is dropped closes its context."""
    return hidden_window("ecsgame", 1, 1)


def _release(context: Any) -> None:
    """A thread cannot open a window's GLX context while an EGL one is current."""
    if hasattr(context, "egl_context"):
        from pyglet.libs.egl import egl

        egl.eglMakeCurrent(context.display_connection, None, None, None)
        gl.current_context = None
