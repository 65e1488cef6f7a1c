"""Entities that know which player, team or gun they belong to."""

import pytest

from ecsgame import EcsGameError, Vars

GAME = """
prefab.team = { let = { n = 1, hits = 0 }, tags = ["team_{n}"] }
prefab.shot = { let = { owner = 0 } }
prefab.gun = { let = { side = 0 }, Spawner = { prefab = "shot", every = "2 ticks",
  let = { owner = "side" } } }
entity = [{ prefab = "team", count = 2, let = { n = "index + 1" } }]
rule = [
  { on = "start", do = { spawn = "gun", let = { side = "first('team_2')" } } },
  { on = "spawn", tag = "shot", do = { set = "shot.owner.hits", to = "shot.owner.hits + 1" } },
]
"""


def test_a_shot_scores_for_the_team_of_its_gun(load):
    game = load(GAME)
    game.step(7)
    assert [game.world.get(game.world.tagged(f"team_{n}")[0], Vars)["hits"] for n in (1, 2)] == [0, 3]


def test_a_spawner_cannot_set_what_its_prefab_lacks(load):
    with pytest.raises(EcsGameError, match="Did you mean owner"):
        load(GAME.replace('owner = "side"', 'ower = "side"')).step(7)
