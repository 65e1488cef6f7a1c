"""Reading a game again and letting play go on, or restarting as little as the change allows."""

import sys
from collections.abc import Collection
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ecsgame.core.copying import clone
from ecsgame.data.definition import Definition
from ecsgame.data.loader import load_definition
from ecsgame.errors import EcsGameError
from ecsgame.features.levels.components import Tilemap
from ecsgame.formats.images import IMAGE_SUFFIXES, open_image
from ecsgame.game.game import Game
from ecsgame.game.live.functions import is_edited, update_prefabs
from ecsgame.game.live.matching import RestartNeededError
from ecsgame.game.live.scenes import equip, update_scene, update_variables
from ecsgame.game.live.scripts import Handover
from ecsgame.game.snapshots import Scene

# The settings that a world is built around.
FOUNDATIONS = ("tick_rate", "size", "resize", "masks")


@dataclass(frozen=True)
class Reloaded:
    """`restart` says what was restarted and why, and is None if play went on."""

    files: list[str]
    restart: str | None


def reload(game: Game, changed: Collection[Path]) -> Reloaded:
    """Takes up the files as they now are. What is raised leaves the game as it was."""
    old = game.definition
    same_script = not any(path.suffix.lower() == ".py" for path in changed)
    for name in () if same_script else old.script.imported:
        sys.modules.pop(name, None)
    new = load_definition(old.path, script_of=old if same_script else None)
    for path in changed:
        if path.suffix.lower() in IMAGE_SUFFIXES and path.is_file():
            open_image(path)  # loading a game reads only the header
    if game._recorder is not None:
        game._recorder.stop("the game was edited")
    with ExitStack() as undo:
        # A game that holds something which cannot be copied can still be edited, with less to fall back on.
        with suppress(EcsGameError):
            undo.callback(game.restore, game.snapshot())
        restart = _take_up(game, old, new, changed, undo)
        undo.pop_all()
    game._identity = object()
    return Reloaded(sorted(path.name for path in changed), restart)


def _take_up(
    game: Game, old: Definition, new: Definition, changed: Collection[Path], undo: ExitStack
) -> str | None:
    undo.callback(game._define, old)
    game._define(new)
    game._forget_kept()  # so that they show the edit
    game._vars.update(clone(new.saved, {}) | game._vars)
    variables = update_variables(game._vars, old.vars, new.vars)
    names = [scene.name for scene in game.visible_scenes()]
    causes = [
        f"{key} was edited" for key in FOUNDATIONS if getattr(old.settings, key) != getattr(new.settings, key)
    ]
    causes += [f"the scene {name} is gone" for name in names if name not in new.scenes]
    if causes:
        game.input.size = None
        game.restart()
        return f"Restarted the game, as {causes[0]}."
    try:
        with ExitStack() as attempt:
            _refuse_edited_maps(game, old, changed)
            _update_scenes(game, old, new, variables, attempt)
            attempt.pop_all()
    except RestartNeededError as cause:
        game._reopen(names)
        return f"Restarted the scene, as {cause}."
    return None


def _refuse_edited_maps(game: Game, old: Definition, changed: Collection[Path]) -> None:
    for scene in game.visible_scenes():
        for _, (tilemap,) in scene.world.query(Tilemap):
            if (name := tilemap.file or tilemap.tileset) is not None:
                from ecsgame.formats.tiled.maps import read_map, read_tileset

                for file in old.assets.load(name, read_map if tilemap.file else read_tileset).files:
                    if file in changed and file.suffix.lower() not in IMAGE_SUFFIXES:
                        raise RestartNeededError("its map was edited")


def _update_scenes(
    game: Game, old: Definition, new: Definition, variables: set[str], undo: ExitStack
) -> None:
    scenes, handover = list[Scene](), Handover(old, new)
    for scene in game.visible_scenes():
        undo.callback(equip, scene, new, old)
        before, after = old.scenes[scene.name].setups, new.scenes[scene.name].setups
        if len(before) != len(after) or any(map(is_edited, before, after)):
            raise RestartNeededError("its function was edited")
        prefabs = dict(scene.world.prefabs)
        equip(scene, old, new)
        if new.registry.added != old.registry.added or new.script is not old.script:
            handover.carry(scene.world, scene.name, undo)
            update_prefabs(scene.world, prefabs)
        background = new.scenes[scene.name].background or (None if scenes else new.settings.background)
        scenes.append(replace(update_scene(scene, old, new, variables), background=background))
    game._scenes = scenes
