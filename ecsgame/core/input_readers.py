"""The questions that a game asks of input."""

from abc import ABC, abstractmethod
from math import sqrt

from ecsgame.core.controls import on_pad

# How far a stick or trigger must be pushed to count as held.
HELD_FROM = 0.5


class InputReader(ABC):
    """What can be asked of all the devices, and of one player's."""

    @abstractmethod
    def pressed(self, name: str) -> bool: ...
    @abstractmethod
    def released(self, name: str) -> bool: ...
    @abstractmethod
    def strength(self, name: str) -> float: ...

    def held(self, name: str) -> bool:
        """Whether it is down. A tap shorter than a tick is held for that tick."""
        return self.strength(name) >= HELD_FROM

    def axis(self, negative: str, positive: str) -> float:
        """From -1 to 1."""
        return self.strength(positive) - self.strength(negative)

    def direction(
        self, left: str = "left", right: str = "right", up: str = "up", down: str = "down"
    ) -> tuple[float, float]:
        """A vector no longer than 1, so that diagonals are no faster."""
        x, y = self.axis(left, right), self.axis(up, down)
        length = max(1.0, sqrt(x * x + y * y))
        return x / length, y / length


class PlayerReader(InputReader):
    """Takes an action as that player's, and "pad.a" as of that player's gamepad."""

    def __init__(self, source: InputReader, player: int) -> None:
        self._source = source
        self._player = player

    def pressed(self, name: str) -> bool:
        return self._source.pressed(self._own(name))

    def released(self, name: str) -> bool:
        return self._source.released(self._own(name))

    def strength(self, name: str) -> float:
        return self._source.strength(self._own(name))

    def _own(self, name: str) -> str:
        return on_pad(name, self._player) if "." in name else f"player{self._player}.{name}"
