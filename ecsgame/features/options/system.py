"""Carries out the player's options in every scene, and runs the options screen."""

from typing import Any

from ecsgame.core.controls import CONTROLS, on_pad, split_player
from ecsgame.core.copying import clone
from ecsgame.core.events import Event
from ecsgame.core.faults import blaming
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.features.options.bindings import is_of_pad, rebound
from ecsgame.features.options.components import Options
from ecsgame.features.options.screen import REBIND, RESET, widgets_of
from ecsgame.features.options.settings import DEFAULTS, VARIABLE, VOLUMES, options_of
from ecsgame.features.ui.components import Panel
from ecsgame.features.ui.system import MenuSystem

KEPT = ("key.escape", "key.f11")
LEAVING = ("key.escape", "pad.b")


class OptionsSystem(System):
    """`defaults` has the game's own controls for each action that the player may rebind."""

    stage = "input"

    def attach(self, world: Simulation) -> None:
        self.defaults: dict[str, tuple[str, ...]] = {}
        self.languages: list[str] = []
        self._applied = ""
        world.when_added(Options, self._open)
        for name in REBIND.values():
            world.on(name, self._begin_rebinding)
        world.on(RESET, self._reset)

    def offer(self, defaults: dict[str, tuple[str, ...]], languages: list[str]) -> None:
        self.defaults, self.languages, self._applied = defaults, languages, ""
        self._apply()

    def process(self, dt: float) -> None:
        if (chosen := options_of(self.world)) is None:
            return
        # The window has already switched.
        if ("press", "key.f11") in self.world.input.applied:
            chosen["fullscreen"] = not chosen.get("fullscreen")
        for entity, (options,) in list(self.world.query(Options)):
            with blaming(entity, "Options"):
                self._listen(entity, options, chosen)
                self._show(entity, options)
        self._apply()

    def load_state(self, state: None) -> None:
        # Another scene may have carried out other options since.
        self._applied = ""

    def _apply(self) -> None:
        """A save may have been edited by hand, so what makes no sense is passed over."""
        world, chosen = self.world, options_of(self.world)
        if chosen is None or repr(chosen) == self._applied:
            return
        self._applied = repr(chosen)
        for key in VOLUMES:
            if isinstance(level := chosen.get(key), int | float):
                setattr(world.audio, key, min(max(level, 0.0), 1.0))
        world.input.bindings |= self._bindings(chosen)

    def _bindings(self, chosen: dict[str, Any]) -> dict[str, tuple[str, ...]]:
        changed = chosen["bindings"] if isinstance(chosen.get("bindings"), dict) else {}
        return {
            action: tuple(changed[action]) if _are_controls(changed.get(action)) else controls
            for action, controls in self.defaults.items()
        }

    def _open(self, entity: int, options: Options) -> None:
        self.world.vars.game.setdefault(VARIABLE, clone(DEFAULTS, {}))
        with blaming(entity, "Options"):
            self._show(entity, options)

    def _listen(self, entity: int, options: Options, chosen: dict[str, Any]) -> None:
        controls = self.world.input
        pressed = sorted(controls._pressed)
        if options.rebinding is None:
            if any(it in pressed for it in LEAVING):
                self.world.emit("back", entity)
        elif pressed:
            (action, pad), options.rebinding = options.rebinding, None
            # Esc cancels, and so does the other device, which may be all that the player has.
            if is_of_pad(pressed[0]) == pad and pressed[0] not in KEPT and action in self.defaults:
                now, player = self._bindings(chosen), split_player(action)[0]
                control = on_pad(pressed[0], player) if player else pressed[0]
                every = {name: list(it) for name, it in now.items()} | rebound(now, action, control)
                chosen["bindings"] = {
                    name: it for name, it in every.items() if tuple(it) != self.defaults[name]
                }
            controls._withhold()
        controls._wants_all_keys = True

    def _show(self, entity: int, options: Options) -> None:
        world = self.world
        bindings = self._bindings(options_of(world) or {})
        items = widgets_of(options, bindings, self.languages, world.system(MenuSystem).theme.size)
        if panel := world.try_get(entity, Panel):
            panel.items = items
        else:
            world.add(entity, Panel(items, modal=True))

    def _begin_rebinding(self, event: Event) -> None:
        if event.entity and (options := self.world.try_get(event.entity, Options)):
            options.rebinding = (list(self.defaults)[event.data["item"]], event.name == REBIND[True])
            self._show(event.entity, options)

    def _reset(self, event: Event) -> None:
        (options_of(self.world) or {})["bindings"] = {}
        self._apply()


def _are_controls(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(it, str) and it in CONTROLS for it in value)
