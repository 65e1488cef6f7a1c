"""`Plugin`: how a built-in feature, an installed package or a game adds to the engine."""

import dataclasses
import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeVar, dataclass_transform, overload

import esper

from ecsgame.core.checks import Entry, Outline
from ecsgame.core.copyable import make_copyable
from ecsgame.core.fields import is_built_in
from ecsgame.core.handles import Handle
from ecsgame.core.kinds import Duration
from ecsgame.core.naming import Named, name_of, names_of
from ecsgame.core.schedule import STAGES, System
from ecsgame.errors import InvalidValueError, require_choice

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
SceneNames = Named | Iterable[Named] | None


class ComponentSpec(NamedTuple):
    kind: type[Any]
    internal: bool
    builds: bool
    derived: Mapping[str, str]
    anchors: tuple[str, ...]


class ActionSpec(NamedTuple):
    function: Callable[..., object]
    needs: type[Any] | None


class FunctionSpec(NamedTuple):
    function: Callable[..., Any]
    #: Without the world.
    signature: inspect.Signature
    takes_world: bool
    random: bool


class EventSpec(NamedTuple):
    meaning: str
    sources: tuple[type[Any], ...]
    listen: Callable[[Any, Callable[[Any], object], tuple[str, str] | None], Handle] | None
    details: tuple[str, ...]


class SystemSpec(NamedTuple):
    target: Any
    stage: str | None
    scenes: tuple[str, ...] | None


class ListenerSpec(NamedTuple):
    function: Callable[[Any, Any], object]
    event: str
    tag: str | None
    between: tuple[str, str] | None
    scenes: tuple[str, ...] | None
    input: str | None
    when: str
    every: Duration | None
    after: Duration | None


@dataclass(frozen=True)
class Draw:
    function: Callable[[Any, Any], object]
    z: float
    hud: bool
    scenes: tuple[str, ...] | None


