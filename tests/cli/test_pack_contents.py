"""What `pack` ships and what it leaves alone, with a stand-in for PyInstaller's minute of work."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from ecsgame.cli import pack
from ecsgame.cli.main import main
from ecsgame.core.assets import bundled_folder
from ecsgame.data.finding import bundled_games

STRAYS = [
    *("taxes.pdf", "IMG_0001.jpg", "photos/beach.png", "prod.env", ".env", "notes.txt", "credentials.json"),
    *("node_modules/left-pad/logo.png", "node_modules/gyp/gyp.py", "art/hero.psd", "test_demo.py"),
]


@pytest.fixture(autouse=True)
def builds(monkeypatch):
    """The commands that were given to PyInstaller."""
    commands = []

    def build(command, cwd, **options):
        commands.append(command)
        name = next(it for it in command if it.startswith("--name=")).removeprefix("--name=")
        shutil.copytree(cwd / "data/packed_game", cwd / "dist" / name / "_internal/packed_game")
        put(cwd / "dist" / name, {name: f"build {len(commands)}"})
        if pack.sys.platform == "darwin":
            put(cwd / "dist", {f"{name}.app/Contents/MacOS/{name}": ""})
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.setattr(pack, "subprocess", SimpleNamespace(run=build))
    monkeypatch.setattr(pack, "_hidden_and_excluded", lambda scripts: ([], []))
    monkeypatch.setattr(pack, "_our_files", list)
    return commands


def put(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def contents(folder):
    files = (it for it in Path(folder).rglob("*") if it.is_file())
    return {it.relative_to(folder).as_posix(): it.read_bytes() for it in files}


def shipped(name="demo"):
    return set(contents(f"dist/{name}/_internal/packed_game"))


def link(path, target):
    try:
        path.symlink_to(target, target.is_dir())
    except OSError:
        pytest.skip("this user may not make links")
    if not path.is_symlink():
        pytest.skip("this system makes no links")


def test_only_code_and_what_the_game_can_name_go_in_and_are_listed(ecsgame, write_game):
    script = """
        from pathlib import Path

        # Do not ship prod.env.
        def later(n):
            import helpers.words
            here = Path(__file__).parent
            return f"cards/{n}.png", "wave" + str(n) + ".csv", here / "data" / "book.dat", here / "music"
    """
    folder = write_game(
        "vars.n = 1\nprefab.a.Sprite.image = 'enemy_{n}.png'\nvars.next = 'Boss.PNG'", script=script
    )
    wanted = {
        "helpers/words.py": "FILE = 'words.bin'",
        "deploy.py": "open('prod.env')",
        "level2.tmj": json.dumps({"tilesets": [{"source": "art/tiles.tsx"}]}),
        "art/tiles.tsx": '<tileset><image source="rock &amp; ice.png"/></tileset>',
    }
    wanted |= dict.fromkeys(["art/rock & ice.png", "enemy_2.png", "boss.png", "cards/7.png", "wave1.csv"], "")
    wanted |= dict.fromkeys(["data/book.dat", "words.bin", "music/Título.ogg"], "")
    put(folder, wanted | dict.fromkeys([*STRAYS, "music/receipt.pdf"], ""))
    result = ecsgame("pack", folder)
    assert shipped() == {"game.toml", "game.py", *wanted}
    going, staying = result.out.split("These stay out")
    assert {line.strip() for line in going.splitlines()[1:]} == shipped()
    assert "  taxes.pdf\n" in staying


@pytest.mark.parametrize("sample", ["platformer", "quest", "sky_raid", "towers"])
def test_a_sample_goes_in_whole(ecsgame, sample):
    assert ecsgame("pack", sample).status == 0
    own = {name for name in contents(bundled_games()[sample].parent) if "__pycache__" not in name}
    assert shipped(sample) == own - {"preview.png"}


def test_nothing_is_reached_through_a_link_out_of_the_folder(ecsgame, write_game, tmp_path):
    folder = write_game("", script="KIND = '.png'")
    put(tmp_path, {"private/passport.png": "", "private/tool.py": "", "demo/art/own.png": ""})
    link(folder / "linked.png", tmp_path / "private/passport.png")
    link(folder / "linked", tmp_path / "private")
    link(folder / "alias.png", folder / "art/own.png")
    link(folder / "art/up", tmp_path)
    assert ecsgame("pack", folder).status == 0
    assert shipped() == {"game.toml", "game.py", "art/own.png", "alias.png"}


def test_a_game_that_needs_such_a_link_is_refused(ecsgame, write_game, tmp_path):
    folder = write_game("[[entity]]\nSprite = { image = 'ship.png' }")
    link(folder / "ship.png", Path(shutil.copy(bundled_folder("assets") / "plane.png", tmp_path)))
    assert "links to a file outside the game's folder" in ecsgame("pack", folder).err


def test_so_is_one_whose_later_level_needs_a_picture_from_outside(ecsgame, write_game, tmp_path):
    put(tmp_path, {"sky.png": ""})
    folder = write_game("", **{"two.tmx": '<map><image source="../sky.png"/></map>'})
    unused = ecsgame("pack", folder)
    assert (unused.status, "sky.png" in unused.out.split("These stay out")[1]) == (0, True)
    write_game("vars.level = 'two'\nprefab.next.Tilemap.file = '{level}.tmx'")
    assert "sky.png is outside the game's folder" in ecsgame("pack", folder).err


def test_repacking_drops_its_own_old_files_and_keeps_the_makers(ecsgame, write_game, monkeypatch):
    monkeypatch.chdir(write_game("vars.a = 'old/a.png'", script="KIND = '.txt'"))
    put(Path(), {"old/a.png": ""})
    ecsgame("pack", ".", "--out", "out")
    added = {"README.txt": "read me", "_internal/steam_api.dll": "steam", "extras/map.pdf": "map"}
    put(Path("out/demo"), added)
    write_game("", script="KIND = '.txt'")
    assert ecsgame("pack", ".", "--out", "out").status == 0
    after = contents("out/demo")
    assert {name: after[name].decode() for name in (*added, "demo")} == added | {"demo": "build 2"}
    assert {it.name for it in Path("out/demo/_internal/packed_game").iterdir()} == {"game.toml", "game.py"}
    assert [it.name for it in Path("out").iterdir()] == ["demo"]


def test_so_it_does_over_a_folder_packed_by_the_first_release(ecsgame, write_game):
    put(Path("dist/demo"), {"demo": "", "_internal/packed_game/prod.env": "", "README.txt": "read me"})
    assert ecsgame("pack", write_game("")).status == 0
    assert (shipped(), Path("dist/demo/README.txt").read_text()) == ({"game.toml"}, "read me")


def test_a_file_of_the_makers_that_is_in_the_way_stops_it(ecsgame, write_game):
    ecsgame("pack", write_game(""))
    put(Path("dist/demo"), {"_internal/packed_game/game.py": "mine"})
    before = contents("dist")
    result = ecsgame("pack", write_game("", script=""))
    assert (result.status, "in the way" in result.err, contents("dist")) == (2, True, before)


def test_a_locked_file_stops_it_and_the_earlier_game_stays_whole(ecsgame, write_game, monkeypatch):
    ecsgame("pack", write_game("", script=""))
    before, locked = contents("dist"), Path("dist/demo/_internal/packed_game/game.toml").absolute()
    rename = Path.rename

    def as_on_windows(path, target):
        if path == locked:
            raise PermissionError(13, "The file is in use")
        return rename(path, target)

    if sys.platform != "win32":
        monkeypatch.setattr(Path, "rename", as_on_windows)
    with locked.open():
        result = ecsgame("pack", "demo")
    assert (result.status, "Made" in result.out, contents("dist")) == (2, False, before)
    assert f"cannot replace {locked}" in result.err


@pytest.mark.skipif(sys.platform != "linux", reason="it borrows a Linux program")
def test_a_game_that_is_running_is_not_replaced(ecsgame, write_game):
    ecsgame("pack", write_game(""))
    shutil.copy(shutil.which("cat"), "dist/demo/demo")
    with subprocess.Popen(["cat"], executable="dist/demo/demo", stdin=subprocess.PIPE):
        assert "Close what is using it" in ecsgame("pack", "demo").err


@pytest.mark.parametrize(
    ("system", "windowed", "program"),
    [("linux", False, "demo"), ("win32", True, "demo.exe"), ("darwin", True, "demo.app")],
)
def test_windows_gets_no_console_and_macos_an_app(
    ecsgame, write_game, builds, monkeypatch, system, windowed, program
):
    monkeypatch.setattr(pack, "sys", SimpleNamespace(**vars(sys) | {"platform": system}))
    result = ecsgame("pack", write_game(""))
    assert ("--windowed" in builds[0], Path(result.out.split("start it with ")[1].strip()).name) == (
        windowed,
        program,
    )
    if system == "darwin":
        assert set(contents("dist/demo")) == {".packed-files", "demo.app/Contents/MacOS/demo"}


def test_a_game_plays_with_no_console(write_game, tmp_path, monkeypatch):
    folder = write_game("", script="import sys\nprint('♥')\nsys.stdout.write('a')")
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["run", str(folder), "--headless", "--ticks", "2", "--dump", str(tmp_path / "a.json")]) == 0
    assert json.loads((tmp_path / "a.json").read_text())["tick"] == 2


@pytest.mark.parametrize("page", ['page id=0 file="pixel_0.png"', '<page id="0" file="pixel_0.png"/>'])
def test_icons_and_the_pictures_of_a_bitmap_font_go_in(ecsgame, write_game, page):
    folder = write_game(
        "prefab.a.Text = { text = '[icon=key.png] [icon=gem_{1}.png]', font = 'art/pixel.fnt' }"
    )
    wanted = {"art/pixel.fnt": page, "art/pixel_0.png": "", "key.png": "", "gem_1.png": ""}
    put(folder, {**wanted, "other.png": ""})
    ecsgame("pack", folder)
    assert shipped() == {"game.toml", *wanted}
