"""Keys, mouse and gamepad as a game sees them: a state that changes only between ticks."""

from collections import deque
from collections.abc import Iterable, Set
from math import isfinite
from typing import Any, NamedTuple
from unicodedata import category

from ecsgame.core.controls import (
    ALL_AXES,
    AXES,
    CONTROLS,
    ON_ANY_PAD,
    ON_EACH_PAD,
    SHARED_CONTROLS,
    STANDARD_BINDINGS,
    action_controls,
    control_name,
    require_number,
    split_player,
)
from ecsgame.core.durations import to_seconds
from ecsgame.core.input_readers import HELD_FROM, InputReader, PlayerReader
from ecsgame.core.kinds import Duration
from ecsgame.core.taps import CLICK, Taps
from ecsgame.errors import InvalidValueError, NotFoundError, require_choice, suggest

LARGEST_VIEW = 16384
LONGEST_TYPED = 10_000
# Seconds. Linux counts them in 16 bits of milliseconds.
LONGEST_RUMBLE = 30
REMEMBERED_RUMBLES = 100

# The name of the Input method that was called, then its arguments.
InputEvent = tuple[Any, ...]


class Rumble(NamedTuple):
    """`pad` is None for every gamepad."""

    pad: int | None
    strength: float
    duration: float


class Input(InputReader):
    """Devices and tests feed it with `press`, `release`, `move_pointer` and `move_axis`.

    Systems ask it about an action such as "jump", or a control such as "key.space". What is fed takes
    effect on the next tick.
    """

    def __init__(self, tick_rate: int = 60) -> None:
        self._tick_rate = tick_rate
        self.bindings = dict(STANDARD_BINDINGS)
        self.dead_zone = 0.2
        #: In view pixels; None until the pointer first moves.
        self.pointer: tuple[float, float] | None = None
        #: Whether the window shows the pointer, or an image to centre on it. It is in no snapshot.
        self.cursor: bool | str = True
        # What the game has asked of the window since the last frame.
        self._fullscreen_requests: deque[bool | str] = deque(maxlen=16)
        #: The size of a view that follows its window; None until that is first resized.
        self.size: tuple[int, int] | None = None
        #: The numbers of the gamepads that are plugged in, in order.
        self.pads: tuple[int, ...] = ()
        #: The latest rumbles, oldest first.
        self.rumbles: deque[Rumble] = deque(maxlen=REMEMBERED_RUMBLES)
        self._unfelt: deque[Rumble] = deque(maxlen=REMEMBERED_RUMBLES)
        #: What took effect on this tick.
        self.applied: list[InputEvent] = []
        #: The actions and controls that the game names, or has asked about.
        self.named: set[str] = set()
        # The controls that each action had when it was last asked about.
        self._noted: dict[str, tuple[str, ...]] = {}
        # Whether the game has ever listened for typing, and whether it wants every key just now.
        self._hears_typing = False
        self._wants_all_keys = False
        # The controls of players' actions, and the bindings that they were worked out from.
        self._resolved: dict[str, tuple[str, ...]] = {}
        self._resolved_from: dict[str, tuple[str, ...]] = {}
        self._waiting: deque[InputEvent] = deque()
        self._levels: dict[str, float] = {}
        self._was_held: set[str] = set()
        self._pressed: set[str] = set()
        self._released: set[str] = set()
        # Down but hidden from the game, and those of them that came up on this tick.
        self._consumed: set[str] = set()
        self._released_unheard: set[str] = set()
        self._taps = Taps()

    def bind(self, action: str, *controls: str) -> None:
        """Makes `action` stand for any of `controls`. "player2.jump" is an action of one player."""
        split_player(action)
        self.bindings[action] = tuple(control_name(control) for control in controls)

    def player(self, number: int) -> InputReader:
        """One player's part of the input. Player 2 has gamepad 2, and whatever is bound to "player2."."""
        require_number("player", number)
        return PlayerReader(self, number)

    def rumble(self, strength: float = 1.0, *, duration: Duration = 0.2, pad: int | None = None) -> None:
        """Shakes one gamepad, or every one, in place of its last rumble. A strength of 0 stops it."""
        if pad is not None:
            require_number("gamepad", pad)
        seconds = to_seconds(duration, self._tick_rate)
        if not (0 <= strength <= 1 and seconds <= LONGEST_RUMBLE):
            raise InvalidValueError(
                f"a rumble has a strength of 0 to 1 and lasts up to {LONGEST_RUMBLE} seconds, "
                f"not {strength} and {duration}."
            )
        self.rumbles.append(Rumble(pad, strength, seconds))
        self._unfelt.append(self.rumbles[-1])

    def uses(self, control: str) -> bool:
        """Whether the game has a use for this control, so that the window should leave it alone."""
        if self._wants_all_keys:
            return True
        return control in self.named or any(control in controls for controls in self.bindings.values())

    def press(self, name: str) -> None:
        """Holds down a control, or the first control of an action, until it is released."""
        for control in self._controls(name)[:1]:
            self._waiting.append(("press", control))

    def release(self, name: str) -> None:
        for control in self._controls(name)[:1]:
            self._waiting.append(("release", control))

    def move_pointer(self, x: float, y: float) -> None:
        if not (isfinite(x) and isfinite(y)):
            raise InvalidValueError(f"the pointer cannot move to ({x}, {y}).")
        self._wait_replacing(("move_pointer", float(x), float(y)))

    def move_axis(self, axis: str, value: float) -> None:
        """Sets a stick's axis, from -1 to 1, or a trigger, from 0 to 1."""
        if axis not in ALL_AXES:
            require_choice("an axis", axis, AXES)
        if not isfinite(value):
            raise InvalidValueError(f"{axis} cannot be {value}.")
        self._waiting.append(("move_axis", axis, max(-1.0, min(1.0, float(value)))))

    def connect_pad(self, pad: int) -> None:
        require_number("gamepad", pad)
        self._waiting.append(("connect_pad", int(pad)))

    def disconnect_pad(self, pad: int) -> None:
        """Unplugs a gamepad, which lets go of all that it held."""
        require_number("gamepad", pad)
        self._waiting.append(("disconnect_pad", int(pad)))

    def type_text(self, text: str) -> None:
        """Types characters of any language, as a keyboard's layout or an input method makes them."""
        if not isinstance(text, str) or len(text) > LONGEST_TYPED:
            raise InvalidValueError(f"what is typed is text of at most {LONGEST_TYPED:,} characters.")
        # Enter, Backspace and their like arrive as keys.
        if printable := "".join(it for it in text if category(it) not in ("Cc", "Cs", "Zl", "Zp")):
            self._waiting.append(("type_text", printable))

    def resize(self, width: int, height: int) -> None:
        if not (1 <= width <= LARGEST_VIEW and 1 <= height <= LARGEST_VIEW):
            raise InvalidValueError(f"a view is 1 to {LARGEST_VIEW} pixels a side, not {width} by {height}.")
        self._wait_replacing(("resize", int(width), int(height)))

    def typed(self) -> str:
        """The characters that were typed on this tick."""
        self._hears_typing = True
        return "".join(event[1] for event in self.applied if event[0] == "type_text")

    def pressed(self, name: str) -> bool:
        """Whether it went down on this tick."""
        controls = self._asked(name)
        if self._pressed.isdisjoint(controls):
            return False
        return (self._was_held - self._released).isdisjoint(controls)

    def released(self, name: str) -> bool:
        """Whether it came up on this tick."""
        controls = self._asked(name)
        if self._released.isdisjoint(controls):
            return False
        return not any(self._is_down(it) for it in controls if it not in self._released)

    def strength(self, name: str) -> float:
        """From 0 to 1. Only sticks and triggers give values in between."""
        controls, levels = self._asked(name), self._levels
        if self._released and not (self._pressed & self._released).isdisjoint(controls):
            return 1.0
        strongest = 0.0
        for control in levels:
            if control in controls and levels[control] > strongest:
                strongest = levels[control]
        return strongest

    def consume(self, name: str) -> None:
        """Hides a press of this tick from whoever asks next, along with its holding and its release."""
        controls = self._pressed.intersection(self._controls(name))
        # A press on a gamepad goes by two names.
        twins = [twin for it in controls for twin in ON_EACH_PAD.get(it) or [ON_ANY_PAD.get(it, it)]]
        for control in controls | self._pressed.intersection(twins):
            self._pressed.remove(control)
            self._taps.forget(control)
            if self._levels.pop(control, 0.0) >= HELD_FROM:
                self._consumed.add(control)
            elif control in self._released:
                self._released.remove(control)
                self._released_unheard.add(control)

    def advance(self) -> None:
        """Starts a tick. Whatever would hide an earlier event of the same tick waits for the next."""
        self._was_held, self._wants_all_keys = self._down(), False
        self._forget_tick()
        while self._waiting and not self._would_hide(self._waiting[0]):
            self.applied.append(self._waiting.popleft())
            self._apply(self.applied[-1])

    def save_state(self) -> dict[str, Any]:
        levels = dict(sorted((self._levels | dict.fromkeys(self._consumed, 1.0)).items()))
        state = {"levels": levels, "pointer": self.pointer, "size": self.size, "waiting": list(self._waiting)}
        seldom = {"consumed": sorted(self._consumed), "pads": list(self.pads), "taps": self._taps.recent}
        return state | {key: value for key, value in seldom.items() if value}

    def load_state(self, state: dict[str, Any]) -> None:
        self._consumed, self.pads = set(state.get("consumed", ())), tuple(state.get("pads", ()))
        self._levels = {name: level for name, level in state["levels"].items() if name not in self._consumed}
        self.pointer, self.size, self._waiting = state["pointer"], state["size"], deque(state["waiting"])
        self._taps.recent = list(state.get("taps", ()))
        self._forget_tick()

    def _expect_typing(self) -> None:
        """Until the next tick, the window keeps no letter for itself."""
        self._hears_typing = self._wants_all_keys = True

    def _withhold(self, but: Iterable[str] = ()) -> None:
        """Consumes every press, and makes what was held from before seem to come up."""
        but = {twin for control in but for twin in (control, *ON_EACH_PAD.get(control, ()))}
        for control in self._pressed.difference(but):
            self.consume(control)
        for control in self._levels.keys() - but:
            if self._levels.pop(control) >= HELD_FROM:
                self._consumed.add(control)
                self._released.add(control)

    def _down(self) -> set[str]:
        down = set()
        for control, level in self._levels.items():
            if level >= HELD_FROM:
                down.add(control)
        return down

    def _catch_up(self, last_held: Set[str]) -> None:
        """Reports on this tick the releases that a scene missed while it stood still."""
        self._released |= last_held - self._was_held - self._consumed

    def _forget_tick(self) -> None:
        self._pressed, self._released, self._released_unheard, self.applied = set(), set(), set(), []

    def _asked(self, name: str) -> tuple[str, ...]:
        controls = self._noted.get(name)
        if controls is None or controls is not self.bindings.get(name):
            controls = self._controls(name)
            self.named.update(controls, (name,))
            if "." not in name:
                self._noted[name] = controls
        return controls

    def _controls(self, name: str) -> tuple[str, ...]:
        if name in self.bindings and "." not in name:
            return self.bindings[name]
        if name in CONTROLS:
            return self.bindings.get(name, (name,))
        if self._resolved_from != self.bindings:
            self._resolved_from, self._resolved = dict(self.bindings), {}
        if name in self._resolved:
            return self._resolved[name]
        if (controls := action_controls(self.bindings, name)) is not None:
            self._resolved[name] = controls
            return controls
        name = split_player(name)[1]
        if "." in name:
            return (control_name(name),)
        names: Iterable[str] = [*self.bindings, *SHARED_CONTROLS]
        hint = suggest(name, self.bindings if f"key.{name}" not in CONTROLS else [f"key.{name}"])
        raise NotFoundError(f"there is no input called {name!r}.{hint or suggest(name, names)}")

    def _wait_replacing(self, event: InputEvent) -> None:
        if self._waiting and self._waiting[-1][0] == event[0]:
            self._waiting.pop()
        self._waiting.append(event)

    def _is_down(self, control: str) -> bool:
        return self._levels.get(control, 0.0) >= HELD_FROM

    def _would_hide(self, event: InputEvent) -> bool:
        if event[0] not in ("move_pointer", "press", "release"):
            return False
        released = self._released | self._released_unheard
        if event[0] == "move_pointer":
            return any(control.startswith("mouse.") for control in self._pressed | released)
        return event[1] in (self._pressed if event[0] == "press" else released)

    def _apply(self, event: InputEvent) -> None:
        match event:
            case ("press", control):
                self._feed(control, 1.0)
            case ("release", control):
                self._feed(control, 0.0)
            case ("move_pointer", x, y):
                self.pointer = (x, y)
            case ("resize", width, height):
                self.size = (width, height)
            case ("move_axis", axis, value):
                for half, push in zip(ALL_AXES[axis], (-value, value), strict=True):
                    if half is not None:
                        self._feed(half, max(0.0, push - self.dead_zone) / (1 - self.dead_zone))
            case ("connect_pad", pad):
                self.pads = tuple(sorted({*self.pads, pad}))
            case ("disconnect_pad", pad):
                self.pads = tuple(it for it in self.pads if it != pad)
                for control in [*self._levels, *self._consumed]:
                    if control.startswith(f"pad{pad}."):
                        self._feed(control, 0.0)

    def _feed(self, control: str, level: float) -> None:
        """Of all the gamepads, the one that is pushed farthest counts as "pad"."""
        if control in ON_ANY_PAD:
            self._set_level(control, level)
            control, level = ON_ANY_PAD[control], 0.0
        for numbered in ON_EACH_PAD.get(control, ()):
            level = max(level, 1.0 if numbered in self._consumed else self._levels.get(numbered, 0.0))
        self._set_level(control, level)

    def _set_level(self, control: str, level: float) -> None:
        if control in self._consumed:
            if level >= HELD_FROM:
                return
            self._consumed.remove(control)
            self._released_unheard.add(control)
        was_down = self._is_down(control)
        self._levels[control] = level
        if not level:
            del self._levels[control]
        if self._is_down(control) != was_down:
            (self._released if was_down else self._pressed).add(control)
            if not was_down and (control == CLICK or control in self.bindings.get("confirm", ())):
                self._taps.note(control)
