"""Turning real time into whole ticks, and spacing out frames."""

from math import ceil

# Seconds. After a longer stall the game loses the time, because catching up would only stall it again.
MOST_CATCH_UP = 0.1
# Where the driver does not wait for the screen, a frame lasts this share of a refresh. It is under 1 so that
# where the driver does wait, a frame is never held back.
SHORTEST_FRAME = 0.99
# Seconds. However slow the frames, the system's events get this long between two of them.
SHORTEST_DELAY = 0.001


class Pacer:
    def __init__(self) -> None:
        #: How far real time has run into the next tick, from 0 to 1.
        self.blend = 0.0

    def ticks_due(self, seconds: float, tick_rate: float) -> int:
        """The ticks to run now that `seconds` more have passed."""
        due, self.blend = divmod(self.blend + seconds * tick_rate, 1.0)
        return min(int(due), ceil(MOST_CATCH_UP * tick_rate))


class FrameLimiter:
    """Keeps frames to the screen's rate. A timer that wakes late is made up for by the next."""

    def __init__(self, refresh_rate: float) -> None:
        self._period = SHORTEST_FRAME / refresh_rate
        self._due = 0.0

    def delay(self, now: float) -> float:
        """The seconds to wait after a frame that ended `now`."""
        self._due = max(self._due + self._period, now - self._period)
        return max(self._due - now, SHORTEST_DELAY)
