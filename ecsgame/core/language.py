"""Where a world turns for the meaning of expressions. A game file supplies a real language."""

from collections.abc import Mapping
from typing import Any

from ecsgame.errors import InvalidValueError


class Language:
    """That of a world made by hand, which has no expressions."""

    def evaluate(self, text: str, entity: int | None) -> Any:
        raise InvalidValueError(
            f'{text!r} is not a duration such as "30 ticks". Outside a game file, pass a function.'
        )

    def current(self, text: str, entity: int | None, names: Mapping[str, Any] | None = None) -> Any:
        """The value of an expression that is only shown, or None if an entity that it reads is not there."""
        raise InvalidValueError(f"there is no variable {text!r}, and only a game has expressions.")

    def translate(self, text: str) -> str:
        """A text that the game's maker wrote, in the player's language."""
        return text

    def show(self, text: str, entity: int | None, names: Mapping[str, Any] | None = None) -> str:
        return text.replace("{{", "{").replace("}}", "}")
