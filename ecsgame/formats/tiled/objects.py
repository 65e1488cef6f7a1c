"""Objects, both those on a map and those that give a tile its collision."""

from ecsgame.formats.documents import Record
from ecsgame.formats.tiled.model import Label, MapObject
from ecsgame.formats.tiled.properties import read_class, read_color, read_properties
from ecsgame.formats.tiled.syntax import MAX_POINTS

BLANK_OBJECT = MapObject(
    place="", id=0, name="", class_name="", shape="rectangle", x=0, y=0, width=0, height=0,
    rotation=0, opacity=1, visible=True, points=(), gid=0, label=None, properties={},
)  # fmt: skip


def read_object(record: Record, template: MapObject | None = None) -> MapObject:
    """What the record leaves out comes from its template."""
    base = template or BLANK_OBJECT
    shape = _shape(record) or base.shape
    points = base.points
    if shape in ("polygon", "polyline") and shape in record:
        if not 0 < len(record.items(shape)) <= MAX_POINTS:
            raise record.error(f"expected 1 to {MAX_POINTS:,} points. Draw it as several objects.", shape)
        points = tuple((point.number("x"), point.number("y")) for point in record.children(shape))
    return MapObject(
        place=record.place(),
        id=record.integer("id", 0),
        name=record.text("name", base.name),
        class_name=read_class(record, base.class_name),
        shape=shape,
        x=record.number("x", 0),
        y=record.number("y", 0),
        width=record.number("width", base.width, least=0),
        height=record.number("height", base.height, least=0),
        rotation=record.number("rotation", base.rotation),
        opacity=min(record.number("opacity", base.opacity, least=0), 1),
        visible=record.flag("visible", base.visible),
        points=points,
        gid=record.integer("gid", base.gid, least=0),
        label=_label(record.child("text")) if "text" in record else base.label,
        properties=base.properties | read_properties(record),
    )


def _shape(record: Record) -> str | None:
    if record.integer("gid", 0):
        return "tile"
    flagged = (shape for shape in ("ellipse", "capsule", "point") if record.flag(shape))
    present = (shape for shape in ("polygon", "polyline", "text") if shape in record)
    return next(flagged, None) or next(present, None)


def _label(record: Record) -> Label:
    return Label(
        text=record.text("text", ""),
        size=record.number("pixelsize", 16, least=1),
        color=read_color(record, "color") or (0, 0, 0, 255),
        align=record.word("halign", ("left", "center", "right", "justify"), "left"),
        vertical_align=record.word("valign", ("top", "center", "bottom"), "top"),
        wrap=record.flag("wrap"),
        bold=record.flag("bold"),
    )
