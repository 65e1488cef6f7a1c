"""Each kind of fault is found and replayed, and what only looks like one is left alone."""

import json
import re

import pytest

from ecsgame import App, Game, Position
from ecsgame.errors import EcsGameError
from ecsgame.game.recordings import read_recording
from ecsgame.playtest import hangs
from ecsgame.playtest.recording import FindingReplay
from ecsgame.playtest.results import Fault, Finding, Job, Move, Route
from ecsgame.playtest.shortening import shorten
from ecsgame.testing import playtest
from tests.playtest.games import WALKER

pytestmark = pytest.mark.compiled_only

LEDGE = """
gravity = [0, 1500]
[[entity]]
Position = { x = 100, y = 400 }
Collider = { box = [200, 20] }
[[entity]]
tags = ["hero"]
Position = { x = 100, y = 370 }
Collider = { box = [20, 20] }
Character = {}
Steering = { axes = "x" }
"""
ROCK = "[[entity]]\ntags = ['rock']\nPosition = { x = 500, y = 300 }\nCollider = { box = [300, 300] }\n"
GUN = """
tick_rate = 10
[prefab.shot]
Figure = { circle = 3 }
Velocity = { y = -600 }
%s
[[entity]]
Position = { x = 400, y = 300 }
Spawner = { prefab = "shot", every = 0.5 }
"""
STILL_GUN = GUN.replace("y = -600", "y = 0")
STUCK = """
@system(stage="late")
def trap(world, dt):
    at = world.get(world.tagged("hero")[0], Position)
    if at.x > 300:
        at.x, at.y = 500, 300
"""
ON_X = "@system\ndef on_x(world, dt):\n    if world.input.pressed('key.x'):\n        %s\n"
LIVES = (
    "[vars]\nlives = 2\n[[rule]]\non = 'input'\ninput = 'key.x'\ndo = { set = 'lives', to = 'lives - 1' }\n"
)
STATED = "p = Plugin('p')\n@p.invariant\ndef alive(world):\n    assert world.vars['lives'] >= 0, 'too few'\n"

