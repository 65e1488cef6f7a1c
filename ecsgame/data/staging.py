"""Turning a scene's definition into a world."""

from collections.abc import Callable
from typing import Any

from ecsgame.core import installing
from ecsgame.core.audio import Audio
from ecsgame.core.copying import clone
from ecsgame.data.definition import Definition
from ecsgame.data.evaluation import Evaluator
from ecsgame.data.interface import add_interface
from ecsgame.data.prefabs import BoundPrefab, Placement
from ecsgame.data.problems import blaming
from ecsgame.data.rule_system import RuleSystem
from ecsgame.data.values import resolve
from ecsgame.errors import InvalidValueError
from ecsgame.world import World


def empty_world(definition: Definition, name: str, view_size: tuple[int, int], seed: int) -> World:
    """A world of the scene's size and gravity, with the standard systems and nothing else."""
    settings, scene = definition.settings, definition.scenes[name]
    world = World(
        size=scene.world_size or settings.world_size or view_size,
        gravity=scene.gravity or settings.gravity,
        tick_rate=settings.tick_rate,
        seed=seed,
        max_entities=settings.max_entities,
    )
    world.view.width, world.view.height = view_size
    world.assets, world.registry = definition.assets, definition.registry
    world.vars.scene = clone(scene.vars, {})
    return world


def install(definition: Definition, name: str, world: World) -> Evaluator:
    """Gives the world the scene's prefabs and rules, and the game's plugins."""
    evaluator = world.language = Evaluator(world, name)
    add_prefabs(definition, evaluator)
    add_interface(definition, evaluator)
    rules = RuleSystem(definition.scenes[name].rules, evaluator)
    world.add_system(rules)
    world.add_system(rules.actions)
    add_plugins(definition, name, world)
    return evaluator


def add_prefabs(definition: Definition, evaluator: Evaluator) -> None:
    for name, recipe in definition.prefabs.items():
        evaluator.world.prefabs[name] = BoundPrefab(name, recipe, evaluator)


def add_plugins(definition: Definition, name: str, world: World) -> None:
    """In place of any that an earlier definition added."""
    world._added_plugins.cancel()
    world._added_plugins = installing.install(
        world, definition.registry.added, definition.scenes[name].lineage
    )


def populate(
    definition: Definition, name: str, evaluator: Evaluator, arrive: Callable[[], object] | None = None
) -> list[list[int]]:
    """Spawns the scene's entities, and returns the ids for each placement.

    Rules hear of them, and then of the start, once all are in place.
    """
    world = evaluator.world
    with world.active(), world._events.held():
        placed = [place(placement, evaluator) for placement in definition.scenes[name].entities]
        for setup in definition.scenes[name].setups:
            setup(world)
        if arrive is not None:
            arrive()
        world.emit("start")
        world.emit("scene_enter")
    return placed


def rehearse(definition: Definition, name: str, evaluator: Evaluator, variables: dict[str, Any]) -> None:
    """Readies a new world for a snapshot, which holds none of the listeners that a scene's function adds."""
    world = evaluator.world
    if definition.scenes[name].setups:
        shared = world.audio, world.vars.game
        world.audio, world.vars.game = Audio(world.assets, world.tick_rate), clone(variables, {})
        try:
            populate(definition, name, evaluator)
        finally:
            world.audio, world.vars.game = shared


def place(placement: Placement, evaluator: Evaluator, first: int = 0) -> list[int]:
    """Spawns the placement's entities, from the index `first` on."""
    world, recipe, most = evaluator.world, placement.recipe, evaluator.world._store.most_entities
    with blaming(recipe.place):
        count = resolve(placement.count, evaluator, {})
        if count > most:
            raise InvalidValueError(f"a count of {count:,} is past max_entities, which is {most:,}.")
        return [
            world.spawn(*recipe.build(evaluator, {}, {"index": index}).values())
            for index in range(first, count)
        ]
