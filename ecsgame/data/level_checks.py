"""Load-time checks of maps and sprite sheets, and the names that a map brings to a game."""

from ecsgame.components.animation import Animation
from ecsgame.components.kinds import Kind
from ecsgame.components.levels import Tilemap
from ecsgame.core.fields import fields_of
from ecsgame.data.names import MEMBER
from ecsgame.data.problems import Place
from ecsgame.data.reading import Reader
from ecsgame.errors import InvalidValueError, suggest
from ecsgame.systems.levels.ground import SOLID_TAG
from ecsgame.systems.levels.objects import prefab_for
from ecsgame.systems.levels.system import read_level
from ecsgame.systems.levels.tiled import TiledLevel
from ecsgame.systems.reels import check_clips


def check_animation(animation: Animation, reader: Reader, place: Place) -> None:
    check_clips(reader.meanings.assets, animation)


def check_tilemap(tilemap: Tilemap, reader: Reader, place: Place) -> None:
    level, names = read_level(reader.meanings.assets, tilemap), reader.names
    if not isinstance(level, TiledLevel):
        return
    names.defined[Kind.TAG.value].add(SOLID_TAG)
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
    owner, _, name = path.partition(".")
    components = reader.names.registry.components
    if not name:
        return
    if owner not in components:
        raise InvalidValueError(f"no such component.{suggest(owner, components)}")
    fields = {key: field for key, field in fields_of(components[owner]).items() if field.settable}
    if name not in fields:
        raise InvalidValueError(f"{owner} has no field {name!r}.{suggest(name, fields)}")
    # Files and objects are turned into names and points only when the level is built.
    if isinstance(value, str | int | float):
        reader.check_for(fields[name].annotation)(value)
