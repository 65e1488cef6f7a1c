"""Finds what in a game file could not be drawn."""

from ecsgame.core.assets import Assets
from ecsgame.core.checks import Outline
from ecsgame.core.colors import rgba
from ecsgame.errors import InvalidValueError
from ecsgame.features.physics.components import Collider
from ecsgame.features.sprites.components import Figure, Frame, Sprite, Text
from ecsgame.formats.images import image_size
from ecsgame.formats.markup import parse_markup
from ecsgame.render.text.fonts import open_face


def check_looks(outline: Outline) -> None:
    for entry in outline.entries(Figure):
        with entry.at():
            if not entry.has("shape") and outline.lacks(entry, Collider) and not outline.may_change("Figure"):
                raise InvalidValueError("it has no shape. Give it one, or give the entity a Collider.")
    for entry in outline.entries(Text):
        if font := entry.constant("font"):
            with entry.at("font"):
                open_face(entry.assets.find(font))
        if entry.constant("markup") and (text := entry.constant("text")):
            with entry.at("text"):
                _check_markup(entry.assets, text)
    for entry in outline.entries(Sprite):
        if (frame := entry.constant("frame")) and (image := entry.constant("image")):
            with entry.at("frame"):
                _check_frame(entry.assets, image, frame)


def _check_markup(assets: Assets, text: str) -> None:
    for part in parse_markup(text):
        if part.color and "{" not in part.color:
            rgba(part.color)
        if part.icon and "{" not in part.icon:
            assets.load(part.icon, image_size)


def _check_frame(assets: Assets, image: str, frame: Frame) -> None:
    width, height = assets.load(image, image_size)
    across, down = (frame.height, frame.width) if frame.rotated else (frame.width, frame.height)
    if not (0 <= frame.x < frame.x + across <= width and 0 <= frame.y < frame.y + down <= height):
        raise InvalidValueError(f"it is not within {image}, of {width}x{height}. Check its place and size.")
