"""Working an interface with the mouse."""

from ecsgame.features.ui.components import Panel
from ecsgame.features.ui.focus import Focus
from ecsgame.features.ui.layout import Layout
from ecsgame.features.ui.nodes import Node
from ecsgame.render.layers import Layer

BUTTONS = ("mouse.left", "mouse.middle", "mouse.right")
WHEEL = {"mouse.wheel_up": -1, "mouse.wheel_down": 1}


def under_pointer(layouts: list[Layout]) -> tuple[Layout | None, Node | None]:
    """The topmost interface that covers the pointer, and the control there."""
    for layout in sorted(layouts, key=lambda it: (it.world.try_get(it.entity, Layer) or Layer()).z)[::-1]:
        if pointer := layout.world.input.pointer:
            control = next((it for it in layout.controls if it.holds(*pointer)), None)
            is_framed = isinstance(layout.root, Panel) and layout.root.frame
            if control or ((is_framed or layout.scrolls) and layout.node.holds(*pointer)):
                return layout, control
    return None, None


def follow_mouse(focus: Focus, layouts: list[Layout]) -> bool:
    """Whether something was chosen."""
    controls = focus.world.input
    if controls.pointer is None:
        return False
    (x, y), (layout, hovered) = controls.pointer, under_pointer(layouts)
    clicked = controls.pressed("mouse.left")
    hovered = hovered if hovered and hovered.enabled else None
    key = (layout.entity, layout.controls.index(hovered)) if layout and hovered else None
    # A resting pointer must not keep taking the highlight back from the keyboard.
    moved = any(event[0] == "move_pointer" for event in controls.applied)
    if layout and hovered and (clicked or (moved and not focus.is_busy(layouts))):
        focus.highlight(layout, hovered)
    chosen = None
    # The events themselves, since the release of a consumed press is not reported.
    for event in controls.applied:
        if event == ("press", "mouse.left") and clicked:
            focus.held = key
            if layout:
                bars = [number for number, it in enumerate(layout.lists) if it.holds_bar(x, y)]
                layout.state.dragged = bars[-1] if bars else None
        if event[0] == "move_pointer" or event == ("press", "mouse.left"):
            for each in layouts:
                _drag(focus, each, x, y)
        if event == ("release", "mouse.left"):
            chosen = hovered if key == focus.held else None
            focus.held = None
    if layout:
        _turn_wheel(layout, x, y)
        for button in BUTTONS:
            controls.consume(button)
    # It may also have come up while another scene was on top.
    if "mouse.left" not in controls._consumed:
        focus.held = None
        for each in layouts:
            each.state.dragged = None
    if chosen:
        chosen.click(x)
    return chosen is not None


def point_in_list(layout: Layout) -> None:
    """Works the layout's open dropdown. A click anywhere else closes it."""
    controls, node = layout.world.input, layout.dropdown
    if node is None or controls.pointer is None:
        return
    for control, step in WHEEL.items():
        if controls.pressed(control):
            node.scroll(step)
    option = node.option_at(*controls.pointer)
    if controls.pressed("mouse.left"):
        node.close(option)
    elif option is not None and any(event[0] == "move_pointer" for event in controls.applied):
        node.light(option)


def _drag(focus: Focus, layout: Layout, x: float, y: float) -> None:
    if focus.held and focus.held[0] == layout.entity and focus.held[1] < len(layout.controls):
        control = layout.controls[focus.held[1]]
        if control.enabled and control.shown:
            control.drag(x)
    if layout.state.dragged is not None and layout.state.dragged < len(layout.lists):
        layout.lists[layout.state.dragged].drag_bar(y)
        layout.keep_scrolling()


def _turn_wheel(layout: Layout, x: float, y: float) -> None:
    controls = layout.world.input
    lists = [it for it in layout.lists if it.last_first]
    lists = [it for it in lists if it.holds(x, y)] or lists[:1]
    for control, step in WHEEL.items():
        if lists and controls.pressed(control):
            lists[-1].adjust(0, step)
            layout.keep_scrolling()
            controls.consume(control)
