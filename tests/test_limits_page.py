"""docs/limits.md gives the figures that the code has."""

import re
from pkgutil import resolve_name

import pytest

from ecsgame import COMPILED, World
from ecsgame.data.definition import Settings
from ecsgame.data.operators import LARGEST_INTEGER
from ecsgame.features.dialogue.playing import MOST_SILENT_STEPS
from ecsgame.formats.bmfont import LARGEST_FILE as LARGEST_BITMAP_FONT
from ecsgame.formats.dialogue import LARGEST_FILE as LARGEST_DIALOGUE
from ecsgame.formats.files import MEGABYTE
from ecsgame.render.text.fonts import LARGEST_FONT

pytestmark = pytest.mark.skipif(COMPILED, reason="a compiled module keeps its constants in C")

# The constants behind the figures of each row of the page, in order.
ROWS = {
    "A game file": "data.documents LARGEST_FILE DEEPEST_NESTING",
    "Included files": "data.documents MOST_FILES DEEPEST_INCLUDE",
    "A script": "data.scripts LARGEST_SCRIPT",
    "Prefabs that extend": "data.prefabs DEEPEST_INHERITANCE",
    "A dialogue": [LARGEST_DIALOGUE, MOST_SILENT_STEPS],
    "A table of": "formats.translations LARGEST_FILE",
    "An expression": "data.syntax LONGEST_EXPRESSION DEEPEST_EXPRESSION",
    "A value": "data.operators LARGEST_RESULT DEEPEST_RESULT",
    "A whole number": [LARGEST_INTEGER.bit_length()],
    "Entities": [Settings.max_entities, World.__init__.__kwdefaults__["max_entities"]],
    "Pairs from": "geometry.neighbors MOST_PAIRS",
    "Events caused": "core.events DEEPEST_CASCADE LARGEST_CASCADE",
    "Events and callbacks": "core.clock MOST_ALARMS",
    "Particles": "features.particles.system MOST_PARTICLES",
    "Prefabs in": "features.hierarchy.system DEEPEST_PREFABS",
    "Cells that": "features.navigation.paths MOST_CELLS",
    "Widgets": "features.ui.building MOST_WIDGETS",
    "Open scenes": "game.snapshots MOST_OPEN_SCENES",
    "Players": "core.controls MOST_PLAYERS",
    "Ticks": "core.simulation FASTEST_TICK_RATE",
    "A duration": "core.durations LONGEST",
    "A collider's": "features.physics.limits FARTHEST",
    "A character's": "features.characters.system LARGEST",
    "A shape": "geometry.shapes LARGEST_SIZE MOST_CORNERS",
    "Convex pieces": "geometry.compound MOST_PIECES",
    "Links": "features.joints.components MOST_LINKS",
    "Mass": "features.physics.limits LIGHTEST FARTHEST",
    "Friction": "features.physics.limits MOST_MATERIAL",
    "Characters": "features.characters.system MOST_CROWD",
    "Colliders": "features.physics.limits MOST_CONTACTS",
    "Overlapping": "features.physics.pairs MOST_PAIRS",
    "Possible impacts": "features.physics.impacts MOST_MEETINGS",
    "An image": "formats.images LARGEST_IMAGE",
    "The view": "core.input LARGEST_VIEW",
    "A font": [LARGEST_FONT, LARGEST_BITMAP_FONT],
    "Images in": "features.shaders.source MOST_IMAGES",
    "A sprite sheet": "formats.sheets MAX_FRAMES MAX_BYTES",
    "A map": "formats.tiled.syntax MAX_BYTES",
    "Tables": "formats.documents MAX_RECORDS",
    "Cells": "formats.tiled.layouts MAX_CELLS",
    "Layers": "formats.tiled.maps MAX_LAYERS",
    "Objects": "formats.tiled.maps MAX_OBJECTS",
    "Different tiles": "formats.tiled.maps MAX_TILES",
    "Groups": "formats.tiled.syntax MAX_NESTING",
    "Points": "formats.tiled.syntax MAX_POINTS",
    "Solid pieces": "features.levels.solids MAX_PIECES",
    "Levels": "features.levels.system DEEPEST_LEVEL",
    "A snapshot": "core.stored files.LARGEST_FILE encoding.DEEPEST decoding.MOST_VALUES",
    "A recording": "game.recordings LARGEST_RECORDING MOST_REWINDS",
    "A save": "game.save_paths LARGEST_SAVE",
    "Save slots": "game.slots MOST_SLOTS",
}


def constants(listed):
    if not isinstance(listed, str):
        return listed
    module, *names = listed.split()
    return [resolve_name(f"ecsgame.{module}.{name}") for name in names]


def figures(text):
    found = re.findall(r"(\d[\d,]*(?:e-?\d+)?)( MB)?", text)
    return [float(number.replace(",", "")) * (MEGABYTE if unit else 1) for number, unit in found]


def test_each_row_has_the_figures_of_its_constants(request):
    page = (request.config.rootpath / "docs" / "limits.md").read_text("utf-8")
    rows = re.findall(r"(?m)^\| (?!What)(.*) \| (.*) \|$", page)
    for (what, limit), (beginning, listed) in zip(rows, ROWS.items(), strict=True):
        assert (what[: len(beginning)], figures(limit)) == (beginning, constants(listed))
