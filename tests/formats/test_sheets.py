import json

import pytest

from ecsgame import EcsGameError
from ecsgame.formats.sheets import SheetClip, read_grid, read_sheet
from tests.level_files import sheet_frame, write_aseprite, write_json, write_tiles

pytestmark = pytest.mark.compiled_only


def packed_sheet(folder, frames, **fields):
    write_tiles(folder)
    return write_json(folder / "sheet.json", {"frames": frames, "meta": {"image": "tiles.png"}, **fields})


def test_a_grid_is_numbered_in_reading_order_and_leaves_out_partial_frames(tmp_path):
    sheet = read_grid(write_tiles(tmp_path), 20, 28, margin=1, spacing=2)
    assert [(frame.x, frame.y) for frame in sheet.frames] == [(1, 1), (23, 1), (1, 31), (23, 31)]
    with pytest.raises(EcsGameError, match="64 x 64 pixels hold 0 frames of 65 x 8"):
        read_grid(tmp_path / "tiles.png", 65, 8)


def test_aseprite_gives_durations_directions_and_repeats(tmp_path):
    tag = {"name": "Bob", "from": 1, "to": 2, "direction": "PingPong", "repeat": "3"}
    sheet = read_sheet(write_aseprite(tmp_path, [10, 20, 30], [tag]))
    assert [frame.milliseconds for frame in sheet.frames] == [10, 20, 30]
    assert sheet.clips == {"Bob": SheetClip(range(1, 3), "pingpong", 3)}


def test_sorting_the_keys_of_a_hash_does_not_reorder_its_frames(tmp_path):
    path = write_aseprite(tmp_path, range(1, 13))
    path.write_text(json.dumps(json.loads(path.read_text()), sort_keys=True))
    assert [frame.milliseconds for frame in read_sheet(path).frames] == list(range(1, 13))


def test_a_hash_an_array_and_phasers_textures_agree(tmp_path):
    array = [sheet_frame(1, filename="b"), sheet_frame(0, filename="a")]
    as_hash = read_sheet(packed_sheet(tmp_path, {"b": sheet_frame(1), "a": sheet_frame(0)}))
    assert read_sheet(packed_sheet(tmp_path, array)) == as_hash
    textures = {"textures": [{"image": "tiles.png", "frames": [frame]} for frame in array]}
    assert read_sheet(write_json(tmp_path / "phaser.json", textures)) == as_hash


def test_a_trimmed_frame_keeps_its_place_about_the_pivot(tmp_path):
    trimmed = {
        "frame": {"x": 54, "y": 0, "w": 20, "h": 10},
        "rotated": True,
        "spriteSourceSize": {"x": 3, "y": 5, "w": 20, "h": 10},
        "sourceSize": {"w": 32, "h": 40},
    }
    frames = {"centred": trimmed, "on its feet": trimmed | {"pivot": {"x": 0.5, "y": 1}}}
    centred, standing = read_sheet(packed_sheet(tmp_path, frames)).frames
    assert (centred.rotated, centred.offset, centred.size) == (True, (3, 5), (32, 40))
    assert standing.offset == (3, -15)


def test_numbered_names_make_a_clip_in_numeric_order(tmp_path):
    names = ["hero/walk_10.png", "hero/walk_9.png", "sign.png"]
    series = read_sheet(packed_sheet(tmp_path, {name: sheet_frame(0) for name in names})).series
    assert series["hero/walk"].frames == (1, 0)
    assert series["sign"].frames == (2,)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"frames": {"a": sheet_frame(16)}}, "frames.a.frame: the frame reaches outside tiles.png"),
        ({"frames": []}, "expected 1 to 65,536 frames, not 0"),
        ({"meta": {}}, "names no 'image'"),
        ({"meta": {"image": "tiles.png", "frameTags": [{"name": "x", "from": 0, "to": 1}]}}, "are 0 to 0"),
        ({"animations": {"run": ["b"]}}, "animations.run: this sheet has no frame 'b'"),
    ],
)
def test_a_mistake_is_named(tmp_path, fields, message):
    with pytest.raises(EcsGameError, match=message):
        read_sheet(packed_sheet(tmp_path, **{"frames": {"a": sheet_frame(0)}, **fields}))


def test_two_frames_of_one_name_are_refused_rather_than_shifting_the_tags(tmp_path):
    path = write_aseprite(tmp_path, [10, 10])
    path.write_text(path.read_text().replace("hero 1", "hero 0"))
    with pytest.raises(EcsGameError, match="appears twice"):
        read_sheet(path)
