import re

import pytest

from ecsgame import EcsGameError, Figure, Game, Position, Text
from ecsgame.testing import run_until, tap

pytestmark = pytest.mark.game("swarm")


def place_of(game, tag):
    position = game.world.get(game.world.tagged(tag)[0], Position)
    return Position(position.x, position.y)


def meter(game):
    texts = [game.world.show(text.text, entity) for entity, (text,) in game.world.query(Text)]
    return next(text for text in texts if "ms a tick" in text)


@pytest.mark.compiled_only
def test_tens_of_thousands_of_bullets_fill_the_view_and_leave_it(game):
    game.vars["shield"] = 10_000
    game.step(700)
    assert 20_000 < game.world.count("bullet") < 25_000
    bullets, milliseconds = re.fullmatch(r"([\d,]+) bullets +([\d.]+) ms a tick", meter(game)).groups()
    assert bullets == f"{game.world.count('bullet'):,}" and float(milliseconds) > 0


@pytest.mark.parametrize(("key", "each_tick"), [("key.x", 48), ("key.up", 66), ("key.down", 30)])
def test_keys_add_bullets_and_thin_them(game, key, each_tick):
    tap(game, key)
    before = game.world.count("bullet")
    game.step()
    assert game.world.count("bullet") - before == each_tick
    assert game.world.count("ice") == game.world.count("fire")


@pytest.mark.parametrize(
    ("flips", "food", "harm"), [(0, "ice", "fire"), (1, "fire", "ice"), (2, "ice", "fire")]
)
def test_the_shields_own_colour_scores_and_the_other_hurts(game, flips, food, harm):
    for _ in range(flips):
        tap(game, "mouse.left")
    for side, score, shield in ((food, 1, 100), (harm, 1, 97)):
        bullet = game.world.spawn_prefab(side, place_of(game, "player"))
        game.step()
        assert (game.vars["score"], game.vars["shield"], game.world.alive(bullet)) == (score, shield, False)
    assert game.world.get(game.world.tagged("bubble")[0], Figure).outline == game.vars["colors"][food]


def test_a_star_mends_the_shield_and_another_appears(game):
    game.vars["shield"], star = 50, place_of(game, "star")
    game.input.move_pointer(star.x, star.y)
    game.step()
    assert (game.vars["shield"], game.vars["score"], game.world.count("star")) == (65, 500, 1)
    assert place_of(game, "star") != star


def test_an_empty_shield_ends_the_game_and_the_best_score_outlasts_it(game):
    game.vars["shield"], game.vars["score"] = 3, 70
    game.world.spawn_prefab("fire", place_of(game, "player"))
    run_until(game, lambda: game.scene == "over")
    game.step()
    tap(game, "key.enter")
    assert (game.scene, game.vars["shield"], game.vars["score"], game.vars["best"]) == ("storm", 100, 0, 70)


def test_the_tick_time_is_shown_but_is_no_part_of_the_state(game):
    twin = Game.load("swarm")
    game.step(5)
    twin.step(5)
    twin.world._tick_seconds = 0.125
    assert meter(twin).endswith(" 125.0 ms a tick") and meter(game) != meter(twin)
    assert game.world.digest() == twin.world.digest()


def test_a_rule_cannot_read_the_tick_time(load):
    with pytest.raises(EcsGameError, match="only a Text can show it"):
        load('[vars]\nlag = 0\n[[rule]]\non = "start"\ndo = { set = "lag", to = "tick_time()" }')
