"""Variables that outlast a run, such as high scores and settings."""

import json
import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from enum import Enum
from itertools import count
from pathlib import Path
from typing import Any

from ecsgame.core.scalars import plain
from ecsgame.data.operators import check_data
from ecsgame.errors import EcsGameError, InvalidValueError, NotFoundError
from ecsgame.formats.files import MEGABYTE, read_text, write_atomically
from ecsgame.formats.locks import locked
from ecsgame.game.merging import ABSENT, merged, with_new_defaults
from ecsgame.game.save_paths import DAMAGE, LARGEST_SAVE, SavePaths

FORMAT = 2

log = logging.getLogger("ecsgame")


def users_save_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("ecsgame", appauthor=False) / "saves"


class NewerSaveError(EcsGameError):
    pass


@dataclass
class Save:
    """What a file holds. It includes variables that this version of the game does not declare."""

    vars: dict[str, Any] = field(default_factory=dict)
    #: The starting values when it was written, which tell what play has changed. Format 1 has none.
    defaults: dict[str, Any] = field(default_factory=dict)
    #: Those in which the game itself put another sort of value than it declares, so that it is no damage.
    retyped: set[str] = field(default_factory=set)
    #: The file that it is taken up from, if not the game's own. That is never written to.
    origin: Path | None = None
    #: Those that were left out in reading, as the game could not use them.
    unfit: set[str] = field(default_factory=set)


