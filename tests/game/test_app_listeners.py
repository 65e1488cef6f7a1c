"""`@app.on` hears inputs and the clock as a rule does."""

import pytest

from ecsgame import App, EcsGameError, Game, PlayerInput, Tags
from ecsgame.testing import hold
from tests.editing import Editor


@pytest.mark.parametrize(
    ("event", "keys", "ticks"),
    [
        ("input", {"input": "jump"}, [1]),
        ("input", {"input": "key.space", "when": "held"}, [1, 2, 3]),
        ("input", {"input": "jump", "when": "released"}, [4]),
        ("timer", {"every": "2.5 ticks"}, [3, 5, 8, 10]),
        ("timer", {"after": 0.1}, [6]),
    ],
)
def test_a_listener_runs_on_the_ticks_that_a_rule_does(tmp_path, event, keys, ticks):
    written = "".join(f"{key} = {value!r}\n" for key, value in keys.items())
    rule = f"[[rule]]\non = '{event}'\n{written}do = {{ set = 'ruled', to = 'ruled + [tick]' }}"
    (tmp_path / "rule.toml").write_text(rule, "utf-8")
    app = App(vars={"ruled": [], "heard": []}, include=str(tmp_path / "rule.toml"))
    app.on(event, **keys)(lambda world, _: world.vars["heard"].append(world.tick))
    game = Game.load(app)
    start = game.snapshot()
    for _ in range(2):
        game.restore(start)
        hold(game, "jump", ticks=3)
        game.step(10 - game.tick)
        assert game.vars["heard"] == game.vars["ruled"] == ticks


def test_with_a_tag_it_runs_for_each_entity_whose_player_pressed():
    app, heard = App(), []
    app.on("input", input="jump", tag="hero")(lambda world, event: heard.append(event.entity))

    @app.scene
    def main(world):
        for player in (1, 2):
            world.spawn(Tags("hero"), PlayerInput(player))

    game = Game.load(app)
    hold(game, "pad2.a", ticks=2)
    assert heard == game.world.tagged("hero")[1:]


@pytest.mark.parametrize(
    ("event", "keys", "remedy"),
    [
        ("input", {}, "input="),
        ("mouse.left", {}, 'input="mouse.left"'),
        ("died", {"when": "held"}, "input="),
        ("input", {"input": "jump", "when": "down"}, "pressed"),
        ("start", {"every": 1}, '"timer"'),
        ("timer", {"every": 1, "after": 2}, "instead"),
    ],
)
def test_one_that_could_never_run_is_refused(event, keys, remedy):
    with pytest.raises(EcsGameError, match=remedy):
        App().on(event, **keys)


def test_a_live_edit_of_another_module_swaps_its_listener_and_play_goes_on(tmp_path):
    (tmp_path / "rocks.py").write_text(
        "from ecsgame import Plugin\n"
        "plugin = Plugin('rocks')\n"
        "@plugin.prefab\n"
        "def rock(world): return []\n"
        "@plugin.on('timer', every='1 tick')\n"
        "def count(world, event): world.vars['n'] += 1\n"
    )
    (tmp_path / "game.py").write_text(
        "import rocks\n"
        "from ecsgame import App, Spawner\n"
        "app = App(vars={'n': 0}, plugins=[rocks.plugin])\n"
        "@app.scene\n"
        "def main(world): world.spawn(Spawner(rocks.rock, 1))\n"
    )
    game = Game.load(tmp_path)
    game.step(2)
    assert not Editor(game).edit("+= 1", "+= 10", "rocks.py")
    game.step()
    assert game.vars["n"] == 12
