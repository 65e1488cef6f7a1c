"""From what a game wrote to the nodes that stand for it now."""

from collections.abc import Callable
from dataclasses import replace
from math import inf
from typing import Any

from ecsgame.core.colors import rgba
from ecsgame.errors import InvalidValueError, brief
from ecsgame.features.ui import widgets
from ecsgame.features.ui.components import Button, Menu, Panel, Root
from ecsgame.features.ui.containers import SCROLL_BAR_ROOM, Lines
from ecsgame.features.ui.controls import ButtonNode, SliderNode, ToggleNode
from ecsgame.features.ui.dropdown import selector_node
from ecsgame.features.ui.entry import EntryNode
from ecsgame.features.ui.menus import menu_node
from ecsgame.features.ui.nodes import BarNode, IconNode, LabelNode, Node
from ecsgame.features.ui.passages import passage
from ecsgame.features.ui.scope import Scope
from ecsgame.features.ui.theme import MENU_SIZE, Theme, overlay
from ecsgame.features.ui.widgets import Column, Label, Row

#: By the key that names each in a game file.
WIDGETS: dict[str, type[Any]] = {
    "label": Label,
    "icon": widgets.Icon,
    "bar": widgets.Bar,
    "button": Button,
    "toggle": widgets.Toggle,
    "slider": widgets.Slider,
    "selector": widgets.Selector,
    "entry": widgets.TextEntry,
    "row": Row,
    "column": Column,
}
SIMPLE: dict[type[Any], Callable[[Scope, Any], Node]] = {
    widgets.Icon: IconNode,
    widgets.Bar: BarNode,
    widgets.Toggle: ToggleNode,
    widgets.Slider: SliderNode,
    widgets.Selector: selector_node,
    widgets.TextEntry: EntryNode,
}
# In multiples of the text's size.
GAP = 0.4
PANEL_PADDING = 0.9
BOX_PADDING = 0.5
# All are laid out at every change, in sight or not.
MOST_WIDGETS = 5000


def build_root(scope: Scope, root: Root, room: float, headroom: float) -> Node:
    if isinstance(root, Panel):
        return Builder(not root.frame, headroom).panel(scope.themed(_checked(scope, root.theme)), root, room)
    scope.theme, scope.in_panel = replace(scope.theme, size=scope.theme.size * MENU_SIZE / Theme.size), False
    if isinstance(root, Menu):
        return menu_node(scope.themed(_checked(scope, root)), root, room)
    return (
        Builder(False, headroom).button(scope, root, room) if scope.value(root.visible) else Lines(scope, [])
    )


class Builder:
    def __init__(self, outlined: bool, headroom: float) -> None:
        self.outlined = outlined
        self.count = 0
        #: The most height that the containers around a widget leave it.
        self.headroom = headroom

    def panel(self, scope: Scope, panel: Panel, room: float) -> Node:
        view, size = scope.world.view, scope.theme.size
        width, height = (
            None if length is None else length * side if length <= 1 else length
            for length, side in ((panel.width, view.width), (panel.height, view.height))
        )
        width = width and min(width, room)
        column = Column(panel.items, gap=panel.gap, align=panel.align, width=width, height=height)
        node = self.container(scope, column, room, "left", size * PANEL_PADDING * bool(panel.frame))
        node.frame = "panel" if panel.frame else None
        return node

    def button(self, scope: Scope, button: Button, room: float) -> Node:
        scope = scope.themed(_checked(scope, button))
        node = ButtonNode(scope, button.label, button.events()[0], button.icon, button.width or room)
        node.enabled, node.focusable = bool(scope.value(button.enabled)), button.focusable
        node.stretches, node.grows = button.width is None, button.grow
        node.natural = (float(button.width or node.natural[0]), node.natural[1])
        return node

    def container(self, scope: Scope, widget: Row | Column, room: float, align: str, padding: float) -> Lines:
        size, align = scope.theme.size, widget.align or align
        gap = size * GAP if widget.gap is None else widget.gap
        columns = widget.columns if isinstance(widget, Row) else 1
        room = (widget.width or room) - 2 * padding - (size * SCROLL_BAR_ROOM if columns else 0)
        room = (room + gap) / columns - gap if columns else room
        children: list[Node] = []
        outer, self.headroom = self.headroom, min(self.headroom, widget.height or inf) - 2 * padding
        for inner in self._scopes(scope, widget.each):
            for item in widget.items:
                if (child := self.node(inner, item, room, align)) is not None:
                    if isinstance(child, ButtonNode) and not inner.names:
                        child.data["index"] = len(children)
                    children.append(child)
                    room -= 0 if columns else child.natural[0] + gap
        self.headroom = outer
        columns = columns or max(len(children), 2)
        limits = {"width": widget.width, "height": widget.height}
        return Lines(scope, children, columns=columns, gap=gap, padding=padding, align=align, **limits)

    def node(self, scope: Scope, item: Any, room: float, align: str) -> Node | None:
        widget = Label(item) if isinstance(item, str) else item
        if type(widget) not in WIDGETS.values():
            raise InvalidValueError(f"{brief(item)} is not a widget, such as a Label or a Button, nor text.")
        self._tally(1)
        if not scope.value(widget.visible):
            return None
        # Text is not squeezed to less, even if its row then spills over.
        room = max(room, scope.theme.size * 4)
        if isinstance(widget, Button):
            return self.button(scope, widget, room)
        node: Node
        if isinstance(widget, Label):
            node = label = LabelNode(scope, widget, room, align, self.outlined)
            if label.natural[1] > max(self.headroom, 2 * label.text.size):
                node = passage(label, max(self.headroom, 1))
        elif isinstance(widget, Row | Column):
            node = box = self.container(
                scope, widget, room, align, scope.theme.size * BOX_PADDING * widget.frame
            )
            box.frame = "box" if widget.frame else None
        else:
            node = SIMPLE[type(widget)](scope, widget)
        node.grows = widget.grow
        return node

    def _scopes(self, scope: Scope, each: Any) -> list[Scope]:
        if each is None:
            return [scope]
        members = scope.value(each) or ()
        if isinstance(members, int | float):
            members = range(int(min(members, MOST_WIDGETS + 1)))
        if not isinstance(members, list | tuple | dict | range):
            raise InvalidValueError(f"`each` needs a list or a number, and {each} is {brief(members)}.")
        self._tally(len(members))
        self.count -= len(members)
        return [replace(scope, names={"item": it, "index": index}) for index, it in enumerate(members)]

    def _tally(self, more: int) -> None:
        self.count += more
        if self.count > MOST_WIDGETS:
            raise InvalidValueError(f"a panel is limited to {MOST_WIDGETS:,} widgets.")


def _checked(scope: Scope, source: object) -> Theme:
    """The theme as `source` changes it. A wrong value would be blamed on an entity that draws it."""
    theme = scope.theme if source is None else overlay(scope.theme, source)
    for color in (theme.color, theme.fill, theme.accent, theme.panel):
        rgba(color)
    for file in filter(None, (theme.font, theme.sound, theme.panel_image, theme.button_image)):
        scope.world.assets.find(file)
    return theme
