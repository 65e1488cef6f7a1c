"""The latest presses that went to play, of the controls that also work menus."""

from ecsgame.core.controls import STANDARD_BINDINGS

# Seconds. A player who pressed this recently as an interface opens may press again without having seen it.
STILL_TAPPING = 1.0
# Seconds that it takes to see an interface and stop.
TIME_TO_NOTICE = 0.8
# Ticks from a press to the interface that it opens: in that scene, or in the next.
TICKS_TO_OPEN = 2.5
MOST_TAPS = 64
CLICK = "mouse.left"


class Taps:
    """Tells a press that only goes on with play, such as firing, from one that is meant for an interface."""

    def __init__(self) -> None:
        #: Each control, and the seconds of play since, oldest first.
        self.recent: list[tuple[str, float]] = []
        #: Recordings of format 1 were played with every press taken as meant.
        self.enabled = True

    def note(self, control: str) -> None:
        if self.enabled:
            self.recent = [*self.recent[1 - MOST_TAPS :], (control, 0.0)]

    def forget(self, control: str) -> None:
        """Its press on this tick did not go to play after all."""
        self.recent = [tap for tap in self.recent if tap != (control, 0.0)]

    def age(self, dt: float) -> None:
        self.recent = [(it, age + dt) for it, age in self.recent if age < STILL_TAPPING + TIME_TO_NOTICE]

    def is_stray(self, control: str, ticks_open: int, dt: float) -> bool:
        """Whether its press is not meant for an interface that has been open for so long."""
        if (seconds := ticks_open * dt) >= TIME_TO_NOTICE:
            return False
        leads = [age - seconds for it, age in self.recent if it == control]
        leads = [lead for lead in leads if -dt / 2 < lead < STILL_TAPPING]
        has_opened_it = bool(leads) and leads[-1] < TICKS_TO_OPEN * dt
        if control == CLICK and has_opened_it:
            return False
        # One press of Enter, or one click, is more likely a step on the way to the interface.
        return len(leads) > (has_opened_it or control not in STANDARD_BINDINGS["jump"])
