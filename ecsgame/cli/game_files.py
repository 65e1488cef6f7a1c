"""Which files are a game's own, including those that it has not loaded yet."""

import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from ecsgame.cli.file_names import names_in, parse_script
from ecsgame.data.definition import Definition
from ecsgame.data.meanings import SOUND_SUFFIXES
from ecsgame.data.neighbours import imports_in
from ecsgame.errors import EcsGameError
from ecsgame.formats.files import locate
from ecsgame.formats.images import IMAGE_SUFFIXES
from ecsgame.formats.spelling import folded
from ecsgame.game.live.watching import files_of

MEDIA = (*IMAGE_SUFFIXES, *SOUND_SUFFIXES, ".ttf", ".otf", ".ttc")
TILED = (".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj")
DATA = (".json", ".toml", ".txt", ".csv", ".xml", ".fnt")
# Any other kind of file is the game's only where the game spells out that kind.
USUAL_KINDS = (*MEDIA, *TILED, *DATA)
NOT_OF_THE_GAME = (
    ".*",
    "game.schema.json",
    "__pycache__",
    "node_modules",
    "build",
    "dist",
    "venv",
    "tests",
    "test_*.py",
)
# In a folder, each shows that it is a virtual environment or a packed game.
PACKING_LIST = ".packed-files"
FOREIGN_MARKS = ("pyvenv.cfg", PACKING_LIST, "_internal/base_library.zip")
MOST_LEFT_OUT_SHOWN = 20
# Our own functions that import it when they are called.
NEEDS_NUMPY = re.compile(rb"\b(arrays|neighbors)\b")


class GameFiles:
    """Follows the names in the game's files, and in the files that those name, without running anything."""

    def __init__(self, definition: Definition) -> None:
        self.folder, self.bundled = definition.assets.folders
        #: All that lie in the game's folder, less hidden files, tests and other tools' folders.
        self.nearby = {
            file: folded(f"/{file.relative_to(self.folder).as_posix()}") for file in _walk(self.folder)
        }
        #: Those that are loaded, imported or named in full. Some may lie outside the folder.
        self.named: set[Path] = set()
        #: Those that fit a name which is worked out in play, such as "level{n}.tmx".
        self.possible: set[Path] = set()
        self._by_name = defaultdict(list)
        for file in self.nearby:
            self._by_name[folded(file.name)].append(file)
        self._folders = {part for path in self.nearby.values() for part in path.split("/")[1:-1]}
        self._unread: list[Path] = []
        self._add(self.named, files_of(definition))
        self._read_on(self.named, authors={*definition.files})
        # A map or a script that nothing is seen to name may be a later level, or may be the maker's own tool.
        # So it counts, but cannot bring in an unusual kind of file, such as the keys to a server.
        self._add(self.possible, (file for file in self.nearby if _kind(file) in (".py", ".tmx", ".tmj")))
        self._read_on(self.possible, authors=set())

    def _add(self, group: set[Path], files: Iterable[Path]) -> None:
        for file in files:
            if file not in self.named and file not in self.possible and _kind(file) not in MEDIA:
                self._unread.append(file)
            group.add(file)

    def _read_on(self, found: set[Path], authors: set[Path]) -> None:
        """Only `authors`, and the scripts that they import, may name a file of any kind."""
        while self._unread:
            file = self._unread.pop()
            is_code = _kind(file) == ".py"
            any_kind = file in authors or (is_code and found is self.named)
            if is_code:
                self._add(found, self._imported_by(file))
            for name in names_in(file):
                exact = [it for it in self._called(name, file) if any_kind or _kind(it) in USUAL_KINDS]
                self._add(found, exact)
                self._add(self.possible, self._fitting(name, is_code, any_kind))

    def _imported_by(self, script: Path) -> Iterator[Path]:
        for module in imports_of(script):
            for folder in (self.folder, script.parent):
                for depth in range(1, len(parts := module.strip(".").split(".")) + 1):
                    path = folder.joinpath(*parts[:depth])
                    yield from (it for it in (Path(f"{path}.py"), path / "__init__.py") if it in self.nearby)

    def _called(self, name: str, source: Path) -> Iterator[Path]:
        last = folded(name).rpartition("/")[2]
        if "." not in last or not (last in self._by_name or last.endswith(USUAL_KINDS)):
            return
        for folder in {self.folder, self.bundled, source.parent}:
            with suppress(EcsGameError, OSError, ValueError):
                yield locate(folder, name)
        if _kind(source) == ".py":  # it may put the folder's name in front
            ending = "/" + folded(name).lstrip("/")
            yield from (it for it in self._by_name.get(last, ()) if self.nearby[it].endswith(ending))

    def _fitting(self, name: str, is_code: bool, any_kind: bool) -> Iterator[Path]:
        pattern = folded(name).removeprefix("./").removeprefix("*/")
        if is_code and pattern.strip("/").rpartition("/")[2] in self._folders:  # it may list that folder
            pattern = pattern.strip("/") + "/*"
        elif is_code and pattern in USUAL_KINDS:
            pattern = "*" + pattern
        if "*" not in pattern or not re.search(r"\.[a-z]|\w[/.]|\w\*+\.", pattern):
            return
        suffix = PurePosixPath(pattern).suffix
        kinds = (*USUAL_KINDS, suffix) if any_kind and suffix else USUAL_KINDS
        if pattern.startswith("../"):
            with suppress(OSError, ValueError):
                found = self.folder.glob(re.sub(r"\*+", "*", name))
                yield from (Path(os.path.normpath(it)) for it in found if _kind(it) in kinds and it.is_file())
        pattern = "*/" + pattern.replace("**/", "").replace("[", "[[]").lstrip("/")
        yield from (
            it for it, path in self.nearby.items() if fnmatchcase(path, pattern) and _kind(it) in kinds
        )


