import pytest

from ecsgame import DistanceJoint, Position, Vec, Velocity
from ecsgame.testing import drag, hold, run_until, tap

pytestmark = pytest.mark.game("slingshot")

# Degrees above level and pixels of pull, with the likeliest first.
AIMS = [(57, 68), (36, 80), (50, 80), (15, 68), (43, 80), (64, 68), (33, 80), (64, 80), (43, 68), (22, 80)]


def start(game, level=1):
    game.vars["best"] = [1] * (level - 1) + [0] * (6 - level)
    game.step(2)
    for _ in range(level - 1):
        tap(game, "right")
    choose(game, f"level_{level}")


def choose(game, scene):
    tap(game, "confirm")
    run_until(game, lambda: game.scene == scene and not game.fade)


def shoot(game, degrees, pull, ticks=220):
    pouch = game.script.POUCH
    drag(game, tuple(pouch), tuple(pouch - Vec(pull, 0).rotated(-degrees)))
    game.step(ticks)


def shoot_well(game):
    """Takes back each shot that does less than its share of the work."""
    world, before = game.world, game.snapshot()
    enough = world.count("imp") * (1 - 1 / world.vars["pumpkins"])
    for aim in AIMS:
        shoot(game, *aim)
        if not game.scene.startswith("level") or game.world.count("imp") <= enough:
            return
        game.restore(before)
    pytest.fail(f"no good shot in {game.scene}")


def test_it_takes_at_most_200_lines(game):
    folder = game.definition.files[0].parent
    texts = [(folder / name).read_text("utf-8") for name in ("game.toml", "prefabs.toml", "game.py")]
    lines = [line for text in texts for line in text.splitlines() if line.strip()]
    assert len(lines) <= 200
    assert max(map(len, lines)) <= 110


@pytest.mark.compiled_only
def test_a_player_with_a_mouse_clears_every_level(game):
    start(game)
    for level in range(1, 6):
        while game.scene == f"level_{level}" and game.world.count("imp"):
            shoot_well(game)
        run_until(game, lambda: game.scene in ("cleared", "won"), limit=200)
        game.step()
        assert game.scene == ("won" if level == 5 else "cleared")
        choose(game, "title" if level == 5 else f"level_{level + 1}")
    assert min(game.vars["best"]) >= 1500
    assert {"art/twang.wav", "art/poof.wav", "win.wav"} <= set(game.audio.played)


@pytest.mark.parametrize("level", range(1, 6))
def test_a_level_stands_until_it_is_hit(game, level):
    start(game, level)
    game.step(400)
    assert game.vars["score"] == 0
    assert max(game.world.get(imp, Velocity).length for imp in game.world.tagged("imp")) < 10


def test_the_cord_snaps_and_the_weight_swings_into_the_tower(game):
    start(game, level=3)
    world = game.world
    shoot(game, 33, 80, ticks=0)
    run_until(game, lambda: world.get(world.tagged("weight")[0], Position).x > 700, limit=200)
    assert [entity for entity, _ in world.query(DistanceJoint)] == list(world.tagged("weight"))
    assert "art/snap.wav" in game.audio.played


def test_a_balloon_that_is_let_go_does_not_rise_for_ever(game):
    start(game, level=5)
    world = game.world
    (balloon,) = world.tagged("balloon")
    world.remove(balloon, DistanceJoint)
    game.step(200)
    assert not world.alive(balloon)


def test_the_keys_aim_and_shoot_and_three_misses_lose(game):
    start(game)
    hold(game, "right", ticks=100)
    for left in (2, 1, 0):
        tap(game, "confirm")
        assert game.world.vars["pumpkins"] == left
        assert game.world.get(game.world.tagged("pumpkin")[-1], Velocity).x < 0
        game.step(65)
    run_until(game, lambda: game.scene == "lost")
    game.step()
    choose(game, "level_1")
    assert game.world.vars["pumpkins"] == 3


def test_a_level_is_locked_until_the_one_before_is_cleared(game):
    game.step(2)
    tap(game, "right")
    tap(game, "confirm")
    game.step(40)
    assert game.scene != "level_2"


def test_resuming_does_not_shoot(game):
    start(game)
    tap(game, "pause")
    assert game.scene == "pause"
    choose(game, "level_1")
    game.step(5)
    assert game.world.count("pumpkin") == 0


def test_a_pumpkin_that_misses_the_ground_does_not_fall_for_ever(game):
    start(game)
    pumpkin = game.world.spawn_prefab("pumpkin", at=(-400, 300))
    game.step(120)
    assert not game.world.alive(pumpkin)
