"""The value that a tween or a boost changes: a field, an entity's variable or a variable of the game."""

from dataclasses import dataclass
from functools import cache
from math import inf, isfinite
from typing import Any

from ecsgame.core.entity_vars import Vars
from ecsgame.core.fields import fields_of
from ecsgame.core.kinds import Kind
from ecsgame.core.paths import POINTS, component_named, read_path, spell_path, write_path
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
        if not self.low <= number <= self.high:
            number = max(self.low, min(number, self.high))
        return round(number) if self.whole else number


ANYTHING = Domain()


class Property:
    """Without an `entity`, `path` names a variable of the game or the scene. It holds on to the component."""

    def __init__(self, world: Simulation, entity: int | None, path: str) -> None:
        self.world, self.entity, self.path = world, entity, path
        self.owner, _, self.name = path.rpartition(".")
        self.component: Any = None
        if entity is not None and (self.owner or path in POINTS) and world.alive(entity):
            self.component = component_named(world, entity, self.owner or path)
        kind: Any = type(self.component)
        fields = fields_of(kind) if hasattr(kind, "_OPEN") else getattr(kind, "__dataclass_fields__", ())
        if fields and self.owner and (self.name not in fields or self.owner != kind.__name__):
            self.path = spell_path(path, [kind])
            self.owner, _, self.name = self.path.rpartition(".")
        self.is_field = self.name in fields
        self.domain = _domain(kind, self.name) if self.is_field else ANYTHING

    def exists(self) -> bool:
        if self.entity is None:
            return self.path in self.world.vars
        if self.owner:
            return self.is_field
        if self.component is not None:
            return self.world.alive(self.entity) and self.world.has(self.entity, type(self.component))
        return self.world.alive(self.entity) and self.path in (self.world.try_get(self.entity, Vars) or ())

    def read(self) -> Any:
        if self.is_field:
            return getattr(self.component, self.name)
        if self.entity is None:
            return self.world.vars.read(self.path)
        return read_path(self.world, self.entity, self.path)

    def write(self, value: Any) -> None:
        if self.is_field:
            setattr(self.component, self.name, value)
        elif self.entity is None:
            self.world.vars.write(self.path, value)
        else:
            write_path(self.world, self.entity, self.path, value)


@cache
def _domain(kind: Any, name: str) -> Domain:
    hint = fields_of(kind)[name].hint
    if hint.holds(Kind.COLOR):
        return Domain(0, 255, whole=True, color=True)
    if hint.holds(Kind.DURATION, Kind.INTERVAL):
        return Domain(low=0, duration=True)
    limits = [part.limits for part in hint.parts()]
    low = max(max(it.get("ge", -inf), it.get("gt", -inf) + TINY) for it in limits)
    high = min(it.get("le", inf) for it in limits)
    return Domain(low, high, whole=hint.holds(int) and not hint.holds(float))
