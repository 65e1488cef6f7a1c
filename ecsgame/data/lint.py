"""Constant mistakes that would stop a game only later. Looking takes too long to do at every start."""

import ast
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from ecsgame.core.assets import Assets
from ecsgame.core.fields import fields_of, parts_of
from ecsgame.core.kinds import Kind
from ecsgame.data.definition import Definition
from ecsgame.data.documents import brief
from ecsgame.data.meanings import SOUND_SUFFIXES
from ecsgame.data.population import Population
from ecsgame.data.prefabs import Recipe
from ecsgame.data.problems import Place, Problems
from ecsgame.data.rules import Rule
from ecsgame.data.shapes import SHAPE_KEYS
from ecsgame.data.steps import Step
from ecsgame.data.targets import parse_target
from ecsgame.data.values import is_fixed, sample
from ecsgame.errors import EcsGameError, InvalidValueError
from ecsgame.features.animation.components import Animation
from ecsgame.features.animation.timeline import make_timeline
from ecsgame.features.sprites.components import Figure, Sprite, Text
from ecsgame.formats.images import IMAGE_SUFFIXES, image_size, open_image
from ecsgame.formats.sheets import Sheet
from ecsgame.formats.tiled.model import TiledMap

Opener = Callable[[Path], object]

# The keys of which an action takes exactly one.
ONE_OF = {"boost": ("to", "by", "times"), "tween": ("to", "by")}
# The component that an action's entity must have.
ACTS_ON = {"animate": "Animation", "damage": "Health", "heal": "Health"}
CLIP_SOURCES = ("Animation", "Animation.sheet", "Animation.clips")


def refuse_later_faults(definition: Definition, open_font: Opener, open_sound: Opener) -> None:
    population, problems = Population(definition), Problems()
    prefabs = [recipe for name, recipe in definition.prefabs.items() if name in population.named]
    for recipe in [*prefabs, *(recipe for recipe, _ in population.placed)]:
        _check_looks(population, recipe, open_font, problems)
    for rule, scenes in population.rules():
        for step in rule.steps:
            # A script's action may take the name of a built-in one.
            if step.function.__module__.startswith("ecsgame."):
                with problems.at(step.place):
                    _check_step(population, rule, step, scenes, problems)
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
            paths += loaded.files if isinstance(loaded, TiledMap) else []
        yield from ((path, place) for path in sorted(set(paths)))


def _check_looks(population: Population, recipe: Recipe, open_font: Opener, problems: Problems) -> None:
    written, assets = recipe.draft.components, population.definition.assets
    shapeless = Figure in recipe.components and SHAPE_KEYS.keys().isdisjoint(written["Figure"][1])
    if shapeless and population.lack([recipe], "Collider") and not population.may_gain("Figure"):
        problems.add(written["Figure"][0], "it has no shape. Give it one, or give the entity a Collider.")
    if font := _constant(recipe, Text, "font"):
        with problems.at(written["Text"][1]["font"].place):
            open_font(assets.find(font))
    if (frame := _constant(recipe, Sprite, "frame")) and (image := _constant(recipe, Sprite, "image")):
        with problems.at(written["Sprite"][1]["frame"].place):
            _check_frame(assets, image, frame)


def _constant(recipe: Recipe, kind: type[Any], key: str) -> Any:
    """A field's value, if it is written and is no expression."""
    item = recipe.draft.components[kind.__name__][1].get(key) if kind in recipe.components else None
    value = item and recipe.reader.read(fields_of(kind)[key].annotation, item)
    return sample(value) if is_fixed(value) else None


def _check_frame(assets: Assets, image: str, frame: Any) -> None:
    width, height = assets.load(image, image_size)
    across, down = (frame.height, frame.width) if frame.rotated else (frame.width, frame.height)
    if not (0 <= frame.x < frame.x + across <= width and 0 <= frame.y < frame.y + down <= height):
        raise InvalidValueError(f"it is not within {image}, of {width}x{height}. Check its place and size.")


def _check_step(
    population: Population, rule: Rule, step: Step, scenes: list[str], problems: Problems
) -> None:
    verb = step.function.__name__.rstrip("_")
    given = {"to" if key == "shape" else key for key in step.arguments}
    if verb in ONE_OF and len(given.intersection(ONE_OF[verb])) != 1:
        raise InvalidValueError(f"a {verb} needs exactly one of {', '.join(ONE_OF[verb])}.")
    if verb in ("set", "boost", "tween"):
        _check_new_value(step, verb, problems)
    elif verb in ACTS_ON:
        _check_entity(population, rule, step, verb)
    elif verb == "reset" and not hasattr(kind := step.arguments["kind"], "reset"):
        raise InvalidValueError(f"a {kind.__name__} cannot be reset. Set its fields instead.")
    elif verb == "pop" and not any(_may_be_pushed(population, scene) for scene in scenes):
        raise InvalidValueError(f"nothing pushes the scene {scenes[0]}, so none lies beneath it. Use switch.")


def _check_new_value(step: Step, verb: str, problems: Problems) -> None:
    components = step.reader.names.registry.components
    match parse_target(step.reader.names, step.written[verb].raw):
        case ast.Attribute(value=ast.Attribute(attr=owner), attr=name) if owner in components:
            annotation = fields_of(components[owner])[name].annotation
        case ast.Attribute(attr="x" | "y" as name):
            annotation = float
        case _:
            return
    parts = list(parts_of(annotation))
    if verb == "tween" and not any(kind in parts for kind in (float, int, Any)):
        raise InvalidValueError(f"{name} is not a number, a pair or a colour, as a tween needs. Use set.")
    for key in (key for key in ("to", "start") if key in step.arguments and is_fixed(step.arguments[key])):
        value = sample(step.arguments[key])
        with problems.at(step.place / key):
            # A tween keeps a number within its field's limits.
            if verb != "tween" or (Kind.COLOR in parts and isinstance(value, str)):
                step.reader.check_for(annotation)(value)
            elif isinstance(value, str | bool):
                raise InvalidValueError(f"a tween of {name} needs numbers, not {brief(value)}.")


def _check_entity(population: Population, rule: Rule, step: Step, verb: str) -> None:
    """Only an entity that the rule names is known, by its tag."""
    tags = dict(zip(rule.participants, rule.trigger.between or [rule.trigger.tag], strict=False))
    tag = tags.get(step.written[verb].raw.strip())
    holders, needed = population.holders(tag) if tag else None, ACTS_ON[verb]
    if holders and population.lack(holders, needed):
        raise InvalidValueError(f"no {tag} has the {needed} that {verb} needs. Give it one.")
    if holders and verb == "animate" and not any(map(population.may_gain, CLIP_SOURCES)):
        animations = [it.components[Animation] for it in holders if Animation in it.components]
        for clip in (step.arguments[key] for key in ("clip", "then") if key in step.arguments):
            if all(map(is_fixed, [clip, *animations])):
                _check_clip(population.definition.assets, list(map(sample, animations)), clip)


def _check_clip(assets: Assets, animations: list[Animation], clip: str) -> None:
    """It is enough for one to have it, as the rule's `if` may pick that one."""
    for animation in animations[1:]:
        with suppress(EcsGameError):
            make_timeline(assets, animation, clip)
            return
    for animation in animations[:1]:
        make_timeline(assets, animation, clip)


def _may_be_pushed(population: Population, scene: str) -> bool:
    steps = [
        step for rule, _ in population.rules() for step in rule.steps if step.function.__name__ == "push"
    ]
    return population.scripted or any(
        not is_fixed(it := step.arguments["scene"]) or it == scene for step in steps
    )
