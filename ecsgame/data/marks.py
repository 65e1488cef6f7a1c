"""A script's decorators. Each leaves a plugin on what it marks, so games never see each other's."""

import dataclasses
import inspect
from collections.abc import Callable, Iterable
from typing import Any, TypeVar, dataclass_transform, overload

from ecsgame.core.plugin import Plugin, SceneNames

T = TypeVar("T")

MARK = "_ecsgame_plugin"


@dataclass_transform(field_specifiers=(dataclasses.field,))
def component(kind: type[T]) -> type[T]:
    """Lets a game file give an entity this component, by its class name. It becomes a dataclass."""
    marked: type[T] = _marking(Plugin.component)(kind)
    return marked


def action(function: T) -> T:
    """Lets a rule do `function(world, first, other=...)` as `{ function = first, other = ... }`.

    Each parameter's annotation says how it is read, as for a component's field. One with none takes any
    expression. A trailing underscore is dropped from names, so `with_` is written `with`.
    """
    marked: T = _marking(Plugin.action)(function)
    return marked


@overload
def system(target: T, /) -> T: ...
@overload
def system(*, stage: str | None = None, scenes: SceneNames = None) -> Callable[[T], T]: ...
def system(target: Any = None, /, *, stage: str | None = None, scenes: SceneNames = None) -> Any:
    """Runs a `function(world, dt)`, or an instance of a processor class, in every scene.

    With `scenes`, it runs only in those and in the scenes that extend them.
    """
    mark = _marking(Plugin.system, stage=stage, scenes=scenes)
    return mark if target is None else mark(target)


@overload
def draw(function: T, /) -> T: ...
@overload
def draw(*, z: float = 0, hud: bool = False, scenes: SceneNames = None) -> Callable[[T], T]: ...
def draw(function: Any = None, /, *, z: float = 0, hud: bool = False, scenes: SceneNames = None) -> Any:
    """Calls `function(world, canvas)` each frame, at depth `z`. With `hud` it is fixed to the screen."""
    mark = _marking(Plugin.draw, z=z, hud=hud, scenes=scenes)
    return mark if function is None else mark(function)


def plugins_on(values: Iterable[Any]) -> list[Plugin]:
    """Those that the decorators have left on any of `values`."""
    targets = (it for it in values if isinstance(it, type) or inspect.isfunction(it))
    return [vars(target)[MARK] for target in targets if MARK in vars(target)]


def _marking(add: Callable[..., Any], **options: Any) -> Callable[[Any], Any]:
    if options:
        add(Plugin("script"), **options)  # so that a wrong option is refused where it is written

    def mark(target: Any) -> Any:
        plugin = Plugin("script")
        target = add(plugin, target, **options)
        setattr(target, MARK, plugin)
        return target

    return mark