class Plugin:
    """A named set of additions. Each method returns what it is given, so it also serves as a decorator.

    `plugins` are those that this one needs. Where `scenes` is given, the addition is only in those scenes
    and in the scenes that extend them.
    """

    def __init__(self, name: str, *, plugins: Iterable["Plugin | str"] = ()) -> None:
        self.name = name
        self._needed = [plugins] if isinstance(plugins, Plugin | str) else list(plugins)
        self._components: dict[str, ComponentSpec] = {}
        self._actions: dict[str, ActionSpec] = {}
        self._functions: dict[str, FunctionSpec] = {}
        self._events: dict[str, EventSpec] = {}
        self._prefabs: dict[str, Callable[..., Iterable[Any]]] = {}
        self._sequences: dict[str, tuple[Any, ...]] = {}
        self._systems: list[SystemSpec] = []
        self._listeners: list[ListenerSpec] = []
        self._draws: list[Draw] = []
        self._painters: list[tuple[type[Any], Callable[..., object]]] = []
        self._checks: list[tuple[Callable[..., object], Callable[[Entry], object]]] = []
        self._lints: list[Callable[[Outline], object]] = []
        self._invariants: list[tuple[Callable[[Any], object], tuple[str, ...] | None]] = []

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r})"

    @dataclass_transform(field_specifiers=(dataclasses.field,))
    def component(
        self,
        kind: type[T],
        /,
        *,
        internal: bool = False,
        builds: bool = False,
        derived: Mapping[str, str] | None = None,
        anchors: Iterable[str] = (),
    ) -> type[T]:
        """Lets game files and stored snapshots name this class, which becomes a dataclass.

        An `internal` one is only stored. The rest is for live editing: one that `builds` other entities
        restarts its scene when edited; `derived` maps a field to another that is worked out from it; and
        the points in the fields `anchors` move with an edited Position.
        """
        if not isinstance(kind, type):
            raise TypeError(f"@component goes on a class, not {kind!r}")
        if is_built_in(kind):
            make_copyable([kind])
        elif "__dataclass_fields__" not in vars(kind):
            kind = dataclass(kind)
        self._name(self._components, kind, ComponentSpec(kind, internal, builds, derived or {}, (*anchors,)))
        return kind

    @overload
    def system(self, target: T, /, *, stage: str | None = None, scenes: SceneNames = None) -> T: ...
    @overload
    def system(self, /, *, stage: str | None = None, scenes: SceneNames = None) -> Callable[[T], T]: ...
    def system(self, target: Any = None, /, *, stage: str | None = None, scenes: SceneNames = None) -> Any:
        """Runs a `function(world, dt)`, or an instance of a processor class, each tick."""
        if stage is not None:
            require_choice("a system's stage", stage, STAGES)

        def add(target: Any) -> Any:
            _check_system(target)
            self._systems.append(SystemSpec(target, stage, _scene_names(scenes)))
            return target

        return add if target is None else add(target)

    @overload
    def action(self, function: F, /, *, needs: type[Any] | None = None) -> F: ...
    @overload
    def action(self, /, *, needs: type[Any] | None = None) -> Callable[[F], F]: ...
    def action(self, function: Any = None, /, *, needs: type[Any] | None = None) -> Any:
        """Lets a rule do `function(world, first, other=...)` as `{ function = first, other = ... }`.

        Each parameter's annotation says how it is read, as for a component's field. One with none takes any
        expression. A trailing underscore is dropped from names, so `with_` is written `with`. If `first` is
        an entity that `needs` a component, `ecsgame check` sees that it has one.
        """

        def add(function: Any) -> Any:
            if not inspect.isfunction(function) or not inspect.signature(function).parameters:
                raise TypeError(
                    f"@action goes on a function whose first parameter is the world, not {function!r}"
                )
            self._name(self._actions, function, ActionSpec(function, needs))
            return function

        return add if function is None else add(function)

    @overload
    def function(self, function: F, /, *, random: bool = False) -> F: ...
    @overload
    def function(self, /, *, random: bool = False) -> Callable[[F], F]: ...
    def function(self, function: Any = None, /, *, random: bool = False) -> Any:
        """Lets expressions call it. It is given the world if its first parameter is called `world`.

        One that uses `world.random` must say so, which keeps it out of text that is worked out in drawing.
        """

        def add(function: Any) -> Any:
            if not inspect.isfunction(function):
                raise TypeError(f"@function goes on a function, not {function!r}")
            parameters = list(inspect.signature(function).parameters.values())
            takes_world = bool(parameters) and parameters[0].name == "world"
            signature = inspect.Signature(parameters[takes_world:])
            self._name(self._functions, function, FunctionSpec(function, signature, takes_world, random))
            return function

        return add if function is None else add(function)

    def prefab(self, function: F, /) -> F:
        """Makes `function(world)`, which returns a list of components, a prefab of its name.

        Its entities are tagged with that name. Any further parameters are its `let`, and need defaults.
        """
        require_parameters("prefab", function, "world")
        self._name(self._prefabs, function, function)
        vars(function)["_is_prefab"] = True
        return function

    def sequence(self, name: str, steps: Iterable[Any], /) -> None:
        """Names a list of steps for a Sequence to run. Each is a `function(world)` or a Wait."""
        steps = tuple(steps)
        for step in filter(inspect.isfunction, steps):
            require_parameters("sequence", step, "world")
        if self._sequences.setdefault(name, steps) is not steps:
            raise InvalidValueError(f"two sequences are called {name}. Rename one.")

    def event(
        self,
        name: str,
        meaning: str = "",
        *,
        sources: Iterable[type[Any]] = (),
        listen: Callable[[Any, Callable[[Any], object], tuple[str, str] | None], Handle] | None = None,
        details: Iterable[str] = (),
    ) -> None:
        """Declares an event, which never happens to an entity that has none of the components `sources`.

        An event between two entities has `listen(world, callback, between)`, which has the callback called
        with something that has `a`, `b` and each of `details`.
        """
        self._events[name] = EventSpec(meaning, (*sources,), listen, (*details,))

    def on(
        self,
        event: str,
        /,
        *,
        tag: Named | None = None,
        between: tuple[Named, Named] | None = None,
        input: str | None = None,
        when: Literal["pressed", "held", "released"] = "pressed",
        every: Duration | None = None,
        after: Duration | None = None,
        scenes: SceneNames = None,
    ) -> Callable[[F], F]:
        """Calls `function(world, event)` when a rule with these keys would run.

        For a contact, the event is the Contact.
        """
        if not isinstance(event, str):
            raise TypeError('@on takes the name of an event, as in @app.on("start")')
        if (event == "input") != (input is not None) or (input is None and when != "pressed"):
            raise InvalidValueError('an input is heard as in @app.on("input", input="jump", when="held").')
        if event.startswith(("key.", "mouse.", "pad.")):
            raise InvalidValueError(f'{event} is an input. Write @app.on("input", input="{event}").')
        if (every is not None) + (after is not None) > (event == "timer"):
            raise InvalidValueError('time is kept as in @app.on("timer", every=2), or with after= instead.')
        require_choice("when", when, ("pressed", "held", "released"))
        tagged = name_of(tag)
        pair = names_of(between)

        def add(function: F) -> F:
            require_parameters("on", function, "world", "event")
            spec = ListenerSpec(
                function, event, tagged, pair, _scene_names(scenes), input, when, every, after
            )
            self._listeners.append(spec)
            return function

        return add

    @overload
    def draw(self, function: F, /, *, z: float = 0, hud: bool = False, scenes: SceneNames = None) -> F: ...
    @overload
    def draw(self, /, *, z: float = 0, hud: bool = False, scenes: SceneNames = None) -> Callable[[F], F]: ...
    def draw(
        self, function: Any = None, /, *, z: float = 0, hud: bool = False, scenes: SceneNames = None
    ) -> Any:
        """Calls `function(world, canvas)` each frame, at depth `z`. With `hud` it is fixed to the screen."""

        def add(function: Any) -> Any:
            require_parameters("draw", function, "world", "canvas")
            self._draws.append(Draw(function, float(z), hud, _scene_names(scenes)))
            return function

        return add if function is None else add(function)

    def painter(self, kind: type[Any], /) -> Callable[[F], F]:
        """Calls `function(world, canvas, entity, component)` for each entity with a `kind`, at its depth."""
        _require_class("painter", kind)

        def add(painter: F) -> F:
            if not isinstance(painter, type):
                require_parameters("painter", painter, "world", "canvas", "entity", "component")
            self._painters.append((kind, painter))
            return painter

        return add

    def check(self, kind: Callable[..., object], /) -> Callable[[F], F]:
        """Calls `function(entry)` for each such component or action as a file loads. It raises to refuse."""
        if not inspect.isfunction(kind):
            _require_class("check", kind)

        def add(function: F) -> F:
            require_parameters("check", function, "entry")
            self._checks.append((kind, function))
            return function

        return add

    def lint(self, function: F, /) -> F:
        """Calls `function(outline)` on a game that has loaded, to find mistakes that would show later."""
        require_parameters("lint", function, "outline")
        self._lints.append(function)
        return function

    @overload
    def invariant(self, function: F, /, *, scenes: SceneNames = None) -> F: ...
    @overload
    def invariant(self, /, *, scenes: SceneNames = None) -> Callable[[F], F]: ...
    def invariant(self, function: Any = None, /, *, scenes: SceneNames = None) -> Any:
        """A playtest calls `function(world)` after each tick, and reports False or a failed assert."""

        def add(function: Any) -> Any:
            require_parameters("invariant", function, "world")
            self._invariants.append((function, _scene_names(scenes)))
            return function

        return add if function is None else add(function)

    def _name(self, table: dict[str, Any], target: Any, spec: object) -> None:
        name = target.__name__.rstrip("_")
        if table.setdefault(name, spec) != spec:
            raise InvalidValueError(f"two things are called {name}. Rename one.")


