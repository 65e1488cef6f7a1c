import base64
import gzip
import struct
import zlib

import pytest

from ecsgame import EcsGameError
from ecsgame.formats.tiled.cells import zstd
from ecsgame.formats.tiled.maps import read_map
from ecsgame.formats.tiled.model import FLIP_DIAGONAL, FLIP_X, ObjectLink, Untyped
from tests.level_files import (
    TILESET,
    map_document,
    object_layer,
    properties,
    tile_layer,
    write_json,
    write_tiles,
    write_tmj,
    write_tmx,
)

pytestmark = pytest.mark.compiled_only

GIDS = [1, 0, 6 | FLIP_X, 16 | FLIP_DIAGONAL]
CELLS = [(0, 0, 1), (0, 1, 6 | FLIP_X), (1, 1, 16 | FLIP_DIAGONAL)]
COMPRESSORS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}


def packed(gids, compression):
    return base64.b64encode(COMPRESSORS[compression](struct.pack(f"<{len(gids)}I", *gids))).decode()


def xml_layer(data):
    return f'<layer name="Ground" width="2" height="2">{data}</layer>'


def cells(path):
    return list(read_map(path).layers[0].cells())


def area(picture):
    return picture.x, picture.y, picture.width, picture.height


@pytest.mark.parametrize("compression", COMPRESSORS)
def test_base64_in_both_syntaxes(tmp_path, compression):
    data = packed(GIDS, compression)
    xml = f'<data encoding="base64" compression="{compression}">\n   {data}\n  </data>'
    layer = tile_layer(["..", ".."], data=data, encoding="base64", compression=compression)
    assert cells(write_tmx(tmp_path, xml_layer(xml))) == cells(write_tmj(tmp_path, layer)) == CELLS


def test_csv_tile_elements_and_json_arrays(tmp_path):
    csv = '<data encoding="csv">\n{},{},\n{},{}\n</data>'.format(*GIDS)
    elements = "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in GIDS)
    assert cells(write_tmx(tmp_path, xml_layer(csv))) == CELLS
    assert cells(write_tmx(tmp_path, xml_layer(f"<data>{elements}</data>"))) == CELLS
    assert cells(write_tmj(tmp_path, tile_layer([GIDS[:2], [float(gid) for gid in GIDS[2:]]]))) == CELLS


def test_an_infinite_map_keeps_far_and_negative_chunks_and_empty_layers(tmp_path):
    chunks = """<data encoding="csv"><chunk x="1000000" y="-16" width="2" height="1">0,2</chunk>
        <chunk x="-16" y="-16" width="2" height="1">3,0</chunk></data>"""
    layers = xml_layer(chunks) + xml_layer('<data encoding="csv"/>')
    full, empty = read_map(write_tmx(tmp_path, layers, attributes='infinite="1"')).layers
    assert list(full.cells()) == [(-16, -16, 3), (1000001, -16, 2)]
    assert list(empty.cells()) == []


def test_margin_and_spacing_place_a_tile_in_its_image(tmp_path):
    grid = {"tilewidth": 10, "tileheight": 8, "margin": 3, "spacing": 2, "columns": 0}
    tiled = read_map(write_tmj(tmp_path, tile_layer([[7]]), tileset=grid))
    assert area(tiled.tile(7).picture) == (3 + 12, 3 + 10, 10, 8)


def test_tiles_keep_their_numbers_when_the_image_has_grown(tmp_path):
    tiled = read_map(write_tmj(tmp_path, tile_layer([[3]]), tileset={"columns": 0, "imagewidth": 32}))
    assert area(tiled.tile(3).picture) == (0, 16, 16, 16)


