"""Which file holds a game's save, and which may have held it before."""

import json
import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from zlib import crc32

from ecsgame.data.definition import MAIN_SCENE, Definition
from ecsgame.data.finding import GAME_FILE, name_of
from ecsgame.errors import InvalidValueError, NotFoundError
from ecsgame.formats.files import MEGABYTE, read_text, write_atomically

LARGEST_SAVE = 4 * MEGABYTE
DAMAGE = (InvalidValueError, ValueError, RecursionError)
# The title that names the format-1 save of any packed game that has none of its own.
PACKED_TITLE = "packed_game"
SAVE, SLOTS = ".json", ".slots"
OWNER_OF_SLOTS = "owner.json"
# An update adds names and seldom drops one. This share of them must remain for it to pass as the same game.
NAMES_KEPT = 0.75
NAMES_KEPT_IF_MOVED = 0.5


class SavePaths:
    """A game is known by its `id`, or else by its title and where it lies.

    So no game writes to another's files. One that has none yet starts from a copy of the likeliest.
    """

    def __init__(self, folder: Path, definition: Definition) -> None:
        settings, packed = definition.settings, getattr(sys, "frozen", False)
        game_id, title = settings.id.strip(), settings.title
        file = Path(sys.executable if packed else definition.path).resolve()
        if packed and not definition.titled and definition.path.name.lower() == GAME_FILE:
            title = PACKED_TITLE
        self._folder, self._place = folder, _page_address() or str(file)
        scenes = definition.scenes.keys() - {MAIN_SCENE}
        self._names = {*definition.saved, *definition.vars, *definition.prefabs, *scenes}
        self._titled, untitled = f"titled-{slug(title)}", f"untitled-{slug(name_of(file))}"
        # How the names of its files may begin.
        self._families = [self._titled, untitled] if definition.titled else [untitled]
        self._format_1 = folder / f"game-{slug(title)}{SAVE}"
        here = [self._path(family, self._place, SAVE) for family in self._families]
        self.own, *self._renamed = [folder / f"id-{slug(game_id)}{SAVE}", *here] if game_id else here
        #: What its files say of it, so that it can be recognised in another place.
        self.owner = {} if game_id else {"place": self._place, "names": sorted(self._names)}

    def earlier(self, suffix: str = SAVE) -> Iterator[Path]:
        """What it may have saved in under another name or in another place, the likeliest first."""
        yield from filter(os.path.lexists, (path.with_suffix(suffix) for path in self._renamed))
        for family in self._families:
            found = filter(self._may_be_ours, self._folder.glob(f"{family}_????????{suffix}"))
            yield from sorted(found, key=self._likelihood, reverse=True)
        yield from filter(os.path.lexists, [self._format_1.with_suffix(suffix)])

    def supersede(self, earlier: Path) -> None:
        """Renames the old save of a game that was moved, which would be out of date if it moved back."""
        place, _ = _owner_of(earlier)
        if Path(place).is_absolute() and not os.path.lexists(place):
            family = earlier.stem.rpartition("_")[0]
            earlier.rename(self._path(family, f"{place} {earlier.stat().st_mtime_ns}", earlier.suffix))

    def slots(self) -> Path:
        """The folder of its save slots. It starts as a copy of the one that it had before."""
        folder = self.own.with_suffix(SLOTS)
        with suppress(OSError, NotFoundError):
            if not folder.is_dir() and (earlier := next(self.earlier(SLOTS), None)):
                shutil.copytree(earlier, folder)
                self.claim_slots()
                self.supersede(earlier)
        return folder

    def claim_slots(self) -> None:
        if self.owner:
            write_atomically(self.own.with_suffix(SLOTS) / OWNER_OF_SLOTS, json.dumps(self.owner))

    def _path(self, family: str, place: str, suffix: str) -> Path:
        return self._folder / f"{family}_{crc32(os.fsencode(os.path.normcase(place))):08x}{suffix}"

    def _may_be_ours(self, path: Path) -> bool:
        place, names = _owner_of(path)
        kept = len(names & self._names) / len(names) if names else 1
        if not os.path.lexists(place) or place == self._place:
            return bool(place) and kept >= NAMES_KEPT_IF_MOVED
        # Another copy is still there: an older version, or the source of a packed game.
        return path.name.startswith(self._titled) and kept >= NAMES_KEPT

    def _likelihood(self, path: Path) -> tuple[bool, float]:
        return _owner_of(path)[1] == self._names, path.stat().st_mtime


def _page_address() -> str:
    """In a browser every game has the same path, and the pages of a site share their storage."""
    if sys.platform != "emscripten":
        return ""
    location = import_module("js").location
    return f"{location.origin}{location.pathname.removesuffix('index.html')}"


def _owner_of(path: Path) -> tuple[str, set[str]]:
    file = path / OWNER_OF_SLOTS if path.suffix == SLOTS else path
    with suppress(*DAMAGE):
        match json.loads(read_text(file, LARGEST_SAVE)) if file.is_file() else None:
            case {"place": str(place), "names": list(names)}:
                return place, set(map(str, names))
    return "", set()


def slug(text: str) -> str:
    text = text.casefold()
    name = re.sub(r"[\W_]+", "-", text).strip("-")[:50]
    if name.replace("-", " ") != text:
        # The name has lost something of the text, which may be all that tells it from another.
        name += f"_{crc32(text.encode(errors='surrogatepass')):08x}"
    return name
