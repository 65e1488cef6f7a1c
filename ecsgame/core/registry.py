"""What a list of plugins offers together."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from ecsgame.core.checks import Entry, Outline
from ecsgame.core.plugin import ActionSpec, ComponentSpec, EventSpec, FunctionSpec, Plugin
from ecsgame.errors import InvalidValueError, NotFoundError, suggest

T = TypeVar("T")


class Registry:
    """What is `added` replaces what is `standard` under the same name, so a new built-in breaks no game."""

    def __init__(self, standard: Iterable[Plugin] = (), added: Iterable[Plugin | str] = ()) -> None:
        self.standard = list(standard)
        #: Each once, after those that it needs.
        self.added: list[Plugin] = []
        #: The names of those that were found by their entry points.
        self.installed: list[str] = []
        for plugin in added:
            self._add(plugin, ())
        plugins = [*self.standard, *self.added]
        self.specs: dict[type[Any], ComponentSpec] = {
            spec.kind: spec for plugin in plugins for spec in plugin._components.values()
        }
        named = self._merged(lambda plugin: plugin._components)
        #: Those that a game file can write.
        self.components = {name: spec.kind for name, spec in named.items() if not spec.internal}
        self.actions: dict[str, ActionSpec] = self._merged(lambda plugin: plugin._actions)
        self.functions: dict[str, FunctionSpec] = self._merged(lambda plugin: plugin._functions)
        self.events: dict[str, EventSpec] = self._merged(lambda plugin: plugin._events)
        self.prefabs = self._merged(lambda plugin: plugin._prefabs)
        self.sequences = self._merged(lambda plugin: plugin._sequences)
        #: In the order in which one entity's components are drawn.
        self.painters = [painter for plugin in plugins for painter in plugin._painters]
        self.lints: list[Callable[[Outline], object]] = [it for plugin in plugins for it in plugin._lints]
        self.checks: dict[Callable[..., object], list[Callable[[Entry], object]]] = {}
        for kind, check in (it for plugin in plugins for it in plugin._checks):
            self.checks.setdefault(kind, []).append(check)

    def is_pair_event(self, name: str) -> bool:
        return name in self.events and self.events[name].listen is not None

    def _add(self, plugin: Plugin | str, waiting: tuple[Plugin, ...]) -> None:
        if isinstance(plugin, str):
            self.installed.append(plugin)
            plugin = installed_plugin(plugin)
        if not isinstance(plugin, Plugin):
            raise TypeError(f"expected a Plugin, or the name of an installed one, not {plugin!r}")
        if plugin not in (*self.standard, *self.added, *waiting):
            for needed in plugin._needed:
                self._add(needed, (*waiting, plugin))
            self.added.append(plugin)

    def _merged(self, table_of: Callable[[Plugin], dict[str, T]]) -> dict[str, T]:
        own: dict[str, T] = {}
        for name, spec in (it for plugin in self.added for it in table_of(plugin).items()):
            if own.setdefault(name, spec) != spec:
                raise InvalidValueError(f"two things are called {name}. Rename one.")
        return {name: spec for plugin in self.standard for name, spec in table_of(plugin).items()} | own


def entry_points() -> list[Any]:
    from importlib import metadata  # slow to load, and most games name no plugin

    return list(metadata.entry_points(group="ecsgame.plugins"))


def installed_plugin(name: str) -> Plugin:
    """Found by its entry point alone, so that a game file cannot have just any module imported."""
    offered = {point.name.casefold(): point for point in entry_points()}
    point = offered.get(name.strip().casefold())
    if point is None:
        hint = suggest(name, offered) or " Install its package with pip."
        raise NotFoundError(f"no plugin called {name!r} is installed.{hint}")
    plugin = point.load()
    if not isinstance(plugin, Plugin):
        raise InvalidValueError(f"the entry point {point.name} = {point.value} is not a Plugin.")
    return plugin
