"""One game's own download: its files, the bundled assets that it names, its libraries and its fonts."""

from contextlib import suppress
from fnmatch import fnmatchcase
from io import BytesIO
from pathlib import Path

from ecsgame.cli.file_names import names_in
from ecsgame.cli.game_files import MEDIA, NEEDS_NUMPY, GameFiles, files_to_ship
from ecsgame.cli.web.bundles import Files, under
from ecsgame.cli.web.fonts import characters_in, cut_fonts
from ecsgame.cli.web.libraries import Libraries
from ecsgame.cli.web.runtime import SELDOM_NEEDED
from ecsgame.data.definition import Definition
from ecsgame.data.finding import bundled_games
from ecsgame.errors import EcsGameError
from ecsgame.formats.images import IMAGE_SUFFIXES, open_image
from ecsgame.formats.spelling import folded

# A PNG's bit depth, colour type, and three methods, of which the last is interlacing.
PLAIN_PNG = (b"\x08\x06\0\0\0", b"\x08\x02\0\0\0", b"\x08\x03\0\0\0")


class Contents:
    """`files` are by their paths in the browser, where `main` is the game's and `fonts` are the fallbacks."""

    def __init__(self, definition: Definition) -> None:
        self.own = GameFiles(definition)
        self.shipped = files_to_ship(definition, self.own)
        folder = self.own.folder
        # A recording names a sample, and not a path, if it lies where the samples do.
        place = f"{'/app/games' if definition.path in bundled_games().values() else '/games'}/{folder.name}"
        self.main = f"{place}/{definition.path.name}"
        scripts = [file for file in self.shipped if file.suffix.lower() == ".py" and file in self.own.named]
        libraries = Libraries(scripts, folder, definition.registry.installed)
        self.files = under("/libraries", libraries.files)
        self.files |= under(place, _read(self.shipped, folder))
        self.files |= under("/app/assets", _read(self._bundled(libraries.files), self.own.bundled))
        fonts = cut_fonts(characters_in(self.shipped))
        self.fonts = {f"/fonts/{number}": source for number, (source, _) in enumerate(fonts)}
        self.files |= {path: data for path, (_, data) in zip(self.fonts, fonts, strict=True)}
        code = (data for path, data in self.files.items() if path.lower().endswith(".py"))
        self.needs_numpy = "numpy" in libraries.imported or any(map(NEEDS_NUMPY.search, code))
        self.needs_seldom_needed = bool(libraries.files) or not libraries.imported.isdisjoint(SELDOM_NEEDED)

    def _bundled(self, libraries: Files) -> list[Path]:
        """Those that are named, that fit a name worked out in play, or that a library mentions."""
        bundled = self.own.bundled
        texts = (name for file in self.shipped if file.suffix.lower() not in MEDIA for name in names_in(file))
        patterns = {folded(name) for name in texts if "*" in name and name.strip("*.")}
        code = b"".join(data for path, data in libraries.items() if path.endswith(".py"))
        chosen = {file for file in self.own.named | self.own.possible if file.is_relative_to(bundled)}
        for file in bundled.glob("*.*"):
            fits = file.name.encode() in code or any(fnmatchcase(file.name, it) for it in patterns)
            if fits or file.suffix in (".glsl", ".json"):
                chosen.add(file)
        return sorted(file for file in chosen if file.is_file() and file.suffix != ".py")


def _read(files: list[Path], folder: Path) -> Files:
    return {file.relative_to(folder).as_posix(): _as_the_browser_reads(file) for file in files}


def _as_the_browser_reads(file: Path) -> bytes:
    """Other pictures become plain PNGs under their own names, so their pixels are exactly the desktop's."""
    data = file.read_bytes()
    is_plain = data.startswith(b"\x89PNG") and data[24:29] in PLAIN_PNG
    has_extras = b"eXIf" in data or b"Orientation" in data or (b"tRNS" in data and data[25] != 3)
    if file.suffix.lower() in IMAGE_SUFFIXES and (has_extras or not is_plain):
        with suppress(EcsGameError):  # a damaged one is reported if the game ever shows it
            picture, rewritten = open_image(file), BytesIO()
            picture.info.clear()
            picture.save(rewritten, "PNG")
            return rewritten.getvalue()
    return data
