"""Working an interface with the keyboard or a gamepad."""

from ecsgame.core.input import Input
from ecsgame.features.ui.components import Panel
from ecsgame.features.ui.entry import PASSED_KEYS, EntryNode
from ecsgame.features.ui.focus import Focus
from ecsgame.features.ui.layout import Layout

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
REPEATED_KEYS = ("key.backspace", "key.delete", "key.left", "key.right")
CLOSING = ("key.escape", "key.tab", "pad.b")
# Seconds before a held control repeats, and then between repeats.
REPEAT_DELAY = 0.4
REPEAT_PERIOD = 0.08


def follow_keys(focus: Focus, layouts: list[Layout]) -> None:
    controls, layout = focus.world.input, focus.layout(layouts)
    if layout is None:
        return
    repeated = _repeated(layout)
    if isinstance(layout.current, EntryNode) and layout.current.enabled:
        _type(layout, layout.current, repeated)
        repeated = None if repeated in REPEATED_KEYS else repeated
    for name, (across, down) in DIRECTIONS.items():
        if _take(layout, name, repeats=True) or repeated in _controls_for(layout, name):
            _turn(focus, layouts, layout, across, down)
            before, layout = layout, focus.layout(layouts) or layout
            if layout is not before:
                before.state.repeating = None
    if isinstance(layout.root, Panel) and layout.current and "key.tab" in controls._pressed:
        focus.step(layouts, layout.current, -1 if _is_shifted(controls) else 1)
        controls.consume("key.tab")
    elif _take(layout, "confirm") and (node := layout.current) and node.enabled:
        if isinstance(node, EntryNode):
            layout.state.picking = not layout.state.picking
        if not layout.state.picking:
            node.choose()


def step_in_list(layout: Layout) -> None:
    """Works the layout's open dropdown."""
    if (node := layout.dropdown) is None:
        return
    repeated = _repeated(layout)
    for name, by in (("up", -1), ("down", 1)):
        if _take(layout, name, repeats=True) or repeated in _controls_for(layout, name):
            node.light((node.lit + by) % len(node.options))
    if _take(layout, "confirm"):
        node.close(node.lit)
    elif layout.world.input._pressed.intersection(CLOSING):
        node.close()


def _turn(focus: Focus, layouts: list[Layout], layout: Layout, across: int, down: int) -> None:
    node = layout.current
    if isinstance(node, EntryNode) and layout.state.picking:
        node.pick(across, down, layout.state)
    elif node and node.enabled and node.adjust(across, down):
        layout.keep_scrolling()
    elif node:
        focus.move(layouts, node, across, down)


def _take(layout: Layout, name: str, repeats: bool = False) -> bool:
    """Whether it was pressed. A panel keeps the press from the game, and a lone Menu or Button does not."""
    controls = layout.world.input
    if not (isinstance(layout.root, Panel) or (layout.scrolls and repeats)):
        return controls.pressed(name)
    pressed = [control for control in _controls_for(layout, name) if control in controls._pressed]
    for control in pressed:
        controls.consume(control)
        if repeats:
            _start_repeating(layout, control)
    return bool(pressed)


def _controls_for(layout: Layout, name: str) -> tuple[str, ...]:
    """Whatever the player rebinds, the usual controls still work a modal panel such as the options."""
    usual = ("key.enter", "pad.a") if name == "confirm" else (f"key.{name}", f"pad.{name}")
    is_modal = isinstance(layout.root, Panel) and layout.root.modal
    return layout.world.input.bindings[name] + (usual if is_modal else ())


def _type(layout: Layout, entry: EntryNode, repeated: str | None) -> None:
    controls = layout.world.input
    if repeated in REPEATED_KEYS:
        entry.edit(repeated, layout.state)
    for kind, *details in controls.applied:
        if kind == "type_text":
            entry.insert(details[0], layout.state)
        elif kind == "press" and (key := details[0]).startswith("key.") and key not in PASSED_KEYS:
            entry.edit(key, layout.state)
            if key in REPEATED_KEYS:
                _start_repeating(layout, key)
            controls.consume(key)


def _is_shifted(controls: Input) -> bool:
    return "key.shift" in controls._consumed or controls._is_down("key.shift")


def _start_repeating(layout: Layout, control: str) -> None:
    layout.state.repeating = (control, layout.world.tick + round(REPEAT_DELAY * layout.world.tick_rate))


def _repeated(layout: Layout) -> str | None:
    """The held control, on the ticks when it counts as pressed again."""
    state, world = layout.state, layout.world
    if state.repeating is None:
        return None
    control, due = state.repeating
    if control not in world.input._consumed:
        state.repeating = None
    elif world.tick >= due:
        state.repeating = (control, world.tick + round(REPEAT_PERIOD * world.tick_rate))
        return control
    return None
