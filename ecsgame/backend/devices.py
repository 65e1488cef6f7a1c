"""The keyboard and mouse, in the names of core/controls.py."""

from typing import Protocol

import pyglet

from ecsgame.backend.display import Display
from ecsgame.core.controls import KEYS

# Loading these loads OpenGL, so it follows the import of Display, which explains a failure to do that.
key, mouse = pyglet.window.key, pyglet.window.mouse

# pyglet's names for a key, where they are not just its own in capitals.
OTHER_NAMES = {
    "enter": ("ENTER", "NUM_ENTER"),
    "page_up": ("PAGEUP",),
    "page_down": ("PAGEDOWN",),
    "shift": ("LSHIFT", "RSHIFT"),
    "ctrl": ("LCTRL", "RCTRL"),
    "alt": ("LALT", "RALT", "LOPTION", "ROPTION"),
    "minus": ("MINUS", "NUM_SUBTRACT"),
    "plus": ("PLUS", "NUM_ADD"),
    "equals": ("EQUAL",),
    "left_bracket": ("BRACKETLEFT",),
    "right_bracket": ("BRACKETRIGHT",),
    **{str(digit): (f"_{digit}", f"NUM_{digit}") for digit in range(10)},
}
KEY_CONTROLS = {
    getattr(key, symbol): f"key.{name}" for name in KEYS for symbol in OTHER_NAMES.get(name, [name.upper()])
}
_PLAIN, _SHIFTED = b"1234567890-=[]\\;',./`", b'!@#$%^&*()_+{}|:"<>?~'
SHIFT_TWINS = dict(zip(_PLAIN + _SHIFTED, _SHIFTED + _PLAIN, strict=True))
MOUSE_CONTROLS = {mouse.LEFT: "mouse.left", mouse.MIDDLE: "mouse.middle", mouse.RIGHT: "mouse.right"}


class Listener(Protocol):
    """What devices report to. The pointer is in the screen's pixels from the window's top left."""

    def press(self, control: str) -> None: ...
    def release(self, control: str) -> None: ...
    def move_pointer(self, x: float, y: float) -> None: ...
    def move_axis(self, axis: str, value: float) -> None: ...


class Controls:
    """Reports a control as down while any of its sources is, such as either Shift key or any gamepad."""

    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._down: dict[object, str] = {}

    def press(self, source: object, control: str | None) -> None:
        if control is not None and source not in self._down:
            first = control not in self._down.values()
            self._down[source] = control
            if first:
                self._listener.press(control)

    def release(self, source: object) -> None:
        control = self._down.pop(source, None)
        if control is not None and control not in self._down.values():
            self._listener.release(control)

    def sources(self) -> list[object]:
        return list(self._down)


class KeyboardAndMouse:
    """Handles a window's events. pyglet holds it weakly, so keep it for as long as it should listen."""

    def __init__(self, display: Display, listener: Listener) -> None:
        self._display = display
        self._listener = listener
        self._controls = Controls(listener)
        self._scrolled = 0.0
        display.window.push_handlers(self)

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        self._controls.press(symbol, KEY_CONTROLS.get(symbol))
        return True  # or pyglet would close the window on Esc

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        # On X11, a key that went down as "1" comes up as "!" if Shift was pressed in between.
        for twin in (symbol, SHIFT_TWINS.get(symbol)):
            self._controls.release(twin)
            self._x11_pressed_keys().discard(twin)

    def on_mouse_motion(self, x: float, y: float, *_: object) -> None:
        self._listener.move_pointer(*self._display.to_pixels(x, y))

    on_mouse_drag = on_mouse_motion

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y)
        self._controls.press(("mouse", button), MOUSE_CONTROLS.get(button))

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y)
        self._controls.release(("mouse", button))

    def on_mouse_scroll(self, x: float, y: float, across: float, up: float) -> None:
        # A touchpad scrolls by fractions of a notch.
        self._scrolled += up
        if abs(self._scrolled) >= 1:
            self._controls.press("wheel", "mouse.wheel_up" if self._scrolled > 0 else "mouse.wheel_down")
            self._controls.release("wheel")
            self._scrolled = 0.0

    def on_deactivate(self) -> None:
        """Another window will get the releases, so they are made up here."""
        for source in self._controls.sources():
            self._controls.release(source)
        self._x11_pressed_keys().clear()

    def _x11_pressed_keys(self) -> set[int | None]:
        """pyglet takes a press of any of these for auto-repeat, and drops it."""
        return getattr(self._display.window, "pressed_keys", set())
