"""Gamepads, which may come and go during play. All of them act as one."""

import sys
import warnings
from contextlib import suppress
from functools import cache
from typing import Any

import pyglet

from ecsgame.core.controls import AXES, PAD_BUTTONS
from ecsgame.game.frames import Listener
from ecsgame.hosts.desktop.devices import Controls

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
        self._controls = Controls(listener)
        self._open: list[Any] = []
        self._axes: dict[str, dict[Any, float]] = {axis: {} for axis in AXES}
        if manager is not None:
            manager.push_handlers(on_connect=self._connect, on_disconnect=self._disconnect)
            with suppress(Exception):
                for pad in manager.get_controllers():
                    self._connect(pad)

    def close(self) -> None:
        if self._manager is not None:
            self._manager.pop_handlers()
        for pad in list(self._open):
            self._disconnect(pad)

    def on_button_press(self, pad: Any, button: str) -> None:
        if button in TRIGGERS:  # on some pads they are plain buttons
            self._move(pad, TRIGGERS[button], 1.0)
        self._controls.press((pad, button), BUTTONS.get(button))

    def on_button_release(self, pad: Any, button: str) -> None:
        if button in TRIGGERS:
            self._move(pad, TRIGGERS[button], 0.0)
        self._controls.release((pad, button))

    def on_dpad_motion(self, pad: Any, vector: Any) -> None:
        pushes = {"left": -vector.x, "right": vector.x, "up": vector.y, "down": -vector.y}
        for direction, push in pushes.items():
            (self.on_button_press if push > 0 else self.on_button_release)(pad, direction)

    def on_stick_motion(self, pad: Any, stick: str, vector: Any) -> None:
        self._move(pad, f"{STICKS[stick]}_x", vector.x)
        self._move(pad, f"{STICKS[stick]}_y", -vector.y)

    def on_trigger_motion(self, pad: Any, trigger: str, value: float) -> None:
        self._move(pad, TRIGGERS[trigger], value)

    def _move(self, pad: Any, axis: str, value: float) -> None:
        """The pad that is pushed farthest counts, so that one at rest cannot drown out one in use."""
        values = self._axes[axis]
        before = max(values.values(), key=abs, default=0.0)
        values[pad] = value
        after = max(values.values(), key=abs)
        if after != before:
            self._listener.move_axis(axis, after)

    def _connect(self, pad: Any) -> None:
        if pad in self._open:
            return
        # A pad that another program holds, that we may not read or whose driver fails is as good as absent.
        with suppress(Exception):
            pad.open()
            pad.push_handlers(self)
            self._open.append(pad)

    def _disconnect(self, pad: Any) -> None:
        if pad not in self._open:
            return
        self._open.remove(pad)
        pad.remove_handlers(self)
        for button in BUTTONS:
            self._controls.release((pad, button))
        for axis, values in self._axes.items():
            self._move(pad, axis, 0.0)
            del values[pad]
        with suppress(Exception):
            pad.close()
