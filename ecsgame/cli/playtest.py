"""`ecsgame playtest`"""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import AbstractContextManager
from pathlib import Path
from time import monotonic

from ecsgame.cli.game_files import GameFiles, files_to_ship
from ecsgame.cli.outputs import explaining_script_errors, writing
from ecsgame.data.definition import Definition
from ecsgame.data.finding import find_game
from ecsgame.playtest.cluster import ray_cluster
from ecsgame.playtest.report import unreached, write_report
from ecsgame.playtest.results import Job
from ecsgame.playtest.running import REPORT, clear, describe, find, prepare, write_recordings
from ecsgame.playtest.workers import Workers, cores, processes

RUNS, TICKS = 8, 20_000
# Entities. By default a tick counts once for each so many, so that no game takes far longer than another.
CROWD = 250
FOUND_A_FAULT = 1
# Seconds between reports on a terminal, and in a log.
ON_TERMINAL, IN_LOG = 0.2, 10.0


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", help="a sample's name, a folder, or a .toml or .py file")
    add("--runs", metavar="N", type=count, default=RUNS, help=f"how many seeds to play (default: {RUNS})")
    add(
        "--ticks",
        metavar="N",
        type=count,
        help=f"in each run (default: {TICKS}, or fewer in a crowd)",
    )
    add("--seed", metavar="N", type=int, default=0, help="that of the first run (default: 0)")
    add(
        "--out", metavar="DIR", type=Path, default=Path("playtest"), help="for the report (default: playtest)"
    )
    where = parser.add_mutually_exclusive_group().add_argument
    where("--workers", metavar="N", type=count, help="how many processes (default: one for each core)")
    where("--ray", metavar="ADDRESS", help="play on a running Ray cluster: HOST:PORT, or auto")


def count(text: str) -> int:
    if not (text.strip().isdecimal() and int(text)):
        raise ArgumentTypeError(f"expected a whole number from 1 up, not {text!r}")
    return int(text)


def run(arguments: Namespace) -> int:
    path, out = find_game(arguments.game), arguments.out
    job = Job(path, arguments.seed, arguments.ticks or TICKS, crowd=None if arguments.ticks else CROWD)
    with explaining_script_errors():
        definition = prepare(job, arguments.runs)
    clear(out)
    with _workers(arguments, definition) as workers, Progress() as progress:
        results = find(job, arguments.runs, workers, progress.show)
    with writing(out / REPORT):
        write_report(out / REPORT, job, definition, results, write_recordings(job, results, out))
    scenes, rules = unreached(definition, results)
    found = f"{_some(len(results.findings), 'finding')} in {_some(results.runs, 'run')}"
    parts = [_some(len(it), thing) for it, thing in ((scenes, "scene"), (rules, "rule")) if it]
    missed = f"{' and '.join(parts)} never reached" if parts else "everything was reached"
    print(*describe(results), f"{definition.settings.title}: {found}; {missed}. See {out / REPORT}", sep="\n")
    return FOUND_A_FAULT if results.findings else 0


def _workers(arguments: Namespace, definition: Definition) -> AbstractContextManager[Workers]:
    if arguments.ray is not None:
        return ray_cluster(arguments.ray, definition.path, files_to_ship(definition, GameFiles(definition)))
    return processes(min(arguments.workers or cores(), arguments.runs))


def _some(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}" if number else f"no {thing}s"


class Progress:
    """One line that is rewritten on a terminal. A log gets a line now and then."""

    def __init__(self) -> None:
        self._is_terminal, self._shown = sys.stderr.isatty(), 0.0

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *error: object) -> None:
        if self._is_terminal:
            print("\r\033[K", end="", file=sys.stderr, flush=True)

    def show(self, what: str, done: int, total: int) -> None:
        if monotonic() - self._shown > (ON_TERMINAL if self._is_terminal else IN_LOG):
            line, self._shown = f"{what}: {done:,} of {total:,} ({done / total:.0%})", monotonic()
            print(
                f"\r\033[K{line}" if self._is_terminal else f"{line}\n", end="", file=sys.stderr, flush=True
            )