def _scene_names(scenes: SceneNames) -> tuple[str, ...] | None:
    if scenes is None:
        return None
    names = (scenes,) if isinstance(scenes, str) or callable(scenes) else scenes
    return tuple(map(name_of, names))


def _check_system(target: Any) -> None:
    if inspect.isfunction(target):
        require_parameters("system", target, "world", "dt")
        return
    if not (isinstance(target, type) and issubclass(target, esper.Processor)):
        raise TypeError(f"@system goes on a function or a System class, not {target!r}")
    wanted = {"__init__": ("self",), "process": ("self", "dt")}
    if issubclass(target, System):
        wanted["attach"] = ("self", "world")
    for name, parameters in wanted.items():
        method = inspect.getattr_static(target, name)
        if not inspect.isfunction(method) or _takes_just(method, len(parameters)):
            continue
        # As in esper, `process` need not take dt.
        if (name, len(inspect.signature(method).parameters)) != ("process", 1):
            require_parameters("system", method, *parameters)


def _takes_just(function: Any, count: int) -> bool:
    """The usual case, told at a glance, since reading signatures slows every start."""
    return (function.__code__.co_argcount, function.__code__.co_kwonlyargcount) == (count, 0)


def _require_class(decorator: str, kind: object) -> None:
    if not isinstance(kind, type):
        raise TypeError(f"@{decorator} takes a component class, as in @plugin.{decorator}(Sprite)")


def require_parameters(decorator: str, function: object, *names: str) -> None:
    if not inspect.isfunction(function):
        raise TypeError(f"@{decorator} goes on a function, not {function!r}")
    try:
        if not _takes_just(function, len(names)):
            inspect.signature(function, follow_wrapped=False).bind(*names)
    except TypeError:
        raise TypeError(f"{function.__qualname__} must take ({', '.join(names)})") from None
