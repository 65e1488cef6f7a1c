"""Pausing on an error in the game, and showing it."""

import sys

from ecsgame.data.tracebacks import explain_failure
from ecsgame.errors import EcsGameError
from ecsgame.game.game import Game
from ecsgame.game.session import Session, Tool
from ecsgame.render.batch import Batch, packed
from ecsgame.render.lines import Style, measure
from ecsgame.tools.panels import BRIGHT, DIM, RED, look_at_panels, paint_keys

BACKDROP = packed("#0b0e1cf2")
MOST_CHARACTERS = 1500


def explain(error: Exception, game: Game) -> str | None:
    """None for what is not the game's fault, which is better told by a traceback."""
    explanation = explain_failure(error, game.definition.script.module)
    return explanation or (str(error) if isinstance(error, EcsGameError) else None)


class ErrorScreen(Tool):
    """`mendable` says whether saving a fix will resume the game."""

    def __init__(self, mendable: bool = True) -> None:
        #: The error that is on screen.
        self.message: str | None = None
        #: Whether there has been an error since the game's files were last read.
        self.failed = False
        self.can_rewind = False
        self._mendable = mendable
        self._frames_left: int | None = None

    def on_error(self, session: Session, error: Exception) -> bool:
        message = explain(error, session.game)
        if message is None:
            return False
        # What draws fails again each frame, and by then its line may have been edited in the file.
        if self.message is not None and message.partition("\n")[0] == self.message.partition("\n")[0]:
            return True
        print(message, file=sys.stderr, flush=True)
        if self.message is None:
            self._frames_left = session.ticks_left
        self.message, self.failed, session.shows_pause = message, True, False
        return True

    def before_frame(self, session: Session) -> None:
        # A run of so many ticks may have nobody watching it, and must still come to its end.
        if self.message is not None and self._frames_left is not None:
            self._frames_left -= 1
            session.over |= self._frames_left <= 0

    def on_control(self, session: Session, control: str, down: bool) -> bool:
        if down and control == "key.f5" and self._mendable:
            self.message = None
        return self.message is not None and control != "key.escape"

    def mended(self, session: Session) -> None:
        if self.message is not None:
            session.paused = False
        self.message, self.failed = None, False

    def paint(self, session: Session, batch: Batch) -> None:
        if self.message is None:
            return
        look_at_panels(batch)
        batch.cover(BACKDROP)
        left = max(24.0, batch.right / 2 - 380)
        width = batch.right - 2 * left
        hint = "Save a fix, and it plays on from here." if self._mendable else ""
        paragraphs = [
            (f"The game stopped at tick {session.game.tick:,}", Style(24, bold=True, wrap=width), RED),
            (self.message[:MOST_CHARACTERS], Style(16, wrap=width), BRIGHT),
            (hint, Style(14, wrap=width), DIM),
        ]
        heights = [measure(text, style)[1] + 18 for text, style, _ in paragraphs]
        y = max(16.0, (batch.bottom - sum(heights)) * 0.45)
        for (text, style, color), height in zip(paragraphs, heights, strict=True):
            batch.text(text, left, y, style, color)
            y += height
        keys = [("F5", "restart")] * self._mendable + [("Hold F7", "rewind")] * self.can_rewind
        paint_keys(batch, [*keys, ("Esc", "quit")])
