"""Finding a game's pictures, sounds and maps by name."""

from collections.abc import Callable, Iterable
from functools import cache
from os import fspath
from pathlib import Path
from typing import Any, TypeVar

from ecsgame.errors import NotFoundError, suggest
from ecsgame.formats.files import locate

Loaded = TypeVar("Loaded")


@cache
def bundled_folder(name: str) -> Path:
    """`games` or `assets`: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    return package / name if (package / name).is_dir() else package.parent / name


class Assets:
    """Looks in the game's `folder`, then among the bundled assets."""

    def __init__(self, folder: Path) -> None:
        self.folders = [folder, bundled_folder("assets")]
        self._paths: dict[str, Path] = {}
        self._loaded: dict[tuple[str, Any], Any] = {}
        #: Kept here by screenshots, so that its textures last as long as the images do.
        self.renderer: Any = None

    def find(self, name: str) -> Path:
        if name not in self._paths:
            self._paths[name] = self._search(fspath(name))
        return self._paths[name]

    def load(self, name: str, reader: Callable[[Path], Loaded]) -> Loaded:
        """What `reader` makes of the file. It is read only once."""
        if (name, reader) not in self._loaded:
            self._loaded[name, reader] = reader(self.find(name))
        loaded: Loaded = self._loaded[name, reader]
        return loaded

    def found(self) -> Iterable[Path]:
        """Every file that has been asked for so far."""
        return self._paths.values()

    def loaded(self) -> Iterable[tuple[str, Any]]:
        """Everything that has been read so far, after the name of its file."""
        return [(name, loaded) for (name, _), loaded in self._loaded.items()]

    def _search(self, name: str) -> Path:
        for folder in self.folders:
            try:
                return locate(folder, name)
            except NotFoundError:
                continue
        nearby = [
            path.relative_to(folder).as_posix()
            for folder in self.folders
            for path in (*folder.glob("*.*"), *folder.glob("*/*.*"))
        ]
        hint = suggest(name, nearby)
        raise NotFoundError(f"there is no file {name!r} beside the game or in the bundled assets.{hint}")
