"""pyglet's window class, with what it lacks or gets wrong on each system. Each part works from any system."""

import ctypes
import sys
from functools import cache
from typing import TYPE_CHECKING, Any

import pyglet

from ecsgame.hosts.desktop.keys import MAC_KEY_CODES, PC_SCAN_CODES, key
from ecsgame.hosts.gpu import DRAWING

if TYPE_CHECKING:
    PygletWindow = Any
else:
    PygletWindow = object

# X11 adds this to a PC's scan code.
X11_KEY_OFFSET = 8
X11_PC_SPACE = 0x39 + X11_KEY_OFFSET
X11_ALT_GR = 0xFE03
# Bytes. An input method may hand over a whole sentence.
X11_LONGEST_TEXT = 4096

WM_ENDSESSION, WM_KEYDOWN, WM_KEYUP, WM_SYSKEYDOWN, WM_SYSKEYUP = 0x16, 0x100, 0x101, 0x104, 0x105
# Bits of a key message's details.
EXTENDED_KEY, WAS_DOWN = 1 << 24, 1 << 30

NS_TERMINATE_CANCEL = 0


@cache
def window_class() -> Any:
    system: Any = {"win32": Windows, "darwin": MacOS}.get(sys.platform, X11)
    if sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"):
        system = Wine
    system.prepare()
    window: Any = type("Window", (system, AnySystem, pyglet.window.Window), {})
    window.register_event_type("on_end_session")
    return window


class AnySystem(PygletWindow):  # type: ignore[misc]
    """Without the default shader and projection, which only pyglet's own drawing needs."""

    # Events are handled as they come. Queued ones are never answered, and Windows then sends them for ever.
    _enable_event_queue = False
    #: Whether the player is typing into a text entry.
    typing = False

    @staticmethod
    def prepare() -> None:
        """Runs once, before the first window opens."""

    def close(self) -> None:
        with DRAWING:
            super().close()

    def _create_projection(self) -> None:
        pass

    def _on_internal_resize(self, width: int, height: int) -> None:
        pass

    def _on_internal_scale(self, scale: float, dpi: int) -> None:
        pass

    def draw(self, dt: float) -> None:
        """pyglet calls this while the window is being dragged, and would show a stale frame."""


class X11(AnySystem):
    def _event_text_symbol(self, event: Any) -> tuple[str, int]:
        """pyglet's own gives the character typed, which the layout and Shift both change."""
        from pyglet.libs.x11 import xlib

        text = self._typed_by(event)
        # Some remote servers number their keys otherwise.
        is_pc = xlib.XKeysymToKeycode(self._x_display, key.SPACE) == X11_PC_SPACE
        if is_pc and (symbol := PC_SCAN_CODES.get(event.xkey.keycode - X11_KEY_OFFSET)):
            return text, symbol
        unshifted: int = xlib.XLookupKeysym(event.xkey, 0)
        return text, key.RALT if unshifted == X11_ALT_GR else unshifted

    def _typed_by(self, event: Any) -> str:
        """pyglet's own fails on more than one character, and lets an input method take the keys of play."""
        from pyglet.libs.x11 import xlib

        if (self.typing and xlib.XFilterEvent(event, event.xany.window)) or event.type != xlib.KeyPress:
            return ""
        buffer, symbol, status = ctypes.create_string_buffer(X11_LONGEST_TEXT), xlib.KeySym(), ctypes.c_int()
        if self._x_ic:
            results = (ctypes.byref(symbol), ctypes.byref(status))
            xlib.Xutf8LookupString(self._x_ic, event.xkey, buffer, len(buffer) - 1, *results)
        return buffer.value.decode(errors="ignore")

    def on_deactivate(self) -> None:
        """pyglet would take the next press of each of these for auto-repeat, and drop it."""
        getattr(self, "pressed_keys", set()).clear()


class Windows(AnySystem):
    def _create(self) -> None:
        messages = (WM_KEYDOWN, WM_KEYUP, WM_SYSKEYDOWN, WM_SYSKEYUP)
        self._event_handlers.update(dict.fromkeys(messages, self._event_key_by_position))
        self._event_handlers[WM_ENDSESSION] = self._event_end_session
        super()._create()

    def set_vsync(self, vsync: bool) -> None:
        """Outside fullscreen, pyglet turns it off and leaves the waiting to a call that it never makes."""
        super().set_vsync(vsync)
        self.context.set_vsync(self.vsync)

    def _event_key_by_position(self, message: int, virtual_key: int, details: int) -> object:
        symbol = None if details & EXTENDED_KEY else PC_SCAN_CODES.get(details >> 16 & 0xFF)
        if symbol is None:
            return self._event_key(message, virtual_key, details)
        if message in (WM_KEYUP, WM_SYSKEYUP):
            self.dispatch_event("on_key_release", symbol, 0)
        elif not details & WAS_DOWN:
            self.dispatch_event("on_key_press", symbol, 0)
        return None

    def _event_end_session(self, message: int, ending: int, details: int) -> int:
        if ending:
            self.dispatch_event("on_end_session")
        return 0


class Wine(Windows):
    """pyglet draws in a child window, which Wine 8 leaves black. This draws in the window itself."""

    @property
    def _dc(self) -> Any:
        from pyglet.libs.win32 import _user32

        return _user32.GetDC(self._hwnd) if self._hwnd else None

    @_dc.setter
    def _dc(self, of_the_child: Any) -> None:
        pass


class MacOS(AnySystem):
    @staticmethod
    def prepare() -> None:
        from pyglet.app.cocoa import _AppDelegate_Implementation
        from pyglet.libs.darwin.quartzkey import keymap

        keymap.update(MAC_KEY_CODES)
        # Cmd-Q and the Dock's Quit would end the process on the spot. "Q@" is unsigned long (id).
        delegate_class: Any = _AppDelegate_Implementation._AppDelegate
        delegate_class.method("Q@")(applicationShouldTerminate_)
        loop: Any = pyglet.app.platform_event_loop
        for delegate in (None, loop.appdelegate):  # so that it is asked again which methods it has
            loop.NSApp.setDelegate_(delegate)

    def set_fullscreen(self, fullscreen: bool) -> None:
        """pyglet remembers the window's size in pixels, and restores it in points."""
        points = self._width, self._height
        super().set_fullscreen(fullscreen)
        if fullscreen:
            self._windowed_size = points


def applicationShouldTerminate_(delegate: object, application: object) -> int:
    """Quitting closes the windows as their buttons do. The name is the one that macOS calls."""
    for window in pyglet.app.windows:
        if window.visible:
            window.dispatch_event("on_close")
    return NS_TERMINATE_CANCEL
