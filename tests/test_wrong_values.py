"""Every built-in component, with each of its fields given each wrong value, stepped and drawn."""

import os
import re
from array import array
from itertools import product
from math import inf, nan
from pathlib import Path
from random import Random

import pytest
from PIL import Image

import ecsgame as e
from ecsgame.core.assets import Assets, bundled_folder
from ecsgame.core.fields import as_declared, fields_of
from ecsgame.core.kinds import Kind
from ecsgame.data.standard import game_registry
from ecsgame.render.batch import Batch, packed
from ecsgame.render.world_renderer import WorldRenderer

# For each field. 200 tries every case.
ROUNDS = int(os.environ.get("ECSGAME_FUZZ_ROUNDS", 4 if e.COMPILED else 2))

NUMBERS = [nan, inf, -inf, 0, -1, 1e-300, 1e308, 2**31, 10**400]
OTHERS = [None, "", "x", object(), {"x": 1}, array("d")]
SEQUENCES = [(), (1,), (1, 2, 3), (0, 0), (nan, inf), (1e308, -1e308), ("x", None), [[]], [(nan, 1)]]
WRONG = NUMBERS + OTHERS + SEQUENCES

MAP = "platformer/maps/title.tmx"
HERO = 1

# What a component needs so that its system has work to do. One that is not listed needs nothing.
ARGUMENTS = {
    e.Aim: {"target": "hero", "turn_rate": 90, "range": 500},
    e.Animation: {"sheet": "coin.png", "grid": (24, 24), "fps": 120},
    e.Assembly: {"prefabs": ("dot",)},
    e.Background: {"image": "orb.png"},
    e.Bar: {"value": 0.5},
    e.Button: {"label": "Go"},
    e.Camera: {"follow": "hero", "smoothing": 1},
    e.CameraShader: {"file": "vignette.glsl"},
    e.Chain: {"prefab": "dot", "count": 2},
    e.Chase: {"target": "hero", "turn_rate": 90, "flip": True, "pathfind": True, "separation": 9},
    e.Children: {"prefabs": ("dot",)},
    e.Collider: {"shape": e.Box(20, 20), "contact": 1},
    e.Dialogue: {"file": str(Path(__file__).parent / "features/dialogue/village.txt")},
    e.DistanceJoint: {"at_b": (9, 9), "color": "red"},
    e.Door: {"to": "cave", "carry": "hero"},
    e.Emitter: {"rate": 100, "burst": 2, "lifetime": "4 ticks"},
    e.Figure: {"fill": "red", "outline": "white"},
    e.Health: {"points": 9, "invulnerability": "2 ticks", "blink": True},
    e.Knockback: {"velocity": (30, 0)},
    e.Lifetime: {"duration": 1},
    e.Menu: {"items": ("Go", "Stop"), "title": "Game"},
    e.Panel: {"items": ("Go", e.Button("Stop"))},
    e.Parent: {"entity": HERO},
    e.Patrol: {"path": ((1, 0), (1, 1)), "wait": "1 tick"},
    e.Sequence: {"name": "pause", "repeat": True},
    e.Shader: {"file": "outline.glsl"},
    e.SoundLoop: {"sound": "coin.wav"},
    e.Spawner: {"prefab": "dot", "every": "1 tick", "burst": 2},
    e.SpeedLimit: {"maximum": 1},
    e.Sprite: {"image": "orb.png"},
    e.Text: {"text": "Hi", "outline": "black"},
    e.TileAnimation: {"file": MAP, "tile": 2},
    e.TileLayer: {"file": MAP, "index": 4},
    e.WheelJoint: {"a": HERO},
    e.Tilemap: {"rows": ("..", "##"), "legend": {"#": "dot"}},
    e.Timer: {"duration": "1 tick", "repeat": True},
    e.Tween: {"path": "Position.x", "by": 1, "repeat": True, "duration": "1 tick"},
}
KINDS = [kind for _, kind in sorted(game_registry().components.items())]
ASSETS = Assets(bundled_folder("games"))
PAUSE = e.Plugin("pause")
PAUSE.sequence("pause", [e.Wait("1 tick")])


def make(kind, **changes):
    arguments = ARGUMENTS.get(kind, {}) | changes
    if kind is e.Tweens:
        arguments.setdefault("items", [make(e.Tween)])
    return e.Tags(*arguments.values()) if kind is e.Tags else kind(**arguments)


