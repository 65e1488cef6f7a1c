import pytest

from ecsgame import Position, Velocity
from ecsgame.testing import hold, run_until, tap

KEYS = {"left": ("key.w", "key.s"), "right": ("key.up", "key.down")}


def paddles(game):
    return dict(zip(KEYS, (game.world.get(it, Position) for it in game.world.tagged("paddle")), strict=True))


def serve_and_follow_the_ball(game, *sides):
    if not game.world.count("ball"):
        game.input.press("key.space")
        game.input.release("key.space")
    for ball in game.world.tagged("ball"):
        for side in sides:
            below = game.world.get(ball, Position).y - paddles(game)[side].y
            for key, wanted in zip(KEYS[side], (below < -10, below > 10), strict=True):
                (game.input.press if wanted else game.input.release)(key)


def test_each_player_has_keys_of_their_own_and_stays_on_the_table(game):
    hold(game, "key.w", "key.down", ticks=60)
    assert paddles(game) == {"left": Position(30, 45), "right": Position(770, 455)}


def test_nothing_moves_until_the_serve_and_there_is_only_one_ball(game):
    game.step(60)
    assert game.world.count("ball") == 0
    tap(game, "key.space")
    tap(game, "key.space")
    assert game.world.count("ball") == 1


def test_a_rally_speeds_up(game):
    run_until(
        game,
        lambda: game.audio.played.count("bounce.wav") == 4,
        player=lambda: serve_and_follow_the_ball(game, "left", "right"),
    )
    assert game.world.get(game.world.tagged("ball")[0], Velocity).x == pytest.approx(360 * 1.06**4)
    assert (game.vars["left"], game.vars["right"]) == (0, 0)


@pytest.mark.parametrize(("winner", "loser"), [("left", "right"), ("right", "left")])
def test_the_first_to_five_wins(game, winner, loser):
    game.input.press(KEYS[loser][0])
    run_until(game, lambda: game.scene == "over", player=lambda: serve_and_follow_the_ball(game, winner))
    assert (game.vars[winner], game.vars[loser]) == (5, 0)
    game.step(60)
    tap(game, "confirm")
    assert (game.scene, game.vars[winner]) == ("main", 0)
