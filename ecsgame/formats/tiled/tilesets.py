"""Tilesets: one image cut into a grid, or a collection of images."""

from functools import cached_property
from pathlib import Path

from ecsgame.formats.documents import Record
from ecsgame.formats.images import image_size
from ecsgame.formats.tiled.model import Picture, Point, Slant, TerrainSet, Tile
from ecsgame.formats.tiled.objects import read_object
from ecsgame.formats.tiled.properties import read_class, read_color, read_properties
from ecsgame.formats.tiled.terrains import read_terrain_sets

_ANCHORS: dict[str, Point | None] = {
    "unspecified": None,
    "topleft": (0, 0),
    "top": (0.5, 0),
    "topright": (1, 0),
    "left": (0, 0.5),
    "center": (0.5, 0.5),
    "right": (1, 0.5),
    "bottomleft": (0, 1),
    "bottom": (0.5, 1),
    "bottomright": (1, 1),
}


def read_picture(record: Record) -> Picture:
    """The whole image of a tileset, a tile or an image layer."""
    if not record.text("image").strip():
        raise record.error("the image has no file. Embedded images are not supported.", "image")
    file = record.linked_file("image")
    with record.blamed("image"):
        width, height = image_size(file)
    return Picture(file, 0, 0, width, height, read_color(record, "transparentcolor"))


class Tileset:
    """Reads each tile when it is asked for, so a map needs only the images that it uses."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self.name = record.text("name", "")
        self.file: Path = record.file
        if isinstance(record.raw("tiles"), dict) or "tileproperties" in record:
            self._entries = _entries_before_1_2(record)
        else:
            self._entries = {entry.integer("id"): entry for entry in record.children("tiles")}

    def tile(self, number: int) -> Tile | None:
        """None if the tileset has no such tile."""
        picture = self._picture(number)
        if picture is None:
            return None
        record = self._record
        entry = self._entries.get(number) or Record({}, record.file)
        offset = record.child("tileoffset")
        fill_mode = record.word("fillmode", ("stretch", "preserve-aspect-fit"), "stretch")
        return Tile(
            picture=picture,
            class_name=read_class(entry),
            properties=read_properties(entry),
            animation=tuple(map(self._frame, entry.children("animation"))),
            shapes=tuple(map(read_object, entry.child("objectgroup").children("objects"))),
            slant=self._slant(picture),
            offset=(offset.number("x", 0), offset.number("y", 0)),
            anchor=_ANCHORS[record.word("objectalignment", _ANCHORS, "unspecified")],
            fills_cell=record.word("tilerendersize", ("tile", "grid"), "tile") == "grid",
            keeps_aspect=fill_mode != "stretch",
        )

    def classes(self) -> dict[int, str]:
        """By number, those of the tiles that have one."""
        return {
            number: name for number, entry in sorted(self._entries.items()) if (name := read_class(entry))
        }

    def terrain_sets(self, first_gid: int) -> list[TerrainSet]:
        return read_terrain_sets(self._record, self._entries, first_gid)

    def _slant(self, picture: Picture) -> Slant | None:
        """Tiled's collision editor lays one isometric cell on the bottom left of the picture."""
        grid = self._record.child("grid")
        if grid.word("orientation", ("orthogonal", "isometric"), "orthogonal") == "orthogonal":
            return None
        width, height = grid.integer("width", least=1), grid.integer("height", least=1)
        return Slant(width / 2, picture.height - height, width / height)

    def _frame(self, frame: Record) -> tuple[Picture, int]:
        number = frame.integer("tileid", least=0)
        picture = self._picture(number)
        if picture is None:
            raise frame.error(f"the tileset has no tile {number}. Edit the animation.", "tileid")
        return picture, frame.integer("duration", least=0)

    def _picture(self, number: int) -> Picture | None:
        if "image" in self._record:
            return self._grid_picture(number)
        entry = self._entries.get(number)
        if entry is None or "image" not in entry:
            return None
        whole = read_picture(entry)
        x, y = entry.integer("x", 0, least=0), entry.integer("y", 0, least=0)
        width = entry.integer("width", whole.width, least=1)
        height = entry.integer("height", whole.height, least=1)
        picture = _part(whole, x, y, width, height)
        if picture is None:
            raise entry.error(f"the tile reaches outside {whole.file.name}.")
        return picture

    @cached_property
    def _image(self) -> Picture:
        return read_picture(self._record)

    def _grid_picture(self, number: int) -> Picture | None:
        record, image = self._record, self._image
        width, height = record.integer("tilewidth", least=1), record.integer("tileheight", least=1)
        margin = record.integer("margin", 0, least=0)
        spacing = record.integer("spacing", 0, least=0)
        # The map numbers its tiles by the image as it was when saved, which may since have grown.
        saved_width = record.integer("imagewidth", 0, least=0) or image.width
        fitting = (saved_width - margin + spacing) // (width + spacing)
        row, column = divmod(number, record.integer("columns", 0, least=0) or max(fitting, 1))
        x, y = margin + column * (width + spacing), margin + row * (height + spacing)
        return _part(image, x, y, width, height)


def _part(whole: Picture, x: int, y: int, width: int, height: int) -> Picture | None:
    if x + width > whole.width or y + height > whole.height:
        return None
    return Picture(whole.file, x, y, width, height, whole.transparent)


def _entries_before_1_2(tileset: Record) -> dict[int, Record]:
    """Older JSON keys tiles by number, and keeps their properties in tables apart."""
    tiles = tileset.named_children("tiles")
    values = tileset.child("tileproperties").written
    types = tileset.child("tilepropertytypes").written
    entries = {}
    for key in tiles | values:
        fields = tiles[key].written if key in tiles else {}
        fields = fields | {"id": key, "properties": values.get(key), "propertytypes": types.get(key)}
        entry = Record(fields, tileset.file, f"{tileset.path}.tiles.{key}".lstrip("."))
        entries[entry.integer("id")] = entry
    return entries
