"""Which file holds a game's save, and which may have held it before."""

import os
import re
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from ecsgame.data.definition import Definition
from ecsgame.data.finding import GAME_FILE, name_of

# The title that names the format-1 save of any packed game that has none of its own.
PACKED_TITLE = "packed_game"


class SavePaths:
    """A game is known by its `id`, or else by its `title`, or else by where it lies."""

    def __init__(self, folder: Path, definition: Definition) -> None:
        settings, packed = definition.settings, getattr(sys, "frozen", False)
        game_id, title = settings.id.strip(), settings.title
        place = Path(sys.executable if packed else definition.path).resolve()
        if packed and not definition.titled and definition.path.name.lower() == GAME_FILE:
            title = PACKED_TITLE
        name = name_of(place)
        self._untitled = f"untitled-{slug(name)}"
        by_place = folder / f"{self._untitled}_{crc32(os.fsencode(os.path.normcase(place))):08x}.json"
        by_title = folder / f"game-{slug(title)}.json"
        names = [by_title, by_place] if definition.titled else [by_place, by_title]
        if game_id:
            names.insert(0, folder / f"id-{slug(game_id)}.json")
        #: `earlier` are the names that it had before it was given an id or a title, the latest first.
        self.own, *self.earlier = names
        #: Where the game lies, if that is all that it is known by.
        self.place = str(place) if self.own == by_place else None

    def slots(self) -> Path:
        """The folder of its save slots. It starts as a copy of the one that it had under an earlier name."""
        folders = [path.with_suffix(".slots") for path in (self.own, *self.earlier)]
        if folders[0].is_dir() or not (earlier := next((it for it in folders if it.is_dir()), None)):
            return folders[0]
        with suppress(OSError):
            shutil.copytree(earlier, folders[0])
        return folders[0]

    def namesakes(self) -> list[Path]:
        """The saves of untitled games of this name, the latest first. This one may be one of them, moved."""
        found = self.own.parent.glob(f"{self._untitled}_????????.json") if self.place else ()
        return sorted(found, key=os.path.getmtime, reverse=True)


def slug(text: str) -> str:
    text = text.casefold()
    name = re.sub(r"[\W_]+", "-", text).strip("-")[:50]
    if name.replace("-", " ") != text:
        # The name has lost something of the text, which may be all that tells it from another.
        name += f"_{crc32(text.encode(errors='surrogatepass')):08x}"
    return name
