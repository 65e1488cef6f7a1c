"""The envelope of a snapshot file: what it is, its version, and a check against damage."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zlib import crc32

from ecsgame.core.stored.classes import known_classes
from ecsgame.core.stored.decoding import Decoder
from ecsgame.core.stored.encoding import Encoder, UnstorableError
from ecsgame.core.stored.migrations import from_format_1
from ecsgame.errors import EcsGameError, InvalidValueError
from ecsgame.formats.files import MEGABYTE, read_text, write_atomically

FORMAT = 2
LARGEST_FILE = 64 * MEGABYTE


def write_state(path: Path, of: str, state: dict[str, Any], classes: Iterable[type[Any]]) -> None:
    """`of` is "world" or "game". An older file at `path` stays whole unless the new one is."""
    try:
        data = Encoder(known_classes(classes)).encode(state)
        text = _compact(
            {"ecsgame": "snapshot", "format": FORMAT, "of": of, "check": check(data), "state": data}
        )
    except UnstorableError as error:
        raise InvalidValueError(f"cannot save {path}: {_place(error.path)} holds {error}.") from None
    except ValueError as error:
        raise InvalidValueError(f"cannot save {path}: {error}.") from None
    if len(text) >= LARGEST_FILE:
        raise InvalidValueError(f"cannot save {path}: it is past the limit of {LARGEST_FILE // MEGABYTE} MB.")
    try:
        write_atomically(path, text + "\n")
    except OSError as error:
        raise EcsGameError(f"cannot write {path}: {error.strerror}.") from None


def read_state(path: Path, of: str, classes: Iterable[type[Any]]) -> Any:
    text = read_text(path, LARGEST_FILE)
    with refusing(path):
        match json.loads(text):
            case {"ecsgame": "snapshot", "format": int(version)} if version > FORMAT:
                raise InvalidValueError(
                    f"it has format {version}, and this ecsgame reads {FORMAT}. Upgrade it"
                )
            case {"ecsgame": "snapshot", "format": 1 | 2, "of": "world" | "game" as other} if other != of:
                raise InvalidValueError(f"it holds a {other}. Use {other}.load_snapshot")
            case {"ecsgame": "snapshot", "format": 1 | 2 as version, "check": expected, "state": data}:
                if check(data) != expected:
                    raise InvalidValueError("it has been damaged or edited")
                state = Decoder(known_classes(classes)).decode(data)
                return from_format_1(state, of) if version == 1 else state
        raise InvalidValueError("it is not a snapshot")


def check(data: Any) -> int:
    return crc32(_compact(data).encode())


@contextmanager
def refusing(path: Path) -> Iterator[None]:
    """Whatever goes wrong with a file's contents is the file's fault."""
    try:
        yield
    except EcsGameError as error:
        raise InvalidValueError(f"cannot load {path}: {str(error).rstrip('.')}.") from None
    except Exception as error:
        cause = f"{type(error).__name__}: {str(error)[:200]}"
        raise InvalidValueError(
            f"cannot load {path}: it is damaged, or of another sort ({cause})."
        ) from error


def _compact(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"))


def _place(path: list[Any]) -> str:
    if path[0] == "scenes":
        return f"in the scene {path[1]}, {_place(path[2:])}" if len(path) > 2 else "a scene"
    section, *keys = [getattr(key, "__name__", str(key)) for key in path]
    if section == "entities":
        return f"entity {keys[0]}'s {'.'.join(keys[1:])}".removesuffix("'s ")
    owner = {"game_vars": "the variable", "scene_vars": "the variable", "systems": "the state of"}
    return f"{owner.get(section, f'one of the {section}:')} {'.'.join(keys)}".rstrip(": ")
