"""Keys by their place on the keyboard, whatever the layout. Each is named as on a US one."""

import pyglet

from ecsgame.core.controls import KEYS
from ecsgame.hosts import opengl  # noqa: F401  # pyglet.window loads OpenGL, and this explains a failure

key = pyglet.window.key

# pyglet's names for a key, where they are not just its own in capitals.
OTHER_NAMES = {
    "enter": ("ENTER", "NUM_ENTER"),
    "page_up": ("PAGEUP",),
    "page_down": ("PAGEDOWN",),
    "shift": ("LSHIFT", "RSHIFT"),
    "ctrl": ("LCTRL", "RCTRL"),
    "alt": ("LALT", "RALT", "LOPTION", "ROPTION"),
    "minus": ("MINUS", "NUM_SUBTRACT"),
    "plus": ("EQUAL", "NUM_ADD"),  # a laptop's only plus is on the equals key
    "equals": ("EQUAL",),
    "left_bracket": ("BRACKETLEFT",),
    "right_bracket": ("BRACKETRIGHT",),
    **{str(digit): (f"_{digit}", f"NUM_{digit}") for digit in range(10)},
}


def _controls_by_symbol() -> dict[int, list[str]]:
    controls: dict[int, list[str]] = {}
    for name in KEYS:
        for symbol in OTHER_NAMES.get(name, [name.upper()]):
            controls.setdefault(getattr(key, symbol), []).append(f"key.{name}")
    return controls


def _by_code(runs: dict[int, str]) -> dict[int, int]:
    """Each run of keys has consecutive codes. pyglet's symbol for a key that prints is its character."""
    return {first + step: ord(char) for first, run in runs.items() for step, char in enumerate(run)}


KEY_CONTROLS = _controls_by_symbol()

# Only keys that print are listed. The others are alike in every layout, and a player may have swapped them.
_KEYPAD = ("7", "8", "9", "SUBTRACT", "4", "5", "6", "ADD", "1", "2", "3", "0")
PC_SCAN_CODES = {
    **_by_code({0x02: "1234567890-=", 0x10: "qwertyuiop[]", 0x1E: "asdfghjkl;'`", 0x2B: "\\zxcvbnm,./"}),
    **{0x47 + step: getattr(key, f"NUM_{name}") for step, name in enumerate(_KEYPAD)},
}
MAC_KEY_CODES = _by_code(
    {0x00: "asdfhgzxcv", 0x0B: "bqweryt123465=97-80]ou[ip", 0x25: "lj'k;\\,/nm.", 0x32: "`"}
)
