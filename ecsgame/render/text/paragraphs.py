"""Shaping a text's paragraphs, and setting them as lines of glyphs."""

import re
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from unicodedata import category, normalize

from ecsgame.render.text.breaking import wrap
from ecsgame.render.text.direction import embedding_levels, visual_order
from ecsgame.render.text.faces import Face, Glyph, Run, is_invisible
from ecsgame.render.text.fonts import face_for, first_face

MOST_CHARACTERS = 20_000
TAB_WIDTH = 4
NEWLINE = re.compile("\r\n|[\r\v\f\x1c-\x1e\x85\u2028\u2029]")
CONTROL = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f]")


class Span(NamedTuple):
    """A stretch of a text. With no `color` it has the text's."""

    text: str
    color: tuple[int, int, int, int] | None = None
    bold: bool = False
    icon: Face | None = None


class Line(NamedTuple):
    text: str
    start: int  # among the characters of the whole text
    spans: list[Span]  # of each character
    glyphs: list[Glyph]  # from left to right
    width: int


def set_lines(spans: tuple[Span, ...], font: Path | None, room: float | None, portable: bool) -> list[Line]:
    """`room` and the widths are in the units of `EM`."""
    text, span_of = _characters(spans)
    lines: list[Line] = []
    start = 0
    for paragraph in text.removesuffix("\n").split("\n"):
        own_spans = span_of[start : start + len(paragraph)]
        lines += _Paragraph(paragraph, start, own_spans, font, portable).lines(room)
        start += len(paragraph) + 1
    return lines


def _characters(spans: tuple[Span, ...]) -> tuple[str, list[Span]]:
    text = ""
    span_of: list[Span] = []
    for span in spans:
        part = normalize("NFC", span.text[: max(0, MOST_CHARACTERS - len(text))])
        part = CONTROL.sub("", NEWLINE.sub("\n", part))
        if "\t" in part:
            column = (len(text) - text.rfind("\n") - 1) % TAB_WIDTH
            part = (" " * column + part).expandtabs(TAB_WIDTH)[column:]
        text += part
        span_of += [span] * len(part)
    return text, span_of


class _Paragraph:
    def __init__(self, text: str, start: int, spans: list[Span], font: Path | None, portable: bool) -> None:
        self._text, self._start, self._spans = text, start, spans
        faces = _faces(text, spans, font, portable)
        self._traits = [*zip(faces, _scripts(text), embedding_levels(text)[1], strict=True)]

    def lines(self, room: float | None) -> list[Line]:
        whole = self._line(0, len(self._text))
        if room is None or whole.width <= room or not whole.glyphs:
            return [whole]
        advances: list[int | None] = [None] * len(self._text)
        for glyph in whole.glyphs:
            advances[glyph.cluster] = (advances[glyph.cluster] or 0) + glyph.advance
        return [self._line(start, end) for start, end in wrap(self._text, advances, room)]

    def _line(self, start: int, end: int) -> Line:
        """Shaped by itself, so that nothing joins or kerns across a break."""
        text, runs, at = self._text[start:end], [], 0
        for traits, alike in groupby(self._traits[start:end]):
            runs.append(Run(at, at := at + len([*alike]), *traits))
        glyphs = [glyph for run in visual_order(runs) for glyph in run.face.shape(text, run)]
        return Line(
            text, self._start + start, self._spans[start:end], glyphs, sum(it.advance for it in glyphs)
        )


def _faces(text: str, spans: list[Span], font: Path | None, portable: bool) -> list[Face]:
    """A face for each character. Marks and joiners go with the letter that they are on."""
    firsts = {bold: first_face(font, bold) for bold in {span.bold for span in spans}}
    faces = [
        it.icon or face_for(letter, firsts[it.bold], it.bold, portable)
        for letter, it in zip(text, spans, strict=True)
    ]
    end = 0
    for attached, alike in groupby(map(_is_attached, text)):
        start, end = end, end + len([*alike])
        if attached and start and not spans[start - 1].icon:
            start, bold = start - 1, spans[start - 1].bold
            faces[start:end] = [face_for(text[start:end], firsts[bold], bold, portable)] * (end - start)
    return faces


@cache
def _is_attached(character: str) -> bool:
    return category(character)[0] == "M" or is_invisible(character)


def _scripts(text: str) -> list[str | None]:
    """Spaces, digits and punctuation take the script before them."""
    from ecsgame.render.text.scalable import script_of

    scripts = [*map(script_of, text)]
    last = next(filter(None, scripts), None)
    return [last := script or last for script in scripts]
