"""Every kind of entity that a game can spawn, as far as its files tell."""

from collections.abc import Iterable
from typing import Any

from ecsgame.core.kinds import Kind
from ecsgame.data.definition import MAIN_SCENE, Definition
from ecsgame.data.prefabs import Recipe
from ecsgame.data.problems import Place
from ecsgame.data.rules import Rule
from ecsgame.data.steps import Step
from ecsgame.data.values import is_fixed

# Stands for "more than one".
MANY = 2


class Population:
    """Where a script might do anything, it is trusted."""

    def __init__(self, definition: Definition) -> None:
        self.names = names = definition.names
        self.definition = definition
        self.scripted = bool(definition.registry.added) or definition.script.module is not None
        #: Whether play may bring in any prefabs and tags, as a map that was not read does.
        self.open_ended = names.open_ended or not names.open_ended_if_set.isdisjoint(names.changed)
        self.spawns_any = self.scripted or self.open_ended or Kind.PREFAB.value in names.computed
        #: The prefabs that the files or the script name.
        self.named = names.used(Kind.PREFAB.value) | names.words
        placements = {id(it): it for scene in definition.scenes.values() for it in scene.entities}
        self.placed = [(it.recipe, it.count if is_fixed(it.count) else MANY) for it in placements.values()]
        #: Each recipe, and how many there may be of it.
        self.members = [(recipe, MANY) for recipe in self._prefabs(self.named)] + self.placed

    def rules(self) -> Iterable[tuple[Rule, list[str]]]:
        """Each rule once, with the scenes that have it."""
        found: dict[Place, tuple[Rule, list[str]]] = {}
        for name, scene in self.definition.scenes.items():
            for rule in scene.rules:
                found.setdefault(rule.place, (rule, []))[1].append(name)
        return found.values()

    def holders(self, tag: str | None) -> list[Recipe] | None:
        """Those with the tag, or all. None if a script or a map may give it to others."""
        if self.open_ended or tag in self.names.words or tag in self.names.given_tags:
            return None
        return [
            recipe for recipe, count in self.members if count and (tag is None or tag in recipe.draft.tags)
        ]

    def may_gain(self, path: str) -> bool:
        """Whether play may add this component to some entity, or set this field."""
        return self.scripted or path in self.names.changed

    def lack(self, recipes: list[Recipe], kinds: Iterable[type[Any]]) -> bool:
        """Whether none of them can ever have any of these components."""
        for name in (kind.__name__ for kind in kinds):
            given = self.names.given[name]
            if self.may_gain(name) or any(
                name in it.draft.components or given & {*it.draft.tags} for it in recipes
            ):
                return False
        return True

    def subjects(self, rule: Rule, step: Step) -> tuple[str | None, list[Recipe]]:
        """The tag of the entity that an action is done to, and its holders. Only the rule's own are known."""
        tags = dict(zip(rule.participants, rule.trigger.between or [rule.trigger.tag], strict=False))
        tag = tags.get(str(step.written[step.verb].raw).strip())
        return tag, (self.holders(tag) if tag else None) or []

    def may_appear(self, tag: str, scene: str) -> bool:
        if self.scripted or not self.holders(tag):
            return True
        definition = self.definition.scenes[scene]
        uses = [use for use in self.names.uses if use.kind == Kind.PREFAB.value]
        named = {use.name for use in uses if _scene_at(use.place) in (None, *definition.lineage)}
        recipes = [*self._prefabs(named), *(placement.recipe for placement in definition.entities)]
        return any(tag in recipe.draft.tags for recipe in recipes)

    def _prefabs(self, named: set[str]) -> list[Recipe]:
        return [it for name, it in self.definition.prefabs.items() if name in named or self.spawns_any]


def _scene_at(place: Place) -> str | None:
    """None within a prefab, which any scene may spawn."""
    if place.path[0] == "prefab":
        return None
    return str(place.path[1]) if place.path[0] == "scene" else MAIN_SCENE
