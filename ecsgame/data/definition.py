"""A game as its files define it, checked and ready to be played any number of times."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

from annotated_types import Ge, Le

from ecsgame.core.assets import Assets
from ecsgame.core.input import LARGEST_VIEW
from ecsgame.core.kinds import (
    Color,
    Condition,
    Duration,
    FileName,
    ImageName,
    InputName,
    Point,
    Positive,
    SceneName,
    TagName,
    VariableName,
)
from ecsgame.core.registry import Registry
from ecsgame.core.simulation import FASTEST_TICK_RATE
from ecsgame.data.names import Names
from ecsgame.data.prefabs import Placement, Recipe
from ecsgame.data.rules import Rule
from ecsgame.data.scripts import Script
from ecsgame.features.ui.theme import Theme

MAIN_SCENE = "main"

Side = Annotated[int, Ge(1), Le(LARGEST_VIEW)]


@dataclass(frozen=True, kw_only=True)
class PlaytestSettings:
    """The [game.playtest] table. `invariants` are conditions that must hold after every tick.

    Entities with a tag in `ignore` may leave the world, be inside walls and grow in number. A tick is slow
    past `slow_tick`. `score` is the variable that the report charts: by default "score", or else
    the count that varies most.
    """

    invariants: tuple[Condition, ...] = ()
    ignore: tuple[TagName, ...] = ()
    slow_tick: Duration = 0.1
    score: VariableName | None = None


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The [game] table. `format` is 1. `title` names the window, and `id` the save file.

    `size` is the view in pixels. When the window is resized, "letterbox" scales the view, and "expand" makes
    it follow. `world_size` is the play area, if not the view. `pixel_art` keeps scaled pixels square.
    `cursor` is false to hide the mouse pointer, or an image to show in its place.
    `theme` is the look of menus and panels, and `translations` is a table of texts in other languages.
    `options` adds the scene "options": it is true, or lists the inputs that the player may rebind.
    `start` is the first scene; the entities and rules outside any scene make up "main".
    `script` is a Python file, `include` lists more game files, and `plugins` names installed plugins.
    `masks` names the bits of collision masks. Spawning past `max_entities` is an error.
    `playtest` tells the bots of `ecsgame playtest` what counts as a fault.
    """

    format: int
    id: str = ""
    title: str = ""
    description: str = ""
    size: tuple[Side, Side] = (800, 600)
    resize: Literal["letterbox", "expand"] = "letterbox"
    background: Color = "black"
    pixel_art: bool = False
    cursor: bool | ImageName = True
    theme: Theme | None = None
    options: bool | tuple[InputName, ...] = False
    translations: FileName | None = None
    tick_rate: Annotated[int, Ge(1), Le(FASTEST_TICK_RATE)] = 60
    world_size: tuple[Positive, Positive] | None = None
    gravity: Point = (0, 0)
    start: SceneName = MAIN_SCENE
    script: FileName | None = None
    include: str | tuple[str, ...] = ()
    plugins: str | tuple[str, ...] = ()
    masks: tuple[str, ...] = ()
    max_entities: Annotated[int, Ge(1), Le(10_000_000)] = 250_000
    playtest: PlaytestSettings = PlaytestSettings()


@dataclass(frozen=True, kw_only=True)
class SceneSettings:
    """A [scene.NAME] table, which also holds that scene's `vars`, `entity` and `rule`.

    It `extends` another scene by having all that one has. `background` is painted over what lies beneath,
    so a translucent one dims the scene under a pause menu. With `keep`, it is come back to as it was left.
    The rest replace the settings in [game].
    """

    extends: SceneName | tuple[SceneName, ...] = ()
    background: Color | None = None
    world_size: tuple[Positive, Positive] | None = None
    gravity: Point | None = None
    keep: bool | None = None


@dataclass
class SceneDefinition:
    keep: bool | None = None
    background: Color | None = None
    world_size: Point | None = None
    gravity: Point | None = None
    vars: dict[str, Any] = field(default_factory=dict)
    entities: list[Placement] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    #: An App's functions, which are called once `entities` are in place.
    setups: list[Callable[[Any], object]] = field(default_factory=list)
    #: The names of the scenes that it extends, and then its own.
    lineage: list[str] = field(default_factory=list)


@dataclass
class Definition:
    path: Path
    settings: Settings
    assets: Assets
    registry: Registry
    script: Script
    names: Names
    #: The game files and scripts.
    files: list[Path]
    vars: dict[str, Any]
    saved: dict[str, Any]
    bindings: dict[str, tuple[str, ...]]
    prefabs: dict[str, Recipe]
    scenes: dict[str, SceneDefinition]
    #: Whether the game gives its title, which is otherwise the name of its folder or file.
    titled: bool = True
