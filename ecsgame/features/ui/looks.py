"""The components that draw a menu's buttons and headings."""

from ecsgame.core.assets import Assets
from ecsgame.core.colors import rgba
from ecsgame.core.motion import Position
from ecsgame.features.sprites.components import Figure, Text
from ecsgame.features.ui.components import Button, Menu
from ecsgame.features.ui.layout import Heading, Item
from ecsgame.geometry.shapes import Box

INK = "#141829"
RIM = "#ffffff38"
BRIGHT_RIM = "#ffffffb0"
HIGHLIGHTED_SCALE = 1.05
PRESSED_SCALE = 0.97
# Of 255. An accent brighter than this takes dark letters.
BRIGHT = 140

Look = tuple[Position | Figure | Text, ...]


def check_look(menu: Menu | Button, assets: Assets) -> None:
    """Otherwise a wrong value would be blamed on one of the entities that draw the menu."""
    for color in (menu.color, menu.fill, menu.accent):
        rgba(color)
    for file in filter(None, (menu.font, menu.sound)):
        assets.find(file)


def heading_look(menu: Menu | Button, heading: Heading) -> Look:
    color = menu.accent if heading.is_title else menu.color
    text = Text(heading.text, size=heading.size, color=color, bold=heading.is_title, font=menu.font)
    text.outline = INK if _is_bright(color) else None
    return Position(heading.x, heading.y), text


def item_look(menu: Menu | Button, item: Item, highlighted: bool, pressed: bool) -> Look:
    figure = Figure(Box(item.width, item.height), fill=menu.fill, outline=RIM, corner_radius=item.height / 4)
    text = Text(item.label, size=menu.size, color=menu.color, bold=True, font=menu.font)
    if highlighted:
        figure.fill, figure.outline = menu.accent, BRIGHT_RIM
        figure.scale = PRESSED_SCALE if pressed else HIGHLIGHTED_SCALE
        text.color = INK if _is_bright(menu.accent) else "white"
    return Position(item.x, item.y), figure, text


def _is_bright(color: str | tuple[int, ...]) -> bool:
    red, green, blue, _ = rgba(color)
    return 0.299 * red + 0.587 * green + 0.114 * blue > BRIGHT
