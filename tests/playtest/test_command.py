import os
import re
import secrets
import subprocess
import sys
import tempfile
from html.parser import HTMLParser
from pathlib import Path

import pytest

from ecsgame.data.loader import load_definition
from ecsgame.game.saves import users_save_folder
from ecsgame.playtest.player import Player
from ecsgame.playtest.results import Move
from ecsgame.testing import playtest
from tests.playtest.games import DIVIDES

pytestmark = pytest.mark.compiled_only

BUDGET = ("--runs", "3", "--ticks", "900")
SAVES = """
[saved]
best = 0
[[rule]]
on = "input"
input = "key.s"
do = [{ set = "best", to = "best + 1" }, { save_slot = "1" }]
"""


def files_in(folder):
    return {file.name: file.read_bytes() for file in Path(folder).iterdir()}


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.links, self.texts = [], [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.texts.append(data)


def test_the_report_stands_alone_and_keeps_texts_as_text(ecsgame, write):
    result = ecsgame("playtest", write(DIVIDES), *BUDGET, "--workers", 1)
    assert result.status == 1
    assert "1 finding in 3 runs; 1 scene and 1 rule never reached" in result.out
    assert re.search(r"playing: [\d,]+ of 2,700", result.err)
    page = Page(Path("playtest/report.html").read_text("utf-8"))
    assert {"<b>Tom & Jerry</b>", "<i>secret", "input: key.y", "score", "2 of 3"} <= set(page.texts)
    assert "script" not in page.tags and page.tags.count("figure") == 3
    assert [link for link in page.links if not link.startswith("data:image/")] == ["1-exception.replay"]


def test_the_report_charts_a_count_and_maps_only_where_something_went(write, tmp_path):
    game = write("""
[vars]
level = 1
slain = 0
[[entity]]
Position = {}
Velocity = { x = 90 }
Background = { image = "stars.png" }
[[rule]]
on = "timer"
every = 0.1
do = { set = "slain", to = "slain + 1" }
""")
    playtest(game, ticks=1600, out=tmp_path / "out")
    texts = Page((tmp_path / "out/report.html").read_text("utf-8")).texts
    assert {"slain", "Nothing moved."} <= set(texts) and "level" not in texts


def test_the_number_of_workers_changes_nothing(ecsgame, write):
    for workers in (1, 2):
        assert (
            ecsgame("playtest", write(DIVIDES), *BUDGET, "--workers", workers, "--out", workers).status == 1
        )
    assert files_in("1") == files_in("2")


@pytest.mark.skipif(sys.platform == "win32", reason="the cluster is set up for POSIX")
def test_a_ray_cluster_finds_the_same(ecsgame, write):
    game = write(DIVIDES)
    ecsgame("playtest", game, *BUDGET, "--workers", 1, "--out", "here")
    environment = os.environ | {"RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN": secrets.token_hex()}
    options = {"env": environment, "text": True, "stdout": subprocess.PIPE}
    # A socket's path must be short.
    with tempfile.TemporaryDirectory(dir="/tmp", ignore_cleanup_errors=True) as scratch:
        head = [sys.executable, Path(__file__).with_name("ray_head.py"), scratch]
        with subprocess.Popen(head, stdin=subprocess.PIPE, **options) as cluster:
            address = cluster.stdout.readline().strip()
            assert address.startswith("127.0.0.1:")
            command = [sys.executable, "-m", "ecsgame", "playtest", game, *BUDGET, "--ray", address]
            assert subprocess.run(command, timeout=300, **options).returncode == 1
    assert files_in("playtest") == files_in("here")


def test_real_saves_are_not_touched(ecsgame, write, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    before = sorted(users_save_folder().rglob("*"))
    result = ecsgame("playtest", write(SAVES), "--runs", 1, "--ticks", 400)
    assert result.status == 0
    assert "everything was reached" in result.out
    assert sorted(users_save_folder().rglob("*")) == before


def test_slots_go_back_with_a_checkpoint(write):
    player = Player(load_definition(write(SAVES)), 0)
    empty = player.checkpoint()
    assert list(player.play(Move(2, frozenset(["key.s"])))) == []
    full = player.checkpoint()
    player.go_back(empty)
    assert not player.game.world.scenes.slots
    player.go_back(full)
    player.game.world.scenes.load_slot("1")
    assert list(player.play(Move(2))) == []


def test_only_an_earlier_playtests_files_are_replaced(ecsgame, write):
    run = ("--runs", 1, "--ticks", 5)
    assert ecsgame("playtest", write("playtest.invariants = ['tick < 2']"), *run).status == 1
    Path("playtest/notes.txt").write_text("mine")
    assert ecsgame("playtest", write(), *run).status == 0
    assert files_in("playtest").keys() == {"report.html", "notes.txt"}
    Path("playtest/report.html").write_text("mine")
    result = ecsgame("playtest", write(), *run)
    assert result.status == 2 and "in the way" in result.err
    assert Path("playtest/report.html").read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["shooter", "--runs", 0], "from 1 up"),
        (["shooter", "--runs", 10**9], "1 to 10,000 runs"),
        (["shooter", "--ray", "local"], "ray start"),
        (["shootr"], "Did you mean shooter"),
    ],
)
def test_a_wrong_request_is_refused(ecsgame, arguments, message):
    result = ecsgame("playtest", *arguments)
    assert result.status == 2 and message in result.err


def test_bots_click_buttons_and_type(write):
    game = write("""
[vars]
name = ""
[[entity]]
Panel = { focusable = true, items = [{ entry = "name" }] }
[[entity]]
Panel = { anchor = "top", focusable = false, items = [{ button = "Go" }] }
[[rule]]
on = "go"
if = "name"
do = { quit = true }
""")
    assert playtest(game, ticks=500).rules == []
