"""Noticing that a game's files have been saved."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from ecsgame.data.definition import Definition
from ecsgame.formats.files import ManyFiles
from ecsgame.game.game import Game
from ecsgame.game.live.reloading import Reloaded, reload

# A game may lie in a folder as large as its maker's home.
MOST_NEIGHBOURS = 500

Stamps = dict[Path, tuple[int, int] | None]


class Watcher:
    """Asks for the times of the few files that the game has read, which works on any sort of drive."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._broken = False
        self._loaded = self._tried = self._seen = self._look()

    def has_news(self) -> bool:
        """Whether a file has changed, and then stayed as it is since the last call, so that it is whole."""
        last, self._seen = self._seen, self._look()
        if not self._broken:
            # Some files are first read during play.
            self._loaded = self._tried = self._seen | self._loaded
        settled = {path for path, stamp in self._seen.items() if last.get(path) == stamp}
        # A neighbour, such as a log, may never settle.
        still_writing = (self._seen.keys() & self._loaded.keys()) - settled
        return not still_writing and any(self._tried.get(path) != self._seen[path] for path in settled)

    def reload(self) -> Reloaded:
        """What is raised leaves the game as it was."""
        self._broken = True
        self._tried = self._seen = self._look()
        changed = {path for path, stamp in self._loaded.items() if self._seen.get(path) != stamp}
        reloaded = reload(self._game, changed)
        self._broken = False
        self._loaded = self._tried = {path: self._seen.get(path, it) for path, it in self._look().items()}
        return reloaded

    def _look(self) -> Stamps:
        files = files_of(self._game.definition)
        own, bundled = self._game.assets.folders
        # A file that is put beside the game takes the place of a bundled one.
        files |= {own / path.relative_to(bundled) for path in files if path.is_relative_to(bundled)}
        if self._broken:
            # The fault may be in a file that the running game has never read, or that is missing.
            files.update(islice(_neighbours(self._game.definition), MOST_NEIGHBOURS))
        return {path: _stamp(path) for path in files}


def files_of(definition: Definition) -> set[Path]:
    maps = [loaded for _, loaded in definition.assets.loaded() if isinstance(loaded, ManyFiles)]
    return {*definition.files, *definition.assets.found(), *(file for it in maps for file in it.files)}


def _neighbours(definition: Definition) -> Iterator[Path]:
    for pattern in ("[!._]*.*", "[!._]*/*.*", "[!._]*/*/*.*"):
        with suppress(OSError):
            yield from definition.path.parent.glob(pattern)


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
