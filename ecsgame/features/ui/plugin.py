"""Registers panels, menus and their widgets."""

from ecsgame.core.checks import Entry
from ecsgame.core.faults import BAD_DATA, drawing_fault
from ecsgame.core.plugin import Plugin
from ecsgame.core.simulation import Simulation
from ecsgame.features.ui.components import Button, Interaction, Menu, Panel
from ecsgame.features.ui.nodes import share_of
from ecsgame.features.ui.scope import Scope
from ecsgame.features.ui.system import MenuSystem
from ecsgame.features.ui.theme import Theme
from ecsgame.features.ui.widgets import Bar, Column, Icon, Label, Row, Selector, Slider, TextEntry, Toggle
from ecsgame.render.canvas import Canvas

__all__ = [
    "Bar",
    "Button",
    "Column",
    "Icon",
    "Label",
    "Menu",
    "Panel",
    "Row",
    "Selector",
    "Slider",
    "TextEntry",
    "Theme",
    "Toggle",
]

# Pixels, for a Bar in the world.
BAR_SIZE = (40, 6)

plugin = Plugin("ui")

for kind in (Menu, Button, Panel, Bar):
    plugin.component(kind)
for part in (Label, Icon, Toggle, Slider, Selector, TextEntry, Row, Column, Interaction):
    plugin.component(part, internal=True)
plugin.system(MenuSystem)


@plugin.check(Menu)
@plugin.check(Button)
def define_events(entry: Entry) -> None:
    if entry.component is not None:
        entry.define("event", entry.component.events())


@plugin.painter(Bar)
def paint_bar(world: Simulation, canvas: Canvas, entity: int, bar: Bar) -> None:
    theme = world.system(MenuSystem).theme
    try:
        scope = Scope(world, entity, theme, {})
        if scope.value(bar.visible):
            x, y = canvas.position(entity) + bar.offset
            width, height = bar.width or BAR_SIZE[0], bar.height or BAR_SIZE[1]
            filled, radius = width * share_of(scope, bar), height / 3 * theme.roundness
            canvas.box((x, y), (width + 2, height + 2), fill="#000000b0", corner_radius=radius + 1)
            middle = (x - (width - filled) / 2, y)
            canvas.box(middle, (filled, height), fill=bar.color or theme.accent, corner_radius=radius)
            if bar.label:
                label = scope.show(world.language.translate(bar.label))
                canvas.text(label, (x, y - height), size=theme.size * 0.6, valign="bottom", outline="black")
    except BAD_DATA as error:
        raise drawing_fault(entity, bar, error) from error
