"""Gamepads, which may come and go during play."""

import sys
import warnings
from contextlib import suppress
from functools import cache
from typing import Any

import pyglet

from ecsgame.core.controls import PAD_BUTTONS, PLAYERS, on_pad
from ecsgame.game.frames import Listener

# pyglet's names are ours without the underscores.
BUTTONS = {name.replace("_", ""): f"pad.{name}" for name in PAD_BUTTONS}
TRIGGERS = {"lefttrigger": "pad.left_trigger", "righttrigger": "pad.right_trigger"}
STICKS = {"leftstick": "pad.left", "rightstick": "pad.right"}


def system_gamepads() -> Any:
    """pyglet's ControllerManager, told of the window now open, or None where there can be no gamepad."""
    try:
        with warnings.catch_warnings(action="ignore"):
            manager = _manager()
            if sys.platform == "win32":
                from pyglet.input.win32.directinput import _di_manager

                follow_open_window(_di_manager)
    except Exception:  # a missing library, function or device each raise their own kind
        return None
    return manager


@cache
def _manager() -> Any:
    """One serves every window."""
    return pyglet.input.ControllerManager()


def follow_open_window(direct_input: Any) -> None:
    """Windows tells one window of new gamepads, and pyglet goes on listening to it after it has closed."""
    direct_input.on_close()
    direct_input.register_device_events()
    direct_input._recheck_devices()


class Gamepads:
    """Reports to `listener` until it is closed."""

    def __init__(self, listener: Listener, manager: Any) -> None:
        self._listener = listener
        self._manager = manager
        self._numbers: dict[Any, int] = {}
        # What was last reported of each control and axis, as pyglet repeats those that have not changed.
        self._reported: dict[str, float] = {}
        if manager is not None:
            manager.push_handlers(on_connect=self._connect, on_disconnect=self._disconnect)
            with suppress(Exception):
                for pad in manager.get_controllers():
                    self._connect(pad)

    def close(self) -> None:
        if self._manager is not None:
            self._manager.pop_handlers()
        for pad in list(self._numbers):
            self._disconnect(pad)

    def rumble(self, number: int, strong: float, weak: float, seconds: float) -> None:
        for pad in (pad for pad, its in self._numbers.items() if its == number):
            with suppress(Exception):  # it may have no motors
                # To Linux, a length of 0 ms is no end.
                if (strong or weak) and seconds >= 0.001:
                    pad.rumble_play_strong(strong, seconds)
                    pad.rumble_play_weak(weak, seconds)
                else:
                    pad.rumble_stop_strong()
                    pad.rumble_stop_weak()

    def on_button_press(self, pad: Any, button: str) -> None:
        self._push(pad, button, 1.0)

    def on_button_release(self, pad: Any, button: str) -> None:
        self._push(pad, button, 0.0)

    def on_dpad_motion(self, pad: Any, vector: Any) -> None:
        pushes = {"left": -vector.x, "right": vector.x, "up": vector.y, "down": -vector.y}
        for direction, push in pushes.items():
            (self.on_button_press if push > 0 else self.on_button_release)(pad, direction)

    def on_stick_motion(self, pad: Any, stick: str, vector: Any) -> None:
        self._move(pad, f"{STICKS[stick]}_x", vector.x)
        self._move(pad, f"{STICKS[stick]}_y", -vector.y)

    def on_trigger_motion(self, pad: Any, trigger: str, value: float) -> None:
        self._move(pad, TRIGGERS[trigger], value)

    def _push(self, pad: Any, button: str, level: float) -> None:
        if button in TRIGGERS:  # on some pads they are plain buttons
            self._move(pad, TRIGGERS[button], level)
        elif button in BUTTONS and (control := self._changed(pad, BUTTONS[button], level)):
            (self._listener.press if level else self._listener.release)(control)

    def _move(self, pad: Any, axis: str, value: float) -> None:
        if changed := self._changed(pad, axis, value):
            self._listener.move_axis(changed, value)

    def _changed(self, pad: Any, name: str, value: float) -> str | None:
        """Its name on that pad, if the value is news."""
        name = on_pad(name, self._numbers[pad])
        before, self._reported[name] = self._reported.get(name, 0.0), value
        return None if value == before else name

    def _connect(self, pad: Any) -> None:
        free = [number for number in PLAYERS if number not in self._numbers.values()]
        if pad in self._numbers or not free:
            return
        # A pad that another program holds, that we may not read or whose driver fails is as good as absent.
        with suppress(Exception):
            pad.open()
            self._numbers[pad] = free[0]
            pad.push_handlers(self)
            self._listener.connect_pad(free[0])

    def _disconnect(self, pad: Any) -> None:
        if pad not in self._numbers:
            return
        pad.remove_handlers(self)
        self.rumble(self._numbers[pad], 0.0, 0.0, 0.0)
        number = self._numbers.pop(pad)
        self._reported = {
            name: it for name, it in self._reported.items() if not name.startswith(f"pad{number}.")
        }
        self._listener.disconnect_pad(number)
        with suppress(Exception):
            pad.close()
