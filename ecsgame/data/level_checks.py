"""Load-time checks of maps and sprite sheets, and the names that a map brings to a game."""

from collections.abc import Mapping
from typing import Any, get_args

from ecsgame.core.fields import Field, fields_of
from ecsgame.core.kinds import Kind
from ecsgame.data.documents import brief
from ecsgame.data.names import MEMBER
from ecsgame.data.problems import Place
from ecsgame.data.reading import Reader
from ecsgame.errors import InvalidValueError, suggest
from ecsgame.features.animation.components import Animation
from ecsgame.features.animation.timeline import check_clips, make_timeline
from ecsgame.features.levels.components import Tilemap
from ecsgame.features.levels.ground import SOLID_TAG
from ecsgame.features.levels.members import typed
from ecsgame.features.levels.objects import respelt
from ecsgame.features.levels.system import read_level
from ecsgame.features.levels.tiled import TiledLevel
from ecsgame.formats.spelling import in_any_case

# What Tiled calls the types of property that can replace a value of each type.
TILED_TYPES = {int: "int or float", float: "int or float", bool: "bool"}


def check_animation(animation: Animation, reader: Reader, place: Place) -> None:
    check_clips(reader.meanings.assets, animation)
    if animation.follow is not None and "." not in animation.follow:
        reader.names.use(MEMBER, animation.follow, place)
    elif animation.follow is not None:
        # A field with a fixed set of words, such as a Character's state, needs a clip for each.
        for word in get_args(_field(reader, animation.follow).annotation):
            if isinstance(word, str):
                make_timeline(reader.meanings.assets, animation, word)


def check_tilemap(tilemap: Tilemap, reader: Reader, place: Place) -> None:
    level, names = read_level(reader.meanings.assets, tilemap), reader.names
    if not isinstance(level, TiledLevel):
        return
    names.map_tags.add(SOLID_TAG)
    variables = respelt(level.variables(), reader.own)
    names.defined[MEMBER].update(variables)
    replacing = {name: value for name, value in variables.items() if name in reader.own}
    _check_properties(reader, replacing, reader.own, place, str(tilemap.file))
    for thing in level.things():
        name = in_any_case(thing.class_name, names.defined[Kind.PREFAB.value])
        prefab = name if name in names.defined[Kind.PREFAB.value] else None
        names.defined[Kind.TAG.value].update(filter(None, [thing.class_name]))
        names.map_tags.update(filter(None, (thing.name.strip(), "" if prefab else thing.class_name)))
        names.changed.update(names.spell_path(path) for path in thing.properties if "." in path)
        if prefab:
            names.use(Kind.PREFAB.value, prefab, place)
            _check_properties(reader, thing.properties, names.lets[prefab], place, thing.place)
        else:
            names.defined[MEMBER].update(thing.properties)
    names.defined[Kind.TAG.value] |= names.map_tags
    names.unread_maps.discard(place)


def _check_properties(
    reader: Reader, properties: dict[str, Any], let: Mapping[str, Any], place: Place, owner: str
) -> None:
    for path, value in respelt(properties, let).items():
        reader.names.defined[MEMBER].add(path)
        try:
            if path in let:
                _check_replacement(let[path], value)
            elif "." in path:
                _check_field(reader, path, value)
        except InvalidValueError as error:
            reader.problems.add(place, f"{owner}: {path}: {error}")


def _check_replacement(default: object, value: object) -> None:
    wanted = TILED_TYPES.get(type(default))
    if wanted and isinstance(value, str | int | float) and TILED_TYPES.get(type(value)) != wanted:
        raise InvalidValueError(
            f"{brief(value)} cannot replace the {brief(default)} in `let`. Give it the type {wanted}."
        )


def _check_field(reader: Reader, path: str, value: object) -> None:
    field = _field(reader, path)
    if not field.settable:
        raise InvalidValueError("this field cannot be set.")
    # Files and objects are turned into names and points only when the level is built.
    if isinstance(value := typed(value, field.annotation), str | int | float):
        reader.check_for(field.annotation)(value)


def _field(reader: Reader, path: str) -> Field:
    owner, _, name = reader.names.spell_path(path).partition(".")
    components = reader.names.registry.components
    if owner not in components:
        raise InvalidValueError(f"no such component: {owner!r}.{suggest(owner, components)}")
    fields = fields_of(components[owner])
    if name not in fields:
        raise InvalidValueError(f"{owner} has no field {name!r}.{suggest(name, fields)}")
    return fields[name]
