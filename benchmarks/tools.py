"""What recording, snapshots, reloading and the debug overlay cost: `python -m benchmarks.tools`."""

from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from ecsgame import Game
from ecsgame.game.history import History
from ecsgame.game.live.reloading import reload
from ecsgame.game.recorder import Recorder
from ecsgame.tools.playing import MakersSession

COUNTS = (100, 5_000, 50_000)
GAME = """
[game]
format = 1

[[entity]]
count = {count}
Position = {{ x = "random(0, 800)", y = "random(0, 600)" }}
Velocity = {{ x = "random(-99, 99)", y = "random(-99, 99)" }}
Sprite = {{ image = "orb.png", alpha = {alpha} }}
Bounds = {{}}
"""


def milliseconds(action: Callable[[], object], times: int = 3) -> float:
    taken = []
    for _ in range(times):
        started = process_time()
        action()
        taken.append(process_time() - started)
    return 1000 * median(taken)


def measure(folder: Path, count: int) -> dict[str, float]:
    file, alphas = folder / "game.toml", iter([1, 0.9, 0.8, 0.7])

    def edit() -> None:
        file.write_text(GAME.format(count=count, alpha=next(alphas)), encoding="utf-8")

    def edit_and_reload() -> None:
        edit()
        reload(game, [file])

    edit()
    game = Game.load(folder)
    recorder = Recorder(game, folder / "run.replay")
    recorded = milliseconds(game.step, 60)
    recorder.close()
    plain, debugged = MakersSession(game), MakersSession(game, debug=True)
    snapshot = game.snapshot()
    return {
        "a tick": milliseconds(game.step, 60),
        "a recorded tick": recorded,
        "a frame, up to the draw call": milliseconds(lambda: plain.render(1), 9),
        "the same with the overlay": milliseconds(lambda: debugged.render(1), 9),
        "a snapshot for rewinding": milliseconds(lambda: History().follow(game)),
        "going back to one": milliseconds(lambda: game.restore(snapshot)),
        "save_snapshot": milliseconds(lambda: game.save_snapshot(folder / "saved")),
        "load_snapshot": milliseconds(lambda: game.load_snapshot(folder / "saved")),
        "a reload that edits every entity": milliseconds(edit_and_reload),
    }


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        columns = [measure(Path(scratch), count) for count in COUNTS]
    print(f"{'CPU milliseconds, by entities':36}", *(f"{count:>9,}" for count in COUNTS))
    for row in columns[0]:
        print(f"{row:36}", *(f"{column[row]:9.2f}" for column in columns))
