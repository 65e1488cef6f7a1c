"""Making the components of a new entity from a prefab."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import is_dataclass
from typing import Any

from ecsgame.core.copying import clone
from ecsgame.core.entity_vars import Vars
from ecsgame.core.motion import Position
from ecsgame.core.naming import name_of
from ecsgame.core.paths import spell_path
from ecsgame.core.tags import Tags
from ecsgame.errors import InvalidValueError, NotFoundError, suggest

PrefabFunction = Callable[..., Iterable[Any]]
Parts = dict[type[Any], Any]


class Prefab(ABC):
    """A prefab that can take values into account, as those of a game file do."""

    @abstractmethod
    def build(self, values: Mapping[str, Any]) -> Parts: ...

    @abstractmethod
    def variables(self) -> Collection[str]:
        """The names in its `let`."""

    @abstractmethod
    def kinds(self) -> Collection[type[Any]]:
        """The classes of its components."""

    def __call__(self) -> Iterable[Any]:
        return self.build({}).values()


class FunctionPrefab(Prefab):
    """A plugin's `function(world, **let)` in one world."""

    def __init__(self, name: str, function: Callable[..., Iterable[Any]], world: Any) -> None:
        self.function = function
        self._name = name
        self._world = world
        self._let = let_of(function)

    def build(self, values: Mapping[str, Any]) -> Parts:
        let = {name: values[name] if name in values else clone(it, {}) for name, it in self._let.items()}
        parts = _as_parts(self.function(self._world, **let))
        parts[Tags] = Tags(self._name, *parts.get(Tags, ()))
        if let:
            parts[Vars] = Vars(**let | parts.get(Vars, Vars()).values)
        for name, value in values.items():
            if name not in let:
                apply_value(parts, name, value)
        return parts

    def variables(self) -> Collection[str]:
        return self._let

    def kinds(self) -> Collection[type[Any]]:
        """Any that it may have, since calling it to find out could use up random numbers."""
        return list(self._world.registry.components.values())


def let_of(function: Callable[..., object]) -> dict[str, Any]:
    """A prefab function's parameters after the world, with their defaults."""
    parameters = list(inspect.signature(function).parameters.values())[1:]
    return {it.name: it.default for it in parameters if it.default is not it.empty}


class Prefabs(dict[str, PrefabFunction]):
    """Functions that return the components of a new entity, by name."""

    def __missing__(self, name: str) -> PrefabFunction:
        raise NotFoundError(f"there is no prefab {name!r}.{suggest(name, self)}")

    def check_let(self, prefab: str | PrefabFunction, let: Iterable[str]) -> None:
        """Refuses a name that the prefab would never read. A plain function takes any name."""
        make = self._find(prefab)
        if isinstance(make, Prefab):
            refuse_undeclared(
                name_of(prefab) if inspect.isfunction(prefab) else str(prefab), let, make.variables()
            )

    def build(self, prefab: str | PrefabFunction, values: Mapping[str, Any] | None = None) -> Parts:
        make = self._find(prefab)
        if isinstance(make, Prefab):
            return make.build(values or {})
        parts = _as_parts(make())
        for name, value in (values or {}).items():
            apply_value(parts, name, value)
        return parts

    def _find(self, prefab: str | PrefabFunction) -> PrefabFunction:
        if isinstance(prefab, str):
            return self[prefab]
        named = self.get(getattr(prefab, "__name__", "").rstrip("_"))
        return named if isinstance(named, FunctionPrefab) and named.function is prefab else prefab


def _as_parts(made: object) -> Parts:
    if not isinstance(made, Iterable) or is_dataclass(made):
        raise TypeError(f"a prefab must return a list of components, not {made!r}")
    return {type(part): part for part in made}


def refuse_undeclared(prefab: str, let: Iterable[str], declared: Collection[str]) -> None:
    for name in let:
        if "." not in name and name not in declared:
            hint = suggest(name, declared) or " Declare it there."
            raise NotFoundError(f"the prefab {prefab} has no {name!r} in its `let`.{hint}")


def apply_value(parts: Parts, name: str, value: Any) -> None:
    """Sets the field at a path such as "Velocity.x", or else the entity's own variable `name`."""
    owner, _, field = spell_path(name, parts).partition(".")
    component = next((part for part in parts.values() if field and type(part).__name__ == owner), None)
    if component is None:
        parts.setdefault(Vars, Vars())[name] = value
    elif field in getattr(component, "__dataclass_fields__", ()):
        setattr(component, field, value)
    else:
        raise InvalidValueError(f"{owner} has no field {field!r}.")


def shift(parts: Parts, x: float, y: float) -> None:
    """Makes the prefab's own Position relative to (x, y)."""
    position = parts.get(Position)
    if position is None:
        parts[Position] = Position(x, y)
    else:
        position.x += x
        position.y += y
