"""Programs written against a release must keep working, so a pinned line may never change or go.

New lines are welcome. So is a new optional parameter at the end of a signature.
"""

import inspect
from dataclasses import MISSING, is_dataclass
from pathlib import Path

import pytest

import ecsgame
import ecsgame.gym
import ecsgame.maths
import ecsgame.systems
import ecsgame.testing
from ecsgame.core.controls import SHARED_CONTROLS, STANDARD_BINDINGS
from ecsgame.core.fields import as_declared, fields_of
from ecsgame.core.schedule import STAGES
from ecsgame.data.closures import BUILT_IN_NAMES
from ecsgame.data.definition import SceneSettings, Settings
from ecsgame.data.rules import Trigger
from ecsgame.data.standard import game_registry
from ecsgame.data.steps import parameters_of

PINNED = Path(__file__).with_name("public_surface.txt")
MADE_BY_USERS = ("World", "Box", "Circle", "Polygon", "Segment", "Compound", "GameEnv", "Picture", "Vec")
WITH_MEMBERS = (
    "App",
    "Plugin",
    "Canvas",
    "Grid",
    "Picture",
    "Vec",
    "Contact",
    "Event",
    "Hit",
    "System",
    "Timer",
    "Spawner",
    "Lifetime",
    "Animation",
)

# What one part of the engine offers another. The manual does not name these.
INTERNAL = {
    "Grid": "cell_of state",
    "Picture": " ".join(dir(str)),
    "Vec": " ".join(dir(tuple)),
    "world": "despawned draws heard language registry require table",
    "game": "definition visible_scenes",
    "input": "advance applied bindings load_state named save_state size uses",
    "audio": "assets effects_paused music_paused take_unheard",
    "view": "covers x y",
    "scenes": "requested",
    "Hit": "count index",
    "System": "extra_stages",
}


def signature(target):
    """Names, order, kinds and defaults, without annotations."""
    found = inspect.signature(as_declared(target) if isinstance(target, type) else target)
    bare = [it.replace(annotation=it.empty) for it in found.parameters.values() if it.name != "self"]
    return str(inspect.Signature(bare))


def members(label, owner):
    for name in dir(owner):
        if not name.startswith("_") and name not in INTERNAL.get(label, "").split():
            member = None if isinstance(getattr(type(owner), name, None), property) else getattr(owner, name)
            yield f"{label}.{name}{signature(member) if inspect.isroutine(member) else ''}"


def keys(label, fields):
    for key, field in fields.items():
        if field.settable:
            yield f"{label} {key.rstrip('_')}{'' if field.default is MISSING else f' = {field.default!r}'}"


def surface():
    for module in (ecsgame, ecsgame.gym, ecsgame.maths, ecsgame.systems, ecsgame.testing):
        for name in module.__all__:
            target = getattr(module, name)
            made_by_users = is_dataclass(target) or name in MADE_BY_USERS
            called = inspect.isroutine(target) or made_by_users
            yield f"{module.__name__}.{name}{signature(target) if called else ''}"
            if name in WITH_MEMBERS:
                fields = fields_of(target) if is_dataclass(target) else {}
                yield from (it for it in members(name, target) if it.partition(".")[2] not in fields)
    game = ecsgame.Game.load("bouncing_box")
    world = game.world
    owners = {"world": world, "game": game, "input": world.input, "audio": world.audio}
    for label, owner in (owners | {"scenes": world.scenes, "view": world.view}).items():
        yield from members(label, owner)
    for name, spec in game_registry().actions.items():
        yield f"action {name}"
        yield from keys(f"action {name}:", parameters_of(spec.function))
    for label, kind in [("[game]", Settings), ("[scene]", SceneSettings), ("[[rule]]", Trigger)]:
        yield from keys(label, fields_of(kind))
    yield from (
        f"function {name}{signature(function.function)}"
        for name, function in game_registry().functions.items()
    )
    for label, names in [
        ("name", BUILT_IN_NAMES),
        ("event", game_registry().events),
        ("stage", STAGES),
        ("control", SHARED_CONTROLS),
    ]:
        yield from (f"{label} {name}" for name in sorted(names))
    yield from (f"binding {action} = {controls}" for action, controls in STANDARD_BINDINGS.items())


@pytest.fixture(scope="module")
def lines():
    return set(surface()), set(PINNED.read_text("utf-8").splitlines())


def test_nothing_pinned_has_changed(lines):
    current, pinned = lines
    assert sorted(pinned - current) == []


def test_everything_public_is_pinned(lines):
    current, pinned = lines
    assert sorted(current - pinned) == []
