import pytest

from ecsgame import Animation, Character, Health, Patrol, Position, Sprite, Velocity
from ecsgame.testing import run_until

pytestmark = pytest.mark.game("platformer")

TILE = 32
# Ticks. No step of a route takes nearly this long.
PATIENCE = 1200


class Player:
    """Watches the screen and works the keys. Places are columns of the map."""

    def __init__(self, game):
        self.game = game
        self.held = set()

    def get(self, kind, entity=None):
        return self.game.world.get(entity or self.game.world.tagged("fox")[0], kind)

    def place(self, entity=None):
        return self.get(Position, entity).x / TILE - 0.5, self.get(Position, entity).y / TILE - 0.5

    def nearest(self, tag, column):
        return min(self.game.world.tagged(tag), key=lambda entity: abs(self.place(entity)[0] - column))

    def hold(self, *keys):
        for key in sorted(self.held - set(keys)):
            self.game.input.release(f"key.{key}")
        for key in sorted(set(keys) - self.held):
            self.game.input.press(f"key.{key}")
        self.held = set(keys)

    def tick(self, *keys):
        self.hold(*keys)
        self.game.step()

    def until(self, done, keys=tuple):
        run_until(self.game, done, PATIENCE, player=lambda: self.hold(*keys()))

    def reach(self, scene, *keys):
        self.until(lambda: self.game.scene == scene, lambda: keys)
        self.until(lambda: self.game.fade == 0)

    def choose(self, scene):
        self.tick()
        self.tick("enter")
        self.reach(scene)

    def toward(self, column):
        braking = self.get(Velocity).x * 0.05 / TILE
        gap = column - self.place()[0] - braking
        return ["right"] if gap > 0.15 else ["left"] if gap < -0.15 else []

    def danger_ahead(self):
        x, y = self.place()
        enemies = map(self.place, self.game.world.tagged("enemy"))
        return any(0 < across - x < 2.6 and abs(down - y) < 1.2 for across, down in enemies)

    def run(self, column):
        def keys():
            rising = "space" in self.held and self.get(Velocity).y < 0
            leap = self.get(Character).grounded and self.danger_ahead() and "space" not in self.held
            return [*self.toward(column), *["space"] * (rising or leap)]

        self.until(lambda: abs(self.place()[0] - column) < 0.4 and self.get(Character).grounded, keys)

    def fly(self, column):
        self.until(lambda: not self.get(Character).grounded, lambda: ["space", *self.toward(column)])
        self.until(lambda: self.get(Character).grounded, lambda: ["space", *self.toward(column)])
        self.tick()

    def jump(self, start, end):
        self.run(start)
        self.fly(end)

    def bounce(self, *springs, end):
        for column in springs:
            self.until(
                lambda column=column: self.get(Velocity).y < -900 and abs(self.place()[0] - column) < 2,
                lambda column=column: self.toward(column),
            )
        self.fly(end)

    def wait_for_bat(self, column, row, *, rising):
        """Until it has just passed the row."""
        bat, way = self.nearest("bat", column), -1 if rising else 1
        self.until(lambda: 0 < (self.place(bat)[1] - row) * way < 1 and self.get(Velocity, bat).y * way > 0)

    def ride(self, start, end):
        self.run(start)
        platform = self.nearest("platform", start)
        patrol = self.get(Patrol, platform)
        self.until(lambda: patrol.resting > 35 and patrol.reached % 2 == 0)
        self.run(start + 2.5)
        self.until(lambda: patrol.reached % 2 == 1)
        self.fly(end)


def cross_the_meadow(player):
    player.jump(32, 36.5)
    player.jump(39, 41)
    player.jump(43, 46)
    player.jump(45, 42)
    player.jump(40, 36)
    player.jump(37, 41)
    player.jump(42, 47)
    player.jump(48, 51)
    player.jump(56, 61)
    player.jump(62, 67)
    player.jump(68, 73)
    player.jump(76, 81)
    player.ride(83, 97)
    player.run(99)
    player.wait_for_bat(102, 16, rising=True)
    player.bounce(108, end=112)
    player.jump(115, 117)
    player.jump(118, 122)
    player.jump(123.3, 128)
    player.jump(136.5, 142)
    player.jump(142.3, 146)
    player.wait_for_bat(149, 15, rising=True)
    player.run(150.5)
    player.jump(153, 155.5)
    player.jump(156, 157)
    player.run(166)


