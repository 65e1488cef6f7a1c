"""Checks a map as its game loads, and tells the game of the names that the map brings."""

from collections.abc import Mapping
from typing import Any

from ecsgame.core.checks import Entry, Outline
from ecsgame.errors import EcsGameError, InvalidValueError, brief, suggest
from ecsgame.features.levels.components import Tilemap
from ecsgame.features.levels.ground import SOLID_TAG
from ecsgame.features.levels.members import typed
from ecsgame.features.levels.objects import respelt
from ecsgame.features.levels.rules import set_cell
from ecsgame.features.levels.state import read_level
from ecsgame.features.levels.tiled import TiledLevel
from ecsgame.features.physics.components import Collider
from ecsgame.formats.spelling import in_any_case
from ecsgame.render.frame import BLENDS

# What Tiled calls the types of property that can replace a value of each type.
TILED_TYPES = {int: "int or float", float: "int or float", bool: "bool"}


def check_tilemap(entry: Entry) -> None:
    entry.spawns_anything(if_set="Tilemap.file")
    if not entry.has("file"):
        entry.gives(Collider, [name.strip() for name in entry.constant("solid") or ()])
    level = None
    try:
        level = entry.component and read_level(entry.assets, entry.component)
    finally:
        if entry.has("file") and level is None:
            entry.spawns_anything()
    if isinstance(level, TiledLevel):
        _check_map(entry, level)


def check_set_cell(outline: Outline) -> None:
    """A name that no level and no prefab has would fail only when its rule ran."""
    tilemaps = outline.entries(Tilemap)
    known = not outline.may_change("Tilemap.file") and all(it.component for it in tilemaps)
    levels = [read_level(it.assets, it.component) for it in tilemaps if known]
    names = [name for level in levels if isinstance(level, TiledLevel) for name in level.names()]
    symbols = [symbol for it in tilemaps if known for symbol in it.component.legend]
    for entry in outline.entries(set_cell):
        name = entry.constant("to")
        if name is None:
            entry.spawns_anything()
        elif name in entry.prefabs:
            entry.use("prefab", name)
        elif levels and isinstance(name, str):
            choices = [*names, *entry.prefabs, *symbols]
            with entry.at("to"):
                if in_any_case(name, choices) not in choices:
                    hint = suggest(name, choices)
                    raise InvalidValueError(f"{name!r} is no terrain, class of tile or prefab.{hint}")


def _check_map(entry: Entry, level: TiledLevel) -> None:
    entry.define("tag", [SOLID_TAG, *(name for name in level.tiled.classes if name not in entry.prefabs)])
    variables = respelt(level.variables(), entry.let)
    entry.define("variable", variables)
    replacing = {name: value for name, value in variables.items() if name in entry.let}
    _check_properties(entry, replacing, entry.let, str(entry.component.file))
    for layer in level.tiled.layers:
        if layer.blend not in BLENDS:
            entry.warn(
                f"{layer.place}: the blend mode {layer.blend} is ignored. Use add, multiply or screen."
            )
    for thing in level.things():
        prefab = in_any_case(thing.class_name, entry.prefabs)
        spawns = prefab in entry.prefabs
        entry.define("tag", filter(None, (thing.name.strip(), "" if spawns else thing.class_name)))
        entry.define("field", [path for path in thing.properties if "." in path])
        if spawns:
            entry.use("prefab", prefab)
            _check_properties(entry, thing.properties, entry.prefabs[prefab], thing.place)
        else:
            entry.define("variable", thing.properties)


def _check_properties(entry: Entry, properties: dict[str, Any], let: Mapping[str, Any], owner: str) -> None:
    for path, value in respelt(properties, let).items():
        entry.define("variable", [path])
        with entry.at():
            try:
                if path in let:
                    _check_replacement(let[path], value)
                elif "." in path:
                    _check_field(entry, path, value)
            except EcsGameError as error:
                raise InvalidValueError(f"{owner}: {path}: {error}") from None


def _check_replacement(default: object, value: object) -> None:
    wanted = TILED_TYPES.get(type(default))
    if wanted and isinstance(value, str | int | float) and TILED_TYPES.get(type(value)) != wanted:
        raise InvalidValueError(
            f"{brief(value)} cannot replace the {brief(default)} in `let`. Give it the type {wanted}."
        )


def _check_field(entry: Entry, path: str, value: object) -> None:
    field = entry.field(path)
    if not field.settable:
        raise InvalidValueError("this field cannot be set.")
    # Files and objects are turned into names and points only when the level is built.
    if isinstance(value := typed(value, field.annotation), str | int | float):
        entry.validate(field.annotation, value)
