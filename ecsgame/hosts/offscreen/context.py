"""An OpenGL context for drawing without showing a window, in any thread and after a fork."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from ecsgame.hosts.desktop.display import WINDOWS, desktop, has_display, hidden_window
from ecsgame.hosts.gpu import DRAWING, Gpu, gpu_of
from ecsgame.hosts.opengl import gl, no_opengl

# Pixels. Software OpenGL fills so few in less time than it takes to wake its threads and wait for them.
SMALL_PICTURE = 160 * 160

# A window that is dropped closes its context, and one belongs to the thread that made it.
_hidden = threading.local()


@contextmanager
def offscreen_gpu(size: tuple[int, int] | None = None) -> Iterator[Gpu]:
    """Borrows the context of this thread's window. Otherwise it uses EGL, or else a hidden window.

    `size` is that of the picture to be drawn.
    """
    with DRAWING:
        context = (WINDOWS and _window_context()) or _own_context(size)
        context.set_current()
        try:
            yield gpu_of(context)
        finally:
            _release(context)


def _window_context() -> Any:
    this = threading.current_thread()
    return next((it.context for it, thread in WINDOWS.items() if thread is this and it.context), None)


def _own_context(size: tuple[int, int] | None) -> Any:
    cause: object = "there is no display"
    if sys.platform == "linux":
        try:
            if size and size[0] * size[1] <= SMALL_PICTURE and not _egl_context.cache_info().currsize:
                with _without_threads():
                    return _egl_context()
            return _egl_context()
        except Exception as error:  # a missing library, function or driver each raise their own kind
            cause = error
    if not has_display():
        raise no_opengl(cause)
    _hidden.window = hidden_window("ecsgame", 1, 1)
    return _hidden.window.context


@contextmanager
def _without_threads() -> Iterator[None]:
    """Mesa's software driver reads this as it starts. A user's own choice stands, and windows keep theirs."""
    is_unset = "LP_NUM_THREADS" not in os.environ
    os.environ.setdefault("LP_NUM_THREADS", "0")
    try:
        yield
    finally:
        if is_unset:
            del os.environ["LP_NUM_THREADS"]


@cache
def _egl_display() -> Any:
    """Kept for good, because dropping one would end the contexts of the next."""
    # pyglet's `headless` option would do this, but would also rule out windows for the rest of the process.
    from pyglet.display.headless import HeadlessDisplay

    return HeadlessDisplay()  # type: ignore[no-untyped-call]


@cache
def _egl_context() -> Any:
    from pyglet.display.headless import HeadlessCanvas
    from pyglet.gl.headless import HeadlessConfig
    from pyglet.libs.egl import egl

    egl.eglInitialize(_egl_display()._display_connection, None, None)
    surfaceless = HeadlessCanvas(_egl_display(), None)  # type: ignore[no-untyped-call]
    configs = HeadlessConfig(major_version=3, minor_version=3).match(surfaceless)
    if not configs:
        raise gl.ConfigException("EGL has no driver")
    context = configs[0].create_context(None)
    context.attach(surfaceless)
    return context


def _release(context: Any) -> None:
    """While an EGL context is current, no other thread can use it, and this one cannot open a window."""
    if hasattr(context, "egl_context"):
        from pyglet.libs.egl import egl

        egl.eglMakeCurrent(context.display_connection, None, None, None)
        gl.current_context = None


def _before_fork() -> None:
    """A child would wait for ever on the driver's threads, which it lacks. Each side starts its own."""
    DRAWING.acquire()
    if _egl_context.cache_info().currsize:
        from pyglet.libs.egl import egl

        _egl_context().destroy()
        _egl_context.cache_clear()
        egl.eglTerminate(_egl_display()._display_connection)
    if sys.platform == "linux" and (context := _window_context()):
        from pyglet.gl import glx

        # The window takes it up again at its next frame.
        glx.glXMakeContextCurrent(context.x_display, 0, 0, None)  # type: ignore[has-type]


def _in_child() -> None:
    """The parent's windows and its connection to the display are not the child's to use."""
    WINDOWS.clear()
    desktop.cache_clear()
    DRAWING.release()


if sys.platform != "win32":
    os.register_at_fork(before=_before_fork, after_in_parent=DRAWING.release, after_in_child=_in_child)
