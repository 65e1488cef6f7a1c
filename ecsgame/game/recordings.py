"""The recording file: a line of JSON that says how the game began, then a line for each thing that happened.

    ["input", ["press", "key.left"], ...]   waits for the next tick
    ["tick", "0a1b2c3d ..."]                a tick ran, and left these checksums, if any were taken
    ["failed", "message"]                   a tick raised an exception
    ["restart"]
    ["rewind", 120]                         back to how things were after so many ticks and restarts
    ["quit"]                                the player left, which ends the open scenes
    ["end"]

Lines are added as the game runs, so that all up to a crash is there.
"""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zlib import crc32

from ecsgame.core.checksums import Flattener
from ecsgame.core.stored.files import refusing
from ecsgame.core.stored.worlds import checked_events, require
from ecsgame.data.definition import Definition
from ecsgame.data.finding import bundled_games
from ecsgame.data.neighbours import LARGEST_SCRIPT
from ecsgame.data.operators import check_data
from ecsgame.errors import InvalidValueError, NotFoundError
from ecsgame.formats.files import MEGABYTE, read_bytes, read_text
from ecsgame.game.game import Game
from ecsgame.game.saves import note_of, other_sorts, retyped_in

FORMAT = 2
# About four hours with the pointer always moving.
LARGEST_RECORDING = 64 * MEGABYTE
# A replay keeps a snapshot for each moment that a later rewind goes back to.
MOST_REWINDS = 1000

Entry = tuple[Any, ...]


@dataclass(frozen=True)
class Recording:
    """`places` says where the game was: a sample's name, or paths. `files` has a checksum of each source."""

    path: Path
    format: int
    places: dict[str, str]
    files: dict[str, int]
    seed: int
    saved: dict[str, Any]
    retyped: set[str]
    first_check: str
    entries: list[Entry]
    #: The text of each save slot as it was at the start.
    slots: list[str]
    #: If a playtest made it, the kind, subject and message of the fault that it ends on.
    finding: list[str]

    def find_game(self) -> Path:
        """The game is sought beside the recording first, so that the two can move together."""
        places = self.places
        if places.get("sample") in bundled_games():
            return bundled_games()[places["sample"]]
        for key in ("relative", "absolute"):
            path = Path(os.path.normpath(self.path.absolute().parent / places.get(key, "")))
            if os.path.isfile(path):  # noqa: PTH113 - the method raises on a name that is too long
                return path
        name = places.get("sample") or places.get("absolute", "")
        raise NotFoundError(f"{self.path}: its game is no longer at {name[:200]!r}. Name it with --game.")


def header_for(game: Game, path: Path, check: str) -> dict[str, Any]:
    return {
        "ecsgame": "recording",
        "format": FORMAT,
        "game": _places(game.definition.path, path.absolute().parent),
        "files": file_checksums(game.definition),
        "seed": game.seed,
        "saved": game._saved_at_start,
        **note_of(other_sorts(game._saved_at_start, game.definition.saved)),
        "slots": game._slots.texts(),
        "check": check,
    }


def check_of(game: Game, flattener: Flattener) -> str:
    return " ".join(f"{number:08x}" for number in flattener.checksums(game.world))


def file_checksums(definition: Definition) -> dict[str, int]:
    return {
        file.name: crc32(read_bytes(file, LARGEST_SCRIPT).replace(b"\r", b"")) for file in definition.files
    }


def read_recording(path: Path) -> Recording:
    text = read_text(path, LARGEST_RECORDING)
    with refusing(path):
        lines = _lines(text)
        match next(lines, None):
            case {"ecsgame": "recording", "format": int(version)} if version > FORMAT:
                raise InvalidValueError(
                    f"it has format {version}, and this ecsgame reads {FORMAT}. Upgrade it"
                )
            case {
                "ecsgame": "recording",
                "format": 1 | 2 as version,
                "game": dict(places),
                "files": dict(files),
                "seed": int(seed),
                "saved": dict(saved),
                "check": str(check),
                **rest,
            }:
                require(all(type(place) is str for place in places.values()), "game")
                for value in saved.values():
                    check_data(value)
                slots: Any = rest.get("slots", [])
                require(type(slots) is list and all(type(text) is str for text in slots), "save slots")
                finding: Any = rest.get("finding", [])
                require(type(finding) is list and list(map(type, finding)) in ([], [str] * 3), "finding")
                entries, retyped = _entries(lines), retyped_in(rest)
                return Recording(
                    path, version, places, files, seed, saved, retyped, check, entries, slots, finding
                )
        raise InvalidValueError("it is not a recording. `ecsgame run GAME --record FILE` makes one")


def _places(game_file: Path, folder: Path) -> dict[str, str]:
    if bundled_games().get(game_file.parent.name) == game_file:
        return {"sample": game_file.parent.name}
    same_drive = game_file.anchor == folder.anchor
    relative = Path(os.path.relpath(game_file, folder)) if same_drive else game_file
    return {"relative": relative.as_posix(), "absolute": game_file.as_posix()}


def _lines(text: str) -> Iterator[Any]:
    """A last line that was cut short, as by a power failure, is left out."""
    start, number = 0, 0
    while start < len(text):
        end = text.find("\n", start) + 1
        line, start, number = text[start : end or None], end or len(text), number + 1
        try:
            yield json.loads(line)
        except ValueError:
            if number == 1:
                yield None
            elif end and line.strip():
                raise InvalidValueError(f"line {number} is damaged") from None


def _entries(lines: Iterator[Any]) -> list[Entry]:
    entries: list[Entry] = []
    moments = rewinds = 0
    for number, line in enumerate(lines, start=2):
        match line:
            case ["tick" | "failed", str()] | ["restart"]:
                moments += 1
            case ["input", *events]:
                line = ["input", *checked_events(events)]
            case ["rewind", int(moment)] if 0 <= moment <= moments:
                rewinds += 1
                if rewinds > MOST_REWINDS:
                    raise InvalidValueError(f"it is past the limit of {MOST_REWINDS:,} rewinds")
            case ["quit"]:
                pass
            case ["end"]:
                return [*entries, ("end",)]
            case _:
                raise InvalidValueError(f"line {number} is damaged")
        entries.append(tuple(line))
    return entries
