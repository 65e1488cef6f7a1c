"""The drawing components for a Tiled map's layers, tiles and texts."""

from pathlib import Path

from ecsgame.core.prefabs import Parts
from ecsgame.features.levels.components import TileAnimation, TileLayer
from ecsgame.features.sprites.components import Background, Frame, Sprite, Text
from ecsgame.formats.files import name_beside
from ecsgame.formats.tiled.model import TILE_NUMBER, ImageLayer, Label, MapLayer, MapObject, Picture, TiledMap
from ecsgame.formats.tiled.placement import Placement
from ecsgame.render.frame import BLENDS, Blend

_ALIGNMENTS = {"left": -0.5, "top": -0.5, "center": 0.0, "right": 0.5, "bottom": 0.5}


class MapPictures:
    """`name` is what the game calls the map. Images are named from there, so no state holds a full path."""

    def __init__(self, name: str, tiled: TiledMap) -> None:
        self._name = name
        self._tiled = tiled
        self._file_names: dict[Path, str] = {}

    def file_name(self, file: Path) -> str:
        if file not in self._file_names:
            self._file_names[file] = name_beside(self._name, self._tiled.file, file)
        return self._file_names[file]

    def image(self, picture: Picture) -> str:
        key = "#" + bytes(picture.transparent[:3]).hex() if picture.transparent else ""
        return self.file_name(picture.file) + key

    def cutout(self, picture: Picture) -> tuple[str, Frame]:
        return self.image(picture), Frame(picture.x, picture.y, picture.width, picture.height)

    def tile_layer(self, layer: MapLayer, index: int) -> TileLayer:
        return TileLayer(
            self._name, index, name=layer.name, tint=_tint(layer), alpha=_alpha(layer), blend=_blend(layer)
        )

    def background(self, layer: ImageLayer, picture: Picture) -> Background:
        background = Background(
            self.image(picture), tint=_tint(layer), alpha=_alpha(layer), blend=_blend(layer)
        )
        if layer.repeat_x:
            background.repeat = "both" if layer.repeat_y else "x"
        else:
            background.repeat = "y" if layer.repeat_y else "none"
        return background

    def tile(self, layer: MapLayer, gid: int, placement: Placement, opacity: float) -> Parts:
        tile = self._tiled.tile(gid)
        image, frame = self.cutout(tile.picture)
        sprite = Sprite(
            image,
            frame=frame,
            size=(abs(placement.scale_x) * placement.width, abs(placement.scale_y) * placement.height),
            tint=_tint(layer),
            alpha=_alpha(layer) * opacity,
            blend=_blend(layer),
            flip_x=placement.scale_x < 0,
            flip_y=placement.scale_y < 0,
        )
        if tile.animation:
            return {Sprite: sprite, TileAnimation: TileAnimation(self._name, gid & TILE_NUMBER)}
        return {Sprite: sprite}


def label_text(layer: MapLayer, thing: MapObject, label: Label) -> Text:
    """Braces are doubled, so that what was typed in Tiled is shown as it is."""
    align = "left" if label.align == "justify" else label.align
    return Text(
        label.text.replace("{", "{{").replace("}", "}}"),
        size=label.size,
        color=label.color,
        align=align,  # type: ignore[arg-type]
        valign=label.vertical_align,  # type: ignore[arg-type]
        offset=(_ALIGNMENTS[align] * thing.width, _ALIGNMENTS[label.vertical_align] * thing.height),
        wrap=thing.width if label.wrap and thing.width else None,
        bold=label.bold,
        alpha=_alpha(layer) * thing.opacity * thing.visible,
    )


def _blend(layer: MapLayer) -> Blend:
    return next((blend for blend in BLENDS if blend == layer.blend), "normal")


def _tint(layer: MapLayer) -> tuple[int, ...]:
    return tuple(round(255 * part) for part in layer.tint[:3])


def _alpha(layer: MapLayer) -> float:
    return layer.tint[3] if layer.visible else 0.0
