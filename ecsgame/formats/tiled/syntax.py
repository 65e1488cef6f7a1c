"""Opens a Tiled file. XML is rearranged into the layout of Tiled's JSON, so one reader serves both."""

from pathlib import Path
from typing import Any
from xml.parsers import expat

from ecsgame.errors import InvalidValueError
from ecsgame.formats.documents import LINE, Record, limit_records, parse_json
from ecsgame.formats.files import MEGABYTE, read_text

MAX_BYTES = 32 * MEGABYTE

# Levels of groups, and of properties inside properties.
MAX_NESTING = 64

# Splitting a concave polygon takes time in the square of its corners.
MAX_POINTS = 1_000

_LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_LISTS = {
    "tileset": "tilesets",
    "object": "objects",
    "tile": "tiles",
    "chunk": "chunks",
    "wangcolor": "colors",
    "wangtile": "wangtiles",
}
_WRAPPED_LISTS = {
    "properties": "property",
    "animation": "frame",
    "wangsets": "wangset",
    "terraintypes": "terrain",
}
_SHAPE_FLAGS = ("ellipse", "point", "capsule")


def open_document(file: Path, kind: str) -> Record:
    """The root of a map, tileset or template. The content tells the syntax, whatever the extension."""
    text = read_text(file, MAX_BYTES).lstrip()
    root = _parse_xml(text, file) if text.startswith("<") else parse_json(text, file)
    found = root.text("type", kind).strip().lower()
    if found != kind:
        raise root.error(f"expected a Tiled {kind}, but this file holds a {found!r}.")
    return root


class _Element:
    def __init__(self, tag: str, attributes: dict[str, str], line: int) -> None:
        self.tag = tag.lower()
        self.fields: dict[str, Any] = {key.lower(): value for key, value in attributes.items()}
        self.fields[LINE] = line
        self.text: list[str] = []

    def append(self, key: str, value: object) -> None:
        if not isinstance(self.fields.get(key), list):
            self.fields[key] = []
        self.fields[key].append(value)

    def adopt(self, child: "_Element") -> None:
        """Store a finished child where Tiled's JSON has it."""
        tag, fields, text = child.tag, child.fields, "".join(child.text)
        if tag in _LAYER_TYPES and self.tag != "tile":
            self.append("layers", fields | {"type": _LAYER_TYPES[tag]})
        elif tag == "tile" and self.tag in ("data", "chunk"):
            self.append("data", fields.get("gid", 0))
        elif tag in ("data", "chunk"):
            if text.strip():
                fields["data"] = text
            if tag == "chunk":
                self.append("chunks", fields)
            else:
                self.fields |= fields
        elif tag in _LISTS and self.tag != "template":
            self.append(_LISTS[tag], fields)
        elif tag in _WRAPPED_LISTS:
            # The members of a class are the value of its property.
            key = "value" if self.tag in ("property", "item") else tag.replace("terraintypes", "terrains")
            self.fields[key] = fields.get(_WRAPPED_LISTS[tag], [])
        elif tag in ("property", "item", "frame", "wangset", "terrain"):
            if text.strip():
                fields.setdefault("value", text)
            self.append("value" if tag == "item" else tag, fields)
        elif tag == "image":
            self.fields["image"] = fields.get("source", "")
            self.fields["imagewidth"] = fields.get("width")
            self.fields["transparentcolor"] = fields.get("trans")
        elif tag in ("polygon", "polyline"):
            # Past the limit the rest stays in one piece, and the count alone is refused.
            pairs = (pair.partition(",") for pair in str(fields.get("points", "")).split(maxsplit=MAX_POINTS))
            self.fields[tag] = [{"x": x, "y": y, LINE: fields[LINE]} for x, _, y in pairs]
        elif tag in _SHAPE_FLAGS:
            self.fields[tag] = True
        else:
            self.fields[tag] = fields | {"text": text} if tag == "text" else fields


def _parse_xml(text: str, file: Path) -> Record:
    limit_records(text.count("<") - text.count("</"), file)
    parser = expat.ParserCreate()
    parser.buffer_text = True
    open_elements: list[_Element] = []
    root: dict[str, Any] = {}

    def refusal(problem: str) -> InvalidValueError:
        return InvalidValueError(f"{file}:{parser.CurrentLineNumber}: {problem}")

    def start(tag: str, attributes: dict[str, str]) -> None:
        # Each level of properties takes two elements, inside however many groups.
        if len(open_elements) > 4 * MAX_NESTING:
            raise refusal(f"nested too deeply. The limit is {MAX_NESTING} levels.")
        open_elements.append(_Element(tag, attributes, parser.CurrentLineNumber))

    def end(_tag: str) -> None:
        element = open_elements.pop()
        if open_elements:
            open_elements[-1].adopt(element)
        else:
            root.update(element.fields, type=element.tag)

    def refuse_entity(name: str, *_: object) -> None:
        raise refusal(f"the XML entity {name!r} is not allowed. Save the file with Tiled.")

    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = lambda piece: open_elements[-1].text.append(piece)
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise InvalidValueError(f"{file}:{error.lineno}: not valid XML: {cause}.") from None
    return Record(root, file)
