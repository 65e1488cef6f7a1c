"""The value that a tween or a boost changes: a field, an entity's variable or a variable of the game."""

from dataclasses import dataclass
from functools import cache
from math import inf, isfinite
from typing import Any

from annotated_types import Ge, Gt, Le

from ecsgame.components.kinds import Kind
from ecsgame.components.variables import Vars
from ecsgame.core.fields import fields_of, parts_of
from ecsgame.core.paths import component_named, read_path, write_path
from ecsgame.core.simulation import Simulation
from ecsgame.errors import InvalidValueError

# The least value given to a field that must stay above zero.
TINY = 1e-6


@dataclass(frozen=True)
class Domain:
    """What a field's annotation lets it hold."""

    low: float = -inf
    high: float = inf
    whole: bool = False
    color: bool = False
    duration: bool = False

    def fit(self, number: float) -> float:
        if not isfinite(number):
            raise InvalidValueError(f"the result, {number}, is not a finite number.")
        number = max(self.low, min(number, self.high))
        return round(number) if self.whole else number


@dataclass
class Slot:
    """Without an `entity`, `path` names a variable of the game or the scene."""

    world: Simulation
    entity: int | None
    path: str

    def exists(self) -> bool:
        if self.entity is None:
            return self.path in self.world.vars
        if not self.world.alive(self.entity):
            return False
        if "." in self.path:
            return self._component() is not None
        return self.path in (self.world.try_get(self.entity, Vars) or ())

    def read(self) -> Any:
        if self.entity is None:
            return self.world.vars[self.path]
        return read_path(self.world, self.entity, self.path)

    def write(self, value: Any) -> None:
        if self.entity is None:
            self.world.vars[self.path] = value
        else:
            write_path(self.world, self.entity, self.path, value)

    def domain(self) -> Domain:
        """Call it after `read`, which explains a wrong path."""
        component = self._component()
        kind: Any = type(component)
        return Domain() if component is None else _domain(kind, self.path.rpartition(".")[2])

    def _component(self) -> Any:
        owner = self.path.rpartition(".")[0]
        return component_named(self.world, self.entity, owner) if self.entity is not None and owner else None


@cache
def _domain(kind: Any, name: str) -> Domain:
    parts = list(parts_of(fields_of(kind)[name].annotation))
    if Kind.COLOR in parts:
        return Domain(0, 255, whole=True, color=True)
    if Kind.DURATION in parts or Kind.INTERVAL in parts:
        return Domain(low=0, duration=True)
    marks: list[Any] = [part for part in parts if isinstance(part, Ge | Gt | Le)]
    lows = [mark.ge if hasattr(mark, "ge") else mark.gt + TINY for mark in marks if not hasattr(mark, "le")]
    highs = [mark.le for mark in marks if hasattr(mark, "le")]
    return Domain(max(lows, default=-inf), min(highs, default=inf), whole=int in parts and float not in parts)
