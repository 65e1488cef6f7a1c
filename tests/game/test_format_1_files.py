"""A format-1 game file and save, frozen: every later release must open them, so never edit them."""

import shutil
from pathlib import Path

from ecsgame import (
    Bounds,
    Circle,
    Collider,
    Figure,
    Game,
    Lifetime,
    Position,
    Segment,
    Sprite,
    Text,
    Velocity,
)
from ecsgame.testing import tap

FROZEN = Path(__file__).parent.parent / "fixtures" / "format_1"


def test_the_game_file_means_what_it_did():
    game = Game.load(FROZEN / "syntax")
    world = game.world
    first, second = world.tagged("hero")
    assert set(world.tags(second)) == {"hero", "thing", "solid"}
    assert (world.get(first, Position), world.get(second, Position)) == (Position(6, 120), Position(106, 120))
    assert world.get(first, Collider) == Collider(Circle(6), category=2, collision=1, contact=0xFFFFFFFE)
    assert world.get(first, Sprite) == Sprite("enemy_dart.png", tint=(255, 0, 6, 255))
    assert world.get(first, Figure) == Figure(Segment((0, 0), (6, 0), 2), fill="#ffd70080")
    assert (world.get(first, Bounds), world.has(first, Lifetime)) == (Bounds("wrap"), False)
    for _ in range(4):
        tap(game, "pad.x")
    game.step()
    assert (world.get(first, Velocity), world.get(second, Velocity)) == (Velocity(), Velocity(0, 20))
    assert game.vars["log"] == [3, "shot", 6, 9, "shot", 6]


def test_the_save_opens(tmp_path):
    shutil.copy(FROZEN / "game-syntax.json", tmp_path)
    game = Game.load(FROZEN / "syntax", saves=tmp_path)
    (label,) = game.world.tagged("label")
    assert game.world.show(game.world.get(label, Text).text) == "{03} {as it is} 42"
    assert game.vars["names"] == ["Ada"]
