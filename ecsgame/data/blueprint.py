"""A game that is defined in Python: what a game file's sections would say, and functions for its scenes."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, is_dataclass
from pathlib import Path
from types import FrameType
from typing import Any, TypeVar, overload

from ecsgame.core.kinds import Color, Point
from ecsgame.core.plugin import Plugin, require_parameters
from ecsgame.data.documents import FORMAT, Item
from ecsgame.data.lines import KeyPath
from ecsgame.data.problems import Place, Source

F = TypeVar("F", bound=Callable[..., Any])
SceneName = str | Callable[..., Any]


class Blueprint(Plugin):
    """`settings` are a game file's [game] table, and `vars`, `saved` and `input` are its sections."""

    def __init__(
        self,
        *,
        vars: Mapping[str, Any] | None = None,
        saved: Mapping[str, Any] | None = None,
        input: Mapping[str, str | Iterable[str]] | None = None,
        plugins: Iterable[Plugin | str] = (),
        **settings: Any,
    ) -> None:
        super().__init__(str(settings.get("title", "")), plugins=plugins)
        caller = calling_frame()
        #: Those of the module that made it.
        self._globals = caller.f_globals
        file = Path(self._globals.get("__file__") or "game.py").absolute()
        self._path = file
        self._settings = _as_written(settings)
        self._sections = {
            "vars": dict(vars or {}),
            "saved": dict(saved or {}),
            "input": _as_written(input or {}),
        }
        self._scenes: dict[str, Callable[[Any], object]] = {}
        self._scene_settings: dict[str, dict[str, Any]] = {}
        self._lines: dict[KeyPath, int] = {(key,): caller.f_lineno for key in ("game", *self._sections)}

    @overload
    def scene(self, function: F, /) -> F: ...
    @overload
    def scene(
        self,
        /,
        *,
        vars: Mapping[str, Any] | None = None,
        extends: SceneName | Iterable[SceneName] = (),
        background: Color | None = None,
        world_size: Point | None = None,
        gravity: Point | None = None,
        keep: bool | None = None,
        **settings: Any,
    ) -> Callable[[F], F]: ...
    def scene(
        self, function: Any = None, /, *, vars: Mapping[str, Any] | None = None, **settings: Any
    ) -> Any:
        """Calls `function(world)` to fill the scene of its name, each time that starts.

        The first scene is the start. The options are those of a [scene.NAME] table.
        """

        def add(function: Any) -> Any:
            require_parameters("scene", function, "world")
            self._name(self._scenes, function, function)
            name = function.__name__.rstrip("_")
            self._scene_settings[name] = _as_written(settings) | {"vars": dict(vars or {})}
            self._lines["scene", name] = function.__code__.co_firstlineno
            return function

        return add if function is None else add(function)

    def _written(self) -> tuple[Item, dict[str, Item]]:
        """As a game file would have them: its sections, and its scenes."""
        place = Place(Source(f"{self._path.parent.name}/{self._path.name}", "", self._lines))
        start = {"start": next(iter(self._scenes))} if self._scenes else {}
        root = Item({"game": {"format": FORMAT, **start, **self._settings}, **self._sections}, place)
        return root, {name: Item(raw, place / "scene" / name) for name, raw in self._scene_settings.items()}


def calling_frame() -> FrameType:
    """The innermost that is not ecsgame's own."""
    frame = inspect.currentframe()
    assert frame is not None
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("ecsgame."):
        frame = frame.f_back
    return frame


def _as_written(value: Any) -> Any:
    """In TOML's types. A setting of None is left out, and a function stands for its name."""
    if is_dataclass(value) and not isinstance(value, type):
        return _as_written(asdict(value))
    if isinstance(value, Mapping):
        return {key: _as_written(item) for key, item in value.items() if item is not None}
    if isinstance(value, Path):
        return value.as_posix()
    if inspect.isfunction(value):
        return value.__name__.rstrip("_")
    return (
        [_as_written(it) for it in value]
        if isinstance(value, Iterable) and not isinstance(value, str)
        else value
    )
