"""One Panel, Menu or Button, set out in the view as it is now."""

from typing import Any, get_args

from ecsgame.core.copying import clone
from ecsgame.core.motion import Position
from ecsgame.core.simulation import Simulation
from ecsgame.errors import require_choice
from ecsgame.features.ui.building import build_root
from ecsgame.features.ui.components import Anchor, Button, Interaction, Panel, Root
from ecsgame.features.ui.containers import SCROLL_BAR_ROOM, Lines
from ecsgame.features.ui.dropdown import DropdownNode
from ecsgame.features.ui.nodes import Look, Mood, Node
from ecsgame.features.ui.scope import Scope
from ecsgame.features.ui.theme import Theme
from ecsgame.render.layers import Layer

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
        scope = Scope(world, entity, theme, {})
        self.theme, self.asked = theme, scope.asked
        #: What it was last drawn from, and which controls were then lit and pressed.
        self.drawn_from: tuple[Any, ...] | None = None
        self.marks: tuple[int | None, ...] = ()
        self.node = build_root(
            scope, root, world.view.width - 2 * self.margin, world.view.height - 2 * self.margin
        )
        self.nodes = list(self.node.walk())
        self.lists = [node for node in self.nodes if isinstance(node, Lines)]
        for number, lines in enumerate(self.lists):
            lines.first = self.state.scrolled.get(number, 0)
        self.place()
        for lines in self.lists:
            lines.is_control = bool(lines.last_first) and not any(it.is_control for it in lines.walk())
        self.controls = [node for node in self.nodes if node.is_control]
        for number, node in enumerate(self.controls):
            if isinstance(node, DropdownNode):
                node.number, node.state = number, self.state
        if self.dropdown is None:
            self.state.listing = None
        self.scrolls = any(lines.last_first for lines in self.lists)
        if not isinstance(root, Button):
            root.selected = int(max(0, min(root.selected, len(self.controls) - 1)))

    @property
    def selected(self) -> int:
        return 0 if isinstance(self.root, Button) else self.root.selected

    @property
    def current(self) -> Node | None:
        return self.controls[self.selected] if self.controls else None

    @property
    def dropdown(self) -> DropdownNode | None:
        """The one that is open."""
        listing = self.state.listing
        node = self.controls[listing[0]] if listing and 0 <= listing[0] < len(self.controls) else None
        return node if isinstance(node, DropdownNode) and node.enabled and node.shown else None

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

    def remember(self) -> None:
        self.drawn_from = (clone(self.root, {}), clone(self.state, {}), self._surroundings())

    def holds_for(self, root: Root, theme: Theme) -> bool:
        """Whether setting it out afresh would give just what was drawn."""
        state = self.world.try_get(self.entity, Interaction)
        return (
            root is self.root
            and theme is self.theme
            and (state is self.state or (state is None and self.state == Interaction()))
            and self.drawn_from == (root, self.state, self._surroundings())
            and all(repr(question(about)) == answer for question, about, answer in self.asked)
        )

    def _surroundings(self) -> tuple[Any, ...]:
        world = self.world
        position, layer = world.try_get(self.entity, Position), world.try_get(self.entity, Layer)
        place = (position and (position.x, position.y), layer and layer.z)
        return world.view.width, world.view.height, place, world.assets, world.vars.get("language")

    def number_of(self, node: Node | None) -> int | None:
        return self.controls.index(node) if node is not None and node in self.controls else None

    def looks(self) -> list[Look]:
        lit, pressed = (
            None if it is None or it >= len(self.controls) else self.controls[it] for it in self.marks
        )
        return [
            look
            for node in self.nodes
            if node.shown
            for look in node.looks(Mood(node is lit, node is pressed, self.state))
        ]
