"""The four or eight ways that art seen from above can face."""

from math import sqrt
from typing import Literal, get_args

from ecsgame.errors import InvalidValueError

Heading = Literal["right", "left", "down", "up", "down_right", "down_left", "up_right", "up_left"]
HEADINGS: tuple[Heading, ...] = get_args(Heading)

_SLANT = sqrt(0.5)
VECTORS = dict(
    zip(
        HEADINGS,
        [
            (1, 0),
            (-1, 0),
            (0, 1),
            (0, -1),
            (_SLANT, _SLANT),
            (-_SLANT, _SLANT),
            (_SLANT, -_SLANT),
            (-_SLANT, -_SLANT),
        ],
        strict=True,
    )
)
# A heading is kept while the cosine to it is above this. That is 5 degrees to spare, against flicker.
KEPT_ABOVE = {4: 0.643, 8: 0.887}


def headings_of(count: int) -> tuple[Heading, ...]:
    if count not in KEPT_ABOVE:
        raise InvalidValueError(f"headings is 4 or 8, not {count!r}.")
    return HEADINGS[: int(count)]


def nearest_heading(count: int, x: float, y: float) -> Heading:
    return max(headings_of(count), key=lambda it: VECTORS[it][0] * x + VECTORS[it][1] * y)


def mirrored(heading: str) -> str:
    return heading.replace("left", "right") if "left" in heading else heading.replace("right", "left")
