import pytest

from ecsgame.formats.images import image_size
from ecsgame.formats.sheets import read_sheet
from ecsgame.formats.tiled.maps import read_map
from ecsgame.formats.tiled.model import TILE_NUMBER, CellLayer, ImageLayer, ObjectLayer
from tests.level_files import PUBLIC_FILES, expected, needs_public_files

pytestmark = [needs_public_files, pytest.mark.compiled_only]


def layers_of(tiled, kind):
    return [layer for layer in tiled.layers if isinstance(layer, kind)]


@pytest.mark.parametrize("name", expected("maps"))
def test_a_map_has_its_counts(name):
    counts = expected("maps")[name]
    tiled = read_map(PUBLIC_FILES / name)
    found = {
        "orientation": tiled.layout.orientation,
        "infinite": tiled.infinite,
        "width": tiled.columns,
        "height": tiled.rows,
        "tile_width": tiled.cell_width,
        "tile_height": tiled.cell_height,
        "tile_layers": [
            {
                "name": layer.name,
                "path": layer.path,
                "non_empty": len(list(layer.cells())),
                "flipped": sum(gid > TILE_NUMBER for _, _, gid in layer.cells()),
            }
            for layer in layers_of(tiled, CellLayer)
        ],
        "object_layers": [
            {"name": layer.name, "path": layer.path, "objects": len(layer.objects)}
            for layer in layers_of(tiled, ObjectLayer)
        ],
        "image_layers": [layer.name for layer in layers_of(tiled, ImageLayer)],
    }
    assert found == {key: counts[key] for key in found}
    if tiled.infinite:
        columns, rows, _ = zip(*layers_of(tiled, CellLayer)[0].cells(), strict=True)
        used = (min(columns), min(rows), max(columns) + 1 - min(columns), max(rows) + 1 - min(rows))
        assert used == tuple(counts["used_tile_bounds"].values())


@pytest.mark.parametrize("name", expected("sheets"))
def test_a_sheet_has_its_counts(name):
    counts = expected("sheets")[name]
    sheet = read_sheet(PUBLIC_FILES / name)
    assert len(sheet.frames) == counts["frame_count"]
    assert sum(frame.rotated for frame in sheet.frames) == counts["rotated_frames"]
    assert sum(frame.trimmed for frame in sheet.frames) == counts["trimmed_frames"]
    assert {frame.image.name for frame in sheet.frames} == {counts["image"]}
    assert list(image_size(sheet.frames[0].image)) == counts["image_size"]
    assert len(sheet.clips) == len(counts["tags"]) + len(counts["animations"])
    for tag in counts["tags"]:
        clip = sheet.clips[tag["name"]]
        assert (clip.frames[0], clip.frames[-1], clip.direction) == (tag["from"], tag["to"], tag["direction"])
    for clip, names in counts["animations"].items():
        assert [sheet.frames[number].name for number in sheet.clips[clip].frames] == names
