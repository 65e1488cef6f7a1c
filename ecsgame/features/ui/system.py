"""Lets the player work panels, menus and buttons, and keeps the entities that draw them."""

from collections.abc import Callable, Iterable
from typing import Any

from ecsgame.core.faults import blaming
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.core.taps import CLICK
from ecsgame.features.ui.components import Button, Interaction, Menu, Panel, Root
from ecsgame.features.ui.entry import EntryNode
from ecsgame.features.ui.focus import Focus
from ecsgame.features.ui.keys import follow_keys, step_in_list
from ecsgame.features.ui.layout import Layout
from ecsgame.features.ui.parts import show
from ecsgame.features.ui.pointing import follow_mouse, point_in_list, under_pointer
from ecsgame.features.ui.theme import Theme
from ecsgame.render.layers import Layer

# A game can still be paused under a modal panel.
PASSED_BY_MODAL = ("key.escape", "pad.start")


class MenuSystem(System):
    """All the interfaces of a world share one highlight and one `theme`. Entities of its own draw each."""

    stage = "input"
    _works_on = ("opened",)

    def attach(self, world: Simulation) -> None:
        self.theme = Theme()
        # By the entity of each interface: the tick on which it opened, and the entities that draw it.
        self.opened: dict[int, int] = {}
        self.parts: dict[int, list[int]] = {}
        self.focus = Focus(world)
        # Only saves work, so it is in no snapshot.
        self._drawn: dict[int, Layout] = {}
        for kind in (Menu, Button, Panel):
            world.when_added(kind, self._open)

    def extra_stages(self) -> Iterable[tuple[str, Callable[[float], None]]]:
        return [("removal", lambda dt: self.draw())]

    def process(self, dt: float) -> None:
        if not self.opened:
            return
        world, roots = self.world, self._roots()
        live = _above_modal(roots)
        state = world.try_get(self.focus.entity or 0, Interaction)
        if world.input.applied or world.input._pressed or self.focus.held or (state and state.repeating):
            layouts = [self._to_work(it, roots[it]) for it in live if self._is_meant(it)]
            for control in world.input._pressed - {CLICK} if self.focus.layout(layouts) else ():
                world.input._taps.forget(control)
            if listing := next((it for it in layouts if it.dropdown), None):
                point_in_list(listing)
                step_in_list(listing)
                world.input._withhold()
            elif not follow_mouse(self.focus, layouts):
                follow_keys(self.focus, layouts)
            for layout in layouts:
                layout.keep()
        if live and _is_modal(roots[live[0]]):
            world.input._withhold(but=PASSED_BY_MODAL)

    def save_state(self) -> Any:
        menus = [[entity, tick, self.parts[entity]] for entity, tick in self.opened.items()]
        return (menus, self.focus.entity, self.focus.held) if menus else None

    def load_state(
        self, state: tuple[list[tuple[int, int, list[int]]], int | None, tuple[int, int] | None] | None
    ) -> None:
        menus, self.focus.entity, self.focus.held = state or ([], None, None)
        self._drawn = {}
        self.opened = {entity: tick for entity, tick, _ in menus}
        self.parts = {entity: list(parts) for entity, _, parts in menus}

    def is_uppermost(self, entity: int) -> bool:
        """Whether no modal panel has opened since this interface."""
        return entity in _above_modal(self._roots())

    def draw(self, newest: int | None = None, *, still: bool = False) -> None:
        """`newest` has just opened, and takes the highlight. A scene that stands `still` has no input."""
        if not self.opened:
            return
        world, roots, focus = self.world, self._roots(), self.focus
        for closed in [entity for entity in self.opened if entity not in roots]:
            show(world, self.parts.pop(closed), [], 0)
            del self.opened[closed]
        for entity in roots.keys() - _above_modal(roots):
            if state := world.try_get(entity, Interaction):
                state.listing = None
        layouts = {entity: self._drawn_or_new(entity, root) for entity, root in roots.items()}
        live = [layouts[entity] for entity in _above_modal(roots)]
        if newest in layouts and not isinstance(roots[newest], Button) and layouts[newest].reachable():
            focus.take(layouts[newest])
        focus.settle(live)
        hovered, renewed = None if still else under_pointer(live)[1], False
        self._drawn = {}
        for entity, layout in layouts.items():
            marks = focus.marks(layout, hovered)
            is_typing = not still and entity == focus.entity and isinstance(layout.current, EntryNode)
            if is_typing:
                world.input._expect_typing()
            if layout.dropdown and not still:
                # So that Esc closes the list, and not the game.
                world.input._wants_all_keys = True
            # A caret blinks. Parts are drawn in order of age, so they follow any that were just renewed.
            stale = (
                is_typing or renewed or marks != layout.marks or not all(map(world.alive, self.parts[entity]))
            )
            if stale or layout.drawn_from is None:
                fresh = layout if layout.drawn_from is None else self._lay_out(entity, layout.root)
                fresh.marks, layouts[entity] = marks, fresh
                renewed |= self._show(fresh, renewed)
        self._drawn = layouts

    def _is_meant(self, entity: int) -> bool:
        """Neither the press that opened an interface may choose from it, nor those that go on with play."""
        controls, ticks = self.world.input, self.world.tick - self.opened[entity]
        return ticks > 0 and not any(
            controls._taps.is_stray(it, ticks, self.world.dt) for it in controls._pressed
        )

    def _show(self, layout: Layout, renew: bool) -> bool:
        world, entity = self.world, layout.entity
        with blaming(entity, type(layout.root).__name__):
            if entity == self.focus.entity:
                layout.reveal_selected()
            z = (world.try_get(entity, Layer) or Layer()).z
            listed = layout.dropdown.list_looks() if layout.dropdown else []
            renewed = show(world, self.parts[entity], layout.looks() + listed, z, renew, len(listed))
            layout.keep()
            layout.remember()
        return renewed

    def _to_work(self, entity: int, root: Root) -> Layout:
        """Working a control changes its nodes, so only one that has none may be the one that was drawn."""
        drawn = self._drawn.get(entity)
        return (
            self._lay_out(entity, root)
            if drawn is None or drawn.controls
            else self._drawn_or_new(entity, root)
        )

    def _drawn_or_new(self, entity: int, root: Root) -> Layout:
        with blaming(entity, type(root).__name__):
            drawn = self._drawn.get(entity)
            if drawn is not None and drawn.holds_for(root, self.theme):
                return drawn
        return self._lay_out(entity, root)

    def _open(self, entity: int, root: object) -> None:
        if entity not in self.opened:
            self.opened[entity], self.parts[entity] = self.world.tick, []
            self.draw(entity)

    def _roots(self) -> dict[int, Root]:
        get = self.world.try_get
        found = {it: get(it, Menu) or get(it, Button) or get(it, Panel) for it in self.opened}
        return {entity: root for entity, root in found.items() if root and self.world.alive(entity)}

    def _lay_out(self, entity: int, root: Root) -> Layout:
        with blaming(entity, type(root).__name__):
            return Layout(self.world, entity, root, self.theme)


def _is_modal(root: Root) -> bool:
    return isinstance(root, Panel) and root.modal


def _above_modal(roots: dict[int, Root]) -> list[int]:
    """The latest modal panel and what has opened since, or else all."""
    modal = [index for index, root in enumerate(roots.values()) if _is_modal(root)]
    return list(roots)[max(modal, default=0) :]
