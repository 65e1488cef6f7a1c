"""The keyboard and mouse, in the names of core/controls.py."""

import pyglet

from ecsgame.game.frames import Listener
from ecsgame.hosts.desktop.display import Display
from ecsgame.hosts.desktop.keys import KEY_CONTROLS, key

mouse = pyglet.window.mouse

MOUSE_CONTROLS = {mouse.LEFT: "mouse.left", mouse.MIDDLE: "mouse.middle", mouse.RIGHT: "mouse.right"}


class Controls:
    """Reports a control as down while any of its sources is, such as either Shift key."""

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

    def release_all(self) -> None:
        for source in list(self._down):
            self.release(source)


class KeyboardAndMouse:
    """Handles a window's events. pyglet holds it weakly, so keep it for as long as it should listen."""

    def __init__(self, display: Display, listener: Listener) -> None:
        self._display = display
        self._listener = listener
        self._buttons = Controls(listener)
        self._keys = Controls(listener)
        self._scrolled = 0.0
        display.window.push_handlers(self)

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        for control in KEY_CONTROLS.get(symbol, ()):
            self._keys.press((symbol, control), control)
        return True  # or pyglet would close the window on Esc

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        for control in KEY_CONTROLS.get(symbol, ()):
            self._keys.release((symbol, control))
        if symbol in (key.LCOMMAND, key.RCOMMAND):  # macOS reports no release while Command is down
            self._keys.release_all()

    def on_text(self, text: str) -> None:
        self._listener.type_text(text)

    def on_mouse_motion(self, x: float, y: float, *_: object) -> None:
        self._listener.move_pointer(*self._display.to_pixels(x, y))

    on_mouse_drag = on_mouse_motion

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y)
        self._buttons.press(("mouse", button), MOUSE_CONTROLS.get(button))

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y)
        self._buttons.release(("mouse", button))

    def on_mouse_scroll(self, x: float, y: float, across: float, up: float) -> None:
        # A touchpad scrolls by fractions of a notch.
        self._scrolled += up
        if abs(self._scrolled) >= 1:
            self._buttons.press("wheel", "mouse.wheel_up" if self._scrolled > 0 else "mouse.wheel_down")
            self._buttons.release("wheel")
            self._scrolled = 0.0

    def on_deactivate(self) -> None:
        """Another window will get the releases, so they are made up here."""
        self._keys.release_all()
        self._buttons.release_all()
