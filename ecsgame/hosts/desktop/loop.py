"""Having pyglet's event loop call a program once a frame."""

from collections import deque
from collections.abc import Callable
from contextlib import closing
from functools import partial
from time import perf_counter

import pyglet

from ecsgame.game.frames import Program
from ecsgame.game.pacing import FrameLimiter
from ecsgame.game.signals import StopRequest, stopping_on_signals
from ecsgame.hosts.desktop.devices import KeyboardAndMouse
from ecsgame.hosts.desktop.display import Display
from ecsgame.hosts.desktop.gamepads import Gamepads, system_gamepads


def run_program(display: Display, program: Program) -> None:
    """Returns when the program is over or its window is closed. A signal leaves it too, and then raises."""
    with stopping_on_signals() as stop:
        Loop(display, program, stop).run()


class Loop:
    """Holds input back until the next frame.

    Windows and macOS report events from inside their own calls, where an exception is lost and the window
    must not be replaced.
    """

    def __init__(self, display: Display, program: Program, stop: StopRequest) -> None:
        self._display = display
        self._program = program
        self._stop = stop
        self._input: deque[Callable[[], None]] = deque()
        self._keyboard_and_mouse = KeyboardAndMouse(display, self)
        self._limiter = FrameLimiter(display.refresh_rate)
        self._last_frame: float | None = None
        self._closed = False
        self._error: BaseException | None = None
        display.window.push_handlers(self)

    def run(self) -> None:
        # The first frame comes before the slower devices are opened, and its cost is not taken for lag.
        self._program.draw()
        self._gamepads = Gamepads(self, system_gamepads())
        with closing(self._gamepads):
            self._schedule()
            try:
                pyglet.app.run(None)
            finally:
                pyglet.clock.unschedule(self._on_timer)
        if self._error is not None:
            raise self._error

    def press(self, control: str) -> None:
        self._input.append(partial(self._program.press, control))

    def release(self, control: str) -> None:
        self._input.append(partial(self._program.release, control))

    def move_pointer(self, x: float, y: float) -> None:
        self._input.append(partial(self._program.move_pointer, x, y))

    def move_axis(self, axis: str, value: float) -> None:
        self._input.append(partial(self._program.move_axis, axis, value))

    def type_text(self, text: str) -> None:
        self._input.append(partial(self._program.type_text, text))

    def connect_pad(self, pad: int) -> None:
        self._input.append(partial(self._program.connect_pad, pad))

    def disconnect_pad(self, pad: int) -> None:
        self._input.append(partial(self._program.disconnect_pad, pad))

    def on_close(self) -> bool:
        self._closed = True
        return True  # or pyglet would close the window under the next frame

    def on_end_session(self) -> None:
        """The process may be ended as soon as this returns."""
        self._closed = True
        pyglet.clock.unschedule(self._on_timer)
        self._on_timer()

    def _schedule(self) -> None:
        pyglet.clock.get_default().update_time()  # a delay counts from the clock's last reading
        pyglet.clock.schedule_once(self._on_timer, self._limiter.delay(perf_counter()))

    def _on_timer(self, *_: float) -> None:
        try:
            if self._frame():
                self._schedule()
                return
            self._program.leave()
        except BaseException as error:  # the system may be the caller, and would drop it
            self._error = error
        pyglet.app.exit()

    def _frame(self) -> bool:
        """Whether there is to be another."""
        now = perf_counter()
        seconds, self._last_frame = now - (self._last_frame or now), now
        while self._input:
            self._input.popleft()()
        if self._closed or self._stop.requested or self._program.over:
            return False
        self._program.frame(seconds)
        for rumble in self._program.take_rumbles():
            self._gamepads.rumble(*rumble)
        self._display.window.typing = self._program.typing
        return True
