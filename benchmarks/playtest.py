"""How well the playtest's bots do: `python -m benchmarks.playtest [reach | faults] [GAME ...]`.

`reach` sets them beside random keys, for the same ticks. `faults` plants faults in copies of the samples.
"""

import shutil
import sys
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time
from typing import NamedTuple

from benchmarks.scene import require
from ecsgame.cli.playtest import CROWD, TICKS
from ecsgame.data.finding import find_game
from ecsgame.data.loader import load_definition
from ecsgame.playtest.archive import PLACE
from ecsgame.playtest.exploring import Explorer, explore
from ecsgame.playtest.looking import rules_of
from ecsgame.playtest.player import Player, unattended
from ecsgame.playtest.results import HEAT_CELL, Finding, Job, Move, Results
from ecsgame.playtest.shortening import Trials
from ecsgame.playtest.workers import cores, processes

SEEDS = 4
SECONDS_FOR_A_FAULT = 60
# Pause is left out, as it would only hold random keys back.
KEYS = ("key.left", "key.right", "key.up", "key.down", "key.space", "key.enter")


class Planted(NamedTuple):
    what: str
    kind: str
    file: str
    old: str
    new: str
    invariant: str = "true"


PLANTED = [
    Planted(
        "A pit does not send the fox back",
        "outside",
        "platformer/level.toml",
        '{ add = { Position = { x = "safe[0]", y = "safe[1]" }, Velocity = {} }, to = "fox" },',
        "",
    ),
    Planted(
        "A checkpoint puts the fox under the ground",
        "wall",
        "platformer/level.toml",
        "[checkpoint.x, checkpoint.y]",
        "[checkpoint.x, checkpoint.y + 96]",
    ),
    Planted(
        "Bullets that miss fly on",
        "growth",
        "shooter/game.toml",
        'Layer = { z = 1 }\nBounds = { mode = "despawn" }',
        "Layer = { z = 1 }",
    ),
    Planted(
        "The ranks run out at a score of 30",
        "drawing",
        "shooter/game.toml",
        "Score {score}",
        "{['Cadet', 'Pilot', 'Ace'][score // 10]}",
    ),
    Planted(
        "Losing the last life ends nothing",
        "invariant",
        "breakout/game.toml",
        '"lives == 0"',
        '"lives == -2"',
        "lives >= 0",
    ),
    Planted("The smallest rock splits", "exception", "asteroids/game.py", "if size > 1", "if size > 0"),
    Planted(
        "A crash does too much work",
        "slow",
        "asteroids/game.py",
        "ecs.shake(world, 12)",
        "sorted(str(it) for it in range(1_000_000))",
    ),
    Planted("Nothing keeps the player in", "outside", "maze/game.toml", 'Bounds = { mode = "clamp" }', ""),
    Planted("The smith gives credit", "invariant", "quest/talk.txt", " @if coins >= 3", "", "coins >= 0"),
    Planted("The witch divides by zero", "exception", "quest/talk.txt", "{mushrooms}", "{3 // mushrooms}"),
]


class RandomKeys(Explorer):
    """Holds each key or not, for as long as a bot would. It starts again only if the game quits."""

    def mash(self, random: Random) -> Results:
        player, game, start = self._player, self._game, self._player.checkpoint()
        while self.results.ticks < TICKS:
            move = Move(random.randint(6, 36), frozenset(it for it in KEYS if random.random() < 0.4))
            before = game.tick
            for fault in player.play(move, self._trace):
                self._note(fault)
            self.results.ticks += game.tick - before
            self._observe()
            if player.is_over:
                player.go_back(start)
        return self.results


def mash(job: Job, progress: object) -> Results:
    return RandomKeys(Player(load_definition(job.game), job.seed), job.seed).mash(Random(job.seed))


def reach(games: list[str]) -> None:
    print(
        f"| Game | Player | Scenes, and in how many of {SEEDS} runs | Rules | Places |\n|---|---|---|---|---|"
    )
    for game in games or ["platformer", "quest"]:
        definition = load_definition(game)
        for name, play in (("Bots", explore), ("Random keys", mash)):
            with processes(min(cores(), SEEDS)) as workers:
                runs = workers(
                    [(play, Job(definition.path, it, TICKS)) for it in range(SEEDS)], lambda _: None
                )
            results, side = Results(runs=0), PLACE // HEAT_CELL
            for run in runs:
                results.add(run)
            places = {(level, x // side, y // side) for level, heat in results.heat.items() for x, y in heat}
            in_order = sorted(results.scenes, key=results.scenes.__getitem__)
            scenes = ", ".join(f"{it} {sum(it in run.scenes for run in runs)}" for it in in_order)
            rules = f"{len(results.rules)} of {len(rules_of(definition))}"
            print(f"| {game} | {name} | {scenes} | {rules} | {len(places)} |", flush=True)


def plant(fault: Planted, folder: Path) -> Path:
    sample = fault.file.partition("/")[0]
    shutil.copytree(find_game(sample).parent, folder / sample)
    text = (folder / fault.file).read_text("utf-8")
    require(text.count(fault.old) == 1, f"{fault.file} no longer has one {fault.old!r}")
    (folder / fault.file).write_text(text.replace(fault.old, fault.new), "utf-8")
    return find_game(folder / sample)


def first_finding(game: Path, fault: Planted, deadline: float) -> Finding | None:
    """By the runs that the command would make, one after another. It must also happen from the start."""
    for seed in count():
        job = Job(game, seed, TICKS, (fault.invariant,))
        explorer, left = Explorer(Player(load_definition(game), seed, job.invariants), seed), TICKS
        while left > 0:
            left -= explorer.play(left, CROWD)
            for finding in explorer.results.findings:
                if finding.fault.kind == fault.kind and Trials(job, finding).attempt(finding.route.moves):
                    return finding if process_time() < deadline else None
            if process_time() > deadline:
                return None
    return None


def faults(games: list[str]) -> None:
    chosen, found = [it for it in PLANTED if not games or it.file.partition("/")[0] in games], 0
    print("| Game | Fault | Found as | CPU seconds |\n|---|---|---|---|")
    for fault in chosen:
        with TemporaryDirectory() as folder, unattended():
            game, started = plant(fault, Path(folder)), process_time()
            finding = first_finding(game, fault, started + SECONDS_FOR_A_FAULT)
        found += finding is not None
        outcome = f"{fault.kind} | {process_time() - started:.0f}" if finding else "not found | "
        print(f"| {game.parent.name} | {fault.what} | {outcome} |", flush=True)
    print(f"\nFound {found} of {len(chosen)}, given {SECONDS_FOR_A_FAULT} s of CPU for each.")


if __name__ == "__main__":
    for part in (reach, faults):
        if sys.argv[1:2] in ([], [part.__name__]):
            part(sys.argv[2:])
