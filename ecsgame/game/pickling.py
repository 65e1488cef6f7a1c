"""Carries a game's scenes to another run of its script, which has its own classes of the same names."""

import pickle
from io import BytesIO
from typing import Any

from ecsgame.core.simulation import Simulation
from ecsgame.errors import NotFoundError

Classes = dict[str, type[Any]]


class _Pickler(pickle.Pickler):
    def __init__(self, file: BytesIO, classes: Classes, kept: list[Any] | None) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self.names = {id(kind): name for name, kind in classes.items()}
        self.kept = kept

    def persistent_id(self, value: Any) -> str | int | None:
        if id(value) in self.names:
            return self.names[id(value)]
        if self.kept is not None and (callable(value) or isinstance(value, Simulation)):
            self.kept.append(value)
            return len(self.kept) - 1
        return None


class _Unpickler(pickle.Unpickler):
    def __init__(self, file: BytesIO, classes: Classes, kept: list[Any]) -> None:
        super().__init__(file)
        self.classes = classes
        self.kept = kept

    def persistent_load(self, key: str | int) -> Any:
        if isinstance(key, int):
            return self.kept[key]
        if key not in self.classes:
            raise NotFoundError(f"the snapshot holds a {key}, and this game's script has no such class.")
        return self.classes[key]


def seal(value: Any, classes: Classes, kept: list[Any] | None = None) -> bytes:
    """`classes` are written as their names. Functions and worlds are put in `kept`, if it is given."""
    file = BytesIO()
    _Pickler(file, classes, kept).dump(value)
    return file.getvalue()


def unseal(sealed: bytes, classes: Classes, kept: list[Any]) -> Any:
    return _Unpickler(BytesIO(sealed), classes, kept).load()
