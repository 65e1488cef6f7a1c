"""Custom properties and colours."""

import re
from typing import Any

from ecsgame.formats.documents import Record
from ecsgame.formats.files import path_from
from ecsgame.formats.tiled.model import ObjectLink, Properties, Rgba, Untyped
from ecsgame.formats.tiled.syntax import MAX_NESTING

_TYPES = ("string", "int", "float", "bool", "color", "file", "object", "class", "list")


def read_color(record: Record, key: str) -> Rgba | None:
    """Tiled writes the alpha first, and may leave out both it and the #."""
    text = record.text(key, "").strip()
    if not text:
        return None
    if not re.fullmatch(r"#?([0-9a-fA-F]{2}){3,4}", text):
        raise record.error(f"expected a colour as #RRGGBB or #AARRGGBB, not {text[:20]!r}.", key)
    alpha, red, green, blue = bytes.fromhex(text.removeprefix("#").rjust(8, "f"))
    return red, green, blue, alpha


def read_class(record: Record, default: str = "") -> str:
    """The class of an object or tile, which Tiled 1.9 alone calls `class`."""
    return record.text("type", "").strip() or record.text("class", "").strip() or default


def read_properties(owner: Record) -> Properties:
    """Colours become "#rrggbbaa", files paths, and objects links. A class's members are "Name.member"."""
    if isinstance(owner.raw("properties"), dict):
        return _from_tables(owner.child("properties"), owner.child("propertytypes"))
    return _from_list(owner.children("properties"), depth=0)


def _from_list(entries: list[Record], depth: int) -> Properties:
    values = {}
    for entry in entries:
        name, value = entry.text("name").strip(), _value(entry, depth)
        if isinstance(value, dict):
            values.update({f"{name}.{member}": part for member, part in value.items()})
        elif value is not None:
            values[name] = value
    return values


def _from_tables(values: Record, types: Record, depth: int = 0) -> Properties:
    """Class members in JSON, and all properties in JSON before Tiled 1.2, are plain tables."""
    entries = [
        {"name": name, "type": types.written.get(name) or _type_of(value), "value": value}
        for name, value in values.written.items()
    ]
    records = [Record(entry, values.file, f"{values.path}.{entry['name']}") for entry in entries]
    return _from_list(records, depth)


def _type_of(value: object) -> str:
    names = {bool: "bool", int: "int", float: "float", dict: "class", list: "list"}
    return names.get(type(value), "string")


def _value(entry: Record, depth: int) -> Any:
    """None stands for a colour, file or object that was left unset."""
    if depth > MAX_NESTING:
        raise entry.error(f"properties are nested too deeply. The limit is {MAX_NESTING} levels.")
    match entry.word("type", _TYPES, _type_of(entry.raw("value"))):
        case "int":
            return entry.integer("value", 0)
        case "float":
            return entry.number("value", 0)
        case "bool":
            return entry.flag("value")
        case "color":
            color = read_color(entry, "value")
            return color and "#" + bytes(color).hex()
        case "file":
            name = entry.text("value", "").strip()
            return path_from(entry.file.parent, name) if name else None
        case "object":
            target = entry.integer("value", 0)
            return ObjectLink(target) if target else None
        case "list":
            return [_value(item, depth + 1) for item in entry.children("value")]
        case "class" if isinstance(entry.raw("value"), dict):
            members = _from_tables(entry.child("value"), Record({}, entry.file), depth + 1)
            folder = entry.file.parent
            return {key: Untyped(it, folder) if type(it) in (str, int) else it for key, it in members.items()}
        case "class":
            return _from_list(entry.children("value"), depth + 1)
        case _:
            return entry.text("value", "")
