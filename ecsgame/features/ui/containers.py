"""Setting nodes in lines and columns, which scroll by whole lines where there is too little room."""

from collections.abc import Iterator
from math import fsum, inf

from ecsgame.core.motion import Position
from ecsgame.features.sprites.components import Sprite
from ecsgame.features.ui.nodes import SHARES, Look, Mood, Node
from ecsgame.features.ui.scope import Scope
from ecsgame.features.ui.theme import RIM

# In multiples of the text's size.
SCROLL_BAR_WIDTH = 0.3
SCROLL_BAR_ROOM = 0.7
# Pixels. Rounding must not make a list scroll.
SLACK = 1e-6


class Lines(Node):
    """`children`, `columns` to a line. A column has one to a line, and a row has one line.

    `first` is the first line in sight, and `last_first` is the furthest that it can scroll.
    """

    stretches = True
    first = last_first = 0
    least: float
    #: A "panel", a "box" or None.
    frame: str | None = None
    #: Whether to set out every line, however little room there is.
    unfolded = False

    def __init__(
        self,
        scope: Scope,
        children: list[Node],
        *,
        columns: int = 1,
        gap: float = 0.0,
        padding: float = 0.0,
        align: str = "left",
        width: float | None = None,
        height: float | None = None,
    ) -> None:
        super().__init__(scope)
        self.children, self.gap, self.padding, self.align = children, gap, padding, align
        self.lines = [children[start : start + columns] for start in range(0, len(children), columns)]
        self.heights = [max(child.natural[1] for child in line) for line in self.lines]
        self.widths = [
            max(child.natural[0] for child in children[column::columns])
            for column in range(min(columns, len(children)))
        ]
        self.is_column, self.is_grid = columns == 1, columns > 1 and len(self.lines) > 1
        self.content = _total(self.heights, gap) + 2 * padding
        self.least = max(self.heights, default=0) + 2 * padding
        if len(children) == 1 and isinstance(children[0], Lines):
            self.least = children[0].least + 2 * padding
        limited = max(min(self.content, height or inf), self.least)
        bar = scope.theme.size * SCROLL_BAR_ROOM * (limited < self.content)
        self.natural = (width or _total(self.widths, gap) + 2 * padding + bar, limited)
        self.stretches = width is None
        self.in_sight = range(len(self.lines))

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children:
            yield from child.walk()

    def full_height(self) -> float:
        return _total(self._full_heights(), self.gap) + 2 * self.padding

    def place(self, left: float, top: float, width: float, height: float) -> None:
        super().place(left, top, width, height)
        heights = self._full_heights() if self.unfolded else self._fitted_heights()
        self._scroll(heights, inf if self.unfolded else height - 2 * self.padding + SLACK)
        bar = self.scope.theme.size * SCROLL_BAR_ROOM if self.last_first else 0
        # What is centred stays so beside a scroll bar, if there is room.
        spare = width - 2 * self.padding - bar - _total(self.widths, self.gap)
        inset = min(bar, max(spare, 0)) if self.align == "center" else 0
        start, widths = self._columns(width - 2 * self.padding - bar - inset)
        used = _total([heights[number] for number in self.in_sight], self.gap)
        y = top + (height - used) / 2
        for number, line in enumerate(self.lines):
            if number in self.in_sight:
                self._place_line(line, left + self.padding + inset + start, y, widths, heights[number])
                y += heights[number] + self.gap
            else:
                for node in (node for child in line for node in child.walk()):
                    node.shown = False

    def reveal(self, node: Node) -> None:
        """Scrolls as little as brings the node's line into sight."""
        for number, line in enumerate(self.lines):
            if any(node is it for child in line for it in child.walk()):
                self.first = min(self.first, number)
                while number not in self.in_sight and self.first < min(number, self.last_first):
                    self.first += 1
                    self._scroll(self.heights, self.height - 2 * self.padding + SLACK)

    def adjust(self, across: int, down: int) -> bool:
        """A list of mere text takes the highlight itself, so that keys can scroll it."""
        before, self.first = self.first, min(max(self.first + down, 0), self.last_first)
        return self.first != before

    def holds_bar(self, x: float, y: float) -> bool:
        reach = self.scope.theme.size * SCROLL_BAR_ROOM
        return (
            bool(self.last_first) and self.holds(x, y) and x >= self.left + self.width - self.padding - reach
        )

    def drag_bar(self, y: float) -> None:
        top, length, thumb = self._bar()
        share = (y - top - thumb / 2) / max(length - thumb, 1)
        self.first = round(min(max(share, 0), 1) * self.last_first)

    def looks(self, mood: Mood) -> list[Look]:
        theme, place = self.scope.theme, (self.x, self.y, self.width, self.height)
        looks: list[Look] = []
        if self.frame == "panel" and theme.panel_image:
            skin = Sprite(theme.panel_image, size=place[2:], nine_slice=theme.nine_slice)
            looks.append((Position(self.x, self.y), skin))
        elif self.frame:
            fill = theme.panel if self.frame == "panel" else theme.fill
            looks.append(self.box(*place, fill, theme.size * 0.7, outline=RIM, thickness=theme.size / 16))
        if self.last_first:
            (top, length, thumb), thick = self._bar(), theme.size * SCROLL_BAR_WIDTH
            x = self.left + self.width - self.padding - thick / 2
            y = top + thumb / 2 + (length - thumb) * self.first / self.last_first
            looks.append(self.box(x, top + length / 2, thick, length, "#ffffff20", thick))
            looks.append(self.box(x, y, thick, thumb, theme.accent if mood.lit else "#ffffff90", thick))
        return looks

    def _bar(self) -> tuple[float, float, float]:
        """The scroll bar's top, its length and that of its thumb."""
        length = self.height - 2 * self.padding
        thumb = max(length * (1 - self.last_first / len(self.lines)), min(self.scope.theme.size, length))
        return self.top + self.padding, length, thumb

    def _full_heights(self) -> list[float]:
        return [
            max(it.full_height() if isinstance(it, Lines) else it.natural[1] for it in line)
            for line in self.lines
        ]

    def _fitted_heights(self) -> list[float]:
        """Where a list within it can give way, that scrolls, and what is around it stays."""
        heights, excess = list(self.heights), self.content - self.height
        if excess > SLACK:
            gives = [
                height - max(it.least if isinstance(it, Lines) else it.natural[1] for it in line)
                for height, line in zip(heights, self.lines, strict=True)
            ]
            if max(gives, default=0) >= excess:
                heights[gives.index(max(gives))] -= excess
        return heights

    def _scroll(self, heights: list[float], room: float) -> None:
        def fitting(order: range) -> int:
            used = -self.gap
            for count, number in enumerate(order):
                used += self.gap + heights[number]
                if used > room:
                    return max(count, 1)
            return len(order)

        self.last_first = len(heights) - fitting(range(len(heights) - 1, -1, -1))
        self.first = min(max(self.first, 0), self.last_first)
        self.in_sight = range(self.first, self.first + fitting(range(self.first, len(heights))))

    def _columns(self, room: float) -> tuple[float, list[float]]:
        """Where the first column starts, and the width of each."""
        if self.is_column:
            return 0, [room]
        spare = room - _total(self.widths, self.gap)
        columns = range(len(self.widths))
        growing = [it for it in columns if self.is_grid or self.children[it].grows]
        if not growing:
            return spare * SHARES[self.align], self.widths
        return 0, [max(self.widths[it] + spare / len(growing) * (it in growing), 1) for it in columns]

    def _place_line(self, line: list[Node], x: float, y: float, widths: list[float], height: float) -> None:
        for child, room in zip(line, widths, strict=False):
            child.shown = True
            width = room if child.stretches or child.grows else child.natural[0]
            fills = child.is_control or isinstance(child, Lines)
            high = height if fills else child.natural[1]
            share = SHARES[self.align] if self.is_column else 0.5
            child.place(x + (room - width) * share, y + (height - high) / 2, width, high)
            x += room + self.gap


def _total(lengths: list[float], gap: float) -> float:
    return fsum(lengths) + gap * max(len(lengths) - 1, 0)