FAULTS = {
    "exception": ("", ON_X % "[][0]", r"made/script.py:5: IndexError", 2),
    "drawing": (LIVES + "[[entity]]\nPosition = {}\nText = { text = '{6 / lives}' }", None, "by zero", 2),
    "outside": (LEDGE, None, "hero has left the world", 0),
    "wall": (WALKER + ROCK, STUCK, "hero is stuck inside rock", 0),
    "growth": (GUN % "", None, "shot entities that are far outside .* only grow", 0),
    "growth-in-sight": (STILL_GUN % "", None, "shot entities only grow", 0),
    "invariant": (
        "playtest.invariants = ['lives >= 0']\n" + LIVES,
        None,
        "does not hold, with lives = -1",
        0,
    ),
    "invariant-in-python": (LIVES, STATED, "alive does not hold: too few", 0),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_found_and_its_recording_shows_it_again(ecsgame, write, name):
    toml, script, message, status = FAULTS[name]
    found = ecsgame(
        "playtest", write(toml, script), "--runs", 1, "--ticks", 2500 if "growth" in name else 1000
    )
    assert found.status == 1 and "1 finding in" in found.out
    assert re.search(message, found.out)
    replayed = ecsgame("replay", f"playtest/1-{name.partition('-')[0]}.replay", "--headless")
    assert replayed.status == status
    assert re.search(message, replayed.err) and "no longer" not in replayed.err


SOUND = {
    "a pit that sends the hero back": (
        LEDGE
        + "[[rule]]\non = 'timer'\nevery = 1\ntag = 'hero'\nif = 'hero.y > 2500'\ndo = { restart = true }",
        None,
    ),
    "ground far below the screen": (
        LEDGE + "[[entity]]\nPosition = { y = 9000 }\nCollider = { box = [90000, 20] }",
        None,
    ),
    "a faller that is to be ignored": ("playtest.ignore = ['hero']" + LEDGE, None),
    "a world without edges": (WALKER.replace("clamp", "open") + "Camera = { limits = 'none' }", None),
    "a ghost that its masks let into walls": (
        WALKER.replace("20] }", "20], collision = 2 }") + ROCK,
        STUCK,
    ),
    "shots that end at the edge": (GUN % "Bounds = { mode = 'despawn' }", None),
    "shots that last for a while": (GUN % "Lifetime = { duration = 20 }", None),
    "a pile with a limit": (
        STILL_GUN % ""
        + "[[rule]]\non = 'spawn'\nif = 'count(\"shot\") > 200'\ndo = { despawn = 'first(\"shot\")' }",
        None,
    ),
    "what the player builds": (
        "tick_rate = 10\n[prefab.dot]\nFigure = { circle = 3 }\n"
        "[[rule]]\non = 'input'\ninput = 'mouse.left'\nwhen = 'held'\ndo = { spawn = 'dot', at = [9, 9] }",
        None,
    ),
    "a slow first use of something": (
        "",
        "import functools, time\nload = functools.cache(lambda: time.sleep(0.15))\n" + ON_X % "load()",
    ),
    "a click, which always comes with a pointer": (
        "",
        ON_X.replace("key.x", "mouse.left") % "world.overlapping(world.pointer)",
    ),
    "a script that exits": ("", ON_X % "raise SystemExit"),
}


@pytest.mark.parametrize("name", SOUND)
def test_no_false_alarm_on(write, name):
    assert playtest(write(*SOUND[name]), ticks=2500).scenes == []


@pytest.mark.parametrize("work", ["time.sleep(0.06)", "sum(range(3_000_000))"])
def test_a_tick_that_is_always_slow_is_found(write, work, tmp_path):
    script = f"import time\n@system\ndef stall(world, dt):\n    if world.tick == 20:\n        {work}\n"
    with pytest.raises(AssertionError, match=r"In main, on tick 20: a tick takes \d+ ms"):
        playtest(write("playtest.slow_tick = '10 ms'", script), ticks=30, out=tmp_path / "out")


def test_a_tick_that_never_ends_is_broken_off(write, monkeypatch, tmp_path):
    monkeypatch.setattr(hangs, "LONGEST_TICK", 0.3)
    with pytest.raises(AssertionError, match=r"a tick never ends: made/script.py:5"):
        playtest(write("", ON_X % "while world: pass"), out=tmp_path / "out")


def test_a_recording_has_only_the_moves_that_matter(write, tmp_path):
    with pytest.raises(AssertionError, match="lives >= 0 does not hold"):
        playtest(write(LIVES + WALKER), ticks=1500, invariants=["lives >= 0"], out=tmp_path / "out")
    lines = [json.loads(it) for it in (tmp_path / "out/1-invariant.replay").read_text().splitlines()[1:]]
    presses = [event for line in lines if line[0] == "input" for event in line[1:] if event[0] == "press"]
    assert presses == [["press", "key.x"]] * 3
    assert sum(line[0] == "tick" for line in lines) <= 10


def test_a_long_route_loses_its_idle_moves_for_few_ticks(write):
    job = Job(write(LIVES + WALKER) / "game.toml", 0, 1, ("lives >= 0 or tick < 3000",))
    idle, press = Move(50), [Move(1, frozenset(["key.x"])), Move(1)]
    route = Route(0, (*[idle] * 60, *press, *[idle] * 10, *press, *[idle] * 10, *press))
    finding = Finding(Fault("invariant", job.invariants[0], ""), route, route.ticks)
    ticks_before = hangs.PULSE.beats // 2
    assert 3000 <= shorten(job, finding).route.ticks < 3200
    assert hangs.PULSE.beats // 2 - ticks_before < 4 * route.ticks


def test_a_window_shows_the_last_seconds_before_a_fault(write, tmp_path):
    game = write("tick_rate = 10\nplaytest.invariants = ['tick < 150']")
    with pytest.raises(AssertionError):
        playtest(game, ticks=400, out=tmp_path / "out")
    replay = FindingReplay(read_recording(tmp_path / "out/1-invariant.replay"), game / "game.toml")
    replay.skip_ahead()
    assert (replay.played, replay.ticks) == (50, 150)


def test_a_replay_says_when_the_fault_has_been_mended(ecsgame, write):
    ecsgame("playtest", write(*FAULTS["invariant"][:2]), "--runs", 1, "--ticks", 300)
    write(FAULTS["invariant"][0].replace("lives - 1", "max(lives - 1, 0)"))
    assert (
        "no longer shows that lives >= 0"
        in ecsgame("replay", "playtest/1-invariant.replay", "--headless").err
    )


def test_a_fault_that_only_going_back_causes_is_no_finding(ecsgame, write):
    script = "seen = set()\n@system\ndef count(world, dt):\n    assert world.tick not in seen\n"
    game = write("tick_rate = 10", script + "    seen.add(world.tick)")
    result = ecsgame("playtest", game, "--runs", 1, "--ticks", 1000)
    assert result.status == 0 and "state outside its world" in result.out


def test_a_seed_with_which_the_game_cannot_start_is_a_finding(ecsgame, write):
    game = write("[[entity]]\nPosition = { x = '1 / random_int(0, 1)' }")
    result = ecsgame("playtest", game, "--runs", 6, "--ticks", 5, "--workers", 1)
    assert result.status == 1 and result.out.startswith("With seed 1: made/game.toml:4")
    assert "by zero" in ecsgame("replay", "playtest/1-exception.replay", "--headless").err


def test_an_invariant_holds_where_its_variable_or_its_entity_is_not(write):
    game = write(f"[scene.other]\nvars = {{ fuel = -1 }}\n[prefab.boss]\nPosition = {{}}\n{WALKER}")
    unreached = playtest(game, ticks=50, invariants=["fuel >= 0", "first('boss').x < 0"])
    assert unreached == (["other"], [])


def test_a_misspelt_invariant_is_refused_at_once(write):
    with pytest.raises(EcsGameError, match="Did you mean lives"):
        playtest(write(LIVES), invariants=["livs >= 0"])
    with pytest.raises(EcsGameError, match=r"game.toml:3: .*Did you mean lives"):
        Game.load(write("playtest.invariants = ['livs >= 0']\n" + LIVES))


def test_a_test_can_give_an_app_and_a_function(tmp_path):
    app = App(playtest={"invariants": ["tick >= 0"]})

    @app.scene
    def main(world):
        world.spawn(Position(0, 0))

    def is_early(world):
        return world.tick < 40

    with pytest.raises(AssertionError, match="on tick 40: is_early does not hold"):
        playtest(Game.load(app), ticks=100, invariants=[is_early], out=tmp_path)
