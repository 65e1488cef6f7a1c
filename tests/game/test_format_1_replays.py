"""The first release's snapshots and recording, which every release must open. Never regenerate them."""

from pathlib import Path

import pytest

from ecsgame import Box, Collider, Game, Position, World
from ecsgame.cli.main import main
from ecsgame.testing import tap

ORCHARD = Path(__file__).parent.parent / "fixtures" / "format_1" / "orchard"


def test_the_recording_replays_with_no_difference(capsys):
    assert main(["replay", str(ORCHARD / "run.replay"), "--headless", "--dump", "-"]) == 0
    out, err = capsys.readouterr()
    assert '"caught": 4' in out
    assert "replayed 97 ticks, with no difference" in err


def test_the_games_snapshot_opens_and_plays_on():
    game = Game.load(ORCHARD)
    game.load_snapshot(ORCHARD / "game.snapshot")
    assert (game.tick, game.scene, game.vars["caught"], game.vars["reach"]) == (144, "shed", 4, 6)
    assert len(game.world.contacts()) == 1
    game.step(70)
    crate = game.world.get(game.world.tagged("crate")[0], Position)
    assert (crate.x, crate.y) == pytest.approx((160, 190), abs=1)
    assert (game.vars["glow"], game.vars["reach"]) == (1, 2)
    tap(game, "confirm")
    basket = game.world.get(2, game.definition.registry.components["Basket"])
    assert [apple.ripeness.name for apple in basket.apples[:4]] == ["RIPE"] * 4
    game.step(60)
    assert game.scene == "main"
    assert game.vars["caught"] >= 104


def test_the_worlds_snapshot_opens_and_plays_on():
    world, heard = World(), []
    world.load_snapshot(ORCHARD / "world.snapshot")
    for name in ("beat", "timer"):
        world.on(name, lambda event: heard.append((world.tick, event.name, event.data)))
    world.step(30)
    (ship,) = world.tagged("ship")
    assert world.get(ship, Position) == Position(70, 20)
    assert world.get(ship, Collider) == Collider(Box(4, 6), category=2)
    assert world.vars["cargo"] == {"ore": [1, 2.5], "bay": (3, 4)}
    assert heard == [(31, "beat", {"loud": True}), (45, "timer", {})]
    assert world.random.random() == World(seed=7).random.random()
