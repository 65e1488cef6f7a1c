"""Damaged maps and sheets play, or are refused with an EcsGameError. Nothing else may come out."""

import contextlib
import json
import random
import re

import pytest

from ecsgame import Animation, Circle, Collider, EcsGameError, Tilemap, World
from ecsgame.systems import AnimationSystem, TileAnimationSystem, TilemapSystem
from tests.level_files import object_layer, properties, tile_layer, write_aseprite, write_tmj, write_tmx
from tests.pictures import batch_of

pytestmark = pytest.mark.compiled_only

ROUNDS = 300

ODD_VALUES = [None, True, 0, -1, 0.5, 3, 2**31, 2**32, 10**400, 1e308, float("nan"), float("inf"), 1e-320]
ODD_VALUES += [
    "",
    " ",
    "x",
    "\0",
    "\ud800",
    "../..",
    "c:",
    "level.tmj",
    "1,2",
    [],
    [[]],
    [None],
    {},
    {"": {}},
]

TRIANGLE = [{"x": 0, "y": 0}, {"x": 16, "y": 16}, {"x": 0, "y": 16}]


def full_tmj(folder):
    shapes = [{"polygon": TRIANGLE}, {"ellipse": True, "width": 8, "height": 4}, {"polyline": TRIANGLE}]
    tile = {
        "id": 1,
        "type": "coin",
        "objectgroup": object_layer(*shapes),
        "animation": [{"tileid": 1, "duration": 100}, {"tileid": 2, "duration": 50}],
        "properties": properties(one_way=True),
    }
    things = object_layer(
        {
            "gid": 2,
            "x": 1,
            "y": 2,
            "width": 9,
            "height": 9,
            "rotation": 30,
            "properties": properties(a={"b": 1}),
        },
        {"text": {"text": "hi", "pixelsize": 9}, "properties": [{"name": "o", "type": "object", "value": 1}]},
        *shapes,
        properties=properties(solid=True),
    )
    chunk = {"x": -2, "y": 0, "width": 1, "height": 1, "data": "eJxjYmBgAAAADAAD"}
    packed = {"type": "tilelayer", "chunks": [chunk], "encoding": "base64", "compression": "zlib"}
    image = {"type": "imagelayer", "image": "tiles.png", "repeatx": True, "tintcolor": "#ff0000"}
    group = {"type": "group", "layers": [packed, image], "opacity": 0.5, "offsetx": 2, "parallaxx": 0.5}
    ground = tile_layer(["12", ".3"], properties=properties(solid=True))
    return write_tmj(
        folder,
        ground,
        things,
        group,
        tiles=[tile, tile | {"id": 2, "type": "rock"}],
        tileset={"tileoffset": {"x": 1, "y": 1}},
    )


def full_tmx(folder):
    tiles = """<tileoffset x="1"/><tile id="1"><animation><frame tileid="1" duration="5"/></animation>
        <objectgroup><object x="0" y="0"><polygon points="0,0 16,16 0,16"/></object></objectgroup></tile>"""
    layers = """<group><layer width="2" height="1"><data encoding="csv">1,2</data></layer></group>
        <layer><data><chunk x="0" y="0" width="1" height="1"><tile gid="2"/></chunk></data></layer>
        <imagelayer><image source="tiles.png" trans="ffffff"/></imagelayer>
        <objectgroup><object gid="2" template="a.tx"><text wrap="1">hi</text><properties>
        <property name="a" type="class"><properties><property name="b" type="int" value="1"/></properties>
        </property><property name="l" type="list"><item type="file" value="x"/></property>
        </properties></object></objectgroup>"""
    (folder / "a.tx").write_text("<template><object><ellipse/></object></template>")
    return write_tmx(folder, layers, tiles)


def full_sheet(folder):
    path = write_aseprite(folder, [10, 20], [{"name": "a", "from": 0, "to": 1, "direction": "reverse"}])
    document = json.loads(path.read_text()) | {"animations": {"b": ["hero 0.aseprite"]}}
    document["frames"]["hero 0.aseprite"] |= {"pivot": {"x": 0}, "sourceSize": {"w": 20}, "rotated": True}
    path.write_text(json.dumps(document))
    return path


def slots(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


def damage_json(text, chance):
    document = json.loads(text)
    holder, key = chance.choice(list(slots(document)))
    if chance.random() < 0.2:
        del holder[key]
    else:
        holder[key] = chance.choice(ODD_VALUES)
    return json.dumps(document)


def damage_xml(text, chance):
    if chance.random() < 0.5:
        value = chance.choice(list(re.finditer(r'"[^"]*"', text)))
        return f'{text[: value.start()]}"{chance.choice(ODD_VALUES)}"{text[value.end() :]}'
    names = re.findall(r"<(\w+)", text) + re.findall(r"(\w+)=", text) + ["layers", "tiles", "chunks"]
    return re.sub(rf"\b{chance.choice(names)}\b", chance.choice(names), text)


def play(component):
    world = World(systems=[TilemapSystem(), TileAnimationSystem(), AnimationSystem()])
    world.prefabs["coin"] = lambda: [Collider(Circle(1))]
    world.spawn(component)
    world.step(2)
    batch_of(world)
    world.digest()


@pytest.mark.parametrize(
    ("write", "damage", "component"),
    [
        (full_tmj, damage_json, Tilemap),
        (full_tmx, damage_xml, Tilemap),
        (full_sheet, damage_json, Animation),
    ],
    ids=["tmj", "tmx", "sheet"],
)
def test_only_our_errors_come_out(tmp_path, write, damage, component):
    path = write(tmp_path)
    play(component(str(path)))
    whole, chance, loaded = path.read_text(), random.Random(1), 0
    for _ in range(ROUNDS):
        text = damage(whole, chance)
        if chance.random() < 0.05:
            text = text[: chance.randrange(len(text))]
        path.write_text(text, encoding="utf-8", errors="surrogatepass")
        with contextlib.suppress(EcsGameError):
            play(component(str(path)))
            loaded += 1
    assert 0.1 * ROUNDS < loaded < 0.9 * ROUNDS
