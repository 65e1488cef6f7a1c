"""Constant mistakes that would stop a game only later. Only `ecsgame check` takes the time to look."""

from collections.abc import Callable, Iterator
from pathlib import Path

from ecsgame.data.actions.flow import pop, push
from ecsgame.data.definition import Definition
from ecsgame.data.meanings import SOUND_SUFFIXES
from ecsgame.data.outline import linted
from ecsgame.data.population import Population
from ecsgame.data.problems import Place
from ecsgame.data.rules import Rule
from ecsgame.data.steps import Step
from ecsgame.data.values import is_fixed
from ecsgame.errors import InvalidValueError
from ecsgame.formats.files import ManyFiles
from ecsgame.formats.images import IMAGE_SUFFIXES, open_image
from ecsgame.formats.sheets import Sheet

Opener = Callable[[Path], object]


def refuse_later_faults(definition: Definition, open_sound: Opener) -> None:
    population = Population(definition)
    problems = linted(population).problems
    for rule, scenes in population.rules():
        for step in rule.steps:
            with problems.at(step.place):
                _check_step(population, rule, step, scenes)
    for path, place in _files(definition):
        with problems.at(place):
            if path.suffix.lower() in IMAGE_SUFFIXES:
                open_image(path)
            elif path.suffix.lower() in SOUND_SUFFIXES:
                open_sound(path)
    problems.raise_any()


def _files(definition: Definition) -> Iterator[tuple[Path, Place]]:
    """Each file that the game names, with the pictures of its sheets and maps, and where it first does."""
    assets = definition.assets
    for name, place in definition.names.files.items():
        paths = [assets.find(name)]
        for loaded in (it for source, it in assets.loaded() if source == name):
            paths += [frame.image for frame in loaded.frames] if isinstance(loaded, Sheet) else []
            paths += loaded.files if isinstance(loaded, ManyFiles) else []
        yield from ((path, place) for path in sorted(set(paths)))


def _check_step(population: Population, rule: Rule, step: Step, scenes: list[str]) -> None:
    needed = population.names.registry.actions[step.verb].needs
    tag, holders = population.subjects(rule, step)
    if needed and holders and population.lack(holders, [needed]):
        raise InvalidValueError(f"no {tag} has the {needed.__name__} that {step.verb} needs. Give it one.")
    if step.function is pop and not any(_may_be_pushed(population, scene) for scene in scenes):
        raise InvalidValueError(f"nothing pushes the scene {scenes[0]}, so none lies beneath it. Use switch.")


def _may_be_pushed(population: Population, scene: str) -> bool:
    steps = [step for rule, _ in population.rules() for step in rule.steps if step.function is push]
    return population.scripted or any(
        not is_fixed(it := step.arguments["scene"]) or it == scene for step in steps
    )
