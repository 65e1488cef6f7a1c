import gc
import weakref

import pytest

from ecsgame import EcsGameError, Game, Position, Text

GAME = """
    [vars]
    score = 0
    [saved]
    best = 0
    [scene.main]
    vars = { steps = 0 }
    entity = [{ tags = "hero", Position = { y = "random(500)" }, Velocity = { x = 60 } }]
    rule = [
      { on = "timer", every = "1 tick", do = [
        { set = "steps", to = "steps + 1" }, { set = "score", to = "score + 1" },
        { set = "best", to = "max(best, score)" },
      ] },
      { on = "input", input = "key.p", do = { push = "pause" } },
      { on = "input", input = "key.n", do = { switch = "second", fade = "10 ticks" } },
      { on = "end", do = { play = "win.wav" } },
    ]
    [scene.second]
    extends = "main"
    gravity = [0, 9]
    world_size = [2000, 600]
    [scene.pause]
    background = "#0008"
    rule = [
      { on = "input", input = "key.p", do = { pop = true } },
      { on = "input", input = "key.r", do = { restart = true } },
      { on = "input", input = "key.q", do = { quit = true } },
    ]
"""


def tap(game, key, ticks=1):
    game.input.press(key)
    game.input.release(key)
    game.step(ticks)


def test_a_pushed_scene_freezes_the_one_beneath(load):
    game = load(GAME)
    tap(game, "key.p", 20)
    assert [(scene.name, scene.background) for scene in game.visible_scenes()] == [
        ("main", "black"),
        ("pause", "#0008"),
    ]
    assert "steps" not in game.vars
    tap(game, "key.p", 3)
    assert (game.scene, game.tick, game.vars["steps"], game.world.get(1, Position).x) == ("main", 23, 3, 3)


def test_a_fade_switches_in_the_dark_and_keeps_only_the_games_variables(load):
    game = load(GAME)
    tap(game, "key.n")
    seen = []
    for _ in range(10):
        game.step()
        seen.append((game.scene, round(game.fade * 5)))
    assert seen == [("main", n) for n in (1, 2, 3, 4)] + [("second", n) for n in (5, 4, 3, 2, 1, 0)]
    assert dict(game.vars) == {"score": 6, "best": 6, "steps": 5}
    assert (game.world.gravity, game.world.size, game.size) == ((0, 9), (2000, 600), (800, 600))
    assert list(game.audio.played) == ["win.wav"]


def test_restart_keeps_saved_variables_and_quit_stops_the_game(load):
    game = load(GAME)
    game.step(4)
    tap(game, "key.p")
    tap(game, "key.r")
    assert (len(game.visible_scenes()), dict(game.vars)) == (1, {"score": 0, "best": 5, "steps": 0})
    tap(game, "key.p")
    tap(game, "key.q", 50)
    assert (game.finished, game.tick) == (True, 8)


@pytest.mark.parametrize("ticks", [0, 3, 7])
def test_a_games_snapshot_spans_changes_of_scene(write_game, ticks):
    folder = write_game(GAME)
    game, other = Game.load(folder), Game.load(folder)
    tap(game, "key.n", ticks)
    saved = game.snapshot()

    def play_on(game):
        game.step(12)
        tap(game, "key.p")
        tap(game, "key.r", 5)
        return game.tick, game.world.digest()

    expected = play_on(game)
    for restored in (game, other):
        restored.restore(saved)
        assert play_on(restored) == expected


@pytest.mark.parametrize(
    ("action", "message"), [("pop = true", "none lies beneath"), ("push = 'main'", "limit of 32")]
)
def test_the_stack_has_two_ends(load, action, message):
    with pytest.raises(EcsGameError, match=message):
        load(f"rule = [{{ on = 'start', do = {{ {action} }} }}]").step(40)


@pytest.mark.parametrize("fade", [0, 0.1])
def test_leaving_a_menu_in_two_ways_at_once_leaves_it_once(load, fade):
    pause = f"""[
        {{ on = 'start', do = {{ restart = true, fade = {fade} }} }},
        {{ on = 'start', do = {{ pop = true }} }},
    ]"""
    game = load(f"[scene.main]\n[scene.pause]\nrule = {pause}")
    game.world.scenes.push("pause")
    game.step(20)
    assert [scene.name for scene in game.visible_scenes()] == ["main"]


def test_a_thousand_changes_of_scene_keep_no_old_world(load):
    game = load("rule = [{ on = 'start', do = { switch = 'main' } }]")
    worlds = weakref.WeakSet()
    for _ in range(1000):
        game.step()
        worlds.add(game.world)
    gc.collect()
    assert list(worlds) == [game.world]


def test_the_play_area_follows_a_resized_view(load):
    game = load(GAME, 'resize = "expand"')
    tap(game, "key.p")
    game.input.resize(300, 200)
    game.step()
    assert [scene.world.size for scene in game.visible_scenes()] == [(300, 200)] * 2


def test_the_cameras_and_panels_of_a_scene_beneath_follow_a_resized_view(load):
    entities = "{ Camera = { viewport = [0.5, 0, 0.5, 1] } }, { Panel = { items = ['A'], align = 'center' } }"
    game = load(f"scene.main.entity = [{entities}]\nscene.pause = {{}}", 'resize = "expand"')
    beneath = game.world
    beneath.scenes.push("pause")
    game.step()
    game.input.resize(1000, 400)
    game.step()
    assert [(view.x, view.width, view.height) for view in beneath.views] == [(500, 500, 400)]
    assert [tuple(at) for _, (_, at) in beneath.query(Text, Position)] == [pytest.approx((500, 200))]


def test_a_panel_beneath_shows_what_the_scene_over_it_has_spent(load):
    panel = "{ Panel = { items = ['{gold} gold', { row = ['*'], each = 'gold' }] } }"
    game = load(f"vars.gold = 3\nscene.main.entity = [{panel}]\nscene.shop = {{}}")
    beneath = game.world
    beneath.scenes.push("shop")
    game.step()
    game.vars["gold"] = 1
    game.step()
    assert [text.text for _, (text,) in beneath.query(Text)] == ["1 gold", "*"]
