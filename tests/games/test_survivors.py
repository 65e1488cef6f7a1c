import pytest

from ecsgame import Game, Health, Position, Spawner, Steering, Text, Vec
from ecsgame.data.finding import find_game
from ecsgame.testing import hold, run_until, tap

pytestmark = pytest.mark.game("survivors")

FAVOURITES = ["sickles", "fury", "embers", "bell", "tonic", "boots"]


def start(game):
    tap(game, "confirm")
    run_until(game, lambda: game.scene == "night" and not game.fade)
    return game.world.tagged("hero")[0]


def take(game, card):
    game.step()
    for _ in range(game.world.vars["hand"].index(card)):
        tap(game, "right")
        game.step()
    tap(game, "confirm")


def steer(game, way):
    pushes = {"left": -way.x, "right": way.x, "up": -way.y, "down": way.y}
    for name, push in pushes.items():
        (game.input.press if push > 0.3 else game.input.release)(name)


def play(game, hero):
    """Takes its favourite card. Five times a second it backs away from what is close."""
    world = game.world
    if game.scene == "level_up":
        steer(game, Vec())
        is_hurt = world.scenes.beneath.get(hero, Health).points < 11
        take(game, min(world.vars["hand"], key=(["tonic"] * is_hurt + FAVOURITES).index))
    elif world.tick % 12 == 0:
        here, way = world.get(hero, Position), Vec()
        for enemy in world.within("enemy", hero, 70):
            way += (here - world.get(enemy, Position)).normalized()
        steer(game, way.normalized())


def test_it_takes_at_most_200_lines():
    main = find_game("survivors")
    lines = main.read_text("utf-8").splitlines()
    assert len(lines) <= 200 and max(map(len, lines)) <= 110
    assert [*main.parent.glob("*.toml"), *main.parent.glob("*.py")] == [main]


@pytest.mark.compiled_only
def test_a_player_outlasts_five_thousand_until_dawn(game):
    hero, night, sizes = start(game), game.world, []

    def player():
        sizes.append(night.count("enemy"))
        play(game, hero)

    run_until(game, lambda: game.scene in ("won", "lost"), limit=4000, player=player)
    assert (game.scene, night.tick) == ("won", 3600)
    assert max(sizes) >= 5000 and night.vars["level"] > 5
    assert game.vars["best"] == night.vars["slain"] > 1000


def test_the_weapons_fight_by_themselves_and_each_hit_shows_its_damage(game):
    hero = start(game)
    world = game.world
    ghoul = world.spawn_prefab("enemy", at=hero, let={"far": 200, "bearing": 0})
    run_until(game, lambda: not world.alive(ghoul), limit=200)
    (number,) = world.tagged("number")
    assert 10 <= int(world.show(world.get(number, Text).text, number)) <= 14
    run_until(game, lambda: world.vars["gems"], limit=100)
    assert world.vars["slain"] == world.vars["gems"] == 1


@pytest.mark.parametrize(
    ("card", "measure", "gain"),
    [
        ("embers", lambda world: world.get(world.tagged("wand")[0], Spawner).burst, 1),
        ("fury", lambda world: world.vars["power"], 6),
        ("sickles", lambda world: world.count("sickle"), 1),
        ("bell", lambda world: world.vars["reach"], 30),
        ("boots", lambda world: world.get(world.tagged("hero")[0], Steering).speed, 25),
        ("tonic", lambda world: world.get(world.tagged("hero")[0], Health).points, 10),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
@pytest.mark.compiled_only
def test_a_card_changes_the_night_beneath(game, card, measure, gain):
    hero, night = start(game), game.world
    night.get(hero, Health).points, night.vars["gems"] = 5, 7
    before = measure(night)
    run_until(game, lambda: game.scene == "level_up", limit=10)
    game.world.vars["hand"] = [FAVOURITES[FAVOURITES.index(card) - 1], card]
    take(game, card)
    game.step(65)
    assert (game.scene, night.vars["level"], measure(night)) == ("night", 2, pytest.approx(before + gain))


def test_the_horde_puts_the_lamp_out_and_another_night_starts_afresh(game):
    hero = start(game)
    game.world.get(hero, Health).points = 1
    game.world.spawn_prefab("brute", at=hero, let={"far": 10})
    run_until(game, lambda: game.scene == "lost", limit=30)
    game.step()
    hero = start(game)
    assert game.world.get(hero, Health).points == 20 and not game.world.count("brute")


@pytest.mark.compiled_only
def test_a_stored_snapshot_plays_on_the_same(game, tmp_path):
    hero = start(game)
    for bearing in range(0, 360, 20):
        game.world.spawn_prefab("enemy", at=hero, let={"far": 200, "bearing": bearing})
    hold(game, "left", ticks=30)
    game.save_snapshot(tmp_path / "game.snapshot")
    other = Game.load("survivors")
    other.load_snapshot(tmp_path / "game.snapshot")
    for it in (game, other):
        hold(it, "up", ticks=60)
    assert other.world.digest() == game.world.digest()