class SaveFile:
    """A game's saved variables. Trouble with the file never stops the game.

    Only what play changes is written, into the file as it then is. So another running copy's changes
    are kept, and so is what a restored snapshot knows nothing of.
    """

    def __init__(self, paths: SavePaths) -> None:
        self.paths, self.path = paths, paths.own
        self._defaults: dict[str, Any] = {}
        # The variables as the game last had them, as the file should have them, and as it last did.
        self._played: dict[str, Any] = {}
        self._wanted: dict[str, Any] = {}
        self._stored: dict[str, Any] = {}
        self._writable = True
        self._warned: set[str] = set()

    def read(self, defaults: dict[str, Any]) -> dict[str, Any]:
        """`defaults`, with whatever was saved in their place."""
        self._defaults = _as_json(defaults)
        self._stored = self._wanted = dict(self._defaults)
        with self._surviving_trouble(), suppress(InvalidValueError):
            if save := self._find_save():
                self._stored = self._wanted = self._defaults | save.vars
                if save.origin or save.unfit:
                    self._store(save)
        self._played = {name: self._wanted[name] for name in defaults}
        values: dict[str, Any] = _as_json(self._played)
        return values

    def write(self, values: dict[str, Any], defaults: dict[str, Any]) -> list[str]:
        """Writes what has changed, or has failed to be written so far. Says what cannot be saved, and why."""
        # A live edit may declare more.
        self._defaults = _as_json(defaults) | self._defaults
        fit, refusals = _sorted_out(values)
        before = self._defaults | self._played
        self._wanted = merged(before, before | fit, self._defaults | self._wanted)
        self._played |= fit
        try:
            if self._writable and self._wanted != self._stored:
                self._update_file()
        except InvalidValueError as error:
            refusals.append(str(error))
        return refusals

    def skip_to(self, values: dict[str, Any]) -> None:
        """The variables now have these values, and that is no change to be saved."""
        self._played |= _sorted_out(values)[0]

    def warn(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            log.warning("%s", message)

    def _update_file(self) -> None:
        with self._surviving_trouble():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with locked(self.path.parent):
                save = self._find_save() or Save(self._stored)
                theirs = self._defaults | save.vars
                self._wanted = merged(self._defaults | self._stored, self._wanted, theirs)
                self._stored = theirs
                self._store(save)
                self._stored = self._wanted

    def _store(self, old: Save) -> None:
        """Writes what is wanted, and what `old` says of the variables that the game does not declare."""
        content = {
            "format": FORMAT,
            "vars": self._wanted,
            "defaults": old.defaults | self._defaults,
            **note_of((old.retyped - self._defaults.keys()) | other_sorts(self._wanted, self._defaults)),
            **self.paths.owner,
        }
        text = json.dumps(content, indent=1)
        # Where lines end in CRLF, the file is a byte a line longer.
        if len(text) + text.count("\n") > LARGEST_SAVE:
            raise InvalidValueError(
                f"the saved variables are past the limit of {LARGEST_SAVE // MEGABYTE} MB."
            )
        write_atomically(self.path, text)
        if old.origin:
            self.paths.supersede(old.origin)

    def _find_save(self) -> Save | None:
        path = self.path if os.path.lexists(self.path) else next(self.paths.earlier(), None)
        if path is None:
            return None
        try:
            save = _load(path, self._defaults)
        except DAMAGE as error:
            self._set_aside(path, error)
            return Save(dict(self._stored), unfit=set(self._defaults))
        if save.unfit:
            self._set_aside(path, f"{min(save.unfit)} is not the sort of value that the game keeps there")
        save.origin = None if path == self.path else path
        return save

    def _set_aside(self, path: Path, error: object) -> None:
        names = (path.with_suffix(f".damaged-{number}.json") for number in count(1))
        aside = next(name for name in names if not os.path.lexists(name))
        shutil.copyfile(path, aside)
        log.warning("%s is damaged (%s). It was set aside as %s.", path, error, aside.name)

    @contextmanager
    def _surviving_trouble(self) -> Iterator[None]:
        try:
            yield
        except NewerSaveError as error:
            self._writable = False
            self.warn(f"{error} is from a newer ecsgame, so nothing will be saved this time.")
        except NotFoundError as error:
            self.warn(f"{error} It will be tried again.")
        except OSError as error:
            self.warn(f"{self.path} cannot be written ({error.strerror}). It will be tried again.")


def other_sorts(values: dict[str, Any], defaults: dict[str, Any]) -> set[str]:
    """The variables that hold another sort of value than they are declared with."""
    return {name for name in values.keys() & defaults if _sort_of(values[name]) != _sort_of(defaults[name])}


def note_of(retyped: set[str]) -> dict[str, list[str]]:
    """What a save or a recording adds, for `retyped_in` to read."""
    return {"retyped": sorted(retyped)} if retyped else {}


def retyped_in(content: dict[Any, Any]) -> set[str]:
    names = content.get("retyped")
    return set(map(str, names)) if isinstance(names, list) else set()


def _load(path: Path, defaults: dict[str, Any]) -> Save:
    """The file as a game that has these starting values would have written it."""
    match json.loads(read_text(path, LARGEST_SAVE)):
        case {"format": int(version)} if version > FORMAT:
            raise NewerSaveError(str(path))
        case {"format": 1, "vars": dict(stored), **rest}:
            save = Save(stored, {}, retyped_in(rest))
        case {"format": 2, "vars": dict(stored), "defaults": dict(old_defaults), **rest}:
            save = Save(stored, old_defaults, retyped_in(rest))
        case _:
            raise InvalidValueError("it is not a save file")
    declared = {name: value for name, value in stored.items() if name in defaults}
    fit = {
        name: with_new_defaults(save.defaults.get(name, ABSENT), value, defaults[name])
        for name, value in _sorted_out(declared)[0].items()
    }
    save.unfit = (declared.keys() - fit) | (other_sorts(fit, defaults) - save.retyped)
    save.vars = {name: value for name, value in (stored | fit).items() if name not in save.unfit}
    return save


def _sorted_out(values: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """Copies of the values that can be saved, and the reason for each that cannot."""
    fit, refusals = {}, []
    for name, value in values.items():
        try:
            check_data(value)
            fit[name] = _as_json(value)
        except EcsGameError as error:
            refusals.append(f"the variable {name} cannot be saved: {error}")
    return fit, refusals


def _as_json(value: Any) -> Any:
    """A copy of it, as it would come back from the file."""
    if isinstance(value, dict):
        # JSON would turn a number into text, under which the game would not find it again.
        if not all(isinstance(key, str) for key in value):
            raise InvalidValueError("the keys of a table must be text.")
        return {key: _as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_as_json(item) for item in value]
    return value.value if isinstance(value, Enum) else plain(value)


def _sort_of(value: Any) -> type:
    return float if isinstance(value, int | float) else list if isinstance(value, tuple) else type(value)
