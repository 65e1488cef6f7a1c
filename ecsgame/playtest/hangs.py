"""Breaking out of a tick that never ends."""

import ctypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import process_time

# Seconds of the processor's time, so that a busy machine is not taken for a hung game.
LONGEST_TICK = 5.0
SECONDS_BETWEEN_LOOKS = 0.2


class Hung(BaseException):
    """Not an Exception, so that the loop which is to blame does not catch it."""


class Pulse:
    """Its `beats` go up as each tick starts and as it ends, so they are odd within one."""

    beats = 0


PULSE = Pulse()


@contextmanager
def breaking_hangs() -> Iterator[None]:
    """Raises Hung in this thread when one of its ticks has gone on for too long."""
    thread, over = threading.get_ident(), threading.Event()

    def look() -> None:
        beats, since = PULSE.beats, process_time()
        while not over.wait(SECONDS_BETWEEN_LOOKS):
            if PULSE.beats != beats or beats % 2 == 0:
                beats, since = PULSE.beats, process_time()
            elif process_time() - since > LONGEST_TICK:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Hung))
                since = process_time()

    threading.Thread(target=look, daemon=True).start()
    try:
        yield
    finally:
        over.set()
