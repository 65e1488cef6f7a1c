"""A game being played: its open scenes, its variables and its input."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from operator import index
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, Protocol

from ecsgame.core.assets import Assets
from ecsgame.core.copying import clone
from ecsgame.core.kinds import Kind
from ecsgame.core.scenes import SceneChange
from ecsgame.core.stored.files import refusing
from ecsgame.data.blueprint import Blueprint
from ecsgame.data.definition import Definition
from ecsgame.data.loader import load_definition
from ecsgame.errors import EcsGameError, InvalidValueError, NotFoundError
from ecsgame.features.camera.system import CameraSystem
from ecsgame.features.ui.system import MenuSystem
from ecsgame.game.save_paths import SavePaths
from ecsgame.game.saves import SaveFile
from ecsgame.game.slots import SlotFiles
from ecsgame.game.snapshots import (
    GameSnapshot,
    Scene,
    read_slot,
    read_snapshot,
    write_slot,
    write_snapshot,
)
from ecsgame.game.stack import SceneStack
from ecsgame.world import World

if TYPE_CHECKING:
    from PIL.Image import Image


class RecorderHooks(Protocol):
    """What a game tells whatever is recording it."""

    def record_tick(self, run_tick: Callable[[], None]) -> None: ...
    def before_restart(self) -> None: ...
    def before_quit(self) -> None: ...
    def after_restore(self, moment: int | None) -> None: ...
    def stop(self, cause: str) -> None: ...


class Game(SceneStack):
    """It needs no window: feed `input`, call `step`, and look at `world` and `vars`."""

    def __init__(
        self,
        definition: Definition,
        seed: int,
        saved: dict[str, Any],
        save_file: SaveFile | None,
        slots: SlotFiles | None = None,
        start: str | None = None,
    ) -> None:
        super().__init__(definition, seed, saved)
        #: Counts on through changes of scene, where each world's own tick starts again.
        self.tick = 0
        self._define(definition)
        self._save_file = save_file
        self._slots = slots or SlotFiles(None)
        self._slot_labels = self._slots.labels
        self._restoring = False
        self._saved_at_start = saved
        self._recorder: RecorderHooks | None = None
        # Every tick and restart leads to a new moment, and a restore goes back to an old one.
        self._moments = self._moment = 0
        # Replaced when the game is reloaded, after which older snapshots count as another game's.
        self._identity = object()
        self._open(start or self.settings.start)

    @classmethod
    def load(cls, game: str | Path | Blueprint, *, seed: int = 0, saves: str | Path | None = None) -> "Game":
        """Starts a sample by name, a game by its folder or file, or an App.

        Saved variables and slots are kept in the folder `saves`. Without one, they last only for this run.
        """
        definition = load_definition(game)
        paths = SavePaths(Path(saves), definition) if saves else None
        save_file = SaveFile(paths) if paths and definition.saved else None
        saved = save_file.read(definition.saved) if save_file else {}
        return cls(definition, index(seed), saved, save_file, SlotFiles(paths))

    @property
    def script(self) -> ModuleType:
        """The game's script as this game ran it, and so the very classes of its components."""
        if self.definition.script.module is None:
            raise NotFoundError(f"{self.settings.title} has no `script` in its [game] table.")
        return self.definition.script.module

    @property
    def assets(self) -> Assets:
        return self.definition.assets

    def step(self, ticks: int = 1) -> None:
        if ticks < 0:
            raise InvalidValueError(f"cannot step {ticks} ticks. To go back, restore a snapshot.")
        for _ in range(ticks):
            if self.finished:
                return
            self.tick += 1
            self._moments = self._moment = self._moments + 1
            if self._recorder is None:
                self._run_tick()
            else:
                self._recorder.record_tick(self._run_tick)

    def restart(self) -> None:
        """Starts again at once, with every variable but the saved ones as it first was."""
        if self._recorder is not None:
            self._recorder.before_restart()
        self._moments = self._moment = self._moments + 1
        self._transition, self.finished = None, False
        self._change(SceneChange("restart"))

    def save(self) -> None:
        """Writes the saved variables, if they have changed. This also happens by itself once a second.

        A value that cannot be saved is an error here, once the others are written. In play it is a warning.
        """
        if self._save_file and (refusals := self._save_file.write(self._to_save(), self.definition.saved)):
            raise InvalidValueError("\n".join(refusals))

    def screenshot(self, *, size: tuple[int, int] | None = None) -> "Image":
        """What the window would show, drawn at `size` or else at the game's. It needs no display."""
        from ecsgame.hosts.offscreen.screenshot import screenshot

        return screenshot(self, size)

    def snapshot(self) -> GameSnapshot:
        """The state of every open scene. `world.snapshot()` is enough while the scene stays the same."""
        return GameSnapshot(
            title=self.settings.title,
            path=self.definition.path,
            seed=self.seed,
            tick=self.tick,
            scenes_started=self._scenes_started,
            scenes=[(scene.name, scene.world.snapshot()) for scene in self._scenes],
            transition=clone(self._transition, {}),
            music=self.audio.music,
            finished=self.finished,
            kept=dict(self._kept),
            arrival=self._arrival,
            open_scenes=list(self._scenes),
            kept_scenes=dict(self._kept_scenes),
            taken_by=self._identity,
            moment=self._moment,
            classes=self.definition.script.classes,
        )

    def restore(self, snapshot: GameSnapshot) -> None:
        if not isinstance(snapshot, GameSnapshot):
            raise TypeError(f"restore takes what game.snapshot() returned, not {type(snapshot).__name__}")
        if snapshot.title != self.settings.title and snapshot.path != self.definition.path:
            raise InvalidValueError(f"the snapshot is of {snapshot.title!r}, not of {self.settings.title!r}.")
        is_own = snapshot.taken_by is self._identity
        self._restore_scenes(snapshot.with_classes(self.definition.script.classes), is_own)
        self._transition, self._moment = clone(snapshot.transition, {}), snapshot.moment
        self.tick, self.finished, self.audio.music = snapshot.tick, snapshot.finished, snapshot.music
        if self._recorder is not None:
            self._recorder.after_restore(snapshot.moment if is_own else None)

    def save_snapshot(self, path: str | Path) -> None:
        """Writes a snapshot to a file. What is code and not data, such as a pending callback, is refused."""
        write_snapshot(Path(path), self.snapshot(), self.definition)

    def load_snapshot(self, path: str | Path, *, classes: Iterable[type[Any]] = ()) -> None:
        """Restores a saved snapshot, wholly or not at all. `classes` are any beyond the script's."""
        worlds = [scene.world for scene in self.visible_scenes()]
        snapshot, before = read_snapshot(Path(path), self.definition, worlds, classes), self.snapshot()
        with refusing(Path(path)):
            try:
                self.restore(snapshot)
            except Exception:
                self.restore(before)
                raise

    def _restore_scenes(self, snapshot: GameSnapshot, is_own: bool) -> None:
        at_hand, scenes = list(snapshot.open_scenes if is_own else self._scenes), list[Scene]()
        with self._keeping_the_save():
            for name, saved in snapshot.scenes:
                reusable = at_hand and at_hand[0].name == name
                scenes.append(at_hand.pop(0) if reusable else self._restage(name, not scenes, saved))
                self._stack(list(scenes))
                scenes[-1].world.restore(saved)
        self.audio.resume()
        self._kept, self._kept_scenes = dict(snapshot.kept), dict(snapshot.kept_scenes) if is_own else {}
        self.seed, self._scenes_started, self._arrival = (
            snapshot.seed,
            snapshot.scenes_started,
            snapshot.arrival,
        )

    def _use_slot(self, change: SceneChange) -> None:
        """Trouble is told to the game if it listens, as a player should not be stopped by it."""
        slot = change.scene or ""
        try:
            if change.kind == "save_slot":
                write_slot(self._slots.path(slot), self.snapshot(), self.definition, slot, change.label)
                self._slots.written(slot, change.label)
            elif change.kind == "load_slot":
                self._load_slot(slot)
            else:
                self._slots.delete(slot)
        except (EcsGameError, OSError) as error:
            reason = str(error) if isinstance(error, EcsGameError) else f"{error.filename}: {error.strerror}."
            if not self.world.heard("slot_failed"):
                raise EcsGameError(f"save slot {slot}: {reason}") from None
            self.world.emit("slot_failed", slot=slot, reason=reason)

    def _load_slot(self, slot: str) -> None:
        """Unlike a restore, it is a part of play: time goes on, and the player's keys and settings stay."""
        if slot not in self._slots.labels:
            raise NotFoundError("it is empty.")
        path, before = self._slots.path(slot), self.snapshot()
        snapshot, is_stale = read_slot(path, self.definition, [scene.world for scene in self._scenes])
        lasting = self._to_save()
        scenes = [(name, self._as_of_now(it, it.game_vars | lasting)) for name, it in snapshot.scenes]
        with refusing(path):
            try:
                self._restore_scenes(replace(snapshot, scenes=scenes), is_own=False)
                self.audio.music = snapshot.music
                if is_stale:
                    arrival = self._arrival or SceneChange("switch")
                    self._switch(replace(arrival, scene=scenes[0][0]), keep=False)
            except Exception:
                self._restore_scenes(before, is_own=True)
                self.audio.music = before.music
                raise

    def _to_save(self) -> dict[str, Any]:
        return {name: self.vars.lasting(name) for name in self.definition.saved if name in self._vars}

    def _autosave(self) -> None:
        if self._save_file is not None:
            for refusal in self._save_file.write(self._to_save(), self.definition.saved):
                self._save_file.warn(refusal)

    @contextmanager
    def _keeping_the_save(self) -> Iterator[None]:
        """A restore takes the saved variables back, but not the save."""
        if self._save_file is None or self._restoring:
            yield
            return
        self._autosave()
        self._restoring = True
        try:
            yield
        finally:
            self._restoring = False
            self._save_file.skip_to(self._to_save())

    def _define(self, definition: Definition) -> None:
        """Bindings that were made during play stay, unless the definition changes them."""
        known = {} if definition is self.definition else self.definition.bindings
        self.input.bindings |= {name: it for name, it in definition.bindings.items() if known.get(name) != it}
        if definition is self.definition or definition.settings.cursor != self.settings.cursor:
            self.input.cursor = definition.settings.cursor
        self.input.named |= definition.names.used(Kind.INPUT.value)
        self.definition, self.audio.assets = definition, definition.assets
        self.input._tick_rate = self.audio._tick_rate = definition.settings.tick_rate

    def _quit(self) -> None:
        """As the `quit` action does, but at once: the player has left between ticks."""
        if self.finished:
            return
        if self._recorder is not None:
            self._recorder.before_quit()
        self._change(SceneChange("quit"))
        self._autosave()

    def _run_tick(self) -> None:
        transition = self._transition
        if transition is not None and transition.changes:
            self.input.advance()
            _keep_in_sight(self.world)
        else:
            self.world.step()
        for scene in self._scenes[:-1]:
            _keep_in_sight(scene.world)
        if transition is not None:
            self._advance(transition)
        self._take_requests()
        if self._save_file and (self.tick % self.settings.tick_rate == 0 or self.finished):
            self._autosave()


def _keep_in_sight(world: World) -> None:
    """A scene that stands still is seen, so it follows the window, and its panels their variables."""
    is_resized = world.input.size not in (None, (world.view.width, world.view.height))
    world._follow_window()
    for system in world._schedule.processors:
        if is_resized and type(system) is CameraSystem:
            system.process(0.0)
        elif type(system) is MenuSystem and system.opened:
            with world.active():
                system.draw(still=True)
