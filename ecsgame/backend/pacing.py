"""Turning real time into whole ticks."""

from math import ceil

# Seconds. After a longer stall the game loses the time, because catching up would only stall it again.
MOST_CATCH_UP = 0.1


class Pacer:
    def __init__(self) -> None:
        #: How far real time has run into the next tick, from 0 to 1.
        self.blend = 0.0

    def ticks_due(self, seconds: float, tick_rate: int) -> int:
        """The ticks to run now that `seconds` more have passed."""
        due, self.blend = divmod(self.blend + seconds * tick_rate, 1.0)
        return min(int(due), ceil(MOST_CATCH_UP * tick_rate))
