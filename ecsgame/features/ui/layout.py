"""One Panel, Menu or Button, set out in the view as it is now."""

from typing import get_args

from ecsgame.core.motion import Position
from ecsgame.core.simulation import Simulation
from ecsgame.errors import require_choice
from ecsgame.features.ui.building import build_root
from ecsgame.features.ui.components import Anchor, Button, Interaction, Panel, Root
from ecsgame.features.ui.containers import SCROLL_BAR_ROOM, Lines
from ecsgame.features.ui.nodes import Look, Mood, Node
from ecsgame.features.ui.scope import Scope
from ecsgame.features.ui.theme import Theme

# In multiples of the theme's size.
MARGIN = 0.7
ANCHORS = get_args(Anchor)


class Layout:
    """`controls` are in the order of writing, which `selected` counts in."""

    def __init__(self, world: Simulation, entity: int, root: Root, theme: Theme) -> None:
        require_choice("an anchor", root.anchor, ANCHORS)
        self.world, self.entity, self.root = world, entity, root
        self.state = world.try_get(entity, Interaction) or Interaction()
        margin = root.margin if isinstance(root, Panel) else None
        self.margin = theme.size * MARGIN if margin is None else margin
        self.node = build_root(Scope(world, entity, theme, {}), root, world.view.width - 2 * self.margin)
        self.nodes = list(self.node.walk())
        self.lists = [node for node in self.nodes if isinstance(node, Lines)]
        for number, lines in enumerate(self.lists):
            lines.first = self.state.scrolled.get(number, 0)
        self.place()
        for lines in self.lists:
            lines.is_control = bool(lines.last_first) and not any(it.is_control for it in lines.walk())
        self.controls = [node for node in self.nodes if node.is_control]
        self.scrolls = any(lines.last_first for lines in self.lists)
        if not isinstance(root, Button):
            root.selected = max(0, min(root.selected, len(self.controls) - 1))

    @property
    def selected(self) -> int:
        return 0 if isinstance(self.root, Button) else self.root.selected

    @property
    def current(self) -> Node | None:
        return self.controls[self.selected] if self.controls else None

    def select(self, node: Node) -> None:
        if not isinstance(self.root, Button) and node is not self.current:
            self.root.selected = self.controls.index(node)
            self.state.after_caret, self.state.picking = 0, False

    def reachable(self) -> list[Node]:
        """The controls that keys can move the highlight to."""
        focusable = getattr(self.root, "focusable", True)
        return [node for node in self.controls if focusable and node.focusable and node.enabled]

    def place(self, unfolded: bool = False) -> None:
        """`unfolded`, nothing scrolls, so every control has a place from which to find its neighbours."""
        node, view = self.node, self.world.view
        width, height = node.natural
        room = view.height - 2 * self.margin
        for lines in self.lists:
            lines.unfolded = unfolded
        if isinstance(node, Lines) and unfolded:
            height = node.full_height()
        elif isinstance(node, Lines) and height > room:
            height = max(room, 1)
            bar = node.scope.theme.size * SCROLL_BAR_ROOM * isinstance(self.root, Panel) * node.stretches
            width += bar
        down, across = (part / 2 for part in divmod(ANCHORS.index(self.root.anchor), 3))
        if position := self.world.try_get(self.entity, Position):
            x, y = position.x, position.y
        else:
            x = view.width * across + self.margin * (1 - 2 * across)
            y = view.height * down + self.margin * (1 - 2 * down)
        node.place(x - width * across, y - height * down, width, height)

    def reveal_selected(self) -> None:
        """Once for each move of the highlight, so that the wheel may then scroll it away."""
        current = self.current
        if self.scrolls and current is not None and self.state.revealed != self.selected:
            self.state.revealed = self.selected
            for lines in self.lists:
                if lines.last_first and any(node is current for node in lines.walk()):
                    lines.reveal(current)
                    self.place()
            self.keep_scrolling()

    def keep_scrolling(self) -> None:
        self.state.scrolled = {number: it.first for number, it in enumerate(self.lists) if it.first}

    def keep(self) -> None:
        """Most interfaces never need an Interaction."""
        if self.state != Interaction() and not self.world.has(self.entity, Interaction):
            self.world.add(self.entity, self.state)

    def looks(self, lit: Node | None, pressed: Node | None) -> list[Look]:
        return [
            look
            for node in self.nodes
            if node.shown
            for look in node.looks(Mood(node is lit, node is pressed, self.state))
        ]
