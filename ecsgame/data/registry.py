"""The door through which Python becomes usable in game files, for scripts and built-ins alike."""

import dataclasses
import inspect
from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any, TypeVar, dataclass_transform, overload

import esper

from ecsgame.core.schedule import STAGES, AnySystem, System
from ecsgame.errors import InvalidValueError, require_choice

T = TypeVar("T")
MARK = "_ecsgame_mark"


@dataclass_transform(field_specifiers=(dataclasses.field,))
def component(kind: type[T]) -> type[T]:
    """Lets a game file give an entity this component, by its class name. It becomes a dataclass."""
    if not isinstance(kind, type):
        raise TypeError(f"@component goes on a class, not {kind!r}")
    if "__dataclass_fields__" not in vars(kind):
        kind = dataclasses.dataclass(kind)
    return _marked(kind, "component")


def action(function: T) -> T:
    """Lets a rule do `function(world, first, other=...)` as `{ function = first, other = ... }`.

    Each parameter's annotation says how it is read, as for a component's field. One with none takes any
    expression. A trailing underscore is dropped from names, so `with_` is written `with`.
    """
    if not inspect.isfunction(function) or not inspect.signature(function).parameters:
        raise TypeError(f"@action goes on a function whose first parameter is the world, not {function!r}")
    return _marked(function, "action")


@overload
def system(target: T, /) -> T: ...
@overload
def system(*, stage: str | None = None, scenes: Iterable[str] | None = None) -> Callable[[T], T]: ...
def system(target: Any = None, /, *, stage: str | None = None, scenes: Iterable[str] | None = None) -> Any:
    """Runs a `function(world, dt)`, or an instance of a processor class, in every scene.

    With `scenes`, it runs only in those and in the scenes that extend them.
    """
    if stage is not None:
        require_choice("a system's stage", stage, STAGES)
    chosen = None if scenes is None else (scenes,) if isinstance(scenes, str) else tuple(scenes)

    def mark(target: Any) -> Any:
        if inspect.isfunction(target):
            _require_parameters(target, "world", "dt")
        elif isinstance(target, type) and issubclass(target, esper.Processor):
            _require_parameters(inspect.getattr_static(target, "__init__"), "self")
            process = inspect.getattr_static(target, "process")
            if inspect.isfunction(process) and len(inspect.signature(process).parameters) != 1:
                _require_parameters(process, "self", "dt")
            if issubclass(target, System):
                _require_parameters(inspect.getattr_static(target, "attach"), "self", "world")
        else:
            raise TypeError(f"@system goes on a function or a System class, not {target!r}")
        return _marked(target, ScriptSystem(target, stage, chosen))

    return mark if target is None else mark(target)


def _require_parameters(function: object, *names: str) -> None:
    if inspect.isfunction(function):
        try:
            inspect.signature(function, follow_wrapped=False).bind(*names)
        except TypeError:
            raise TypeError(f"{function.__qualname__} must take ({', '.join(names)})") from None


def _marked(target: T, mark: object) -> T:
    setattr(target, MARK, mark)
    return target


@dataclasses.dataclass(frozen=True)
class ScriptSystem:
    target: Any
    stage: str | None
    scenes: tuple[str, ...] | None

    def make(self) -> AnySystem:
        made: AnySystem = self.target() if isinstance(self.target, type) else self.target
        return made


class Registry:
    """What one game can use. The decorators only mark things, so games never see each other's."""

    def __init__(self) -> None:
        self.components: dict[str, type[Any]] = {}
        self.actions: dict[str, Callable[..., object]] = {}
        self.systems: list[ScriptSystem] = []
        #: The script, once it has run.
        self.script: ModuleType | None = None
        #: Every class that the script defines or imports, by name.
        self.classes: dict[str, type[Any]] = {}
        #: Every string and keyword in the game's script.
        self.words: set[str] = set()

    def take_marked(self, namespace: dict[str, Any]) -> None:
        for target in namespace.values():
            if isinstance(target, type) and not target.__module__.startswith("ecsgame."):
                self.classes[target.__name__] = target
            mark = vars(target).get(MARK) if isinstance(target, type) or inspect.isfunction(target) else None
            if isinstance(mark, ScriptSystem) and mark not in self.systems:
                self.systems.append(mark)
            elif mark == "component":
                self.take(self.components, target)
            elif mark == "action":
                self.take(self.actions, target)

    @staticmethod
    def take(table: dict[str, Any], target: Any) -> None:
        name = target.__name__.rstrip("_")
        # A game's own takes the place of a built-in, so that a new built-in cannot break an old game.
        if name in table and table[name] is not target and not table[name].__module__.startswith("ecsgame."):
            raise InvalidValueError(f"two things are called {name}. Rename one.")
        table[name] = target
