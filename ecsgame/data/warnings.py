"""What is valid but cannot be meant: rules that never fire, and contact masks that match nothing."""

from collections import Counter
from collections.abc import Iterator

from ecsgame.core.kinds import Kind, Mask
from ecsgame.data.definition import Definition
from ecsgame.data.population import Population
from ecsgame.data.problems import Place, Problems
from ecsgame.data.rules import PAIR_EVENTS, Rule
from ecsgame.data.values import is_fixed

# The component without which each of these events never happens, as a message names it.
SOURCES = {
    "animation_end": "an Animation",
    "contact": "a Collider",
    "crushed": "a Character",
    "damaged": "Health",
    "died": "Health",
    "edge": "Bounds",
    "jump": "Jumping",
    "land": "a Character",
    "separate": "a Collider",
    "timer": "a Timer",
}
TICK_WORDS = ("tick", "update", "frame", "step", "always")
EACH_TICK = '. For each tick, write on = "timer" and every = "1 tick"'


def find_warnings(definition: Definition) -> list[str]:
    population, found = Population(definition), Problems()
    for rule, scenes in population.rules():
        for cause in _why_never(population, rule, scenes):
            found.add(rule.place, f"warning: this rule can never fire: {cause}.")
    for place in _lonely_masks(population):
        found.add(place, "warning: no other collider's contact mask shares a bit with this one.")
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
    emitted = rule.event not in PAIR_EVENTS and (emits_any or rule.event in names.emitted)
    needed = None if keeps_time or emitted else SOURCES.get(rule.event)
    tags = list(dict.fromkeys(trigger.between or [trigger.tag]))
    for tag in tags:
        yield from _why_absent(population, tag, needed)
    if not any(all(tag is None or population.may_appear(tag, scene) for tag in tags) for scene in scenes):
        yield f"no scene with this rule has {'both ' * (len(tags) - 1)}{' and '.join(map(repr, tags))}"
    if rule.event in PAIR_EVENTS and trigger.between is None and _masks(population) == []:
        yield "no collider has a contact mask, and the rule names no tags in `between`"


def _why_absent(population: Population, tag: str | None, needed: str | None) -> Iterator[str]:
    holders = population.holders(tag)
    if holders is None:
        return
    if tag is not None and not holders:
        yield f"nothing spawns {tag!r}"
    elif needed and population.lack(holders, needed.split()[-1]):
        yield f"no {tag or 'entity'} has {needed}"


def _lonely_masks(population: Population) -> Iterator[Place]:
    masks = _masks(population) or []
    holders = Counter[int]()
    for mask, count, _ in masks:
        holders[mask] += count
    for mask, _, place in masks:
        if sum(count for other, count in holders.items() if other & mask) == 1:
            yield place


def _masks(population: Population) -> list[tuple[int, int, Place]] | None:
    """Each contact mask in use, how many have it, and where it is written. None if play decides some."""
    if population.may_gain("Collider") or population.may_gain("Collider.contact"):
        return None
    masks = []
    for recipe, count in population.members:
        written = recipe.draft.components.get("Collider", (None, {}))[1].get("contact")
        mask = written and recipe.reader.read(Mask, written)
        if written and mask and count:
            masks.append((mask, count, written.place))
    return masks if all(is_fixed(mask) for mask, _, _ in masks) else None
