"""Where a world turns for the meaning of expressions. A game file supplies a real language."""

from typing import Any

from ecsgame.errors import InvalidValueError


class Language:
    """That of a world made by hand, which has no expressions."""

    def evaluate(self, text: str, entity: int | None) -> Any:
        raise InvalidValueError(
            f'{text!r} is not a duration such as "30 ticks". Outside a game file, pass a function.'
        )

    def show(self, text: str, entity: int | None) -> str:
        return text.replace("{{", "{").replace("}}", "}")
