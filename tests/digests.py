"""Records every sample here, and replays the recordings in another Python."""

import subprocess
from itertools import zip_longest
from random import Random

from ecsgame import COMPILED, Game
from ecsgame.data.finding import bundled_games
from ecsgame.game.recorder import Recorder
from scripts.soak import meddle

CROWDED = ("swarm", "boids")
# In one process, since an emulator is slow to start one.
REPLAY_EACH = """
import sys
from pathlib import Path
from ecsgame import COMPILED
from ecsgame.data.finding import find_game
from ecsgame.game.recordings import read_recording
from ecsgame.game.replay import Replay

print(COMPILED)
for path in sorted(Path(sys.argv[1]).glob("*.replay")):
    replay = Replay(read_recording(path), find_game(path.stem))
    while not replay.finished:
        replay.step()
    print(path.stem, replay.game.scene, replay.difference or replay.game.world.digest())
"""


def record_samples(folder):
    """Returns the lines that a faithful replay prints."""
    assert COMPILED, "the recordings are to be made by the compiled engine"
    for name in sorted(bundled_games()):
        game, chance = Game.load(name), Random(0)
        recorder = Recorder(game, folder / f"{name}.replay")
        # Past any title, and its fade.
        game.input.press("confirm")
        for _ in range(40 if name in CROWDED else 150):
            meddle(game, chance)
            game.step()
        recorder.close()
        yield f"{name} {game.scene} {game.world.digest()}"


def replayed_otherwise(python, folder, compiled=False, **options):
    """Each line that is not as recorded, beside the right one."""
    expected = [str(compiled), *record_samples(folder)]
    command = [python, "-c", REPLAY_EACH, folder]
    run = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, **options)
    assert run.returncode == 0, run.stderr
    return [
        (found, right) for found, right in zip_longest(run.stdout.splitlines(), expected) if found != right
    ]
