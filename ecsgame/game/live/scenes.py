"""Bringing one open scene up to date with its edited definition."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from ecsgame.core.copying import clone
from ecsgame.data import staging
from ecsgame.data.definition import Definition, SceneDefinition
from ecsgame.data.evaluation import Evaluator
from ecsgame.data.interface import add_interface
from ecsgame.data.rule_system import RuleSystem
from ecsgame.data.values import resolve
from ecsgame.game.live.edits import Edit, uses_any
from ecsgame.game.live.matching import RestartNeededError, match, written_at
from ecsgame.game.snapshots import Scene


def update_variables(live: dict[str, Any], old: dict[str, Any], new: dict[str, Any]) -> set[str]:
    """Sets those whose starting value was edited, and names them."""
    edited = {name for name in new if name not in old or repr(old[name]) != repr(new[name])}
    live.update({name: clone(value, {}) for name, value in new.items() if name in edited})
    return edited


def equip(scene: Scene, old: Definition, new: Definition) -> None:
    """Replaces what a snapshot does not hold: the prefabs, rules and assets."""
    world, before, after = scene.world, old.scenes[scene.name], new.scenes[scene.name]
    world.assets, world._store.most_entities = new.assets, new.settings.max_entities
    world.registry = new.registry
    for name in old.prefabs:
        world.prefabs.pop(name, None)
    rules = world.system(RuleSystem)
    rules.evaluator.take_functions()
    staging.add_prefabs(new, rules.evaluator)
    add_interface(new, rules.evaluator)
    rules.replace(after.rules, match([it.place for it in before.rules], [it.place for it in after.rules]))


def update_scene(scene: Scene, old: Definition, new: Definition, variables: Collection[str]) -> Scene:
    """`variables` are the game's that were edited."""
    world, before, after = scene.world, old.scenes[scene.name], new.scenes[scene.name]
    if _start_rules(before) != _start_rules(after):
        raise RestartNeededError('a rule with on = "start" was edited')
    if len(scene.placed) != len(before.entities):
        raise RestartNeededError("it came from a saved snapshot")
    variables = {*variables, *update_variables(world.vars.scene, before.vars, after.vars)}
    if (gravity := after.gravity or new.settings.gravity) != (before.gravity or old.settings.gravity):
        world.gravity = gravity
    size = after.world_size or new.settings.world_size
    if size != (before.world_size or old.settings.world_size):
        world.size = size or (world.view.width, world.view.height)
    evaluator = world.system(RuleSystem).evaluator
    with world.active(), world._events.held():
        _update_spawned(scene, old, new, evaluator, variables)
        placed = _update_placed(scene, before, after, evaluator, variables)
    return replace(scene, placed=placed)


def _start_rules(scene: SceneDefinition) -> list[Any]:
    return [written_at(rule.place) for rule in scene.rules if rule.event == "start"]


def _update_spawned(
    scene: Scene, old: Definition, new: Definition, evaluator: Evaluator, variables: Collection[str]
) -> None:
    """An entity came from the first of its tags that names a prefab. The rest are those that it extends."""
    world, placed = scene.world, {entity for entities in scene.placed for entity in entities}
    for name, recipe in old.prefabs.items():
        if name in new.prefabs and (edit := Edit(recipe, new.prefabs[name], variables)):
            for entity in world.tagged(name):
                origin = next((tag for tag in world.tags(entity) if tag in old.prefabs), None)
                if origin == name and entity not in placed:
                    edit.apply(entity, evaluator, replaced=evaluator.replaced[name])


def _update_placed(
    scene: Scene, old: SceneDefinition, new: SceneDefinition, evaluator: Evaluator, variables: Collection[str]
) -> list[list[int]]:
    pairs = match([it.recipe.place for it in old.entities], [it.recipe.place for it in new.entities])
    world, placed = scene.world, []
    for number, placement in enumerate(new.entities):
        if number not in pairs:
            placed.append(staging.place(placement, evaluator))
            continue
        before, entities = old.entities[pairs[number]], scene.placed[pairs[number]]
        if edit := Edit(before.recipe, placement.recipe, variables):
            for index, entity in enumerate(entities):
                if world.alive(entity):
                    edit.apply(entity, evaluator, index)
        counts = [written_at(it.recipe.place).get("count", 1) for it in (before, placement)]
        if counts[0] != counts[1] or uses_any(counts[1], variables):
            count = resolve(placement.count, evaluator, {})
            entities = entities[:count] + staging.place(placement, evaluator, len(entities))
        placed.append(entities)
    kept = {entity for entities in placed for entity in entities}
    for entity in (entity for entities in scene.placed for entity in entities if entity not in kept):
        world.despawn(entity)
    return placed
