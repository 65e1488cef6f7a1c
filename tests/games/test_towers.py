from random import Random

import pytest

from ecsgame import Position, Text
from ecsgame.testing import click, run_until, tap

pytestmark = pytest.mark.game("towers")

# Built in this order, as the gold comes in.
PLAN = [
    ("wall", (3, 10)), ("wall", (3, 9)), ("wall", (3, 8)), ("bow", (3, 6)), ("bow", (3, 5)), ("bow", (3, 2)),
    ("wall", (6, 0)), ("wall", (6, 1)), ("bow", (6, 2)), ("frost", (6, 3)), ("wall", (6, 4)),
    ("cannon", (6, 5)), ("wall", (6, 6)), ("cannon", (6, 7)), ("cannon", (4, 4)), ("frost", (1, 4)),
    ("cannon", (4, 6)), ("cannon", (1, 6)), ("bow", (8, 6)), ("cannon", (8, 3)),
]  # fmt: skip


def choose(game, words):
    """Clicks the words on the screen."""
    labels = game.world.query(Text, Position)
    click(game, *next(place for _, (text, place) in labels if text.text == words))


def build(game, tool, cell):
    choose(game, str(game.vars["prices"][tool]))
    click(game, *game.world.grid().center(cell))


def route(game):
    return game.world.find_path(game.world.tagged("portal")[0], game.world.tagged("keep")[0], radius=9)


def fight(game):
    choose(game, "Send wave")
    run_until(game, lambda: game.scene == "over" or not game.vars["fighting"])
    game.step(2)


@pytest.fixture
def siege(game):
    game.step()
    choose(game, "Play")
    run_until(game, lambda: game.scene == "siege" and game.fade == 0)
    return game


@pytest.mark.compiled_only
def test_it_is_played_to_a_win(siege):
    plan = list(PLAN)
    while siege.scene == "siege":
        while plan and siege.vars["gold"] >= siege.vars["prices"][plan[0][0]]:
            build(siege, *plan.pop(0))
        fight(siege)
    assert siege.vars["lives"] > 0 and siege.vars["best"] == 8 and "win.wav" in siege.audio.played
    choose(siege, "Main menu")
    run_until(siege, lambda: siege.scene == "title")


@pytest.mark.compiled_only
def test_an_undefended_keep_falls(siege):
    fight(siege)
    fight(siege)
    assert (siege.scene, siege.vars["lives"], siege.vars["best"]) == ("over", 0, 1)


@pytest.mark.compiled_only
@pytest.mark.parametrize("seed", range(2))
def test_no_creep_is_trapped_by_building_around_it(siege, seed):
    chance = Random(seed)
    siege.vars["gold"] = 1000
    choose(siege, "4")
    choose(siege, "Send wave")
    for _ in range(80):
        siege.step(2)
        for creep in siege.world.tagged("creep")[-1:]:
            x, y = siege.world.get(creep, Position)
            click(siege, x + chance.uniform(-60, 120), y + chance.uniform(-50, 50))
    assert siege.world.count("wall") > 8
    run_until(siege, lambda: not siege.vars["fighting"])


def test_building_moves_the_route_and_selling_moves_it_back(siege):
    before = route(siege)
    build(siege, "bow", (5, 5))
    assert route(siege) != before and siege.vars["gold"] == 80
    tap(siege, "mouse.right")
    assert route(siege) == before and siege.vars["gold"] == 90
    assert not siege.world.count("bow_gun")


def test_the_last_gap_cannot_be_closed(siege):
    for cell in [(0, 8), (1, 8), (2, 9), (2, 10)]:
        build(siege, "wall", cell)
    assert siege.world.count("wall") == 3 and siege.vars["gold"] == 88
    assert route(siege) and siege.audio.played[-1] == "art/refuse.wav"


def test_nothing_is_built_off_the_grass_or_on_credit(siege):
    for cell in [(0, 10), (2, 3), (0, 0), (-2, 5), (5, 5), (5, 5), (6, 6), (7, 7)]:
        build(siege, "cannon", cell)
    assert siege.world.count("wall") == 2 and siege.vars["gold"] == 10


def test_double_speed(siege):
    for scale in (2, 1):
        choose(siege, "Double speed")
        assert siege.world.time_scale == scale


def test_it_takes_at_most_200_lines(game):
    files = [file for file in game.definition.path.parent.iterdir() if file.suffix in (".toml", ".py")]
    lines = [line for file in files for line in file.read_text(encoding="utf-8").splitlines() if line.strip()]
    assert len(lines) <= 200
    assert max(map(len, lines)) <= 110
