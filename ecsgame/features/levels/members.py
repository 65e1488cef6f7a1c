"""Reads a class member that Tiled's JSON gave no type by the type of the field that it sets."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ecsgame.core.annotations import interpret
from ecsgame.core.fields import fields_of
from ecsgame.core.kinds import Kind
from ecsgame.errors import NotFoundError
from ecsgame.formats.files import locate
from ecsgame.formats.tiled.model import ObjectLink, Untyped


def annotation_at(path: str, kinds: Iterable[type[Any]]) -> Any:
    """That of a field such as "Sprite.tint", or Any if none of these components has it."""
    owner, _, name = path.partition(".")
    for kind in kinds:
        if kind.__name__ == owner and name in getattr(kind, "__dataclass_fields__", ()):
            return fields_of(kind)[name].annotation
    return Any


def typed(member: Any, annotation: Any = Any) -> Any:
    """The value as XML would have given it. None is a colour, file or object that was left unset."""
    if not isinstance(member, Untyped):
        return member
    value, hint = member.value, interpret(annotation)
    if isinstance(value, int):
        if all(it.base in (tuple, list) for it in hint.members) or hint.holds(Kind.ENTITY):
            return ObjectLink(value) if value else None
        return float(value) if hint.holds(float) and not hint.holds(int) else value
    if (hint.holds(Kind.COLOR) or annotation is Any) and re.fullmatch("#[0-9a-fA-F]{8}", value):
        return f"#{value[3:]}{value[1:3]}".lower()
    if hint.holds(Kind.FILE, Kind.IMAGE, Kind.SOUND):
        return _file(member.folder, value) if value else None
    return None if hint.holds(Kind.COLOR) and not value else value


def _file(folder: Path, name: str) -> Path | str:
    """A member that is text in Tiled names its file as the game does, not from the map."""
    try:
        return locate(folder, name)
    except NotFoundError:
        return name
