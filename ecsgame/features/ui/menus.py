"""The nodes of a Menu: its headings over its buttons."""

from ecsgame.core.motion import Position
from ecsgame.features.ui.components import Menu
from ecsgame.features.ui.containers import SCROLL_BAR_ROOM, Lines
from ecsgame.features.ui.controls import ButtonNode
from ecsgame.features.ui.nodes import Look, Mood, Node
from ecsgame.features.ui.scope import Scope
from ecsgame.features.ui.theme import INK, is_bright

# All in multiples of the text's size.
LEAST_WIDTH = 8.5
GAP = 0.5
TITLE_SIZE = 2.4
SUBTITLE_SIZE = 0.9
LINE_HEIGHT = 1.4
# The share of the view's width that a heading may take before it is made smaller.
WIDEST_HEADING = 0.9


class Heading(Node):
    def __init__(self, scope: Scope, template: str, is_title: bool) -> None:
        super().__init__(scope)
        theme, room = scope.theme, scope.world.view.width * WIDEST_HEADING
        color = theme.accent if is_title else theme.color
        size = theme.size * (TITLE_SIZE if is_title else SUBTITLE_SIZE)
        outline = INK if is_bright(color) else None
        self.text = scope.text(template, color, size=size, bold=is_title, outline=outline)
        width = scope.measure(self.text)[0]
        if width > room:
            self.text.size *= room / width
        lines = scope.show(scope.world.language.translate(template)).count("\n")
        self.natural = (min(width, room), self.text.size * (LINE_HEIGHT + 1.2 * lines))

    def looks(self, mood: Mood) -> list[Look]:
        return [(Position(self.x, self.y), self.text)]


def menu_node(scope: Scope, menu: Menu, room: float) -> Node:
    size, in_row = scope.theme.size, menu.layout == "row"
    gap, widest = size * GAP, menu.width or room
    buttons = [ButtonNode(scope, *it, room=widest) for it in zip(menu.items, menu.events(), strict=True)]
    width = menu.width or max([0 if in_row else size * LEAST_WIDTH, *(it.natural[0] for it in buttons)])
    for index, button in enumerate(buttons):
        button.natural, button.data = (float(width), button.natural[1]), {"index": index}
    columns = max(1, int((room + gap) / (width + gap))) if in_row else 1
    choices = Lines(scope, [*buttons], columns=columns, gap=gap, align="center")
    # Room for a scroll bar, which the buttons are centred within until it is needed.
    choices.stretches = False
    choices.natural = (choices.natural[0] + 2 * size * SCROLL_BAR_ROOM * (columns == 1), choices.natural[1])
    titles = ((menu.title, True), (menu.subtitle, False))
    headings = Lines(scope, [Heading(scope, *it) for it in titles if it[0]], align="center")
    # Only the buttons scroll.
    headings.least = headings.natural[1]
    return Lines(scope, [it for it in (headings, choices) if it.children], gap=2 * gap, align="center")
