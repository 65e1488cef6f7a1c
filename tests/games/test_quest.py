from math import dist

import pytest

from ecsgame import Dialogue, Game, Health, Light, Position, Text
from ecsgame.testing import run_until, tap

pytestmark = pytest.mark.game("quest")


class Player:
    """Watches the screen, and works a gamepad's stick and the keys."""

    def __init__(self, game):
        self.game = game

    def place(self, tag):
        return tuple(self.game.world.get(self.game.world.tagged(tag)[0], Position))

    def hero(self, kind):
        return self.game.world.get(self.game.world.tagged("player")[0], kind)

    def lean(self, x, y):
        self.game.input.move_axis("pad.left_x", x)
        self.game.input.move_axis("pad.left_y", y)

    def walk(self, goal, done):
        """Heads for a point, or the nearest with a tag, and strikes whatever comes close."""
        for _ in range(900):
            if done():
                self.lean(0, 0)
                return
            world, here = self.game.world, self.place("player")
            there = world.within(goal, here, 9999)[0] if isinstance(goal, str) else goal
            x, y = next(it for it in world.find_path(here, there, radius=16) if dist(it, here) > 12)
            self.lean((x - here[0]) / dist(here, (x, y)), (y - here[1]) / dist(here, (x, y)))
            if world.within("enemy", here, 80):
                self.lean(0, 0)
                self.game.input.press("key.space")
                self.game.input.release("key.space")
            self.game.step(3)
        raise AssertionError(f"never reached {goal}")

    def talking(self):
        return bool(list(self.game.world.query(Dialogue)))

    def listen(self):
        """Reads to the end, and takes the first of any choices."""
        assert self.talking()
        for _ in range(40):
            if self.talking():
                tap(self.game, "key.space")
        assert not self.talking()

    def talk(self, tag):
        self.walk(tag, lambda: dist(self.place("player"), self.place(tag)) < 70)
        self.game.step(2)
        tap(self.game, "key.space")
        self.listen()

    def travel(self, door, scene):
        self.walk(door, lambda: self.game.fade > 0)
        self.reach(scene)

    def reach(self, scene):
        run_until(self.game, lambda: self.game.scene == scene and self.game.fade == 0, 300)

    def choose(self, label):
        """Clicks the words on the screen."""
        self.game.step(2)
        labels = self.game.world.query(Text, Position)
        place = next(place for _, (text, place) in labels if label in text.text)
        self.game.input.move_pointer(*place)
        tap(self.game, "mouse.left")
        self.game.step()


def start(game):
    player = Player(game)
    player.choose("New game")
    player.reach("village")
    return player


@pytest.mark.compiled_only
def test_it_is_played_to_a_win(game):
    player = start(game)
    player.talk("elder")
    player.talk("smith")
    assert game.vars["bag"] == ["sword"]
    player.travel("passage", "forest")
    player.walk("gate", player.talking)
    player.listen()
    player.walk("mushroom", lambda: game.vars["mushrooms"] == 3)
    player.talk("witch")
    assert game.vars["bag"] == ["sword", "key", "potion"]
    player.walk("gate", player.talking)
    player.listen()
    player.travel("gate", "cave")
    assert player.hero(Light).intensity > 0 and game.audio.music.name == "art/cave.ogg"
    player.walk("golem", lambda: not game.world.count("golem"))
    player.walk("fireseed", lambda: "fireseed" in game.vars["bag"])
    player.travel("passage", "forest")
    assert not game.world.count("mushroom") and player.hero(Light).intensity == 0
    player.travel("passage", "village")
    player.talk("beacon")
    player.reach("won")
    player.choose("Main menu")
    player.reach("title")
    assert game.vars["bag"] == []


def test_a_slot_is_loaded_by_a_later_run(tmp_path):
    game = Game.load("quest", saves=tmp_path)
    player = start(game)
    player.talk("elder")
    place = player.place("player")
    tap(game, "key.escape")
    player.choose("Empty")
    assert game.scene == "village"

    game = Game.load("quest", saves=tmp_path)
    player = Player(game)
    player.choose("Load game")
    player.choose("Hearthwick: Get a sword from the smith")
    player.reach("village")
    assert player.place("player") == place


def test_a_potion_is_drunk_from_the_bag(game):
    player = start(game)
    game.vars["bag"] = ["potion", "key", "potion"]
    player.hero(Health).points = 1
    tap(game, "key.i")
    player.choose("potion")
    assert (game.scene, game.vars["bag"], player.hero(Health).points) == ("village", ["key", "potion"], 5)


@pytest.mark.compiled_only
def test_the_unarmed_are_hunted_down_and_go_on_from_a_slot(game):
    player = start(game)
    player.travel("passage", "forest")
    tap(game, "key.escape")
    player.choose("Empty")
    player.walk((330, 550), lambda: player.place("player")[0] > 300)
    run_until(game, lambda: game.scene == "lost")
    player.choose("Load game")
    player.choose("Mosswood")
    player.reach("forest")
    assert player.hero(Health).points == 5 and game.audio.music.name == "art/village.ogg"
    player.walk((120, 550), lambda: player.place("player")[0] > 90)
    player.travel("passage", "village")


def test_it_takes_at_most_300_lines(game):
    files = [file for file in game.definition.path.parent.glob("*.toml") if file.name != "maps.toml"]
    lines = [line for file in files for line in file.read_text(encoding="utf-8").splitlines() if line.strip()]
    assert len(lines) <= 300
    assert max(map(len, lines)) <= 110
