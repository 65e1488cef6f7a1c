import pytest

from ecsgame import Position, Rotation, SoundLoop
from ecsgame.testing import hold, run_until, tap

pytestmark = pytest.mark.game("hill_climb")


def choose(game, scene):
    game.step(2)
    tap(game, "confirm")
    run_until(game, lambda: game.scene == scene and not game.fade)


def part(game, tag, kind=Position):
    return game.world.get(game.world.tagged(tag)[0], kind)


def drive(game):
    """Keeps the gas down, except to level the buggy in the air and to end a wheelie."""
    world, rotation = game.world, part(game, "buggy", Rotation)
    lean = rotation.angle + 0.3 * rotation.spin
    flying = not any(world.touching(wheel, "road") for wheel in world.tagged("wheel"))
    for pedal, down in (("brake", lean < (-10 if flying else -45)), ("gas", lean > (10 if flying else -45))):
        (game.input.press if down else game.input.release)(pedal)


def test_it_takes_about_200_lines(game):
    folder = game.definition.files[0].parent
    texts = [(folder / name).read_text("utf-8") for name in ("game.toml", "prefabs.toml", "game.py")]
    lines = [line for text in texts for line in text.splitlines() if line.strip()]
    assert len(lines) <= 210
    assert max(map(len, lines)) <= 110


@pytest.mark.compiled_only
def test_a_careful_driver_finishes_every_course(game):
    for level in range(3):
        choose(game, "race")
        assert (game.vars["level"], game.vars["coins"]) == (level, 0)
        run_until(game, lambda: game.scene != "race", player=lambda: drive(game))
        assert game.scene == "won", game.vars["ending"]
        assert game.vars["best"][level] == game.vars["seconds"] > 10
        assert game.vars["coins"] > 20
        game.input.release("gas")
        game.input.release("brake")
    assert game.vars["ending"] == "King of the hills!"
    assert {"coin.wav", "art/refuel.wav", "win.wav"} <= set(game.audio.played)
    tap(game, "up")
    choose(game, "title")


def test_the_springs_carry_the_buggy_and_the_engine_rises_with_its_speed(game):
    choose(game, "race")
    game.step(90)
    # With no weight on them, the hubs are 30 pixels below it. The stops are at 14.
    assert 17 < part(game, "wheel").y - part(game, "buggy").y < 28
    idle = part(game, "buggy", SoundLoop).pitch
    hold(game, "key.right", ticks=60)
    assert part(game, "buggy", SoundLoop).pitch > idle + 0.4


def test_a_bridge_sags_under_the_buggy(game):
    choose(game, "race")
    game.step(60)
    planks = [game.world.get(plank, Position) for plank in game.world.tagged("plank")[:9]]
    rest, sags = [plank.y for plank in planks], []
    while part(game, "buggy").x < planks[-1].x and game.tick < 3000:
        drive(game)
        game.step()
        sags.append(max(plank.y - y for plank, y in zip(planks, rest, strict=True)))
    assert max(sags) > 3 > max(sags[:30])
    assert game.vars["ending"] == ""


def test_full_gas_on_the_moon_ends_on_the_drivers_head(game):
    game.vars["best"] = [20.0, 20.0, 0.0]
    game.step(2)
    tap(game, "left")
    choose(game, "race")
    game.input.press("gas")
    run_until(game, lambda: game.scene != "race")
    assert (game.scene, game.vars["ending"], game.vars["best"][2]) == ("lost", "Crashed!", 0)


def test_an_empty_tank_stops_the_buggy_and_trying_again_fills_it(game):
    choose(game, "race")
    game.world.vars["fuel"] = 0.01
    game.input.press("gas")
    run_until(game, lambda: game.scene == "lost")
    assert game.vars["ending"] == "Out of fuel"
    choose(game, "race")
    assert game.world.vars["fuel"] > 0.9


def test_pausing_stops_the_clock(game):
    choose(game, "race")
    tap(game, "pause")
    seconds = game.vars["seconds"]
    game.step(60)
    assert (game.scene, game.vars["seconds"]) == ("pause", seconds)
    choose(game, "race")
