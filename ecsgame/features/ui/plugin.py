"""Registers menus and buttons."""

from ecsgame.core.checks import Entry
from ecsgame.core.plugin import Plugin
from ecsgame.features.ui.components import Button, Menu
from ecsgame.features.ui.system import MenuSystem

__all__ = ["Button", "Menu"]

plugin = Plugin("ui")

plugin.component(Menu)
plugin.component(Button)
plugin.system(MenuSystem)


@plugin.check(Menu)
@plugin.check(Button)
def define_events(entry: Entry) -> None:
    if entry.component is not None:
        entry.define("event", entry.component.events())
