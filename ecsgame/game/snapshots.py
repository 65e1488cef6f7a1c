"""A game's whole state at one moment, in memory and in a file."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ecsgame.core.audio import Sound
from ecsgame.core.kinds import Color
from ecsgame.core.scenes import SceneChange
from ecsgame.core.snapshots import WorldSnapshot
from ecsgame.core.stored.files import read_state, refusing, write_state
from ecsgame.core.stored.worlds import check_systems, classes_in, count, require, snapshot_from, state_of
from ecsgame.data.definition import Definition
from ecsgame.errors import InvalidValueError
from ecsgame.game.pickling import Classes, seal, unseal
from ecsgame.game.transitions import Transition
from ecsgame.game.updating import basis_of, edited_map, with_rules_renumbered
from ecsgame.world import World

MOST_OPEN_SCENES = 32


@dataclass(frozen=True)
class Scene:
    """`placed` holds the ids that each of its [[entity]] tables was given, where they are known."""

    name: str
    world: World
    background: Color | None
    placed: list[list[int]] = field(default_factory=list)


@dataclass(frozen=True)
class GameSnapshot:
    title: str
    #: Scenes that are yet to start take their seeds from it.
    seed: int
    tick: int
    scenes_started: int
    scenes: list[tuple[str, WorldSnapshot]]
    transition: Transition | None
    music: Sound | None
    finished: bool
    #: The scenes that have been left and are kept.
    kept: dict[str, WorldSnapshot] = field(default_factory=dict)
    #: The last switch that carried anything.
    arrival: SceneChange | None = None
    #: The game that took it goes back to these very scenes, which its listeners and callbacks belong to.
    open_scenes: list[Scene] = field(default_factory=list)
    kept_scenes: dict[str, Scene] = field(default_factory=dict)
    #: Stands for the game that took it, as that was then defined.
    taken_by: object = None
    moment: int = 0
    #: With the title, tells another game from one whose title has been edited.
    path: Path | None = None
    #: Those of the script that took it.
    classes: Classes = field(default_factory=dict)
    #: Stands for `scenes` and `kept` once it has been pickled, until a game says which classes it has.
    sealed: bytes | None = None

    def __getstate__(self) -> dict[str, Any]:
        sealed = self.sealed or seal((self.scenes, self.kept), self.classes)
        emptied = replace(self, scenes=[], kept={}, open_scenes=[], kept_scenes={}, taken_by=None, classes={})
        return vars(replace(emptied, sealed=sealed))

    def with_classes(self, classes: Classes) -> "GameSnapshot":
        """With components of these classes, which another run of the script has made."""
        if self.sealed is None and all(classes.get(name, it) is it for name, it in self.classes.items()):
            return self
        aside: list[Any] = []
        sealed = self.sealed or seal((self.scenes, self.kept), self.classes, aside)
        scenes, kept = unseal(sealed, self.classes | classes, aside)
        return replace(self, scenes=scenes, kept=kept, classes=classes, sealed=None)


def write_snapshot(path: Path, snapshot: GameSnapshot, definition: Definition, **more: Any) -> None:
    fading = snapshot.transition
    state = {
        "title": snapshot.title,
        "seed": snapshot.seed,
        "tick": snapshot.tick,
        "finished": snapshot.finished,
        "music": snapshot.music,
        "transition": fading and [fading.changes, fading.half, fading.elapsed, fading.first_darkness],
        "scenes_started": snapshot.scenes_started,
        "scenes": [{name: state_of(world)} for name, world in snapshot.scenes],
        "kept": {name: state_of(world) for name, world in snapshot.kept.items()},
        "arrival": snapshot.arrival,
    }
    write_state(path, "game", state | more, definition.registry.specs)


def read_snapshot(
    path: Path, definition: Definition, worlds: list[World], classes: Iterable[type[Any]]
) -> GameSnapshot:
    """`worlds` are those of the open scenes."""
    state = _read(path, definition, worlds, classes)
    with refusing(path):
        return _snapshot_from(state, definition, worlds[-1])


def write_slot(path: Path, snapshot: GameSnapshot, definition: Definition, name: str, label: str) -> None:
    scenes = [*snapshot.scenes, *snapshot.kept.items()]
    bases = {scene: basis_of(definition, scene, saved) for scene, saved in reversed(scenes)}
    slot = {"name": name, "label": label, "bases": bases}
    write_snapshot(path, replace(snapshot, transition=None), definition, slot=slot)


def read_slot(path: Path, definition: Definition, worlds: list[World]) -> tuple[GameSnapshot, bool]:
    """Also says whether an open scene's map has been edited, so that play must start there afresh."""
    state = _read(path, definition, worlds, ())
    with refusing(path):
        bases = state["slot"]["bases"]
        stale = {name: file for name, basis in bases.items() if (file := edited_map(definition, basis))}
        for name, file in stale.items():
            message = "The scene %s starts afresh, as %s has been edited since this save."
            logging.getLogger("ecsgame").warning(message, name, file)
        kept = {
            name: it for name, it in state["kept"].items() if name in definition.scenes and name not in stale
        }
        snapshot = _snapshot_from(
            state | {"title": definition.settings.title, "kept": kept}, definition, worlds[-1]
        )

        def updated(name: str, saved: WorldSnapshot) -> WorldSnapshot:
            return with_rules_renumbered(definition, name, saved, bases[name])

        scenes = [(name, updated(name, saved)) for name, saved in snapshot.scenes]
        kept = {name: updated(name, saved) for name, saved in snapshot.kept.items()}
        return replace(snapshot, scenes=scenes, kept=kept), any(name in stale for name, _ in scenes)


