"""A window on the desktop, which shows batches at the screen's pace."""

import sys
from contextlib import suppress
from functools import cache
from threading import Thread, current_thread
from typing import Any
from weakref import WeakKeyDictionary

import pyglet

from ecsgame.core.kinds import Point
from ecsgame.errors import EcsGameError
from ecsgame.hosts.desktop.platforms import window_class
from ecsgame.hosts.gpu import DRAWING, gpu_of
from ecsgame.hosts.opengl import gl, no_opengl
from ecsgame.render.batch import Batch
from ecsgame.render.viewport import Viewport, opening_scale

USUAL_REFRESH_RATE = 60
# pyglet's windows, shown or hidden, and the thread that each belongs to.
WINDOWS: WeakKeyDictionary[Any, Thread] = WeakKeyDictionary()


@cache
def desktop() -> Any:
    """The connection to the display. pyglet's `get_display` could return the EGL one that screenshots use."""
    return pyglet.display.Display()  # type: ignore[attr-defined]


def has_display() -> bool:
    try:
        desktop()
    except Exception:  # pyglet's own kind of error cannot be imported where X is not installed
        return False
    return True


class Display:
    """Use it in a `with` block. `window` is pyglet's."""

    def __init__(self, title: str, size: Point, whole_pixels: bool = False) -> None:
        if not has_display():
            raise EcsGameError(
                "there is no display to open a window on. Start it from a desktop (over SSH, use ssh -X), "
                "or run without a window: ecsgame run GAME --headless --screenshot picture.png"
            )
        self._scale, pixels = _opening(size, whole_pixels)
        self.window = hidden_window(title, *pixels)
        self.window.set_visible(True)
        self.window.activate()
        self.refresh_rate = _refresh_rate(desktop().get_default_screen())
        self._shaped_for = size
        self._cursor_shown = True

    def __enter__(self) -> "Display":
        return self

    def __exit__(self, *error: object) -> None:
        self.window.close()

    @property
    def size(self) -> tuple[int, int]:
        """In the screen's own pixels."""
        width, height = self.window.get_framebuffer_size()
        return max(width, 1), max(height, 1)

    @property
    def natural_scale(self) -> float:
        """The screen's pixels to a game pixel when the window is at its opening size."""
        return float(self._scale * self.window.scale)

    def to_pixels(self, x: float, y: float) -> Point:
        """From pyglet's mouse coordinates, whose y points up, to the screen's pixels from the top left."""
        width, height = self.window.get_size()
        top_row = height if sys.platform == "win32" else height - 1  # there pyglet counts rows from 1
        return x * self.size[0] / max(width, 1), (top_row - y) * self.size[1] / max(height, 1)

    def follow(self, title: str, size: Point, whole_pixels: bool) -> None:
        """Takes up changed settings. A full screen keeps its size until it is left."""
        if self.window.caption != title:
            self.window.set_caption(title)
        if self._shaped_for != size and not self.window.fullscreen:
            self._shaped_for = size
            self._scale, pixels = _opening(size, whole_pixels)
            self.window.set_size(*pixels)

    def show_cursor(self, shown: bool) -> None:
        if shown != self._cursor_shown:
            self._cursor_shown = shown
            self.window.set_mouse_visible(shown)

    def toggle_fullscreen(self) -> None:
        self.window.set_fullscreen(not self.window.fullscreen)
        # X11 and macOS make a new window for it, and the keys that were down belong to the old one.
        self.window.dispatch_event("on_deactivate")

    def show(self, batch: Batch, viewport: Viewport) -> None:
        """All else is shown even if a shader is refused, which raises."""
        try:
            with DRAWING:
                self.window.switch_to()
                gpu_of(self.window.context).draw(batch, (viewport.left, viewport.top, *batch.size), self.size)
        finally:
            self.window.flip()


def hidden_window(title: str, width: int, height: int) -> Any:
    config_type: Any = gl.Config  # the type checker sees only the abstract one
    # Neither depth nor stencil is used. Asking for them leaves pyglet far fewer configurations to list.
    config = config_type(double_buffer=True, depth_size=24, stencil_size=8, major_version=3, minor_version=3)
    try:
        config = desktop().get_default_screen().get_best_config(config)
        # A context that shares with no other takes its textures with it when it closes.
        where = {"display": desktop(), "config": config, "context": config.create_context(None)}
        with DRAWING:
            window = window_class()(width, height, title, resizable=True, visible=False, **where)
            WINDOWS[window] = current_thread()
        return window
    except (pyglet.window.WindowException, gl.ContextException, gl.ConfigException, gl.GLException) as error:
        raise no_opengl(str(error) or "the display has no suitable driver") from None
    except gl.lib.MissingFunctionException as error:
        raise no_opengl(error) from None


def _opening(size: Point, whole_pixels: bool) -> tuple[float, tuple[int, int]]:
    """The scale apart from the screen's density, and the window's size."""
    screen = desktop().get_default_screen()
    # macOS measures windows and screens in points, and the others in pixels.
    density = 1.0 if sys.platform == "darwin" else screen.get_scale()
    scale = opening_scale(size, (screen.width, screen.height), density, whole_pixels)
    return scale / density, (max(1, round(size[0] * scale)), max(1, round(size[1] * scale)))


def _refresh_rate(screen: Any) -> float:
    with suppress(Exception):  # not every display server will say
        return max(float(screen.get_mode().rate), USUAL_REFRESH_RATE)
    return USUAL_REFRESH_RATE
