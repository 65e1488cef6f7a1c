"""A whole playtest: the runs, then shortening what they found, then the files."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ecsgame.data.definition import Definition
from ecsgame.data.loader import load_definition
from ecsgame.errors import EcsGameError, InvalidValueError
from ecsgame.playtest.exploring import MOST_FINDINGS, explore
from ecsgame.playtest.player import Player, unattended
from ecsgame.playtest.recording import record
from ecsgame.playtest.report import MARK, UNCONFIRMED, replay_command
from ecsgame.playtest.results import Job, Results
from ecsgame.playtest.shortening import shorten
from ecsgame.playtest.workers import Workers

REPORT = "report.html"
MOST_RUNS = 10_000
RECORDING_NAME = re.compile(r"\d+-[a-z]+\.replay")

# Is told what is being done, how much of it is, and how much there is.
Status = Callable[[str, int, int], object]


def prepare(job: Job, runs: int) -> Definition:
    """Refuses what is wrong with the game or the request, before any time is spent."""
    if not (1 <= runs <= MOST_RUNS and job.ticks >= 1):
        raise InvalidValueError(f"a playtest is 1 to {MOST_RUNS:,} runs, each of 1 tick or more.")
    with unattended():
        return Player(load_definition(job.game), job.seed, job.invariants).game.definition


def find(job: Job, runs: int, workers: Workers, status: Status = lambda *_: None) -> Results:
    """The runs take the seeds from that of `job` up."""

    def counting(what: str, total: int) -> Callable[[int], None]:
        done = 0

        def progress(more: int) -> None:
            nonlocal done
            done += more
            status(what, done, total)

        return progress

    results = Results(runs=0)
    calls = [(explore, replace(job, seed=job.seed + run)) for run in range(runs)]
    for run in workers(calls, counting("playing", runs * job.ticks)):
        results.add(run)
    suspects = results.findings[:MOST_FINDINGS]
    shortened = workers([(shorten, job, it) for it in suspects], counting("shortening", len(suspects)))
    results.findings = [it for it in shortened if it is not None]
    # A tick that was slow only then is no fault at all.
    lost = (it.fault for it, again in zip(suspects, shortened, strict=True) if again is None)
    results.unconfirmed = [fault for fault in lost if fault.kind != "slow"]
    return results


def clear(out: Path) -> None:
    """Makes the folder, and removes what an earlier playtest wrote there. Nothing else is replaced."""
    try:
        out.mkdir(parents=True, exist_ok=True)
        earlier = [it for it in out.iterdir() if it.name == REPORT or RECORDING_NAME.fullmatch(it.name)]
        for file in earlier:
            with file.open("rb") as opened:
                start = opened.readline()
            if MARK.encode() not in start and b'"finding":' not in start:
                raise EcsGameError(f"{file} is not from a playtest, and is in the way. Give another folder.")
        for file in earlier:
            file.unlink()
    except OSError as error:
        raise EcsGameError(f"cannot write in {out}: {error.strerror}.") from None


def write_recordings(job: Job, results: Results, out: Path) -> list[Player]:
    """Returns each finding's game as its recording leaves it."""
    players = []
    for number, finding in enumerate(results.findings, start=1):
        finding.recording = out / f"{number}-{finding.fault.kind}.replay"
        players.append(record(job, finding, finding.recording))
    return players


def describe(results: Results) -> list[str]:
    """A few lines for each finding."""
    lines = []
    for it in results.findings:
        where = (
            f"In {it.scene}, on tick {it.route.ticks:,}" if it.route.moves else f"With seed {it.route.seed}"
        )
        lines += [f"{where}: {it.fault.message}", f"    {replay_command(it.recording)}"]
    if results.unconfirmed:
        lines += [UNCONFIRMED, *(f"    {fault.message}" for fault in results.unconfirmed)]
    return lines
