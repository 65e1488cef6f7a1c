"""What `pack --web` decides without a browser or a download. tests/web plays the result."""

import hashlib
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from zipfile import ZipFile

import pytest

from benchmarks.browser import serving
from ecsgame import Game
from ecsgame.cli.main import main
from ecsgame.cli.web import downloads
from ecsgame.cli.web import serving as own_server
from ecsgame.cli.web.contents import Contents
from ecsgame.cli.web.engine import PACKAGE, built_wheels, compiled_engine, compiled_sources
from ecsgame.errors import EcsGameError
from ecsgame.hosts.web.touch import touch_controls

pytestmark = pytest.mark.compiled_only


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ECSGAME_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """The file that a registry on this machine has for Pyodide."""
    file = tmp_path / "registry" / "pyodide" / "-" / f"pyodide-{downloads.PYODIDE}.tgz"
    file.parent.mkdir(parents=True)
    monkeypatch.setattr(downloads, "PYODIDE_SHA256", hashlib.sha256(b"runtime").hexdigest())
    with serving(tmp_path / "registry") as address:
        monkeypatch.delenv("npm_config_registry", raising=False)
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", f"{address}/")
        yield file


def test_the_runtime_is_fetched_once_and_again_if_the_cache_is_damaged(registry):
    registry.write_bytes(b"runtime")
    downloads.pyodide_archive().write_bytes(b"runt")
    assert downloads.pyodide_archive().read_bytes() == b"runtime"
    registry.unlink()
    assert downloads.pyodide_archive().read_bytes() == b"runtime"


def test_a_runtime_that_is_missing_or_has_another_hash_is_refused(registry):
    with pytest.raises(EcsGameError, match=r"cannot fetch .*404"):
        downloads.pyodide_archive()
    registry.write_bytes(b"something else")
    with pytest.raises(EcsGameError, match="SHA-256 differs"):
        downloads.pyodide_archive()
    assert list(downloads.cache_folder().iterdir()) == []


@pytest.mark.parametrize("edit", [b"", b"edited = True\n"])
def test_a_compiled_engine_is_used_only_with_its_own_source(edit):
    (folder := built_wheels() / "build").mkdir(parents=True)
    with ZipFile(folder / "ecsgame.whl", "w") as wheel:
        for file in (*compiled_sources(), *PACKAGE.rglob("*.pxd")):
            extra = edit * (file.name == "store.py")
            wheel.writestr(file.relative_to(PACKAGE.parent).as_posix(), file.read_bytes() + extra)
        wheel.writestr("ecsgame/core/store.so", b"binary")
    assert compiled_engine() == ({} if edit else {"ecsgame/core/store.so": b"binary"})


@pytest.mark.parametrize(
    ("module", "cause"),
    [
        ("tkinter", "cannot run in a browser"),
        ("pyglet.window", "cannot run in a browser"),
        ("PIL.Image", "Make a Picture from a NumPy array"),
        ("no_such_package", "is not installed"),
    ],
)
def test_a_package_that_cannot_run_is_named(module, cause, write_game, tmp_path, capsys):
    folder = write_game("", script=f"def later():\n    import {module}\n")
    assert main(["pack", str(folder), "--web", "--out", str(tmp_path / "out")]) == 2
    message = capsys.readouterr().err
    assert f"game.py imports {module.partition('.')[0]}," in message and cause in message
    assert not (tmp_path / "out").exists()


def test_only_what_a_game_needs_goes_in(load):
    script = """
        import sys
        import helper
        import sortedcontainers

        try:
            import tkinter
        except ImportError:
            pass
        if sys.platform != "emscripten":
            import miniaudio

        def picture(kind):
            return f"capsule_{kind}.png"
    """
    contents = Contents(load("", script=script, **{"helper.py": "SOUND = 'coin.wav'"}).definition)
    wanted = {"/libraries/sortedcontainers/sortedlist.py", "/games/demo/helper.py"}
    assert wanted | {"/app/assets/coin.wav", "/app/assets/capsule_life.png"} <= contents.files.keys()
    assert not any("music" in path or "miniaudio" in path for path in contents.files)
    assert not contents.needs_numpy and not contents.fonts
    assert Contents(Game.load("boids").definition).needs_numpy


def test_a_zip_that_the_maker_made_is_left_alone(tmp_path, capsys):
    with ZipFile(tmp_path / "shooter.zip", "w") as mine:
        mine.writestr("notes.txt", "mine")
    assert main(["pack", "shooter", "--web", "--out", str(tmp_path)]) == 2
    assert "did not make it" in capsys.readouterr().err
    assert ZipFile(tmp_path / "shooter.zip").namelist() == ["notes.txt"]


@pytest.mark.parametrize(
    ("asked", "ways", "buttons"),
    [
        (["mouse.left"], [], {}),
        (["left", "right", "jump"], ["left", "right"], {"key.space": "jump"}),
        (["key.a", "key.d", "key.page_up"], ["left", "right"], {"key.page_up": "page up"}),
        (["key.s"], [], {"key.s": "s"}),
    ],
)
def test_a_touch_screen_gets_the_keys_that_the_game_asks_about(asked, ways, buttons, load):
    given = load("").input
    for name in asked:
        given.held(name)
    controls = touch_controls(given)
    assert (list(controls["ways"]), controls["buttons"]) == (ways, buttons)


def test_serve_gives_out_the_page_on_a_free_port_until_ctrl_c(ecsgame, monkeypatch, capsys):
    def pack(definition, destination, wheel):
        destination.mkdir(parents=True)
        (destination / "index.html").write_text("page")
        (destination / "main.js").write_text("script")

    answers = []

    def visit_and_interrupt(server):
        host, port = re.search(r"http://([\d.]+):(\d+)/", capsys.readouterr().out).groups()
        assert server.server_address == ("127.0.0.1", int(port))
        with ThreadPoolExecutor() as thread:
            for path in ("/", "/main.js"):
                thread.submit(server.handle_request)
                (connection := HTTPConnection(host, int(port), timeout=30)).request("GET", path)
                with connection.getresponse() as it:
                    answers.append((it.read(), it.headers["Content-Type"], it.headers["Cache-Control"]))
        raise KeyboardInterrupt

    monkeypatch.setattr("ecsgame.cli.pack.pack_for_web", pack)
    monkeypatch.setattr(own_server.Server, "serve_forever", visit_and_interrupt)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(own_server, "USUAL_PORT", taken.getsockname()[1])
        assert ecsgame("pack", "bouncing_box", "--web", "--serve").status == 0
    assert answers == [(b"page", "text/html", "no-cache"), (b"script", "text/javascript", "no-cache")]


def test_all_that_new_writes_goes_in_or_is_passed_over_in_silence(ecsgame):
    ecsgame("new", "fresh")
    assert [file.name for file in Contents(Game.load("fresh").definition).own.nearby] == ["game.toml"]