def test_external_tilesets_of_either_syntax_find_images_beside_themselves(tmp_path):
    write_tiles(tmp_path / "Sets")
    write_json(tmp_path / "Sets/one.tsj", TILESET)
    (tmp_path / "Sets/two.tsx").write_text(
        """<tileset name="two" tilewidth="64" tileheight="64">
        <tile id="7" x="8" y="4" width="20" height="30"><image source="TILES.png"/></tile>
        <tile id="9"><image source="unused and missing.png"/></tile></tileset>"""
    )
    tilesets = [{"firstgid": 1, "source": "..\\sets\\one.tsj"}, {"firstgid": 17, "source": "../Sets/two.tsx"}]
    tiled = read_map(
        write_json(tmp_path / "地图/a.tmj", map_document(tile_layer([[2, 24]]), tilesets=tilesets))
    )
    assert area(tiled.tile(2).picture) == (16, 0, 16, 16)
    assert area(tiled.tile(24).picture) == (8, 4, 20, 30)
    assert {file.name for file in tiled.files} == {"a.tmj", "one.tsj", "two.tsx", "tiles.png"}


def test_a_tile_has_its_class_animation_and_collision(tmp_path):
    tiles = """<tile id="0" class="lava">
        <animation><frame tileid="0" duration="100"/><frame tileid="5" duration="250"/></animation>
        <objectgroup><object x="1" y="2"><polygon points="0,0 8,0 8,-4.5"/></object></objectgroup></tile>"""
    tile = read_map(write_tmx(tmp_path, xml_layer('<data encoding="csv">1,0,0,0</data>'), tiles)).tile(1)
    assert tile.class_name == "lava"
    assert [(area(picture), time) for picture, time in tile.animation] == [
        ((0, 0, 16, 16), 100),
        ((16, 16, 16, 16), 250),
    ]
    assert [(shape.x, shape.y, shape.points) for shape in tile.shapes] == [
        (1, 2, ((0, 0), (8, 0), (8, -4.5)))
    ]


def test_groups_pass_their_settings_down(tmp_path):
    inner = tile_layer(["1"], offsetx=1, opacity=0.5, parallaxx=0.5, tintcolor="#80ff0000")
    group = {"type": "group", "name": "Back", "layers": [inner], "offsetx": 10, "opacity": 0.5}
    group |= {"parallaxx": 0.5, "visible": False, "properties": properties(solid=True)}
    (layer,) = read_map(write_tmj(tmp_path, group)).layers
    assert (layer.path, layer.offset, layer.parallax) == ("Back/Ground", (11, 0), (0.25, 1))
    assert layer.tint == (1, 0, 0, pytest.approx(0.25 * 128 / 255))
    assert not layer.visible
    assert layer.properties == {"solid": True}


def test_properties_of_every_type_agree_in_both_syntaxes(tmp_path):
    xml = """<properties>
        <property name="Note">two\nlines</property><property name="n" type="int" value="-3"/>
        <property name="f" type="float" value="1.5"/><property name="b" type="bool" value="false"/>
        <property name="c" type="color" value="#80102030"/><property name="unset" type="color"/>
        <property name="file" type="file" value="a\\b.ogg"/><property name="o" type="object" value="4"/>
        <property name="Body" type="class">
        <properties><property name="mass" type="int" value="2"/></properties></property>
        <property name="l" type="list"><item type="int" value="1"/><item value="x"/></property>
        </properties>"""
    entries = [
        *properties(Note="two\nlines", n=-3, f=1.5, b=False, Body={"mass": 2}),
        {"name": "c", "type": "color", "value": "#80102030"},
        {"name": "file", "type": "file", "value": "a/b.ogg"},
        {"name": "o", "type": "object", "value": 4},
        {
            "name": "l",
            "type": "list",
            "value": [{"type": "int", "value": 1}, {"type": "string", "value": "x"}],
        },
    ]
    right = {"Note": "two\nlines", "n": -3, "f": 1.5, "b": False, "c": "#10203080", "o": ObjectLink(4)}
    right |= {"file": tmp_path / "a/b.ogg", "Body.mass": 2, "l": [1, "x"]}
    assert read_map(write_tmx(tmp_path, xml)).properties == right
    right["Body.mass"] = Untyped(2, tmp_path)
    assert read_map(write_tmj(tmp_path, properties=entries)).properties == right


