"""A game being played: its open scenes, its variables and its input."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from math import ceil
from operator import index
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, Protocol

from ecsgame.core.assets import Assets
from ecsgame.core.audio import Audio
from ecsgame.core.copying import clone
from ecsgame.core.input import Input
from ecsgame.core.kinds import Kind
from ecsgame.core.scenes import SceneChange
from ecsgame.core.snapshots import WorldSnapshot
from ecsgame.core.stored.files import refusing
from ecsgame.core.variables import Variables
from ecsgame.data import staging
from ecsgame.data.blueprint import Blueprint
from ecsgame.data.definition import Definition, Settings
from ecsgame.data.evaluation import Evaluator
from ecsgame.data.loader import load_definition
from ecsgame.errors import EcsGameError, InvalidValueError, NotFoundError, suggest
from ecsgame.game.save_paths import SavePaths
from ecsgame.game.saves import SaveFile
from ecsgame.game.snapshots import MOST_OPEN_SCENES, GameSnapshot, Scene, read_snapshot, write_snapshot
from ecsgame.game.transitions import Transition
from ecsgame.world import World

if TYPE_CHECKING:
    from PIL.Image import Image

# Keeps the seeds of one run's scenes apart from those of a run with the next seed.
SEED_STRIDE = 2**64


class RecorderHooks(Protocol):
    """What a game tells whatever is recording it."""

    def record_tick(self, run_tick: Callable[[], None]) -> None: ...
    def before_restart(self) -> None: ...
    def before_quit(self) -> None: ...
    def after_restore(self, moment: int | None) -> None: ...
    def stop(self, cause: str) -> None: ...


class Game:
    """It needs no window: feed `input`, call `step`, and look at `world` and `vars`."""

    def __init__(
        self, definition: Definition, seed: int, saved: dict[str, Any], save_file: SaveFile | None
    ) -> None:
        self.seed = seed
        #: Counts on through changes of scene, where each world's own tick starts again.
        self.tick = 0
        #: Whether the game has quit. Stepping it then does nothing.
        self.finished = False
        self.input = Input()
        self.audio = Audio(definition.assets)
        self.definition = definition
        self._define(definition)
        self._save_file = save_file
        self._restoring = False
        self._vars: dict[str, Any] = clone(definition.vars | definition.saved | saved, {})
        self._scenes: list[Scene] = []
        self._scenes_started = 0
        self._transition: Transition | None = None
        self._saved_at_start = saved
        self._recorder: RecorderHooks | None = None
        # Every tick and restart leads to a new moment, and a restore goes back to an old one.
        self._moments = self._moment = 0
        # Replaced when the game is reloaded, after which older snapshots count as another game's.
        self._identity = object()
        self._open(self.settings.start)

    @classmethod
    def load(cls, game: str | Path | Blueprint, *, seed: int = 0, saves: str | Path | None = None) -> "Game":
        """Starts a sample by name, a game by its folder or file, or an App.

        Saved variables are kept in the folder `saves`. Without one, they start afresh and are never written.
        """
        definition = load_definition(game)
        save_file = SaveFile(SavePaths(Path(saves), definition)) if saves and definition.saved else None
        return cls(definition, index(seed), save_file.read(definition.saved) if save_file else {}, save_file)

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
    def script(self) -> ModuleType:
        """The game's script as this game ran it, and so the very classes of its components."""
        if self.definition.script.module is None:
            raise NotFoundError(f"{self.settings.title} has no `script` in its [game] table.")
        return self.definition.script.module

    @property
    def assets(self) -> Assets:
        return self.definition.assets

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

    def screenshot(self, size: tuple[int, int] | None = None) -> "Image":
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
            open_scenes=list(self._scenes),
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
        at_hand, scenes = list(snapshot.open_scenes if is_own else self._scenes), list[Scene]()
        with self._keeping_the_save():
            for name, saved in snapshot.scenes_for(self.definition.script.classes):
                reusable = at_hand and at_hand[0].name == name
                scenes.append(at_hand.pop(0) if reusable else self._restage(name, not scenes, saved))
                scenes[-1].world.vars.beneath = scenes[-2].world.vars if len(scenes) > 1 else None
                scenes[-1].world.restore(saved)
            self._scenes, self._scenes_started = scenes, snapshot.scenes_started
        self._transition, self._moment = clone(snapshot.transition, {}), snapshot.moment
        self.tick, self.finished, self.audio.music = snapshot.tick, snapshot.finished, snapshot.music
        self.seed = snapshot.seed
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

    def _quit(self) -> None:
        """As the `quit` action does, but at once: the player has left between ticks."""
        if self.finished:
            return
        if self._recorder is not None:
            self._recorder.before_quit()
        self._change(SceneChange("quit"))
        self._autosave()

    def _reopen(self, names: list[str]) -> None:
        """Starts these scenes afresh, each over the last. The game's variables stay as they are."""
        _end(self._scenes)
        self._transition = None
        for depth, name in enumerate(names):
            self._open(name, over=depth > 0)

    def _run_tick(self) -> None:
        transition = self._transition
        if transition is not None and transition.changes:
            self.input.advance()
        else:
            self.world.step()
        for scene in self._scenes:
            scene.world._follow_window()
        if transition is not None:
            self._advance(transition)
        self._take_requests()
        if self.tick % self.settings.tick_rate == 0 or self.finished:
            self._autosave()

    def _advance(self, transition: Transition) -> None:
        transition.elapsed += 1
        if transition.elapsed == transition.half:
            changes, transition.changes = transition.changes, []
            for change in changes:
                self._change(change)
        elif transition.elapsed == 2 * transition.half:
            self._transition = None

    def _take_requests(self) -> None:
        requested = self.world.scenes.requested
        if not requested or (self._transition is not None and self._transition.changes):
            return
        # Two rules that ask for the same thing on one tick mean it once.
        changes = list(dict.fromkeys(requested))
        requested.clear()
        half = ceil(max(self.world.ticks(change.fade) for change in changes) / 2)
        if half:
            self._transition = Transition(changes, half, first_darkness=self.fade)
        else:
            for change in changes:
                self._change(change)

    def _change(self, change: SceneChange) -> None:
        match change.kind:
            case "switch":
                _end(self._scenes)
                self._open(change.scene or "")
            case "push":
                self._open(change.scene or "", over=True)
            case "pop":
                if len(self._scenes) == 1:
                    raise EcsGameError(
                        f"the scene {self.scene} cannot pop, as none lies beneath it. Use switch."
                    )
                _end([self._scenes.pop()])
            case "restart":
                _end(self._scenes)
                self.input.cursor = self.settings.cursor
                saved = {name: self._vars[name] for name in self.definition.saved}
                self._vars.clear()
                self._vars.update(clone(self.definition.vars, {}) | saved)
                self._open(self.settings.start)
            case "quit":
                _end(self._scenes)
                self.finished = True

    def _open(self, name: str, over: bool = False) -> None:
        if over and len(self._scenes) >= MOST_OPEN_SCENES:
            raise EcsGameError(
                f"pushing {name} is past the limit of {MOST_OPEN_SCENES} open scenes. Use switch."
            )
        scene, evaluator = self._stage(name, not over)
        scene.world.vars.beneath = self.vars if over else None
        self._scenes_started += 1
        self._scenes = [*self._scenes, scene] if over else [scene]
        scene.placed[:] = staging.populate(self.definition, name, evaluator)

    def _restage(self, name: str, at_bottom: bool, saved: WorldSnapshot) -> Scene:
        scene, evaluator = self._stage(name, at_bottom)
        staging.rehearse(self.definition, name, evaluator, saved.game_vars)
        return scene

    def _stage(self, name: str, at_bottom: bool) -> tuple[Scene, Evaluator]:
        scenes = self.definition.scenes
        if name not in scenes:
            raise NotFoundError(f"there is no scene {name!r}.{suggest(name, scenes)}")
        world = staging.empty_world(
            self.definition, name, self.size, self.seed + SEED_STRIDE * self._scenes_started
        )
        world.input, world.audio, world.vars.game = self.input, self.audio, self._vars
        world.vars.restoring = self._keeping_the_save
        background = scenes[name].background or (self.settings.background if at_bottom else None)
        world._background, world._pixel_art = background or self.settings.background, self.settings.pixel_art
        return Scene(name, world, background), staging.install(self.definition, name, world)


def _end(scenes: list[Scene]) -> None:
    for scene in reversed(scenes):
        with scene.world.active():
            scene.world.emit("end")
