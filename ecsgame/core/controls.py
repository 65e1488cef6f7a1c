"""The names of keys, mouse buttons and gamepad controls."""

from string import ascii_lowercase, digits

from ecsgame.errors import InvalidValueError, suggest

KEYS = (
    *ascii_lowercase,
    *digits,
    *(f"f{number}" for number in range(1, 13)),
    *("left", "right", "up", "down", "space", "enter", "escape", "tab", "backspace", "delete", "insert"),
    *("home", "end", "page_up", "page_down", "shift", "ctrl", "alt", "pause"),
    *("minus", "equals", "plus", "comma", "period", "slash", "backslash", "semicolon", "apostrophe"),
    *("grave", "left_bracket", "right_bracket"),
)
MOUSE_BUTTONS = ("left", "middle", "right", "wheel_up", "wheel_down")
PAD_BUTTONS = (
    *("a", "b", "x", "y", "start", "back", "left", "right", "up", "down"),
    *("left_shoulder", "right_shoulder", "left_stick", "right_stick"),
)

# Each axis reads from -1 to 1 (y points down), and is bound by its halves.
AXES: dict[str, tuple[str | None, str]] = {
    "pad.left_x": ("pad.left_stick_left", "pad.left_stick_right"),
    "pad.left_y": ("pad.left_stick_up", "pad.left_stick_down"),
    "pad.right_x": ("pad.right_stick_left", "pad.right_stick_right"),
    "pad.right_y": ("pad.right_stick_up", "pad.right_stick_down"),
    "pad.left_trigger": (None, "pad.left_trigger"),
    "pad.right_trigger": (None, "pad.right_trigger"),
}

CONTROLS = frozenset(
    [f"key.{key}" for key in KEYS]
    + [f"mouse.{button}" for button in MOUSE_BUTTONS]
    + [f"pad.{button}" for button in PAD_BUTTONS]
    + [half for halves in AXES.values() for half in halves if half]
)

# The actions that every game has. A game may bind them to other controls.
STANDARD_BINDINGS: dict[str, tuple[str, ...]] = {
    "left": ("key.left", "key.a", "pad.left", "pad.left_stick_left"),
    "right": ("key.right", "key.d", "pad.right", "pad.left_stick_right"),
    "up": ("key.up", "key.w", "pad.up", "pad.left_stick_up"),
    "down": ("key.down", "key.s", "pad.down", "pad.left_stick_down"),
    "jump": ("key.space", "key.up", "key.w", "pad.a"),
    "confirm": ("key.enter", "key.space", "pad.a"),
}


def control_name(name: str) -> str:
    """`name` in its standard spelling, or a refusal that offers the nearest."""
    control = name.strip().lower()
    if control not in CONTROLS:
        hint = suggest(control, CONTROLS) or ' Names look like "key.space", "mouse.left" and "pad.a".'
        raise InvalidValueError(f"there is no control called {name!r}.{hint}")
    return control