def test_an_object_overrides_its_template_which_overrides_its_tile(tmp_path):
    tile = {"id": 2, "type": "coin", "properties": properties(a=1, b=1, c=1)}
    write_json(tmp_path / "unlisted.tsj", TILESET | {"tiles": [tile]})
    (tmp_path / "coin.tx").write_text(
        f"""<template><tileset firstgid="5" source="unlisted.tsj"/>
        <object gid="{7 | FLIP_X}" width="32" name="x">
        <properties><property name="b" value="template"/><property name="c" value="template"/></properties>
        </object></template>"""
    )
    instance = {"template": "coin.tx", "x": 5, "y": 6, "name": "mine", "properties": properties(c="object")}
    tiled = read_map(write_tmj(tmp_path, object_layer(instance)))
    (coin,) = tiled.layers[0].objects
    assert (coin.name, coin.class_name, coin.x, coin.width, coin.height) == ("mine", "coin", 5, 32, 16)
    assert coin.properties == {"a": 1, "b": "template", "c": "object"}
    assert coin.gid & FLIP_X
    assert area(tiled.tile(coin.gid).picture) == (32, 0, 16, 16)


def test_every_shape_of_object_in_the_order_drawn(tmp_path):
    objects = """<objectgroup><object y="9"><text pixelsize="9" color="#ff0000">a &lt; {b}</text></object>
        <object y="1" width="2" height="2"/><object y="2"><ellipse/></object><object y="3"><point/></object>
        <object y="4"><capsule/></object><object y="5"><polyline points="0,0 1,1"/></object>
        <object y="6" gid="1"/></objectgroup>"""
    found = read_map(write_tmx(tmp_path, objects)).layers[0].objects
    shapes = [each.shape for each in found]
    assert shapes == ["rectangle", "ellipse", "point", "capsule", "polyline", "tile", "text"]
    assert (found[-1].label.text, found[-1].label.color) == ("a < {b}", (255, 0, 0, 255))


def test_json_from_before_tiled_1_2(tmp_path):
    old = {
        "tiles": {"1": {"animation": [{"tileid": 2, "duration": 50}]}},
        "tileproperties": {"0": {"solid": "true"}},
        "tilepropertytypes": {"0": {"solid": "bool"}},
    }
    tiled = read_map(write_tmj(tmp_path, tile_layer(["12"], properties={"Mood": "calm"}), tileset=old))
    assert tiled.tile(1).properties == {"solid": True}
    assert len(tiled.tile(2).animation) == 1
    assert tiled.layers[0].properties == {"Mood": "calm"}


def test_xml_from_tiled_0_9(tmp_path):
    path = write_tmx(
        tmp_path, '<imagelayer x="3" y="4"><image source="tiles.png" trans="ff00ff"/></imagelayer>'
    )
    path.write_text(path.read_text().replace("<map", '<!DOCTYPE map SYSTEM "map.dtd">\n<map'))
    (layer,) = read_map(path).layers
    assert (layer.offset, layer.picture.transparent) == ((3, 4), (255, 0, 255, 255))


@pytest.mark.parametrize("syntax", ["tmx", "tmj"])
def test_a_byte_order_mark_crlf_and_letter_case_change_nothing(tmp_path, syntax):
    write_tmj(tmp_path, tile_layer([GIDS[:2], GIDS[2:]]))
    write_tmx(tmp_path, xml_layer('<data encoding="csv">{},{},\n{},{}</data>'.format(*GIDS)))
    path = tmp_path / f"level.{syntax}"
    text = path.read_text().replace("orthogonal", " Orthogonal").replace("tilewidth", "TileWidth")
    path.write_bytes(text.replace("csv", "CSV").replace("\n", "\r\n").encode("utf-8-sig"))
    assert cells(path) == CELLS


@pytest.mark.parametrize("orientation", ["oblique", "shifted"])
def test_other_orientations_are_refused_by_name(tmp_path, orientation):
    with pytest.raises(EcsGameError, match=f"orientation: {orientation} maps cannot be drawn"):
        read_map(write_tmj(tmp_path, orientation=orientation))


