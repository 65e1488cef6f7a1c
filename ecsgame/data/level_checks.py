"""Load-time checks of maps and sprite sheets, and the names that a map brings to a game."""

from typing import get_args

from ecsgame.components.animation import Animation
from ecsgame.components.kinds import Kind
from ecsgame.components.levels import Tilemap
from ecsgame.core.fields import Field, fields_of
from ecsgame.data.names import MEMBER
from ecsgame.data.problems import Place
from ecsgame.data.reading import Reader
from ecsgame.errors import InvalidValueError, suggest
from ecsgame.systems.levels.ground import SOLID_TAG
from ecsgame.systems.levels.objects import prefab_for
from ecsgame.systems.levels.system import read_level
from ecsgame.systems.levels.tiled import TiledLevel
from ecsgame.systems.reels import check_clips, make_reel


def check_animation(animation: Animation, reader: Reader, place: Place) -> None:
    check_clips(reader.meanings.assets, animation)
    if animation.follow is not None and "." not in animation.follow:
        reader.names.use(MEMBER, animation.follow, place)
    elif animation.follow is not None:
        # A field with a fixed set of words, such as a Character's state, needs a clip for each.
        for word in get_args(_field(reader, animation.follow).annotation):
            if isinstance(word, str):
                make_reel(reader.meanings.assets, animation, word)


def check_tilemap(tilemap: Tilemap, reader: Reader, place: Place) -> None:
    level, names = read_level(reader.meanings.assets, tilemap), reader.names
    if not isinstance(level, TiledLevel):
        return
    names.defined[Kind.TAG.value].add(SOLID_TAG)
    names.defined[MEMBER].update(level.variables())
    for thing in level.things():
        names.defined[Kind.TAG.value].update(filter(None, (thing.class_name, thing.name.strip())))
        names.defined[MEMBER].update(thing.properties)
        if prefab := prefab_for(thing.class_name, names.defined[Kind.PREFAB.value]):
            names.use(Kind.PREFAB.value, prefab, place)
            for path, value in thing.properties.items():
                try:
                    _check_property(reader, path, value)
                except InvalidValueError as error:
                    reader.problems.add(place, f"{thing.place}: {path}: {error}")


def _check_property(reader: Reader, path: str, value: object) -> None:
    if "." not in path:
        return
    field = _field(reader, path)
    if not field.settable:
        raise InvalidValueError("this field cannot be set.")
    # Files and objects are turned into names and points only when the level is built.
    if isinstance(value, str | int | float):
        reader.check_for(field.annotation)(value)


def _field(reader: Reader, path: str) -> Field:
    owner, _, name = path.partition(".")
    components = reader.names.registry.components
    if owner not in components:
        raise InvalidValueError(f"no such component: {owner!r}.{suggest(owner, components)}")
    fields = fields_of(components[owner])
    if name not in fields:
        raise InvalidValueError(f"{owner} has no field {name!r}.{suggest(name, fields)}")
    return fields[name]
