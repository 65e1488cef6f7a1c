"""The page's sound, as a program's speakers."""

from collections.abc import Sequence
from typing import Any

from ecsgame.game.voices import Voice


class PageSpeakers:
    """The page reads `voices` after each frame, and adds to `ended` before the next."""

    def __init__(self) -> None:
        self.voices: list[dict[str, Any]] = []
        self.ended: list[int] = []

    def play(self, voices: Sequence[Voice]) -> list[int]:
        ended, self.ended = self.ended, []
        self.voices = [it._asdict() | {"path": str(it.path)} for it in voices if it.id not in ended]
        return ended

    def forget(self) -> None:
        """A page's files never change."""
