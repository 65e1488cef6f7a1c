"""What is valid but cannot be meant: rules that never fire, and what the plugins' lints warn of."""

from collections.abc import Iterator
from typing import Any

from ecsgame.core.kinds import Kind
from ecsgame.data.definition import Definition
from ecsgame.data.outline import linted
from ecsgame.data.population import Population
from ecsgame.data.rules import Rule

TICK_WORDS = ("tick", "update", "frame", "step", "always")
EACH_TICK = '. For each tick, write on = "timer" and every = "1 tick"'


def find_warnings(definition: Definition) -> list[str]:
    found = linted(Population(definition)).warnings
    # A lint may have told of more that can be spawned.
    population = Population(definition)
    for rule, scenes in population.rules():
        for cause in _why_never(population, rule, scenes):
            found.add(rule.place, f"warning: this rule can never fire: {cause}.")
    for place, message in definition.names.warnings.found:
        found.add(place, message)
    return found.lines()


def _why_never(population: Population, rule: Rule, scenes: list[str]) -> Iterator[str]:
    trigger, names = rule.trigger, population.names
    if rule.condition is False:
        yield "its `if` is false"
    emits_any = Kind.EVENT.value in names.computed
    if not (rule.event in names.defined[Kind.EVENT.value] or emits_any):
        yield f"nothing emits {rule.event!r}{EACH_TICK if rule.event.lower() in TICK_WORDS else ''}"
    if trigger.input is not None and not population.definition.bindings.get(trigger.input, True):
        yield f"no control is bound to {trigger.input!r}"
    keeps_time = trigger.every is not None or trigger.after is not None
    # A game may emit an event of a built-in name itself. A rule on a pair does not hear that.
    emitted = not names.registry.is_pair_event(rule.event) and (emits_any or rule.event in names.emitted)
    spec = names.registry.events.get(rule.event)
    needed = () if keeps_time or emitted or spec is None else spec.sources
    tags = list(dict.fromkeys(trigger.between or [trigger.tag]))
    for tag in tags:
        yield from _why_absent(population, tag, needed)
    if not any(all(tag is None or population.may_appear(tag, scene) for tag in tags) for scene in scenes):
        yield f"no scene with this rule has {'both ' * (len(tags) - 1)}{' and '.join(map(repr, tags))}"


def _why_absent(population: Population, tag: str | None, needed: tuple[type[Any], ...]) -> Iterator[str]:
    holders = population.holders(tag)
    if holders is None:
        return
    if tag is not None and not holders:
        yield f"nothing spawns {tag!r}"
    elif needed and population.lack(holders, needed):
        yield f"no {tag or 'entity'} has the component {needed[0].__name__}"
