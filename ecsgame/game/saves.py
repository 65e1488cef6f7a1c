"""Variables that outlast a run, such as high scores and settings."""

import json
import logging
import os
import re
from itertools import count
from pathlib import Path
from typing import Any
from zlib import crc32

from ecsgame.core.copying import clone
from ecsgame.data.operators import check_data
from ecsgame.errors import EcsGameError, InvalidValueError
from ecsgame.formats.files import MEGABYTE, read_text, write_atomically

FORMAT = 1
LARGEST_SAVE = 4 * MEGABYTE

log = logging.getLogger("ecsgame")


def users_save_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("ecsgame", appauthor=False) / "saves"


class SaveFile:
    """A game's saved variables, in a file named after its title. Trouble with it never stops the game."""

    def __init__(self, folder: Path, title: str) -> None:
        title = title.casefold()
        name = re.sub(r"[\W_]+", "-", title).strip("-")[:50]
        if name.replace("-", " ") != title:
            # The name has lost something of the title, which may be all that tells it from another.
            name += f"_{crc32(title.encode(errors='surrogatepass')):08x}"
        self.path = folder / f"game-{name}.json"
        # Includes variables that this version of the game does not declare, so that none is lost.
        self.stored: dict[str, Any] = {}
        # Those in which the game itself put another sort of value than it declares, so that it is no damage.
        self.retyped: set[str] = set()
        self.writable = True

    def read(self, defaults: dict[str, Any]) -> dict[str, Any]:
        """`defaults`, with whatever was saved in their place."""
        try:
            if os.path.lexists(self.path):
                self._load(defaults)
        except (EcsGameError, ValueError, RecursionError) as error:
            self._set_aside(error)
        self.stored = clone(defaults | self.stored, {})
        return {name: clone(self.stored[name], {}) for name in defaults}

    def write(self, values: dict[str, Any], defaults: dict[str, Any]) -> None:
        """Does nothing if they are unchanged. The old file stays whole until the new one is."""
        if not self.writable or self.stored | values == self.stored:
            return
        for name, value in values.items():
            try:
                check_data(value)
                _check_keys(value)
            except EcsGameError as error:
                raise InvalidValueError(f"the variable {name} cannot be saved: {error}") from None
        self.retyped = (self.retyped - values.keys()) | other_sorts(values, defaults)
        self._store(self.stored | clone(values, {}))

    def _store(self, values: dict[str, Any]) -> None:
        text = json.dumps({"format": FORMAT, "vars": values, **note_of(self.retyped)}, indent=1)
        # Where lines end in CRLF, the file is a byte a line longer.
        if len(text) + text.count("\n") > LARGEST_SAVE:
            raise InvalidValueError(
                f"the saved variables are past the limit of {LARGEST_SAVE // MEGABYTE} MB."
            )
        self.stored = values
        try:
            if self.writable:
                write_atomically(self.path, text)
        except OSError as error:
            self._give_up(f"cannot be written ({error.strerror})")

    def _load(self, defaults: dict[str, Any]) -> None:
        match json.loads(read_text(self.path, LARGEST_SAVE)):
            case {"format": int(version)} if version > FORMAT:
                self._give_up("is from a newer ecsgame")
            case {"format": 1, "vars": dict(stored)} as content:
                for name in stored.keys() & defaults:
                    check_data(stored[name])
                self.stored, self.retyped = stored, retyped_in(content)
                if unfit := other_sorts(stored, defaults) - self.retyped:
                    self._set_aside(f"{min(unfit)} is not the sort of value that the game keeps there")
                    self._store({name: value for name, value in stored.items() if name not in unfit})
            case _:
                raise InvalidValueError("it is not a save file")

    def _set_aside(self, error: object) -> None:
        names = (self.path.with_suffix(f".damaged-{number}.json") for number in count(1))
        aside = next(name for name in names if not os.path.lexists(name))
        try:
            self.path.rename(aside)
        except OSError:
            self._give_up(f"is damaged ({error})")
        else:
            log.warning("%s is damaged (%s). It was set aside as %s.", self.path, error, aside.name)

    def _give_up(self, cause: str) -> None:
        self.writable = False
        log.warning("%s %s, so nothing will be saved this time.", self.path, cause)


def other_sorts(values: dict[str, Any], defaults: dict[str, Any]) -> set[str]:
    """The variables that hold another sort of value than they are declared with."""
    return {name for name in values.keys() & defaults if _sort_of(values[name]) != _sort_of(defaults[name])}


def note_of(retyped: set[str]) -> dict[str, list[str]]:
    """What a save or a recording adds, for `retyped_in` to read."""
    return {"retyped": sorted(retyped)} if retyped else {}


def retyped_in(content: dict[Any, Any]) -> set[str]:
    names = content.get("retyped")
    return set(map(str, names)) if isinstance(names, list) else set()


def _check_keys(value: Any) -> None:
    """JSON would turn a number into text, under which the game would not find it again."""
    if isinstance(value, dict):
        if not all(isinstance(key, str) for key in value):
            raise InvalidValueError("the keys of a table must be text.")
        value = list(value.values())
    if isinstance(value, list | tuple):
        for item in value:
            _check_keys(item)


def _sort_of(value: Any) -> type:
    return float if isinstance(value, int | float) else list if isinstance(value, tuple) else type(value)
