"""Load-time checks of components whose files or fields must agree with each other."""

from collections.abc import Callable
from typing import Any

from ecsgame.core.fields import fields_of
from ecsgame.core.kinds import Kind, LiveText
from ecsgame.data.documents import Item
from ecsgame.data.level_checks import check_animation, check_tilemap
from ecsgame.data.names import MEMBER
from ecsgame.data.problems import Place
from ecsgame.data.reading import Reader
from ecsgame.errors import InvalidValueError, suggest
from ecsgame.features.animation.components import Animation
from ecsgame.features.levels.components import Tilemap
from ecsgame.features.tweens.components import Tween, Tweens
from ecsgame.features.ui.components import Menu


def _check_tween(tween: Tween, reader: Reader, place: Place) -> None:
    owner, _, name = reader.names.spell_path(tween.path).rpartition(".")
    components = reader.names.registry.components
    if not owner:
        reader.names.use(MEMBER, name, place)
        if name in ("x", "y") or name in components:
            raise InvalidValueError('a path names a component and its field, as in "Position.x".')
    elif owner not in components:
        raise InvalidValueError(f"no such component: {owner!r}.{suggest(owner, components)}")
    elif name not in fields_of(components[owner]):
        raise InvalidValueError(
            f"{owner} has no field {name!r}.{suggest(name, fields_of(components[owner]))}"
        )


def _check_tweens(tweens: Tweens, reader: Reader, place: Place) -> None:
    for tween in tweens.items:
        _check_tween(tween, reader, place)


def _check_menu(menu: Menu, reader: Reader, place: Place) -> None:
    # The reader takes a table's keys as they are, and these are shown as text.
    for label in menu.items if isinstance(menu.items, dict) else ():
        reader.read(LiveText, Item(label, place / "items"))


# Each raises an EcsGameError, and tells `reader.names` of any names that the component defines or uses.
CHECKS: dict[type[Any], Callable[[Any, Reader, Place], None]] = {
    Animation: check_animation,
    Menu: _check_menu,
    Tilemap: check_tilemap,
    Tween: _check_tween,
    Tweens: _check_tweens,
}


def check_component(component: Any, reader: Reader, place: Place) -> None:
    """Only a component with no expression in it can be checked before it is spawned."""
    if callable(getattr(component, "events", None)):
        reader.names.defined[Kind.EVENT.value].update(component.events())
    if type(component) in CHECKS:
        CHECKS[type(component)](component, reader, place)
