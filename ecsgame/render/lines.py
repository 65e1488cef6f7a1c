"""Laying text out in lines, and measuring it. The layout is the same at every window scale."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ecsgame.render.text.faces import EM
from ecsgame.render.text.fonts import default_face, face_for, first_face, open_face
from ecsgame.render.text.paragraphs import Line, Span, set_lines

Content = str | tuple[Span, ...]


class Style(NamedTuple):
    """How text is laid out. Lines longer than `wrap` are broken."""

    size: float = 20.0
    align: str = "left"
    valign: str = "top"
    bold: bool = False
    wrap: float | None = None
    font: Path | None = None


@lru_cache(maxsize=2048)
def measure(text: Content, style: Style, portable: bool = False) -> tuple[float, float]:
    """Width and height, in the units of the style's size.

    A `portable` answer is the same on every machine: what only an installed font could draw is estimated.
    """
    lines = break_lines(text, style, portable)
    line_height = first_face(style.font, style.bold).line_height
    return max(line.width for line in lines) / EM * style.size, len(lines) * line_height * style.size


def break_lines(text: Content, style: Style, portable: bool = False) -> list[Line]:
    # Half a unit more, so that a text fits in its own measured width whichever way that was rounded.
    room = style.wrap / style.size * EM + 0.5 if style.wrap is not None and style.size > 0 else None
    return _lines(text, style.bold, style.font, room, portable)


def forget_fonts() -> None:
    """Makes games' own fonts be read again."""
    for cached in (measure, _lines, face_for, default_face, open_face):
        cached.cache_clear()


# Lines are bulky, and are only needed from being measured to being drawn.
@lru_cache(maxsize=32)
def _lines(text: Content, bold: bool, font: Path | None, room: float | None, portable: bool) -> list[Line]:
    spans = (Span(text),) if isinstance(text, str) else text
    return set_lines(
        tuple(span._replace(bold=True) for span in spans) if bold else spans, font, room, portable
    )
