"""The one highlight that all the interfaces of a world share."""

from ecsgame.core.simulation import Simulation
from ecsgame.features.ui.entry import EntryNode
from ecsgame.features.ui.layout import Layout
from ecsgame.features.ui.nodes import Node

SOFTLY = 0.35


class Focus:
    """`entity` has the highlight. `held` is the entity and the control that the mouse button went down on."""

    def __init__(self, world: Simulation) -> None:
        self.world = world
        self.entity: int | None = None
        self.held: tuple[int, int] | None = None

    def layout(self, layouts: list[Layout]) -> Layout | None:
        return next((it for it in layouts if it.entity == self.entity and it.current), None)

    def is_busy(self, layouts: list[Layout]) -> bool:
        """Whether the player is typing or dragging, which a passing pointer must not interrupt."""
        layout = self.layout(layouts)
        if layout is None:
            return False
        is_dragging = self.held is not None and not hasattr(layout.current, "event")
        return is_dragging or layout.state.dragged is not None or isinstance(layout.current, EntryNode)

    def marks(self, layout: Layout, hovered: Node | None) -> tuple[int | None, int | None]:
        """The numbers of the controls that look lit and pressed. One that keys cannot reach lights up too."""
        lit = layout.number_of(layout.current) if layout.entity == self.entity else None
        if hovered and hovered.enabled and hovered in layout.controls and hovered not in layout.reachable():
            lit = layout.number_of(hovered)
        return lit, self.held[1] if self.held and self.held[0] == layout.entity else None

    def highlight(self, layout: Layout, node: Node) -> None:
        if node in layout.reachable() and not (layout.entity == self.entity and node is layout.current):
            self.entity = layout.entity
            layout.select(node)
            if node.scope.theme.sound:
                self.world.audio.play(node.scope.theme.sound, SOFTLY)

    def settle(self, layouts: list[Layout]) -> None:
        """Passes the highlight on from an interface that has closed, or has no control left."""
        reachable = [it for it in layouts if it.reachable()]
        if reachable and all(it.entity != self.entity for it in reachable):
            self.take(reachable[0])
        elif not reachable:
            self.entity = None

    def take(self, layout: Layout) -> None:
        reachable = layout.reachable()
        self.entity = layout.entity
        if layout.current not in reachable:
            layout.select(reachable[0])

    def move(self, layouts: list[Layout], current: Node, across: int, down: int) -> None:
        """To the next control in a direction, favouring those in line. Past the last comes the first."""

        def rank(pair: tuple[Layout, Node]) -> tuple[bool, float]:
            node = pair[1]
            x, y = node.x - current.x, node.y - current.y
            ahead, aside = x * across + y * down, abs(x * down - y * across)
            # A wide control is in line with all that lie over or under it.
            spread = abs(node.width - current.width) if down else abs(node.height - current.height)
            return ahead < 0, ahead + 2 * max(aside - spread / 2, aside / 100)

        def is_along(node: Node) -> bool:
            if across:
                return abs(node.x - current.x) > max(node.width, current.width) / 2
            return abs(node.y - current.y) > 1

        for layout in layouts:
            layout.place(unfolded=True)
        others = [(layout, node) for layout in layouts for node in layout.reachable() if is_along(node)]
        if others:
            self.highlight(*min(others, key=rank))
        for layout in layouts:
            for number, lines in enumerate(layout.lists):
                lines.first = layout.state.scrolled.get(number, 0)
            layout.place()

    def step(self, layouts: list[Layout], current: Node, by: int) -> None:
        """To the next control in the order of writing, or the one before."""
        pairs = [(layout, node) for layout in layouts for node in layout.reachable()]
        index = next((index for index, pair in enumerate(pairs) if pair[1] is current), -by)
        self.highlight(*pairs[(index + by) % len(pairs)])
