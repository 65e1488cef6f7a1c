"""What is valid but cannot be meant: rules that never fire, and contact masks that match nothing."""

from collections import Counter
from collections.abc import Iterator

from ecsgame.components.kinds import Kind, Mask
from ecsgame.data.definition import Definition
from ecsgame.data.prefabs import Recipe
from ecsgame.data.problems import Place, Problems
from ecsgame.data.rules import PAIR_EVENTS, Rule
from ecsgame.data.values import is_fixed

# Stands for "more than one".
MANY = 2
# The component without which each of these events never happens.
SOURCES = {"edge": "Bounds", "timer": "Timer", "contact": "Collider", "separate": "Collider"}
TICK_WORDS = ("tick", "update", "frame", "step", "always")
EACH_TICK = '. For each tick, write on = "timer" and every = "1 tick"'


def find_warnings(definition: Definition) -> list[str]:
    cast, found = Cast(definition), Problems()
    for scene in definition.scenes.values():
        for rule in scene.rules:
            for cause in cast.why_never(rule):
                found.add(rule.place, f"warning: this rule can never fire: {cause}.")
    for place in cast.lonely_masks():
        found.add(place, "warning: no other collider's contact mask shares a bit with this one.")
    return found.lines()


class Cast:
    """Every kind of entity that the game can spawn. Where a script might do anything, it is trusted."""

    def __init__(self, definition: Definition) -> None:
        self.names = names = definition.names
        self.definition = definition
        self.scripted = definition.settings.script is not None
        named = names.used(Kind.PREFAB.value) | names.registry.words
        self.cast: list[tuple[Recipe, int]] = [
            (recipe, MANY)
            for name, recipe in definition.prefabs.items()
            if name in named or Kind.PREFAB.value in names.computed
        ]
        placements = {id(it): it for scene in definition.scenes.values() for it in scene.entities}
        self.cast += [(it.recipe, it.count if is_fixed(it.count) else MANY) for it in placements.values()]
        rules = [rule for scene in definition.scenes.values() for rule in scene.rules]
        self.edits = self.scripted or any(
            step.function.__name__ == "add" for it in rules for step in it.steps
        )

    def why_never(self, rule: Rule) -> Iterator[str]:
        trigger = rule.trigger
        if rule.condition is False:
            yield "its `if` is false"
        if not (
            rule.event in self.names.defined[Kind.EVENT.value] or Kind.EVENT.value in self.names.computed
        ):
            yield f"nothing emits {rule.event!r}{EACH_TICK if rule.event.lower() in TICK_WORDS else ''}"
        if trigger.input is not None and not self.definition.bindings.get(trigger.input, True):
            yield f"no control is bound to {trigger.input!r}"
        keeps_time = trigger.every is not None or trigger.after is not None
        needed = None if keeps_time or self.edits else SOURCES.get(rule.event)
        for tag in dict.fromkeys(trigger.between or [trigger.tag]):
            yield from self._why_absent(tag, needed)
        if rule.event in PAIR_EVENTS and trigger.between is None and not self.edits and not self._masks():
            yield "no collider has a contact mask, and the rule names no tags in `between`"

    def lonely_masks(self) -> Iterator[Place]:
        masks = [] if self.edits else self._masks()
        if any(mask is None for mask, _, _ in masks):
            return
        holders = Counter[int]()
        for mask, count, _ in masks:
            holders[mask or 0] += count
        for mask, _, place in masks:
            if sum(count for other, count in holders.items() if other & (mask or 0)) == 1:
                yield place

    def _why_absent(self, tag: str | None, needed: str | None) -> Iterator[str]:
        holders = [
            recipe for recipe, count in self.cast if count and (tag is None or tag in recipe.draft.tags)
        ]
        if tag in self.names.registry.words or (not holders and tag not in self.definition.prefabs):
            return
        if not holders:
            yield f"nothing spawns {tag!r}"
        elif needed and not any(needed in recipe.draft.components for recipe in holders):
            yield f"no {tag or 'entity'} has {'' if needed == 'Bounds' else 'a '}{needed}"

    def _masks(self) -> list[tuple[int | None, int, Place]]:
        """Each contact mask in use (None for an expression), how many have it, and where it is written."""
        masks: list[tuple[int | None, int, Place]] = []
        for recipe, count in self.cast:
            written = recipe.draft.components.get("Collider", (None, {}))[1].get("contact")
            mask = written and recipe.reader.read(Mask, written)
            if written and mask and count:
                masks.append((mask if is_fixed(mask) else None, count, written.place))
        return masks
