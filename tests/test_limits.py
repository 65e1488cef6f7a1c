"""Past each limit a game is refused with a message, in a process that is not allowed much memory."""

import base64
import subprocess
import sys
import zlib

import pytest
from PIL import Image

from tests.level_files import tile_layer, write_tmj

pytestmark = pytest.mark.compiled_only

GIGABYTE = 1 << 30
CAPPED = f"""
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, ({GIGABYTE}, {GIGABYTE}))
from ecsgame.cli.main import main
sys.exit(main())
"""

MAP = "entity = [{ Tilemap = { file = 'level.tmj' } }]"
RABBITS = "entity = [{ prefab = 'a' }]\n[prefab.a]\nSpawner = { prefab = 'a', every = '1 tick' }\n"
HEIR = "entity = [{ prefab = 'a' }]\nrule = [{ on = 'spawn', tag = 'a', do = { spawn = 'a', count = %d } }]\n"
ECHO = "rule = [{ on = 'start', do = { emit = 'a' } }, { on = 'a', do = [%s] }]"
GROWTH = "vars.it = 'x'\nrule = [{ on = 'timer', every = '1 tick', do = { set = 'it', to = '%s' } }]"


def huge_file(folder):
    with (folder / "game.toml").open("ab") as file:
        file.truncate(2 * GIGABYTE)


def includes(folder):
    with (folder / "game.toml").open("a") as file:
        file.write("include = '0.toml'")
    for number in range(20):
        (folder / f"{number}.toml").write_text(f"game.include = '{number + 1}.toml'")


def huge_image(folder):
    """Only its header says so."""
    Image.new("RGBA", (1, 1)).save(folder / "huge.png")
    data = (folder / "huge.png").read_bytes()
    header = b"IHDR" + (60_000).to_bytes(4) * 2 + data[24:29]
    (folder / "huge.png").write_bytes(data[:12] + header + zlib.crc32(header).to_bytes(4) + data[33:])


def huge_map(folder):
    write_tmj(folder, tile_layer(["1"], width=100_000, height=100_000))


def packed_map(folder):
    """Two gigabytes of zeros in two megabytes."""
    packer = zlib.compressobj()
    first, more = (packer.compress(bytes(2**20)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    data = base64.b64encode(first + more * 2047).decode()
    write_tmj(folder, tile_layer(["..", ".."], data=data, encoding="base64", compression="zlib"))


# The game, what else it needs in its folder, and the refusal.
PAST_LIMITS = {
    "file size": ("", huge_file, "game.toml: larger than the limit of 2 MB"),
    "nesting": ("vars.it = " + "[" * 500_000, None, "nested deeper than the limit"),
    "include depth": ("", includes, "included 16 deep"),
    "entity count": ("entity = [{ count = 1_000_000_000 }]", None, "past max_entities"),
    "a spawner of itself": (RABBITS, None, "limit of 250,000 entities"),
    "overlapping bodies": (RABBITS + "Collider = { circle = 5 }\nBody = {}", None, "possible impacts"),
    "overlapping reports": (RABBITS + "Collider = { circle = 5, contact = 1 }", None, "in one place"),
    "overlapping pairs": (
        "entity = [{ Collider = { circle = 5, contact = 1 }, count = 100_000 }]",
        None,
        "overlapping pairs",
    ),
    "a heap of characters": (RABBITS + "Collider = { circle = 5 }\nCharacter = {}", None, "in one place"),
    "a spawn rule of itself": (HEIR % 1 + "[prefab.a]", None, "a rule that triggers itself"),
    "a spawn rule of many bodies": (
        HEIR % 2 + "[prefab.a]\nCollider = { circle = 5 }\nBody = {}",
        None,
        "a rule that triggers itself",
    ),
    "an event that emits itself": (ECHO % "{ emit = 'a' }", None, "a rule that triggers itself"),
    "delayed events that multiply": (ECHO % ("{ emit = 'a', after = 0 }," * 64), None, "waiting events"),
    "particles": ("entity = [{ Emitter = { burst = 300_000 }, count = 100 }]", None, "1,000,000 particles"),
    "expression size": (GROWTH % ("1 + " * 100_000 + "1"), None, "limited to 2000 characters"),
    "expression result": (GROWTH % "it + it", None, "limited to 100,000 characters"),
    "shown text": (
        f"vars.it = '{'x' * 90_000}'\nentity = [{{ Button = {{ label = 'Go {'{it}' * 30_000}' }} }}]",
        None,
        "limited to 100,000 characters",
    ),
    "image size": ("entity = [{ Sprite = { image = 'huge.png' } }]", huge_image, "8192 pixels on a side"),
    "map size": (MAP, huge_map, "limit of 33,554,432 cells"),
    "decompressed data": (MAP, packed_map, "4 cells, but there are more"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.parametrize(("text", "prepare", "message"), PAST_LIMITS.values(), ids=PAST_LIMITS)
def test_past_a_limit_the_game_is_refused(write_game, text, prepare, message):
    folder = write_game(text)
    if prepare:
        prepare(folder)
    command = [sys.executable, "-c", CAPPED, "run", folder, "--headless"]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (ran.returncode, message in ran.stderr) == (2, True), ran.stderr[-2000:]
    assert len(ran.stderr) < 1000