class Stage:
    """A world in which an entity at the origin lands on a floor beside a hero, with every input held."""

    batch = Batch()

    def __init__(self):
        world = self.world = e.World(gravity=(0, 500), max_entities=300, plugins=[PAUSE])
        world.assets = ASSETS
        world.prefabs["dot"] = lambda: [e.Position(), e.Velocity(1, 0), e.Lifetime("2 ticks")]
        world.spawn(e.Position(50, 50), e.Tags("hero"))
        world.spawn(e.Position(20, 39), e.Collider(e.Box(90, 20), contact=1), e.Figure(fill="gray"))
        world.on_contact(begin=lambda contact: None)
        world.input.move_pointer(30, 30)
        for name in ("right", "up", "jump", "confirm"):
            world.input.press(name)
        self.scenery = WorldRenderer(world, self.batch)

    def spawn(self, component, mover=None):
        parts = [e.Position(20, 20), e.Velocity(3, 4), e.Rotation(spin=5), e.Sprite("orb.png"), e.Layer()]
        parts += [e.Collider(e.Box(20, 20), contact=1), e.Figure(), e.Bounds("bounce")]
        mover = e.Character if isinstance(component, e.Jumping) else mover
        if mover and not isinstance(component, e.Body | e.Character):
            parts.append(mover())
        return self.world.spawn(*{type(part): part for part in [*parts, component]}.values())

    def play(self, ticks):
        for _ in range(ticks):
            self.scenery.remember()
            self.world.step()
            self.batch.begin(800, 600, packed("black"))
            self.scenery.paint(1.0, 0.5)
        self.world.digest()


def cases(kind, most=inf):
    """At `most` so many for each field. Bodies and characters read some components in their own ways."""
    moved = kind in (e.Position, e.Velocity, e.Rotation, e.Acceleration, e.Collider, e.Bounds)
    movers = (None, e.Body, e.Character) if moved else (None,)
    for field in fields_of(kind).values():
        times = [False] * field.settable + [True] * (not as_declared(kind).__dataclass_params__.frozen)
        every = list(product([field.name], WRONG, times, movers))
        yield from Random(f"{kind.__name__}.{field.name}").sample(every, min(most, len(every)))


def complaint(kind, name, wrong, later, mover):
    """What is amiss with the way that the engine takes this wrong value, if anything."""
    stage, entity = Stage(), HERO + 2
    world = stage.world
    if later:
        component = make(kind)
        stage.spawn(component, mover)
        stage.play(1)
    try:
        if later:
            setattr(component, name, wrong)
        else:
            component = make(kind, **{name: wrong})
    except (e.EcsGameError, TypeError, OverflowError, ValueError):
        # A compiled field refuses what its C type cannot hold, with Python's own errors.
        return None
    try:
        if not later:
            stage.spawn(component, mover)
        if kind is e.Health:
            e.heal(world, entity)
            e.damage(world, entity)
        stage.play(2)
    except e.EcsGameError as error:
        if not re.search(rf"\bentity {entity}\b", str(error)):
            return f"it does not name the entity: {error}"
    except Exception as error:
        return f"it lets out {error!r}"
    world.despawn(entity)
    try:
        stage.play(3)
    except Exception as error:
        return f"despawning does not help: {error!r}"
    return None if world.get(HERO, e.Position) == e.Position(50, 50) else "a bystander has moved"


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_a_wrong_value_names_its_entity_and_leaves_the_world_usable(kind):
    assert [(case, found) for case in cases(kind, ROUNDS) if (found := complaint(kind, *case))] == []


def test_a_colour_may_be_a_list():
    colored = [(kind, it) for kind in KINDS for it in fields_of(kind).values() if it.hint.holds(Kind.COLOR)]
    for kind, field in colored:
        stage = Stage()
        stage.spawn(make(kind, **{field.name: [[9, 8, 7]] if field.name == "colors" else [9, 8, 7]}))
        stage.play(2)
    assert len(colored) > 15


def test_editing_a_colours_list_shows():
    world, color = e.World(size=(30, 10)), [255, 0, 0]
    white = e.Picture(Image.new("RGB", (10, 10), "white"))
    world.spawn(e.Position(5, 5), e.Figure(e.Box(10, 10), fill=color))
    world.spawn(e.Position(15, 5), e.Sprite(white, tint=color))
    world.spawn(e.Position(25, 5), e.Sprite(white, tint=color, alpha=0.9999))
    for color[1] in (0, 255):
        assert [world.screenshot().getpixel((x, 5)) for x in (5, 15, 25)] == [tuple(color)] * 3


@pytest.mark.parametrize(
    ("component", "message"),
    [
        (e.Text(5), r"Text of entity 3: text takes text, not 5\. Write str\(5\)"),
        (e.Light(color=0xFF0000), "Light of entity 3: color takes a colour such as"),
        (e.Sprite("orb.png", size=5), "size takes a pair of numbers, not 5"),
        (e.Health("3"), "entity 3: Health: points takes a number, not '3'"),
        (e.Steering(left=5), "entity 3: Steering: left takes text, not 5"),
        (e.Chain("dot", count=2, sag="5"), "entity 3: Chain: sag takes a number"),
        (e.Panel([e.Row([e.Label(5)])]), "entity 3: Panel: in its items, in its items, text takes text"),
    ],
)
def test_a_value_of_the_wrong_sort_is_named_with_its_field(component, message):
    stage = Stage()
    with pytest.raises(e.EcsGameError, match=message):
        stage.spawn(component)
        stage.play(1)
