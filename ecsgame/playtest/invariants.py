"""What a game's maker says must hold after every tick."""

import ast
from collections.abc import Callable, Iterable, Iterator
from copy import copy

from ecsgame.data.definition import Definition
from ecsgame.data.names import VARIABLE
from ecsgame.data.problems import Place, Problems, Source
from ecsgame.data.syntax import parse_expression
from ecsgame.errors import brief
from ecsgame.playtest.results import Fault, Invariant
from ecsgame.world import World


class Invariants:
    """One that reads a variable of another scene, or an entity that is not there, holds."""

    def __init__(self, definition: Definition, more: Iterable[Invariant]) -> None:
        stated = [*map(str, definition.settings.playtest.invariants), *more]
        self._expressions = {it: _variables_in(definition, it) for it in stated if isinstance(it, str)}
        self._functions = [it for plugin in definition.registry.added for it in plugin._invariants]
        self._functions += [(it, None) for it in stated if not isinstance(it, str)]
        self._scenes = definition.scenes

    def broken(self, world: World, scene: str) -> Iterator[Fault]:
        for text, names in self._expressions.items():
            holds = world.language.current(text, None) if all(it in world.vars for it in names) else None
            if holds is not None and not holds:
                values = ", ".join(f"{name} = {brief(world.vars.read(name))}" for name in names)
                yield Fault("invariant", text, f"{text} does not hold{f', with {values}' * bool(values)}")
        for function, scenes in self._functions:
            if scenes is None or not set(scenes).isdisjoint(self._scenes[scene].lineage):
                try:
                    answer, why = function(world), ""
                except AssertionError as error:
                    answer, why = False, f": {error}".rstrip(": ")
                if answer is not None and not answer:
                    yield Fault("invariant", _name_of(function), f"{_name_of(function)} does not hold{why}")

    def has(self, name: str) -> bool:
        return name in self._expressions or any(_name_of(it) == name for it, _ in self._functions)


def _name_of(function: Callable[..., object]) -> str:
    name = getattr(function, "__name__", type(function).__name__)
    return f"the lambda on line {function.__code__.co_firstlineno}" if name == "<lambda>" else name


def _variables_in(definition: Definition, text: str) -> list[str]:
    """Refuses a name that the game does not have, which would otherwise hold for ever."""
    expression, names = parse_expression(text), copy(definition.names)
    names.problems, names.uses = Problems(), []
    names.check_expression(expression, Place(Source("an invariant", text, {})), (), steady=True)
    names.check_uses()
    names.problems.raise_any()
    used = (node.id for node in ast.walk(expression.tree) if isinstance(node, ast.Name))
    return sorted(names.defined[VARIABLE].intersection(used))