@pytest.mark.parametrize(
    ("layers", "message"),
    [
        (xml_layer('<data encoding="csv">1,2,3</data>'), r"level.tmx:4: data: .* 4 cells, but there are 3"),
        (xml_layer('<data encoding="csv">1,2,3,x</data>'), "not a tile's number"),
        (xml_layer('<data encoding="csv">1,2,3,17</data>'), "tile 16 of the tileset 't'"),
        (xml_layer('<data encoding="base64" compression="lzma">AA==</data>'), "zlib, gzip, zstd, not 'lzma'"),
        (xml_layer('<data encoding="base64" compression="zlib">AAAA</data>'), "zlib data is damaged"),
        (xml_layer('<data encoding="csv"/>'), "'Ground' has no data"),
        ('<objectgroup><object x="nan"/></objectgroup>', "level.tmx:4: x: expected a number"),
        ('<objectgroup><object template="gone.tx"/></objectgroup>', "template: no file 'gone.tx'"),
        ('<objectgroup><object template="level.tmx"/></objectgroup>', "expected a Tiled template"),
        ('<imagelayer><image source="tile.png"/></imagelayer>', "Did you mean tiles.png"),
        ("<layer>", "level.tmx:5: not valid XML: mismatched tag"),
    ],
)
def test_a_mistake_is_named_with_its_place(tmp_path, layers, message):
    with pytest.raises(EcsGameError, match=message):
        read_map(write_tmx(tmp_path, layers))


def test_a_mistake_in_json_is_named_by_its_keys(tmp_path):
    with pytest.raises(EcsGameError, match=r"layers\[0\].objects\[1\].y: expected a number, not 'far'"):
        read_map(write_tmj(tmp_path, object_layer({"y": 1}, {"y": "far"})))


@pytest.mark.parametrize("compression", ["zlib", "gzip", "zstd"])
def test_data_is_not_unpacked_past_the_size_of_its_layer(tmp_path, compression):
    # Its end is damaged, which only a reader that went on past the first cells would report.
    bomb = base64.b64encode(COMPRESSORS[compression](bytes(2**22))[:-4] + b"junk").decode()
    layer = tile_layer(["..", ".."], data=bomb, encoding="base64", compression=compression)
    with pytest.raises(EcsGameError, match="4 cells, but there are more"):
        read_map(write_tmj(tmp_path, layer))


def test_limits_on_elements_layers_objects_and_points(tmp_path):
    with pytest.raises(EcsGameError, match="limit of 2,000,000 tables or elements"):
        read_map(write_tmx(tmp_path, "<a/>" * 2_000_000))
    with pytest.raises(EcsGameError, match="over 10,000 layers"):
        read_map(write_tmx(tmp_path, "<group/>" * 10_001))
    with pytest.raises(EcsGameError, match="over 200,000 objects"):
        read_map(write_tmj(tmp_path, object_layer() | {"objects": [{}] * 200_001}))
    polygon = f'<object><polygon points="{"1,2 " * 5000}"/></object>'
    with pytest.raises(EcsGameError, match="1 to 1,000 points"):
        read_map(write_tmx(tmp_path, f"<objectgroup>{polygon}</objectgroup>"))


def test_limits_on_cells_nesting_and_entities(tmp_path):
    with pytest.raises(EcsGameError, match="limit of 33,554,432 cells"):
        read_map(write_tmj(tmp_path, tile_layer(["1"], width=100_000, height=100_000)))
    for depth in (70, 100_000):
        with pytest.raises(EcsGameError, match="limit is 64 levels"):
            read_map(write_tmx(tmp_path, "<group>" * depth + "</group>" * depth))
    (tmp_path / "deep.tmj").write_text('{"layers": ' + "[" * 1_000_000)
    with pytest.raises(EcsGameError, match="nested too deeply"):
        read_map(tmp_path / "deep.tmj")
    (tmp_path / "laughs.tmx").write_text('<!DOCTYPE map [<!ENTITY a "aa">]><map>&a;</map>')
    with pytest.raises(EcsGameError, match="entity 'a' is not allowed"):
        read_map(tmp_path / "laughs.tmx")
