"""The names of keys, mouse buttons and gamepad controls."""

import re
from collections.abc import Mapping
from string import ascii_lowercase, digits

from ecsgame.errors import InvalidValueError, suggest

MOST_PLAYERS = 8
PLAYERS = range(1, MOST_PLAYERS + 1)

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

SHARED_CONTROLS = frozenset(
    [f"key.{key}" for key in KEYS]
    + [f"mouse.{button}" for button in MOUSE_BUTTONS]
    + [f"pad.{button}" for button in PAD_BUTTONS]
    + [half for halves in AXES.values() for half in halves if half]
)


def on_pad(control: str, pad: int) -> str:
    """A control or axis of any gamepad, as that of one. Others are as they are."""
    return f"pad{pad}{control[3:]}" if control.startswith("pad.") else control


# "pad.a" is down while any of "pad1.a" to "pad8.a" is.
ON_EACH_PAD = {
    it: tuple(on_pad(it, pad) for pad in PLAYERS) for it in SHARED_CONTROLS if it.startswith("pad.")
}
ON_ANY_PAD = {numbered: shared for shared, each in ON_EACH_PAD.items() for numbered in each}
CONTROLS = SHARED_CONTROLS.union(ON_ANY_PAD)
ALL_AXES = AXES | {
    on_pad(axis, pad): (low and on_pad(low, pad), on_pad(high, pad))
    for axis, (low, high) in AXES.items()
    for pad in PLAYERS
}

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
        if numbered := re.match(r"pad(\d{1,9})\.", control):
            require_number("gamepad", int(numbered[1]))
        near = suggest(control, ON_ANY_PAD if numbered else SHARED_CONTROLS)
        hint = near or ' Names look like "key.space", "mouse.left", "pad.a" and "pad2.a".'
        raise InvalidValueError(f"there is no control called {name!r}.{hint}")
    return control


def require_number(what: str, number: int) -> None:
    if isinstance(number, bool | float) or number not in PLAYERS:
        raise InvalidValueError(f"{what}s are numbered from 1 to {MOST_PLAYERS}, so there is no {number!r}.")


def split_player(name: str) -> tuple[int | None, str]:
    """The player and the action in a name such as "player2.jump". Other names have no player."""
    found = re.fullmatch(r"player(\d{1,9})\.(.+)", name, re.IGNORECASE)
    if found is None:
        return None, name
    require_number("player", int(found[1]))
    return int(found[1]), found[2]


def action_controls(bindings: Mapping[str, tuple[str, ...]], name: str) -> tuple[str, ...] | None:
    """None if there is no such action.

    A player has their own controls, and the shared action's on each device that those leave out. Of the
    shared keys and mouse buttons, player 1 has all that no other player has taken.
    """
    player, action = split_player(name)
    if player is None:
        return bindings.get(name)
    own, shared = bindings.get(f"player{player}.{action}"), bindings.get(action)
    if own is None and shared is None:
        is_anothers = any(f"player{other}.{action}" in bindings for other in PLAYERS)
        return () if is_anothers else None
    controls, devices = list(own or ()), {it.startswith("pad") for it in own or ()}
    if True not in devices:
        controls += [it for it in shared or () if it.startswith(("pad.", f"pad{player}."))]
    if False not in devices and player == 1:
        others = tuple(f"player{other}." for other in PLAYERS[1:])
        taken = {it for name, each in bindings.items() if name.startswith(others) for it in each}
        controls += [it for it in shared or () if not it.startswith("pad") and it not in taken]
    return tuple(on_pad(it, player) for it in sorted(controls, key=lambda it: it.startswith("pad")))
