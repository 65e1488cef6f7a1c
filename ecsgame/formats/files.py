"""Finding and reading files in the same way on every operating system."""

import os
from contextlib import suppress
from functools import lru_cache
from os import fspath
from pathlib import Path, PureWindowsPath
from tempfile import NamedTemporaryFile

from ecsgame.errors import InvalidValueError, NotFoundError, suggest
from ecsgame.formats.spelling import folded

MEGABYTE = 1 << 20


class ManyFiles:
    """Something that was read from all of `files`."""

    files: frozenset[Path]


def locate(folder: Path, name: str) -> Path:
    """The file `name` under `folder`. Either kind of slash works, and letter case need not match."""
    if _is_foreign(name):
        raise NotFoundError(
            f"{name!r} is a full path on a Windows computer. "
            "Put the file in the game's folder, and give a relative path."
        )
    written = _as_path(name)
    path = folder.absolute() / written.anchor if written.anchor else folder
    for part in written.parts[bool(written.anchor) :]:
        path = path / part if part == ".." else _entry(path, part, name)
    if not path.is_file():
        raise NotFoundError(f"{name!r} is not a file.")
    return Path(os.path.normpath(path))


def path_from(folder: Path, name: str) -> Path | str:
    """Where `name` leads, whether or not a file is there. A path that this system cannot have stays text."""
    return name if _is_foreign(name) else Path(os.path.normpath(folder / _as_path(name)))


def name_beside(name: str, file: Path, other: Path) -> str:
    """What to call the file `other`, where `name` finds `file`."""
    if other.anchor != file.anchor:
        return other.as_posix()
    folder = _as_path(name).parent
    return Path(os.path.normpath(folder / os.path.relpath(other, file.parent))).as_posix()


def _as_path(name: str) -> Path:
    return Path(fspath(name).strip().replace("\\", "/"))


def _is_foreign(name: str) -> bool:
    """Whether it begins with a drive or a network share, on a system that has neither."""
    return PureWindowsPath(fspath(name).strip()).is_absolute() and not _as_path(name).drive


def _entry(folder: Path, part: str, name: str) -> Path:
    try:
        status = folder.stat()
        matches = _matches(_recent_listing(folder, status.st_ino, status.st_mtime_ns), part)
        # A folder's time is coarse, so the listing may lack a change that was made just now.
        if len(matches) == 1 and (folder / matches[0]).exists():
            return folder / matches[0]
        listing = _listing(folder)
    except (OSError, ValueError):
        listing = {}
    matches = _matches(listing, part)
    if len(matches) > 1:
        raise InvalidValueError(f"{name!r} could be {' or '.join(matches)}. Write its exact letter case.")
    if not matches:
        entries = [entry for alike in listing.values() for entry in alike]
        raise NotFoundError(f"no file {name!r} in {folder}.{suggest(part, entries)}")
    return folder / matches[0]


def _listing(folder: Path) -> dict[str, list[str]]:
    """The names in a folder, by their folded form."""
    listing: dict[str, list[str]] = {}
    for entry in folder.iterdir():
        listing.setdefault(folded(entry.name), []).append(entry.name)
    return listing


@lru_cache(maxsize=64)
def _recent_listing(folder: Path, *version: int) -> dict[str, list[str]]:
    return _listing(folder)


def _matches(listing: dict[str, list[str]], part: str) -> list[str]:
    alike = listing.get(folded(part), [])
    return [part] if part in alike else sorted(alike)


def read_bytes(path: Path, most_bytes: int) -> bytes:
    """The whole file, or a refusal if it is longer than `most_bytes`."""
    try:
        with path.open("rb") as file:
            # A read first sets aside all the memory that it may need, and a pipe has no size.
            size = os.fstat(file.fileno()).st_size or most_bytes
            data = file.read(min(size, most_bytes) + 1)
    except OSError as error:
        raise NotFoundError(f"{path}: cannot be read: {error.strerror}.") from None
    if len(data) > most_bytes:
        raise InvalidValueError(f"{path}: larger than the limit of {most_bytes / MEGABYTE:g} MB.")
    return data


def read_text(path: Path, most_bytes: int) -> str:
    """The file as UTF-8 text, less any byte-order mark."""
    try:
        return read_bytes(path, most_bytes).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InvalidValueError(f"{path}:{line}: not UTF-8 text. Save the file as UTF-8.") from None


def write_atomically(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    file = NamedTemporaryFile("w", encoding="utf-8", dir=path.parent, suffix=".tmp", delete=False)  # noqa: SIM115
    try:
        # Windows can neither rename nor delete a file until it is closed.
        with file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        Path(file.name).replace(path)
    finally:
        with suppress(OSError):
            Path(file.name).unlink()
