"""A page cannot read the player's fonts, so it gets the letters that its texts need from the maker's."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import uharfbuzz as hb

from ecsgame.cli.file_names import LARGEST_FILE, names_in
from ecsgame.cli.game_files import DATA, MEDIA, TILED
from ecsgame.errors import EcsGameError
from ecsgame.formats.files import read_text
from ecsgame.render.text.faces import is_invisible
from ecsgame.render.text.fonts import default_face, fallbacks

ESCAPE = re.compile(r"\\u[0-9a-fA-F]{4}|\\U[0-9a-fA-F]{8}")


def characters_in(files: Iterable[Path]) -> set[str]:
    """Those that are written out, and those that are written as escapes."""
    texts: set[str] = set()
    for file in files:
        if file.suffix.lower() not in MEDIA:
            with suppress(EcsGameError):
                texts.add(read_text(file, LARGEST_FILE))
        if file.suffix.lower() in (".py", *DATA, *TILED):
            texts |= names_in(file)
    text = "".join(texts)
    codes = (int(it[2:], 16) for it in ESCAPE.findall(text))
    text += "".join(chr(code) for code in codes if code < 0x110000)
    return {*text, *text.upper(), *text.lower(), *unicodedata.normalize("NFC", text)}


def cut_fonts(characters: set[str]) -> list[tuple[Path, bytes]]:
    """The installed fonts that the desktop would turn to, each with only the letters that are needed."""
    wanted = []
    for character in sorted(characters):
        is_drawn = unicodedata.category(character)[0] not in "CZ" and not is_invisible(character)
        if is_drawn and not default_face().has(character) and (font := fallbacks().file_for(character)):
            wanted.append(font)
    # Any of them may have to draw a whole cluster, such as a letter of the default font with a rare accent.
    return [(Path(file), _cut(file, index, characters)) for file, index in dict.fromkeys(wanted)]


def _cut(file: str, index: int, characters: set[str]) -> bytes:
    choice = hb.SubsetInput()
    choice.unicode_set.update(map(ord, characters))
    cut: bytes = hb.subset(hb.Face(hb.Blob.from_file_path(file), index), choice).blob.data
    return cut
