"""Moves the highlight over menus and buttons, and emits the event of what is chosen."""

from collections.abc import Callable, Iterable
from typing import Any

from ecsgame.core.faults import blaming
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.features.ui.components import Button, Menu
from ecsgame.features.ui.layout import Heading, Item, lay_out
from ecsgame.features.ui.looks import Look, check_look, heading_look, item_look
from ecsgame.render.layers import Hud, Layer

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
BUTTONS = ("mouse.left", "mouse.middle", "mouse.right")
SOFTLY = 0.35


class MenuSystem(System):
    """All the menus and buttons of a world share one highlight. Each is drawn by entities of its own."""

    stage = "input"

    def attach(self, world: Simulation) -> None:
        # By the entity of each menu: the tick on which it opened, and the entities that draw it.
        self.opened: dict[int, int] = {}
        self.parts: dict[int, list[int]] = {}
        # The entity that has the highlight, and the item that the mouse button went down on.
        self.focus: int | None = None
        self.held: tuple[int, int] | None = None
        world.when_added(Menu, self._open)
        world.when_added(Button, self._open)

    def extra_stages(self) -> Iterable[tuple[str, Callable[[float], None]]]:
        return [("removal", lambda dt: self._draw())]

    def process(self, dt: float) -> None:
        if not self.opened:
            return
        # A press that opened a menu on this tick must not also choose from it.
        menus = {it: menu for it, menu in self._menus().items() if self.opened[it] < self.world.tick}
        items = [item for entity, menu in menus.items() for item in self._lay_out(entity, menu)[1]]
        reachable = [item for item in items if _focusable(menus[item.entity])]
        chosen = self._follow_mouse(menus, items) or self._follow_keys(menus, reachable)
        if chosen:
            menu = menus[chosen.entity]
            with blaming(chosen.entity, type(menu).__name__):
                if menu.sound:
                    self.world.audio.play(menu.sound)
                self.world.emit(menu.events()[chosen.index], chosen.entity, index=chosen.index)

    def save_state(self) -> Any:
        menus = [[entity, tick, self.parts[entity]] for entity, tick in self.opened.items()]
        return (menus, self.focus, self.held) if menus else None

    def load_state(
        self, state: tuple[list[tuple[int, int, list[int]]], int | None, tuple[int, int] | None] | None
    ) -> None:
        menus, self.focus, self.held = state or ([], None, None)
        self.opened = {entity: tick for entity, tick, _ in menus}
        self.parts = {entity: list(parts) for entity, _, parts in menus}

    def _open(self, entity: int, menu: Menu | Button) -> None:
        if entity not in self.opened:
            self.opened[entity], self.parts[entity] = self.world.tick, []
            if isinstance(menu, Menu) and menu.items:
                self.focus = entity
            self._draw()

    def _menus(self) -> dict[int, Menu | Button]:
        world = self.world
        found = {it: world.try_get(it, Menu) or world.try_get(it, Button) for it in self.opened}
        return {entity: menu for entity, menu in found.items() if menu and world.alive(entity)}

    def _lay_out(self, entity: int, menu: Menu | Button) -> tuple[list[Heading], list[Item]]:
        with blaming(entity, type(menu).__name__):
            if isinstance(menu, Menu):
                menu.selected = max(0, min(menu.selected, len(menu.items) - 1))
            check_look(menu, self.world.assets)
            return lay_out(self.world, entity, menu)

    def _hovered(self, items: list[Item]) -> Item | None:
        pointer = self.world.input.pointer
        under = [item for item in reversed(items) if pointer and item.holds(*pointer)]
        return max(under, key=lambda it: (self.world.try_get(it.entity, Layer) or Layer()).z, default=None)

    def _follow_mouse(self, menus: dict[int, Menu | Button], items: list[Item]) -> Item | None:
        controls, hovered = self.world.input, self._hovered(items)
        clicked = controls.pressed("mouse.left")
        # A resting pointer must not keep taking the highlight back from the keyboard.
        if hovered and (clicked or any(event[0] == "move_pointer" for event in controls.applied)):
            self._highlight(menus[hovered.entity], hovered)
        chosen = None
        # The events themselves, since the release of a consumed press is not reported.
        for event in controls.applied:
            if event == ("press", "mouse.left") and clicked:
                self.held = hovered.key if hovered else None
            elif event == ("release", "mouse.left"):
                chosen = hovered if hovered and hovered.key == self.held else None
                self.held = None
        for button in BUTTONS if hovered else ():
            controls.consume(button)
        if "mouse.left" not in controls._consumed and not controls.held("mouse.left"):
            # It came up while another scene was on top.
            self.held = None
        return chosen

    def _follow_keys(self, menus: dict[int, Menu | Button], items: list[Item]) -> Item | None:
        current = next((item for item in items if self._has_focus(menus[item.entity], item)), None)
        if current is None:
            return None
        for name, (across, down) in DIRECTIONS.items():
            if self.world.input.pressed(name):
                current = _neighbor(current, items, across, down)
                self._highlight(menus[current.entity], current)
        return current if self.world.input.pressed("confirm") else None

    def _has_focus(self, menu: Menu | Button, item: Item) -> bool:
        return item.entity == self.focus and (isinstance(menu, Button) or menu.selected == item.index)

    def _highlight(self, menu: Menu | Button, item: Item) -> None:
        if _focusable(menu) and not self._has_focus(menu, item):
            self.focus = item.entity
            if isinstance(menu, Menu):
                menu.selected = item.index
            if menu.sound:
                self.world.audio.play(menu.sound, SOFTLY)

    def _draw(self) -> None:
        if not self.opened:
            return
        menus = self._menus()
        for closed in [entity for entity in self.opened if entity not in menus]:
            self._show(closed, [])
            del self.opened[closed], self.parts[closed]
        reachable = [entity for entity, menu in menus.items() if _focusable(menu) and menu.labels()]
        if self.focus not in reachable:
            self.focus = reachable[0] if reachable else None
        for entity, menu in menus.items():
            headings, items = self._lay_out(entity, menu)
            with blaming(entity, type(menu).__name__):
                looks = [heading_look(menu, heading) for heading in headings]
                for item in items:
                    lit = self._has_focus(menu, item) if _focusable(menu) else item is self._hovered(items)
                    looks.append(item_look(menu, item, lit, item.key == self.held))
            self._show(entity, looks)

    def _show(self, entity: int, looks: list[Look]) -> None:
        world, parts = self.world, self.parts[entity]
        if len(parts) != len(looks) or not all(map(world.alive, parts)):
            for part in parts:
                world.despawn(part)
            parts[:] = [world.spawn(Hud(), Layer(), *look) for look in looks]
        layer = world.try_get(entity, Layer)
        for part, look in zip(parts, looks, strict=True):
            world.get(part, Layer).z = layer.z if layer else 0.0
            world.add(part, *(it for it in look if world.try_get(part, type(it)) != it))


def _focusable(menu: Menu | Button) -> bool:
    return isinstance(menu, Menu) or menu.focusable


def _neighbor(current: Item, items: list[Item], across: int, down: int) -> Item:
    """The next item in a direction, favouring those in line. Past the last comes the first."""

    def rank(item: Item) -> tuple[bool, float]:
        x, y = item.x - current.x, item.y - current.y
        ahead, aside = x * across + y * down, abs(x * down - y * across)
        return ahead < 0, ahead + 2 * aside

    others = [item for item in items if abs((item.x - current.x) * across + (item.y - current.y) * down) > 1]
    return min(others, key=rank, default=current)
