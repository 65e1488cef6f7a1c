"""The open scenes of a game, those that it keeps, and the changes from one to another."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from math import ceil
from typing import Any

from ecsgame.core.audio import Audio
from ecsgame.core.copying import clone
from ecsgame.core.input import Input
from ecsgame.core.scenes import SceneChange
from ecsgame.core.snapshots import WorldSnapshot
from ecsgame.core.variables import Variables
from ecsgame.data import staging
from ecsgame.data.definition import Definition, SceneDefinition, Settings
from ecsgame.data.evaluation import Evaluator
from ecsgame.errors import EcsGameError, NotFoundError, suggest
from ecsgame.game.snapshots import MOST_OPEN_SCENES, Scene
from ecsgame.game.transitions import Transition
from ecsgame.game.travel import Party, arrive, depart
from ecsgame.world import World

# Keeps the seeds of one run's scenes apart from those of a run with the next seed.
SEED_STRIDE = 2**64


class SceneStack(ABC):
    def __init__(self, definition: Definition, seed: int, saved: dict[str, Any]) -> None:
        self.definition = definition
        self.seed = seed
        #: Whether the game has quit. Stepping it then does nothing.
        self.finished = False
        self.input = Input()
        self.audio = Audio(definition.assets)
        self._vars: dict[str, Any] = clone(definition.vars | definition.saved | saved, {})
        self._scenes: list[Scene] = []
        self._scenes_started = self._restarts = 0
        self._transition: Transition | None = None
        # Each kept scene as it was left, and its world if that is still at hand with its listeners.
        self._kept: dict[str, WorldSnapshot] = {}
        self._kept_scenes: dict[str, Scene] = {}
        self._arrival: SceneChange | None = None
        self._slot_labels: dict[str, str] = {}

    @property
    def world(self) -> World:
        """That of the top scene. Each new scene has a new one."""
        return self._scenes[-1].world

    @property
    def scene(self) -> str:
        return self._scenes[-1].name

    @property
    def vars(self) -> Variables:
        return self.world.vars

    @property
    def settings(self) -> Settings:
        return self.definition.settings

    @property
    def size(self) -> tuple[int, int]:
        """The view, in pixels."""
        return self.input.size or self.settings.size

    @property
    def fade(self) -> float:
        """How black the screen is, from 0 to 1."""
        return self._transition.darkness if self._transition else 0.0

    def visible_scenes(self) -> list[Scene]:
        """From bottom to top."""
        return list(self._scenes)

    @abstractmethod
    def _keeping_the_save(self) -> AbstractContextManager[None]: ...

    @abstractmethod
    def _use_slot(self, change: SceneChange) -> None: ...

    def _reopen(self, names: list[str]) -> None:
        """Starts these scenes afresh, each over the last. The game's variables stay as they are."""
        _end(self._scenes)
        self._transition = None
        for depth, name in enumerate(names):
            self._open(name, over=depth > 0)

    def _reseed(self, seed: int) -> None:
        """The top scene and those to come draw the numbers that they would have from this seed."""
        self.seed = seed
        self.world.random.seed(seed + SEED_STRIDE * (self._scenes_started - 1))

    def _advance(self, transition: Transition) -> None:
        transition.elapsed += 1
        if transition.elapsed == transition.half:
            changes, transition.changes = transition.changes, []
            self._change_in_turn(changes)
        elif transition.elapsed == 2 * transition.half:
            self._transition = None

    def _take_requests(self) -> None:
        # A scene beneath may ask too, on hearing from the one above it.
        requested: list[SceneChange] = []
        for scene in self._scenes:
            requested += scene.world.scenes.requested
        if not requested or (self._transition is not None and self._transition.changes):
            return
        # Two rules that ask for the same thing on one tick mean it once.
        changes = list(dict.fromkeys(requested))
        for scene in self._scenes:
            scene.world.scenes.requested.clear()
        half = ceil(max(self.world.ticks(change.fade) for change in changes) / 2)
        if half:
            self._transition = Transition(changes, half, first_darkness=self.fade)
        else:
            self._change_in_turn(changes)

    def _change_in_turn(self, changes: list[SceneChange]) -> None:
        """Two keys on one tick may both leave a menu. With that gone, a pop has nothing to do."""
        is_pushed = len(self._scenes) > 1
        for change in changes:
            if not (change.kind == "pop" and is_pushed and len(self._scenes) == 1):
                self._change(change)

    def _change(self, change: SceneChange) -> None:
        match change.kind:
            case "switch":
                self._switch(change)
            case "push":
                self._enter(change, [], over=True)
            case "pop":
                if len(self._scenes) == 1:
                    raise EcsGameError(
                        f"the scene {self.scene} cannot pop, as none lies beneath it. Use switch."
                    )
                self._leave([self._scenes.pop()])
            case "restart":
                self._restarts += 1
                _end(self._scenes)
                self._forget_kept()
                self.audio.resume()
                self.input.cursor, self._arrival = self.settings.cursor, None
                saved = {name: self._vars[name] for name in self.definition.saved}
                self._vars.clear()
                self._vars.update(clone(self.definition.vars, {}) | saved)
                self._open(self.settings.start)
            case "quit":
                _end(self._scenes)
                self.finished = True
            case _:
                self._use_slot(change)

    def _switch(self, change: SceneChange, keep: bool = True) -> None:
        self._definition_of(change.scene or "")  # so that a wrong name loses nothing
        parties = [depart(scene.world, change.carry) for scene in self._scenes]
        if keep:
            self._leave(self._scenes)
        self._arrival = change if change.carry else None
        self._enter(change, parties)

    def _leave(self, scenes: list[Scene]) -> None:
        _end(scenes)
        for scene in reversed(scenes):
            if self.definition.scenes[scene.name].keep:
                saved = scene.world.snapshot()
                held = {"last_held": sorted(scene.world._last_held)}
                self._kept[scene.name] = replace(saved, game_vars={}, input=saved.input | held)
                self._kept_scenes[scene.name] = scene

    def _forget_kept(self) -> None:
        self._kept, self._kept_scenes = {}, {}

    def _enter(self, change: SceneChange, parties: list[Party], over: bool = False) -> None:
        name = change.scene or ""
        if over and len(self._scenes) >= MOST_OPEN_SCENES:
            raise EcsGameError(
                f"pushing {name} is past the limit of {MOST_OPEN_SCENES} open scenes. Use switch."
            )
        if name not in self._kept:
            self._open(name, over, lambda: arrive(self.world, parties, change.carry, change.door, fresh=True))
            return
        saved = self._as_of_now(self._kept.pop(name), dict(self._vars))
        scene = self._kept_scenes.pop(name, None) or self._restage(name, not over, saved)
        self._stack([*self._scenes, scene] if over else [scene])
        scene.world.restore(saved)
        scene.world._follow_window()
        with scene.world.active(), scene.world._events.held():
            arrive(scene.world, parties, change.carry, change.door, fresh=False)
            scene.world.emit("scene_enter")

    def _as_of_now(self, saved: WorldSnapshot, variables: dict[str, Any]) -> WorldSnapshot:
        """For going back to a scene but not in time. It hears of the keys that have come up since."""
        held = saved.input.get("last_held", sorted(saved.input["levels"]))
        return replace(saved, game_vars=variables, input=self.input.save_state() | {"last_held": held})

    def _open(self, name: str, over: bool = False, arrivals: Callable[[], object] | None = None) -> None:
        scene, evaluator = self._stage(name, not over)
        self._scenes_started += 1
        self._stack([*self._scenes, scene] if over else [scene])
        scene.placed[:] = staging.populate(self.definition, name, evaluator, arrivals)

    def _stack(self, scenes: list[Scene]) -> None:
        self._scenes = scenes
        for under, scene in zip([None, *scenes], scenes, strict=False):
            scene.world.vars.beneath = under.world.vars if under else None
            scene.world.scenes.beneath = under.world if under else None

    def _definition_of(self, name: str) -> SceneDefinition:
        scenes = self.definition.scenes
        if name not in scenes:
            raise NotFoundError(f"there is no scene {name!r}.{suggest(name, scenes)}")
        return scenes[name]

    def _restage(self, name: str, at_bottom: bool, saved: WorldSnapshot) -> Scene:
        scene, evaluator = self._stage(name, at_bottom)
        staging.rehearse(self.definition, name, evaluator, saved.game_vars)
        return scene

    def _stage(self, name: str, at_bottom: bool) -> tuple[Scene, Evaluator]:
        scene = self._definition_of(name)
        world = staging.empty_world(
            self.definition, name, self.size, self.seed + SEED_STRIDE * self._scenes_started
        )
        world.input, world.audio, world.vars.game = self.input, self.audio, self._vars
        world.vars.restoring, world.scenes.slots = self._keeping_the_save, self._slot_labels
        background = scene.background or (self.settings.background if at_bottom else None)
        world._background, world._pixel_art = background or self.settings.background, self.settings.pixel_art
        return Scene(name, world, background), staging.install(self.definition, name, world)


def _end(scenes: list[Scene]) -> None:
    for scene in reversed(scenes):
        with scene.world.active():
            scene.world.emit("end")
