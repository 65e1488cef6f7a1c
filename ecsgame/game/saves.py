"""Variables that outlast a run, such as high scores and settings."""

import json
import logging
import os
import re
from itertools import count
from pathlib import Path
from typing import Any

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
        name = re.sub(r"[\W_]+", "-", title.casefold()).strip("-")[:50]
        self.path = folder / f"game-{name}.json"
        # Includes variables that this version of the game does not declare, so that none is lost.
        self.stored: dict[str, Any] = {}
        self.writable = True

    def read(self, defaults: dict[str, Any]) -> dict[str, Any]:
        """`defaults`, with whatever was saved in their place."""
        try:
            if os.path.lexists(self.path):
                self.stored = self._parse(defaults)
        except (EcsGameError, ValueError, RecursionError) as error:
            self._set_aside(error)
        self.stored = clone(defaults | self.stored, {})
        return {name: clone(self.stored[name], {}) for name in defaults}

    def write(self, values: dict[str, Any]) -> None:
        """Does nothing if they are unchanged. The old file stays whole until the new one is."""
        if not self.writable or self.stored | values == self.stored:
            return
        for name, value in values.items():
            try:
                check_data(value)
            except EcsGameError as error:
                raise InvalidValueError(f"the variable {name} cannot be saved: {error}") from None
        text = json.dumps({"format": FORMAT, "vars": self.stored | values}, indent=1)
        # Where lines end in CRLF, the file is a byte a line longer.
        if len(text) + text.count("\n") > LARGEST_SAVE:
            raise InvalidValueError(
                f"the saved variables are past the limit of {LARGEST_SAVE // MEGABYTE} MB."
            )
        self.stored |= clone(values, {})
        try:
            write_atomically(self.path, text)
        except OSError as error:
            self._give_up(f"cannot be written ({error.strerror})")

    def _parse(self, defaults: dict[str, Any]) -> dict[str, Any]:
        match json.loads(read_text(self.path, LARGEST_SAVE)):
            case {"format": int(version)} if version > FORMAT:
                self._give_up("is from a newer ecsgame")
                return {}
            case {"format": 1, "vars": dict(stored)}:
                for name in stored.keys() & defaults:
                    check_data(stored[name])
                    if sort_of(stored[name]) != sort_of(defaults[name]):
                        raise InvalidValueError(f"{name} is not the sort of value that the game keeps there")
                return stored
        raise InvalidValueError("it is not a save file")

    def _set_aside(self, error: Exception) -> None:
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


def sort_of(value: Any) -> type:
    return float if isinstance(value, int | float) else list if isinstance(value, tuple) else type(value)
