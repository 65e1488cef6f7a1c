import pickle
import subprocess
import sys
from dataclasses import dataclass

import pytest

from ecsgame import COMPILED, Game, Position, Sprite, Vars, Velocity, World


@dataclass
class Leash:
    to: object


def pickled(snapshot):
    return pickle.loads(pickle.dumps(snapshot))


@pytest.mark.parametrize("carry", [lambda snapshot: snapshot, pickled, lambda it: pickled(pickled(it))])
@pytest.mark.parametrize("name", ["swarm", "crates", "platformer", "breakout"])
def test_a_snapshot_plays_on_alike_in_another_run_of_the_game(name, carry):
    game, other = Game.load(name, seed=1), Game.load(name, seed=2)
    game.step(8)
    other.restore(carry(game.snapshot()))
    game.step(5)
    other.step(5)
    assert other.world.digest() == game.world.digest()


def test_a_process_can_unpickle_one_before_it_has_run_the_script():
    game = Game.load("swarm")
    game.step(3)
    program = (
        "import ecsgame, pickle, sys; snapshot = pickle.load(sys.stdin.buffer); "
        "game = ecsgame.Game.load('swarm'); game.restore(snapshot); game.step(); print(game.world.digest())"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], input=pickle.dumps(game.snapshot()))
    game.step()
    assert printed.decode().strip() == game.world.digest()


@pytest.mark.parametrize("carry", [lambda snapshot: snapshot, pickled])
def test_what_was_shared_is_still_shared_and_what_was_only_equal_is_not(carry):
    world, look, place = World(), Sprite("a.png"), Position(3, 4)
    world.spawn(Position(1, 2), look)
    world.spawn(place, Velocity(5, 6), look)
    world.spawn(Position(7, 8), Sprite("a.png"), Leash(place))
    world.spawn(Sprite("a.png"), Vars(look=world.get(3, Sprite)))
    digest, twin = world.digest(), World()
    twin.restore(carry(world.snapshot()))
    looks = [twin.get(entity, Sprite) for entity in (1, 2, 3, 4)]
    assert looks[0] is looks[1] and len({*map(id, looks), id(look)}) == 4
    assert twin.get(3, Leash).to is twin.get(2, Position) and twin.get(4, Vars)["look"] is looks[2]
    assert twin.digest() == digest


def test_a_crowds_snapshot_holds_one_copy_of_each_look():
    world = World()
    world.spawn_many(50, Position(), Sprite("a.png"), each={"Sprite.tint": ["red", "blue"] * 25})
    snapshot = world.snapshot()
    world.get(1, Sprite).tint = "gold"
    world.restore(snapshot)
    assert [look.tint for _, (look,) in world.query(Sprite)] == ["red", "blue"] * 25
    if COMPILED:
        assert len(set(map(id, snapshot.entities.parts[1::2]))) == 2
