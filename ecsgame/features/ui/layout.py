"""Where a menu's buttons and headings go, in view pixels."""

from dataclasses import dataclass
from unicodedata import east_asian_width

from ecsgame.core.motion import Position
from ecsgame.core.simulation import Simulation
from ecsgame.features.ui.components import Button, Menu

# All in multiples of the text's size.
BUTTON_HEIGHT = 2.0
LEAST_MENU_WIDTH = 8.5
PADDING = 1.0
GAP = 0.5
TITLE_SIZE = 2.4
SUBTITLE_SIZE = 0.9
LINE_HEIGHT = 1.4
# Clicks must land alike on every machine, so widths come from this estimate and not from the font.
LETTER_WIDTH = 0.64
# The share of the view's width that a heading may take before it is made smaller.
WIDEST_HEADING = 0.9


@dataclass(frozen=True)
class Item:
    """One button of the Menu or Button on `entity`, centred on (x, y)."""

    entity: int
    index: int
    label: str
    x: float
    y: float
    width: float
    height: float

    @property
    def key(self) -> tuple[int, int]:
        return self.entity, self.index

    def holds(self, x: float, y: float) -> bool:
        return abs(x - self.x) <= self.width / 2 and abs(y - self.y) <= self.height / 2


@dataclass(frozen=True)
class Heading:
    text: str
    x: float
    y: float
    size: float
    is_title: bool


def lay_out(world: Simulation, entity: int, menu: Menu | Button) -> tuple[list[Heading], list[Item]]:
    """Centres the headings and the buttons, as one block, on the entity."""
    position = world.try_get(entity, Position)
    x, y = (position.x, position.y) if position else (world.view.width / 2, world.view.height / 2)
    labels, size = menu.labels(), menu.size
    in_row = isinstance(menu, Menu) and menu.layout == "row"
    least = LEAST_MENU_WIDTH if isinstance(menu, Menu) and not in_row else BUTTON_HEIGHT
    width = float(menu.width or size * max([least, *(_width(world.show(it)) + 2 * PADDING for it in labels)]))
    height, gap = size * BUTTON_HEIGHT, size * GAP

    lines = _heading_sizes(world, menu) if isinstance(menu, Menu) else []
    heights = [line_size * (LINE_HEIGHT + 1.2 * text.count("\n")) for text, line_size, _ in lines]
    above = sum(heights) + (2 * gap if lines and labels else 0)
    rows = min(len(labels), 1) if in_row else len(labels)
    top = y - (above + max(0, rows * (height + gap) - gap)) / 2
    headings = [
        Heading(text, x, top + sum(heights[:line]) + heights[line] / 2, line_size, is_title)
        for line, (text, line_size, is_title) in enumerate(lines)
    ]
    items = []
    for index, label in enumerate(labels):
        across = (index - (len(labels) - 1) / 2) * (width + gap) if in_row else 0
        down = 0 if in_row else index * (height + gap)
        items.append(Item(entity, index, label, x + across, top + above + height / 2 + down, width, height))
    return headings, items


def _heading_sizes(world: Simulation, menu: Menu) -> list[tuple[str, float, bool]]:
    room = world.view.width * WIDEST_HEADING
    return [
        (text, min(menu.size * scale, room / max(1, _width(world.show(text)))), is_title)
        for text, scale, is_title in ((menu.title, TITLE_SIZE, True), (menu.subtitle, SUBTITLE_SIZE, False))
        if text
    ]


def _width(text: str) -> float:
    return max(
        sum(1.0 if east_asian_width(letter) in "WF" else LETTER_WIDTH for letter in line)
        for line in text.split("\n")
    )
