"""Plays samples with random input: each must survive, keep its memory flat, and play the same way twice."""

import gc
import os
import resource
import sys
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from random import Random

from ecsgame import Game
from ecsgame.data.finding import bundled_games
from ecsgame.formats.files import MEGABYTE

CHECKPOINTS = 10
# The chance of each sort of input on a tick: a few a second, as from a player.
BUSYNESS = 0.08
# Over the second half of a run. At 100,000 ticks, a leak of one small object a tick is more.
MOST_GROWTH = 2 * MEGABYTE
# More is allowed only where the second half has more entities alive at once than the first ever had.
BYTES_AN_ENTITY = 2048


@dataclass
class Run:
    """At each checkpoint, the digest, and the most bytes and entities that the process has yet held."""

    digests: list[str]
    peaks: list[int]
    crowds: list[int]


def meddle(game: Game, chance: Random) -> None:
    if chance.random() < BUSYNESS:
        game.input.move_pointer(*(chance.uniform(-20, side + 20) for side in game.size))
    if chance.random() < BUSYNESS:
        controls = {"mouse.left", *game.input.named, *(it[0] for it in game.input.bindings.values() if it)}
        chance.choice([game.input.press, game.input.release])(chance.choice(sorted(controls)))


def play(name: str, ticks: int) -> Run:
    game, chance, run, crowd = Game.load(name), Random(0), Run([], [], []), 0
    for _ in range(CHECKPOINTS):
        for _ in range(ticks // CHECKPOINTS):
            meddle(game, chance)
            game.step()
            crowd = max(crowd, game.world.count())
            if game.finished:
                game.restart()
        # An ended scene waits for a full collection, and Python may make only one in 90,000 ticks.
        gc.collect()
        run.digests.append(game.world.digest())
        run.crowds.append(crowd)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        run.peaks.append(peak if sys.platform == "darwin" else peak * 1024)
    return run


def play_afresh(name: str, ticks: int, hash_seed: int) -> Run:
    os.environ["PYTHONHASHSEED"] = str(hash_seed)
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(play, name, ticks).result()


def soak(name: str, ticks: int) -> bool:
    first, second = play_afresh(name, ticks, 1), play_afresh(name, ticks, 2)
    growth = first.peaks[-1] - first.peaks[CHECKPOINTS // 2 - 1]
    allowed = MOST_GROWTH + BYTES_AN_ENTITY * (first.crowds[-1] - first.crowds[CHECKPOINTS // 2 - 1])
    faults = ["grows"] * (growth > allowed) + ["differs"] * (first.digests != second.digests)
    memory = f"{first.peaks[-1] / MEGABYTE:4.0f} MB, {growth / MEGABYTE:.1f} of them in the second half"
    print(f"{name:14}{memory}: {' and '.join(faults) or 'ok'}", flush=True)
    return not faults


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(bundled_games()), help="by default, every sample")
    parser.add_argument("--ticks", type=int, default=100_000)
    arguments = parser.parse_args()
    passed = [soak(name, arguments.ticks) for name in arguments.games]
    sys.exit(not all(passed))
