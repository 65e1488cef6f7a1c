"""Breaking text into lines of measured pieces. The layout is the same at every window scale."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ecsgame.render.fonts import Face, default_face, fallbacks, is_blank, open_face

# Shares of the text's size.
LINE_HEIGHT = 1.25
WORD_SPACE = 0.27  # of the default font, whose own is too narrow for a game
BOLD_SPACING = 0.045

MOST_CHARACTERS = 20_000

# A piece is drawn as one glyph: a character with its accents, or a phrase in a script whose letters join.
_JOINING = "\u0590-\u1cff\ufb1d-\ufdff\ufe70-\ufefe"
PIECE = re.compile(f"[{_JOINING}](?:[{_JOINING} \u200c\u200d]{{0,40}}[{_JOINING}])?|.[\u0300-\u036f]*")
# Below this code point lie the Latin, Greek and Cyrillic letters.
END_OF_ALPHABETS = "\u0530"
# From this one on, a line may break between any two characters.
START_OF_IDEOGRAPHS = "\u2e80"


class Style(NamedTuple):
    """How text is laid out. Lines longer than `wrap` are broken."""

    size: float = 20.0
    align: str = "left"
    valign: str = "top"
    bold: bool = False
    wrap: float | None = None
    font: Path | None = None


class Piece(NamedTuple):
    text: str
    face: Face
    width: float  # as a share of the size


@lru_cache(maxsize=2048)
def measure(text: str, style: Style) -> tuple[float, float]:
    """Width and height, in the units of the style's size."""
    lines = break_lines(text, style)
    return max(map(width_of, lines)) * style.size, len(lines) * LINE_HEIGHT * style.size


# Lines are bulky, and are only needed from being measured to being drawn.
@lru_cache(maxsize=16)
def break_lines(text: str, style: Style) -> list[list[Piece]]:
    text = unicodedata.normalize("NFC", text[:MOST_CHARACTERS]).expandtabs(4)
    face = open_face(style.font) if style.font else _default_for(text)
    lines = [_pieces(line, face, style.bold) for line in text.splitlines() or [""]]
    if style.wrap is None or not style.size > 0:
        return lines
    return [part for line in lines for part in _wrapped(line, style.wrap / style.size)]


def forget_fonts() -> None:
    """Makes games' own fonts be read again."""
    for cached in (measure, break_lines, open_face):
        cached.cache_clear()


def _default_for(text: str) -> Face:
    """The default font has no accents. A text that needs one is set in one other font, not in a mixture."""
    face = default_face()
    for letter in text:
        if "\x7f" < letter < END_OF_ALPHABETS and letter.isalpha() and not face.has(letter):
            return fallbacks().face_for(letter) or face
    return face


def _pieces(line: str, first_choice: Face, bold: bool) -> list[Piece]:
    texts = PIECE.findall(line)
    faces = [
        first_choice if first_choice.has(text[0]) else fallbacks().face_for(text[0]) or first_choice
        for text in texts
    ]
    pieces = []
    for index, (text, face) in enumerate(zip(texts, faces, strict=True)):
        if not is_blank(text[0]):
            following = "".join(texts[index + 1 : index + 2])
            kerned = len(following) == 1 and faces[index + 1] is face and not is_blank(following)
            width = face.advance(text, following if kerned else "") + (BOLD_SPACING if bold else 0)
        elif text[0].isspace():
            width = WORD_SPACE if face is default_face() else face.advance(" ", "")
        else:
            width = 0.0
        pieces.append(Piece(text, face, width))
    return pieces


def _wrapped(line: list[Piece], most: float) -> list[list[Piece]]:
    """Breaks at spaces and between ideographs, and within a word only if it fills a line by itself."""
    lines = []
    start = last_break = 0
    width = 0.0
    for index, piece in enumerate(line):
        if piece.text != " " and index and (line[index - 1].text == " " or piece.text >= START_OF_IDEOGRAPHS):
            last_break = index
        width += piece.width
        if width > most and piece.text != " " and index > start:
            end = last_break if last_break > start else index
            lines.append(line[start : end - (line[end - 1].text == " ")])
            start = end
            width = width_of(line[start : index + 1])
    return [*lines, line[start:]]


def width_of(line: list[Piece]) -> float:
    return sum(piece.width for piece in line)