def _read(path: Path, definition: Definition, worlds: list[World], classes: Iterable[type[Any]]) -> Any:
    in_use = [kind for world in worlds for kind in classes_in(world)]
    return read_state(path, "game", [*in_use, *definition.script.classes.values(), *classes])


def _snapshot_from(state: dict[str, Any], definition: Definition, running: World) -> GameSnapshot:
    settings, music = definition.settings, state["music"]
    if state["title"] != settings.title:
        raise InvalidValueError(f"it is of the game {str(state['title'])[:60]!r}, not of {settings.title!r}")
    require(0 < len(state["scenes"]) <= MOST_OPEN_SCENES, "scenes")
    if music is not None:
        require(type(music) is Sound, "music")
        running.assets.find(Sound(music.name, music.volume).name)
    require(type(state["seed"]) is int, "seed")
    require(isinstance(state.get("arrival"), SceneChange | None), "scenes")
    return GameSnapshot(
        title=settings.title,
        seed=state["seed"],
        tick=count(state["tick"]),
        scenes_started=count(state["scenes_started"]),
        scenes=[
            _scene_from(name, world, definition, running)
            for ((name, world),) in map(dict.items, state["scenes"])
        ],
        transition=_transition_from(*state["transition"]) if state["transition"] else None,
        music=music,
        finished=bool(state["finished"]),
        kept=dict(_scene_from(name, it, definition, running) for name, it in state.get("kept", {}).items()),
        arrival=state.get("arrival"),
    )


def _scene_from(
    name: str, state: dict[str, Any], definition: Definition, running: World
) -> tuple[str, WorldSnapshot]:
    """Variables that the game has gained since keep their starting values."""
    if name not in definition.scenes:
        raise InvalidValueError(f"the game has no scene {str(name)[:60]!r}")
    world = snapshot_from(state, definition.settings.tick_rate, definition.settings.max_entities)
    # Every scene has the same built-in systems.
    check_systems(running, world)
    game_vars = definition.vars | definition.saved | world.game_vars
    return name, replace(
        world, game_vars=game_vars, scene_vars=definition.scenes[name].vars | world.scene_vars
    )


def _transition_from(changes: list[Any], half: int, elapsed: int, first_darkness: float = 0.0) -> Transition:
    require(0 <= first_darkness <= 1, "fade")
    require(count(elapsed) < 2 * count(half) and not (changes and elapsed >= half), "fade")
    require(all(type(change) is SceneChange for change in changes), "fade")
    return Transition(list(changes), half, elapsed, first_darkness)
