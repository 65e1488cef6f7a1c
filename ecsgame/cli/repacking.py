"""Putting a packed game in the place of an earlier one, and keeping what its maker has added."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from ecsgame.cli.game_files import PACKING_LIST
from ecsgame.errors import EcsGameError


def packed_files(destination: Path) -> set[str]:
    """What an earlier `pack` wrote there. Refuses a folder that it did not make, or whose game is running."""
    present = set(_files_in(destination))
    programs = {destination.name, f"{destination.name}.exe"}
    if PACKING_LIST in present:
        written = {PACKING_LIST, *json.loads((destination / PACKING_LIST).read_bytes())}
    elif (destination / "_internal" / "packed_game").is_dir():  # packed by 0.1, which kept no list
        written = programs | {name for name in present if name.startswith("_internal/")}
    elif os.path.lexists(destination):
        raise EcsGameError(f"{destination} exists and is not a packed game. Choose another --out.")
    else:
        return set()
    for name in programs & present:
        try:
            # Windows and Linux would let a running program be moved, but not opened for writing.
            (destination / name).open("r+b").close()
        except OSError as error:
            raise _in_use(destination / name, error) from None
    return written & present


def replace_packed(built: Path, destination: Path) -> None:
    """Either all of `built` takes the earlier game's place, or nothing changes."""
    old, new = packed_files(destination), sorted(_files_in(built))
    (built / PACKING_LIST).write_text(json.dumps(new, indent=0), encoding="utf-8")
    destination.parent.mkdir(parents=True, exist_ok=True)
    # Beside the destination, so that each move is a rename, which can be undone.
    with TemporaryDirectory(dir=destination.parent, prefix=".", ignore_cleanup_errors=True) as scratch:
        staged, aside = Path(shutil.move(built, Path(scratch, "new"))), Path(scratch, "old")
        with ExitStack() as undo:
            for name in sorted(old):
                _move(destination / name, aside / name, undo)
            for name in (PACKING_LIST, *new):
                if os.path.lexists(destination / name):
                    raise EcsGameError(
                        f"{destination / name} is yours, and in the way. Rename it or move it."
                    )
                _move(staged / name, destination / name, undo)
            undo.pop_all()
    for folder in sorted({folder for name in old for folder in Path(name).parents}, reverse=True):
        with suppress(OSError):  # it is not empty
            (destination / folder).rmdir()


def _move(source: Path, target: Path, undo: ExitStack) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        source.rename(target)
    except OSError as error:
        raise _in_use(source, error) from None
    undo.callback(target.rename, source)


def _in_use(file: Path, error: OSError) -> EcsGameError:
    return EcsGameError(f"cannot replace {file}: {error.strerror}. Close what is using it, and pack again.")


def _files_in(folder: Path) -> Iterator[str]:
    """A link counts as a file. An .app has links to folders."""
    for parent, folders, files in os.walk(folder):
        for name in (*files, *(it for it in folders if Path(parent, it).is_symlink())):
            yield Path(parent, name).relative_to(folder).as_posix()