def cross_the_frost(player):
    player.jump(24, 28.5)
    player.jump(29, 33.5)
    player.jump(33.5, 33.5)
    player.wait_for_bat(36, 15.5, rising=False)
    player.jump(34, 38.5)
    player.jump(39, 44)
    for _ in range(3):
        player.jump(47, 47)
    player.jump(48, 51)
    player.jump(62.5, 68)
    player.run(70)
    player.run(73.5)
    player.ride(74, 85.5)
    player.ride(86, 91)
    player.jump(100, 105)
    player.wait_for_bat(108, 9, rising=False)
    player.jump(106, 111)
    player.wait_for_bat(114, 9.5, rising=False)
    player.jump(112, 117)
    player.jump(118, 123)
    player.run(136)
    player.bounce(139, 146, 153, end=158.5)
    player.ride(166, 175.5)
    player.jump(176, 181)
    player.run(184)


def cross_the_cave(player):
    player.run(16)
    player.jump(25, 29.5)
    player.jump(37.5, 40)
    player.jump(42, 45)
    player.jump(44, 39.5)
    player.run(42)
    player.run(47)
    player.jump(48, 53)
    player.ride(57, 70)
    player.run(75)
    player.bounce(78, end=82)
    player.run(90.5)
    player.jump(93, 97.5)
    player.run(107)


@pytest.fixture
def player(game):
    player = Player(game)
    player.choose("meadow")
    return player


def hearts(player):
    return player.get(Health).points


@pytest.mark.compiled_only
def test_a_player_wins_and_finds_every_star_with_the_keyboard_alone(player):
    game = player.game
    cross_the_meadow(player)
    assert game.world.tagged("star") == []
    player.reach("frost", "right")
    after_the_meadow = game.vars["score"]
    cross_the_frost(player)
    assert game.world.tagged("star") == []
    player.reach("cave", "right")
    cross_the_cave(player)
    assert game.world.tagged("star") == []
    player.reach("won", "right")
    assert game.vars["best"] == game.vars["score"] > after_the_meadow > 0
    assert {"coin.wav", "jump.wav", "bounce.wav", "pickup.wav", "win.wav"} <= set(game.audio.played)
    player.choose("title")
    assert game.vars["score"] == 0 < game.vars["best"]


def test_the_cave_is_dark_but_for_its_lights(game):
    game.world.scenes.switch("cave")
    game.step(2)
    picture = game.screenshot().convert("L")
    x, y = game.world.view.to_screen(*game.world.get(Player(game).nearest("torch", 0), Position))
    assert picture.getpixel((x + 30, y)) > 3 * picture.getpixel((x + 30, 530)) > 0


def test_coins_score_and_the_fox_runs_the_way_it_faces(player):
    player.run(15)
    assert player.game.vars["score"] == 40
    player.until(lambda: player.get(Velocity).x < -100, lambda: ["left"])
    assert (player.get(Animation).clip, player.get(Sprite).flip_x) == ("run", True)


def test_a_slime_hurts_from_the_side_and_is_beaten_from_above(player):
    player.until(lambda: hearts(player) < 5, lambda: player.toward(22))
    assert hearts(player) == 4
    slime = player.nearest("slime", 22)
    player.run(18)
    player.until(
        lambda: not player.game.world.alive(slime),
        lambda: [*player.toward(player.place(slime)[0]), *["space"] * (player.game.tick % 50 < 25)],
    )
    assert player.get(Velocity).y < 0


def test_a_fall_costs_a_heart_and_returns_to_the_last_checkpoint(player):
    player.get(Position).x, player.get(Position).y = 72.5 * TILE, 18 * TILE
    player.run(75)
    player.until(lambda: hearts(player) < 5, lambda: ["left"])
    assert (hearts(player), player.place()[0]) == (4, pytest.approx(74, abs=0.2))


def test_running_out_of_hearts_offers_the_level_again(player):
    player.reach("lost", "right")
    best = player.game.vars["best"]
    assert best == player.game.vars["score"] > 0
    player.choose("meadow")
    assert (hearts(player), player.game.vars["score"], player.game.vars["best"]) == (5, 0, best)


def test_pausing_holds_the_level_still(player):
    level = player.game.world
    player.tick("escape")
    tick = level.tick
    player.game.step(30)
    assert (player.game.scene, level.tick) == ("paused", tick)
    player.choose("meadow")
    assert player.game.world is level


def test_it_takes_at_most_200_lines(game):
    files = game.definition.files
    lines = [line for file in files for line in file.read_text(encoding="utf-8").splitlines() if line.strip()]
    assert len(lines) <= 200
    assert max(map(len, lines)) <= 110
