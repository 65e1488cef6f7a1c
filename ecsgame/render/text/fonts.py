"""Finding a face for each character: the game's font, then the default one, then those installed."""

import logging
import os
import shutil
import subprocess
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from ecsgame.core.assets import bundled_folder
from ecsgame.errors import InvalidValueError
from ecsgame.formats.files import MEGABYTE, read_bytes
from ecsgame.render.text.faces import Estimate, Face, is_invisible
from ecsgame.render.text.pictures import BitmapFace

LARGEST_FONT = 256 * MEGABYTE
FONT_FOLDERS = (
    *("$WINDIR/Fonts", "$LOCALAPPDATA/Microsoft/Windows/Fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"),
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts"),
)
# Where fontconfig cannot be asked, these are tried first. They come with Windows, macOS or Linux.
USUAL_FALLBACKS = (
    *("segoeui.ttf", "helvetica.ttc", "geezapro.ttc", "arialhb.ttc", "dejavusans.ttf"),
    *("msyh.ttc", "yugothm.ttc", "malgun.ttf", "nirmala.ttc", "nirmala.ttf", "leelawui.ttf"),
    *("hiragino sans gb.ttc", "applesdgothicneo.ttc", "notosanscjk-regular.ttc", "wqy-microhei.ttc"),
    *("seguiemj.ttf", "apple color emoji.ttc", "seguisym.ttf", "apple symbols.ttf", "arial unicode.ttf"),
)

ESTIMATE = Estimate()


@cache
def default_face(bold: bool = False) -> Face:
    return open_face(bundled_folder("assets") / "fonts" / f"Inter-{'Bold' if bold else 'Regular'}.ttf")


@lru_cache(maxsize=64)
def open_face(path: Path, bold: bool = False) -> Face:
    """A game's own font."""
    if path.suffix.lower() == ".fnt":
        from ecsgame.formats.bmfont import read_bitmap_font

        return BitmapFace(read_bitmap_font(path), bold)
    # Read whole, because a mapped file cannot safely be saved over while the game runs.
    face = _scalable(read_bytes(path, LARGEST_FONT), 0, bold)
    if face is None:
        raise InvalidValueError(f"{path}: not a scalable font. Use a .ttf or .otf file, or a bitmap .fnt.")
    return face


def first_face(font: Path | None, bold: bool) -> Face:
    return open_face(font, bold) if font else default_face(bold)


@lru_cache(maxsize=1 << 14)
def face_for(cluster: str, first: Face, bold: bool, portable: bool) -> Face:
    """The face for a character and the marks on it. One that is `portable` depends on no installed font."""
    letters = [it for it in cluster if not is_invisible(it)]
    # HarfBuzz makes any kind of space from a font's plain one.
    if all(unicodedata.category(it) == "Zs" for it in letters) and first.scalable:
        return first
    for face in (first, default_face(bold)):
        if all(map(face.has, letters)):
            return face
    if portable:
        return ESTIMATE
    for needed in (letters, letters[:1]):
        for face in filter(None, (fallbacks().face_for(it, bold) for it in needed)):
            if all(map(face.has, needed)):
                return face
    return first if first.scalable else default_face(bold)


class Fallbacks:
    """The installed fonts, opened as characters call for them."""

    def __init__(self) -> None:
        self.file_for = cache(self._file_for)
        #: Files, each with the number of a font within it. They are tried before any other.
        self.preferred: list[tuple[str, int]] = []
        #: A host's own way to draw what no font file has.
        self.last_resort: Face | None = None
        self._warned = False

    def face_for(self, character: str, bold: bool = False) -> Face | None:
        found = self.file_for(character)
        return _installed(*found, bold) if found else self.last_resort

    def _file_for(self, character: str) -> tuple[str, int] | None:
        """A font that has the character. If none does, one warning says what to install."""
        for candidate in self._candidates(character):
            if (face := _installed(*candidate, False)) and face.has(character):
                if candidate not in self.preferred:
                    self.preferred.append(candidate)
                return candidate
        if not (self._warned or self.last_resort):
            self._warned = True
            logging.getLogger("ecsgame").warning(
                "No installed font has %r (U+%04X). Install one that does, or give the Text a `font` file. "
                "On Debian: sudo apt install fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji",
                character,
                ord(character),
            )
        return None

    def _candidates(self, character: str) -> Iterator[tuple[str, int]]:
        yield from self.preferred
        if program := shutil.which("fc-match"):
            pattern = f"sans-serif:charset={ord(character):x}"
            answer = subprocess.run([program, "-f", "%{index} %{file}", pattern], capture_output=True).stdout
            index, _, file = os.fsdecode(answer).partition(" ")
            if index.isdigit():
                yield file, int(index) & 0xFFFF  # the higher bits name an instance of a variable font
        yield from ((file, 0) for file in _font_files())


@cache
def fallbacks() -> Fallbacks:
    return Fallbacks()


@cache
def _font_files() -> list[str]:
    """The usual ones first. Of a family's files, the plain one tends to have the shortest name."""
    folders = (Path(os.path.expanduser(os.path.expandvars(it))) for it in FONT_FOLDERS)  # noqa: PTH111
    files = [
        it for folder in folders for it in folder.rglob("*") if it.suffix.lower() in (".ttf", ".otf", ".ttc")
    ]
    rank = {name: place for place, name in enumerate(USUAL_FALLBACKS)}
    files.sort(
        key=lambda it: (rank.get(it.name.lower(), len(rank)), len(it.name.replace("-Regular", "")), it)
    )
    # macOS's last resort has a placeholder for every character.
    return [str(it) for it in files if "lastresort" not in it.name.lower()]


@cache
def _installed(file: str, index: int, bold: bool) -> Face | None:
    return _scalable(file, index, bold)


def _scalable(source: bytes | str, index: int, bold: bool) -> Face | None:
    # Loaded here, so that a run that shows no text does not wait for HarfBuzz.
    from ecsgame.render.text.scalable import ScalableFace, face_in

    face = face_in(source, index)
    return None if face is None else ScalableFace(face, bold)
