"""What a plugin's lints see of a whole game."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from ecsgame.core.checks import Entry
from ecsgame.core.kinds import Kind
from ecsgame.core.parameters import Target
from ecsgame.data.entries import FileEntry
from ecsgame.data.population import Population
from ecsgame.data.prefabs import Recipe
from ecsgame.data.problems import Problems
from ecsgame.data.rules import Rule
from ecsgame.data.steps import Step, parameters_of
from ecsgame.data.targets import path_of
from ecsgame.data.values import is_fixed, sample


class GameOutline:
    """What the lints find is gathered in `problems` and `warnings`."""

    def __init__(self, population: Population) -> None:
        self.population = population
        self.problems, self.warnings = Problems(), Problems()
        self._entries: defaultdict[Any, list[Entry]] = defaultdict(list)
        self._owners: dict[Entry, tuple[Recipe, int]] = {}
        self._subjects: dict[Entry, list[Recipe]] = {}
        prefabs = population.definition.prefabs
        # One that nothing names may be only a base for others, and need not make sense by itself.
        unnamed = {id(recipe) for name, recipe in prefabs.items() if name not in population.named}
        for recipe, count in population.members:
            self._add_recipe(recipe, count, Problems() if id(recipe) in unnamed else self.problems)
        for rule, _ in population.rules():
            self._add_rule(rule)

    def entries(self, of: type[Any] | Callable[..., object] | str) -> list[Entry]:
        return list(self._entries.get(of, ()))

    def may_change(self, path: str) -> bool:
        return self.population.may_gain(path)

    def may_emit(self, event: str) -> bool:
        names = self.population.names
        return event in names.defined[Kind.EVENT.value] or Kind.EVENT.value in names.computed

    def count(self, entry: Entry) -> int:
        return self._owners[entry][1]

    def lacks(self, entry: Entry, kind: type[Any]) -> bool:
        return self.population.lack([self._owners[entry][0]], [kind])

    def subjects(self, entry: Entry, kind: type[Any]) -> list[Any]:
        found = [it.components[kind] for it in self._subjects[entry] if kind in it.components]
        known = all(map(is_fixed, found)) and not self.may_change(kind.__name__)
        return list(map(sample, found)) if known else []

    def _add_recipe(self, recipe: Recipe, count: int, problems: Problems) -> None:
        for kind in recipe.components:
            entry = recipe.entry(kind, problems, self.warnings)
            self._entries[kind].append(entry)
            self._owners[entry] = (recipe, count)

    def _add_rule(self, rule: Rule) -> None:
        values = {name: value for name, value in vars(rule.trigger).items() if name in rule.written}
        entry = FileEntry(rule.reader, rule.place, rule.written, values, self.problems, self.warnings)
        self._entries[rule.event].append(entry)
        for step in rule.steps:
            entry = FileEntry(
                step.reader, step.place, step.written, _arguments(step), self.problems, self.warnings
            )
            self._entries[step.function].append(entry)
            self._subjects[entry] = self.population.subjects(rule, step)[1]


def linted(population: Population) -> GameOutline:
    outline = GameOutline(population)
    for lint in population.definition.registry.lints:
        lint(outline)
    return outline


def _arguments(step: Step) -> dict[str, Any]:
    targets = {
        field.name: path_of(step.reader.names, step.written[key].raw)
        for key, field in parameters_of(step.function).items()
        if field.annotation is Target and key in step.written
    }
    return step.arguments | targets
