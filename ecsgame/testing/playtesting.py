"""Letting bots play a game, from a test."""

from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import mkdtemp
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ecsgame.data.blueprint import Blueprint
    from ecsgame.game.game import Game
    from ecsgame.world import World


class Unreached(NamedTuple):
    scenes: list[str]
    rules: list[str]


def playtest(
    game: "str | Path | Blueprint | Game",
    *,
    runs: int = 1,
    ticks: int = 5000,
    seed: int = 0,
    invariants: "Iterable[str | Callable[[World], object]]" = (),
    out: str | Path | None = None,
) -> Unreached:
    """Does what `ecsgame playtest` does, in this process, and fails if there is any finding.

    `invariants` add to the game's own: each is an expression or a `function(world)`. The report and the
    recordings go in `out`, or on a failure in a temporary folder. Returns the `scenes` and the places of the
    `rules` that were never reached.
    """
    __tracebackhide__ = True
    from ecsgame.data.blueprint import Blueprint
    from ecsgame.data.finding import find_game
    from ecsgame.game.game import Game
    from ecsgame.playtest.report import unreached, write_report
    from ecsgame.playtest.results import Job
    from ecsgame.playtest.running import REPORT, clear, describe, find, prepare, write_recordings
    from ecsgame.playtest.workers import in_this_process

    if isinstance(game, Game):
        script = game.definition.script
        game = script.app if script.app and script.module is None else game.definition.path
    stated = (invariants,) if isinstance(invariants, str) or callable(invariants) else tuple(invariants)
    job = Job(game if isinstance(game, Blueprint) else find_game(game), seed, ticks, stated)
    definition = prepare(job, runs)
    results = find(job, runs, in_this_process)
    if out is not None or results.findings:
        folder = Path(mkdtemp(prefix="ecsgame-playtest-") if out is None else out)
        clear(folder)
        write_report(folder / REPORT, job, definition, results, write_recordings(job, results, folder))
        if results.findings:
            raise AssertionError("\n".join([*describe(results), f"See {folder / REPORT}"]))
    scenes, rules = unreached(definition, results)
    return Unreached(scenes, list(rules))
