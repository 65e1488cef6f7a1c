import pytest

from ecsgame import Health, Position, Rotation, SoundLoop, Vars
from ecsgame.testing import hold, run_until, tap

pytestmark = pytest.mark.game("tanks")


def start(game, players):
    game.step()
    for _ in range(abs(players - 2)):
        tap(game, "right" if players > 2 else "left")
    tap(game, "confirm")
    run_until(game, lambda: game.scene == "battle" and not game.fade)


def tank(game, number):
    return game.world.tagged(f"tank_{number}")[0]


def wins(game):
    return [game.world.get(player, Vars)["wins"] for player in game.world.tagged("player")]


def hunt(game, pad, prey):
    """Drives round the walls until the prey is in sight, and fires all the while."""
    world, grid = game.world, game.world.grid()
    if not (world.count(f"tank_{pad}") and world.count(f"tank_{prey}")):
        return
    here, there = (world.get(tank(game, number), Position) for number in (pad, prey))
    sees = (there - here).length < 150 and grid.line_of_sight(grid.cell_at(here), grid.cell_at(there))
    goal = (
        there
        if sees
        else next(it for it in world.find_path(here, there, radius=18) if (here - it).length > 6)
    )
    turn = ((here - goal).angle - 90 - world.get(tank(game, pad), Rotation).angle + 180) % 360 - 180
    game.input.move_axis(f"pad{pad}.left_x", turn / 5)
    game.input.move_axis(f"pad{pad}.left_y", -1 if abs(turn) < 20 and not sees else 0)
    game.input.press(f"pad{pad}.a")


def test_it_takes_at_most_150_lines(game):
    files = [file for file in game.definition.files if file.name != "arena.toml"]
    lines = [line for file in files for line in file.read_text("utf-8").splitlines() if line.strip()]
    assert len(lines) <= 150
    assert max(map(len, lines)) <= 110


def test_a_player_with_the_second_gamepad_wins_and_a_rematch_starts_afresh(game):
    start(game, players=2)
    run_until(game, lambda: wins(game)[1] == 5, player=lambda: hunt(game, pad=2, prey=1))
    run_until(game, lambda: game.scene == "won")
    assert game.vars["names"][game.vars["winner"]] == "Red"
    assert {rumble.pad for rumble in game.input.rumbles} == {1}
    assert {"art/cannon.wav", "art/blast.wav", "win.wav"} <= set(game.audio.played)
    game.input.release("pad2.a")
    game.step(70)
    tap(game, "confirm")
    run_until(game, lambda: game.scene == "battle" and not game.fade)
    assert (wins(game), game.world.count("rubble")) == ([0, 0], 0)


def test_each_of_four_players_drives_one_tank_and_has_a_quarter_of_the_screen(game):
    start(game, players=4)
    world = game.world
    for number, key in enumerate(("key.w", "key.up", "key.i", "key.8"), start=1):
        before = [world.get(it, Position).x for it in world.tagged("tank")]
        hold(game, key, ticks=20)
        assert world.get(tank(game, number), SoundLoop).pitch > 1.2
        game.step(50)
        moved = [
            it
            for it, x in zip(world.tagged("tank"), before, strict=True)
            if abs(world.get(it, Position).x - x) > 5
        ]
        assert moved == [tank(game, number)]
        view = world.views[number - 1]
        assert view.covers(*view.to_screen(*world.get(moved[0], Position)))
    assert len({(view.x, view.y) for view in world.views}) == 4


def test_bricks_crack_and_then_fall_and_steel_stays(game):
    start(game, players=2)
    grid, held = game.world.grid(), []
    for _ in range(2):
        hold(game, "player1.fire", ticks=1)
        game.step(40)
        held.append(grid.get((6, 2)))
    assert held == ["cracked", "rubble"]
    hold(game, "player1.up", ticks=100)
    assert grid.cell_at(game.world.get(tank(game, 1), Position))[0] > 6
    game.world.get(tank(game, 1), Rotation).angle = 0
    hold(game, "player1.fire", ticks=70)
    assert all(grid.get((column, 0)) == "steel" for column in grid.columns)
    assert "art/clang.wav" in game.audio.played


def test_a_lone_player_is_hunted_by_the_computer(game):
    start(game, players=1)
    health = game.world.get(tank(game, 1), Health)
    run_until(game, lambda: wins(game) == [0, 1])
    assert health.points == 0


def test_unplugging_a_players_gamepad_pauses(game):
    for pad in (2, 3):
        game.input.connect_pad(pad)
    start(game, players=2)
    for pad, scene in ((3, "battle"), (2, "pause")):
        game.input.disconnect_pad(pad)
        game.step()
        assert game.scene == scene


def test_the_crate_in_the_middle_gives_three_shells_a_shot(game):
    start(game, players=2)
    run_until(game, lambda: game.world.count("ammo"))
    game.world.add(tank(game, 1), Position(580, 420))
    game.step(2)
    hold(game, "player1.fire", ticks=2)
    assert (game.world.count("ammo"), game.world.count("shell")) == (0, 3)
