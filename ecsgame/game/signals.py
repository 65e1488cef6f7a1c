"""Turning Ctrl+C, `kill` and a closed terminal into a request to stop between ticks."""

import _thread
import ctypes
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

SIGNALS = [it for it in signal.Signals if it.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]
# Seconds for a tick that is stuck, before it is interrupted. Windows gives a closed console five.
GRACE = 4.0
# Windows' console events from this number up (close, log off, shut down) end the process.
CTRL_CLOSE_EVENT = 2


class StopRequest:
    """A loop that finds it `requested` ends its game and returns."""

    def __init__(self) -> None:
        self.requested = False
        self._signal = signal.SIGINT
        self._overdue = False
        self._process, self._thread = os.getpid(), threading.get_ident()
        self._timer = threading.Timer(GRACE, self._interrupt)
        self._timer.daemon = True

    def receive(self, number: int, frame: object = None) -> None:
        if os.getpid() != self._process:  # a forked child inherits the handler, but has no game to end
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)
        # Only a second Ctrl+C is impatience. Shells and `timeout` send the other signals twice at once.
        if self._overdue or (self.requested and number == signal.SIGINT):
            self._overdue = False
            raise self.exception()
        if not self.requested:
            self.requested, self._signal = True, signal.Signals(number)
            self._timer.start()

    def exception(self) -> BaseException:
        return KeyboardInterrupt() if self._signal == signal.SIGINT else SystemExit(128 + self._signal)

    def close(self) -> None:
        self._timer.cancel()

    def _interrupt(self) -> None:
        self._overdue = True
        if sys.platform == "win32":
            _thread.interrupt_main(signal.SIGINT)
        else:  # a real signal, which also wakes a call that is waiting
            signal.pthread_kill(self._thread, self._signal)


@contextmanager
def stopping_on_signals() -> Iterator[StopRequest]:
    """After a signal, leaving the block raises KeyboardInterrupt or SystemExit. Blocks may be nested."""
    if threading.current_thread() is not threading.main_thread():  # which alone receives signals
        yield StopRequest()
        return
    with ExitStack() as undo:
        owners = (getattr(signal.getsignal(number), "__self__", None) for number in SIGNALS)
        stop = next((it for it in owners if isinstance(it, StopRequest)), None)
        if stop is None:
            stop = StopRequest()
            undo.callback(stop.close)
        for number in SIGNALS:
            if signal.getsignal(number) not in (signal.SIG_IGN, None):  # as under nohup
                undo.callback(signal.signal, number, signal.signal(number, stop.receive))
        undo.enter_context(_outlasting_the_console(stop))
        yield stop
    if stop.requested:
        raise stop.exception()


@contextmanager
def _outlasting_the_console(stop: StopRequest) -> Iterator[None]:
    """When its console closes, Windows ends a process as soon as the handler returns."""
    if sys.platform != "win32":
        yield
    else:

        def handle(event: int) -> bool:
            if event < CTRL_CLOSE_EVENT:
                return False
            stop.receive(signal.SIGTERM)
            time.sleep(2 * GRACE)  # on its own thread, until the main one exits
            return True

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            # Windows would wait here for a handler that is running.
            if not stop.requested:
                ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)
            else:
                _running_handlers.append(handler)


# A callback that Windows may still call must not be freed.
_running_handlers: list[object] = []
