from ecsgame import Position
from ecsgame.testing import run_until, tap


def flap_through_the_next_gap(game):
    world = game.world
    bird = world.get(world.tagged("bird")[0], Position)
    gaps = (world.get(gap, Position) for gap in world.tagged("gap"))
    if bird.y > next((y for x, y in gaps if x > bird.x - 50), 300) + 40:
        game.input.press("flap")
        game.input.release("flap")


def test_each_gap_scores_and_a_crash_keeps_the_best_score(game):
    tap(game, "confirm")
    run_until(game, lambda: game.vars["score"] == 10, player=lambda: flap_through_the_next_gap(game))
    assert game.world.count("pipe") == 2 * game.world.count("gap") <= 6
    run_until(game, lambda: game.scene == "over", limit=120)
    assert game.vars["best"] == 10
    game.step(60)
    tap(game, "confirm")
    assert (game.scene, game.vars["score"], game.vars["best"]) == ("main", 0, 10)


def test_hugging_the_ceiling_hits_a_pipe_and_a_late_flap_does_not_restart(game):
    tap(game, "confirm")
    for _ in range(120):
        tap(game, "key.space")
    assert (game.scene, game.vars["score"]) == ("over", 0)
    assert game.audio.played.count("hurt.wav") == 1
