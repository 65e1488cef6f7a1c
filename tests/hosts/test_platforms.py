"""What is done for Windows and macOS, over stand-ins that behave as pyglet's classes for them do."""

import runpy
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock, call

import pyglet
import pytest

from ecsgame.core.controls import KEYS
from ecsgame.hosts.desktop import platforms
from ecsgame.hosts.desktop.devices import KeyboardAndMouse
from ecsgame.hosts.desktop.keys import KEY_CONTROLS, MAC_KEY_CODES, PC_SCAN_CODES, key
from ecsgame.hosts.desktop.platforms import EXTENDED_KEY, WAS_DOWN, WM_KEYDOWN, WM_KEYUP, MacOS, Windows

PUNCTUATION = {
    **{"-": "MINUS", "=": "EQUALS", "[": "LEFTBRACKET", "]": "RIGHTBRACKET", "\\": "BACKSLASH"},
    **{";": "SEMICOLON", "'": "QUOTE", "`": "BACKQUOTE", ",": "COMMA", ".": "PERIOD", "/": "SLASH"},
}


def test_the_macs_key_codes_are_those_that_pyglet_lists():
    listed = runpy.run_path(str(Path(pyglet.__file__).parent / "libs" / "darwin" / "quartzkey.py"))
    names = {code: PUNCTUATION.get(chr(symbol), chr(symbol)) for code, symbol in MAC_KEY_CODES.items()}
    assert [listed[f"QZ_{name}"] for name in names.values()] == list(names)


@pytest.mark.parametrize("codes", [PC_SCAN_CODES, MAC_KEY_CODES])
def test_every_key_that_prints_has_a_place(codes):
    placed = {control for symbol in codes.values() for control in KEY_CONTROLS[symbol]}
    printing = [name for name in KEYS if len(name) == 1] + list(KEYS[KEYS.index("minus") :])
    assert placed == {f"key.{name}" for name in printing}


class Win32Window:
    vsync = True

    def __init__(self):
        self.context, self.dispatch_event, self._event_key = Mock(), Mock(), Mock()
        self._event_handlers = {}
        self._create()

    def _create(self):
        self.set_vsync(True)

    def set_vsync(self, vsync):
        self.context.set_vsync(0)

    def send(self, message, first, second):
        self._event_handlers[message](message, first, second)


@pytest.fixture
def win32():
    return type("Window", (Windows, Win32Window), {})()


def test_a_window_on_windows_waits_for_the_screen(win32):
    assert win32.context.set_vsync.call_args == call(True)


def test_on_windows_the_french_z_is_w_and_does_not_repeat(win32):
    place = 0x11 << 16
    for message, details in [(WM_KEYDOWN, place), (WM_KEYDOWN, place | WAS_DOWN), (WM_KEYUP, place)]:
        win32.send(message, ord("Z"), details)
    assert win32.dispatch_event.mock_calls == [
        call("on_key_press", key.W, 0),
        call("on_key_release", key.W, 0),
    ]


def test_on_windows_an_arrow_is_not_the_keypad_key_whose_code_it_shares(win32):
    win32.send(WM_KEYDOWN, 0x25, 0x4B << 16 | EXTENDED_KEY)
    assert (win32.dispatch_event.call_count, win32._event_key.call_count) == (0, 1)


@pytest.mark.parametrize(("ending", "events"), [(1, [call("on_end_session")]), (0, [])])
def test_logging_off_from_windows_is_heard_unless_it_is_called_off(win32, ending, events):
    win32.send(platforms.WM_ENDSESSION, ending, 0)
    assert win32.dispatch_event.mock_calls == events


class RetinaWindow:
    _width, _height = 400, 300

    def set_fullscreen(self, fullscreen):
        if fullscreen:
            self._windowed_size = 2 * self._width, 2 * self._height
        self._width, self._height = (1440, 900) if fullscreen else self._windowed_size


def test_a_retina_window_comes_back_from_fullscreen_at_its_size():
    window = type("Window", (MacOS, RetinaWindow), {})()
    for fullscreen in (True, False, True, False):
        window.set_fullscreen(fullscreen)
    assert (window._width, window._height) == (400, 300)


def test_on_macos_keys_go_by_place_and_quitting_closes_the_window(monkeypatch):
    cocoa, keymap, window = Mock(), {}, Mock(visible=True)
    monkeypatch.setitem(sys.modules, "pyglet.app.cocoa", cocoa)
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin.quartzkey", SimpleNamespace(keymap=keymap))
    monkeypatch.setattr(platforms, "pyglet", Mock(**{"app.windows": [window]}))
    MacOS.prepare()
    assert keymap[0x0D] == key.W
    (method,) = cocoa._AppDelegate_Implementation._AppDelegate.method.return_value.call_args.args
    assert method.__name__.replace("_", ":") == "applicationShouldTerminate:"
    assert method(None, None) == platforms.NS_TERMINATE_CANCEL
    assert window.dispatch_event.mock_calls == [call("on_close")]


def test_a_key_let_go_under_command_does_not_stick():
    keyboard = KeyboardAndMouse(Mock(), listener := Mock())
    keyboard.on_key_press(key.D, 0)
    keyboard.on_key_release(key.LCOMMAND, 0)
    assert listener.mock_calls == [call.press("key.d"), call.release("key.d")]