def files_to_ship(definition: Definition, files: GameFiles) -> list[Path]:
    """Refuses a game that needs a file from outside its folder, also by way of a link."""
    folder, bundled = definition.assets.folders
    loaded, shipped = files_of(definition), []
    for file in sorted(files.named | files.possible):
        if file.is_relative_to(folder) and file.resolve().is_relative_to(folder.resolve()):
            if file in loaded or not file.name.startswith("."):
                shipped.append(file)
        elif not file.is_relative_to(bundled) and (
            file in loaded or (file in files.named and file.suffix.lower() in (*MEDIA, *TILED, ".py"))
        ):
            where = "links to a file outside" if file.is_relative_to(folder) else "is outside"
            raise EcsGameError(f"{file} {where} the game's folder. Move it in, so that it can be packed.")
    return shipped


def report_files(files: GameFiles, shipped: list[Path]) -> None:
    print("These files go in:")
    for file in shipped:
        print(f"  {file.relative_to(files.folder).as_posix()}")
    others = {*files.nearby, *files.possible}.difference(shipped)
    left_out = sorted(it for it in others if it in files.nearby or not it.is_relative_to(files.bundled))
    if left_out:
        print("These stay out, as the game does not name them or they are outside its folder:")
    for file in left_out[:MOST_LEFT_OUT_SHOWN]:
        print(f"  {file.relative_to(files.folder).as_posix() if file in files.nearby else file}")
    if len(left_out) > MOST_LEFT_OUT_SHOWN:
        print(f"  and {len(left_out) - MOST_LEFT_OUT_SHOWN:,} more")
    sys.stdout.flush()


def imports_of(script: Path) -> Iterator[str]:
    return imports_in(parse_script(script))


def _kind(file: Path) -> str:
    return file.suffix.lower()


def _walk(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    real = folder.resolve()
    # A link back to a folder that holds this one would lead round and round.
    if any(it.is_relative_to(real) for it in above):
        return
    with suppress(OSError):
        for path in sorted(folder.iterdir()):
            if any(fnmatchcase(path.name, pattern) for pattern in NOT_OF_THE_GAME):
                continue
            if path.is_file():
                yield path
            elif path.is_dir() and not any(os.path.lexists(path / mark) for mark in FOREIGN_MARKS):
                yield from _walk(path, above | {real})
