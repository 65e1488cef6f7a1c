"""A selector that opens as a list."""

from ecsgame.core.motion import Position
from ecsgame.features.ui.components import Interaction
from ecsgame.features.ui.controls import SelectorNode, option_text
from ecsgame.features.ui.nodes import Look, Mood, Node
from ecsgame.features.ui.scope import Scope
from ecsgame.features.ui.theme import BRIGHT_RIM, ink_on
from ecsgame.features.ui.widgets import Selector

MOST_ROWS = 8
# In multiples of the text's size.
ROW_HEIGHT = 1.6
PADDING = 0.25


def selector_node(scope: Scope, selector: Selector) -> Node:
    return (DropdownNode if selector.dropdown else SelectorNode)(scope, selector)


class DropdownNode(SelectorNode):
    """Its layout tells it its `number` among the controls, and the `state` that remembers an open list."""

    number: int
    state: Interaction

    @property
    def lit(self) -> int:
        """The option that has the highlight."""
        return min(max(self.state.listing[1], 0), len(self.options) - 1) if self.state.listing else 0

    def adjust(self, across: int, down: int) -> bool:
        return False

    def choose(self) -> None:
        self.light(self.options.index(self.value) if self.value in self.options else 0)

    def click(self, x: float) -> None:
        self.choose()

    def light(self, option: int) -> None:
        """Opens the list, scrolled as little as shows that option."""
        rows = self._rows()
        self.state.listing = (self.number, option, max(min(rows.start, option), option - len(rows) + 1))

    def scroll(self, by: int) -> None:
        rows = self._rows()
        first = min(max(rows.start + by, 0), len(self.options) - len(rows))
        self.state.listing = (self.number, self.lit + first - rows.start, first)

    def close(self, option: int | None = None) -> None:
        self.state.listing = None
        if option is not None:
            self.change(self.options[option])

    def option_at(self, x: float, y: float) -> int | None:
        (left, top, width, row), rows = self._area(), self._rows()
        inside = left <= x <= left + width and top <= y < top + row * len(rows)
        return rows.start + min(int((y - top) / row), len(rows) - 1) if inside else None

    def field_looks(self, mood: Mood, left: float, span: float) -> list[Look]:
        scope, size = self.scope, self.scope.theme.size
        shown = scope.text(option_text(self.value), bold=True, align="left", alpha=self.alpha)
        arrow = scope.text("▼", scope.theme.accent, size=size * 0.7, alpha=self.alpha, font=None)
        return [(Position(left, self.y), shown), (Position(left + span - size / 2, self.y), arrow)]

    def list_looks(self) -> list[Look]:
        theme, (left, top, width, row), rows = self.scope.theme, self._area(), self._rows()
        x, height, pad = left + width / 2, row * len(rows), theme.size * PADDING
        place = (x, top + height / 2, width, height + 2 * pad)
        looks = [self.box(*place, theme.panel, theme.size / 2, outline=BRIGHT_RIM, thickness=1)]
        bar = 2 * pad if len(rows) < len(self.options) else 0
        y = top + row * (self.lit - rows.start + 0.5)
        looks.append(self.box(x - bar / 2, y, width - 2 * pad - bar, row, theme.accent, pad))
        for place_in_list, number in enumerate(rows):
            option, ink = self.options[number], ink_on(theme.accent) if number == self.lit else None
            text = self.scope.text(option_text(option), ink, align="left", bold=option == self.value)
            looks.append((Position(left + self.inset, top + row * (place_in_list + 0.5)), text))
        if bar:
            each = height / len(self.options)
            y = top + each * (rows.start + len(rows) / 2)
            looks.append(self.box(left + width - 1.5 * pad, y, pad, each * len(rows), BRIGHT_RIM, pad))
        return looks

    def _rooms(self) -> tuple[float, float]:
        """For rows, above the control and below it."""
        spare = 3 * self.scope.theme.size * PADDING
        return self.top - spare, self.scope.world.view.height - self.top - self.height - spare

    def _rows(self) -> range:
        """The options in sight."""
        fitting = int(max(self._rooms()) / (self.scope.theme.size * ROW_HEIGHT))
        count = min(len(self.options), MOST_ROWS, max(fitting, 1))
        first = min(max(self.state.listing[2], 0), len(self.options) - count) if self.state.listing else 0
        return range(first, first + count)

    def _area(self) -> tuple[float, float, float, float]:
        """The left, top and width of the rows, and the height of one. They go below if they fit there."""
        size, (left, span), (above, below) = self.scope.theme.size, self.field(), self._rooms()
        row, gap = size * ROW_HEIGHT, 2 * size * PADDING
        height = row * len(self._rows())
        top = self.top + self.height + gap if below >= min(height, above) else self.top - gap - height
        return left - self.inset, top, span + 2 * self.inset, row
