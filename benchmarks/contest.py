"""Measures a scene's engines in turns, so that a change in the machine's speed falls on all of them."""

import json
import os
import statistics
import subprocess
from contextlib import ExitStack
from dataclasses import dataclass, field
from math import ceil
from typing import Any

from benchmarks.environments import ROOT, BenchmarkError, python_of, screen
from benchmarks.scene import OURS, Scene
from benchmarks.scenes import SCENES

ROUNDS = 10


@dataclass
class Measurement:
    engine: str
    size: int
    seconds: list[float] = field(default_factory=list)
    memory: int = 0
    allocated: int = 0
    remark: str | None = None

    @property
    def median(self) -> float:
        return statistics.median(self.seconds)

    @property
    def p99(self) -> float:
        return sorted(self.seconds)[ceil(0.99 * len(self.seconds)) - 1]


@dataclass
class Result:
    name: str
    scene: Scene
    ours: Measurement
    peers: dict[str, Measurement]
    scaled: Measurement | None


@dataclass(frozen=True)
class Options:
    rounds: int = ROUNDS
    peers: bool = True
    scaling: bool = True
    cpu_time: bool = False


class Worker:
    """The near end of a `benchmarks.worker` process. `stack` ends it."""

    def __init__(
        self, stack: ExitStack, name: str, measurement: Measurement, environment: str | None, cpu_time: bool
    ) -> None:
        self.name = name
        self.measurement = measurement
        variables = stack.enter_context(screen()) if SCENES[name].needs_display else {}
        arguments = [name, measurement.engine, str(measurement.size), "cpu" if cpu_time else "wall"]
        self.process = stack.enter_context(
            subprocess.Popen(
                [str(python_of(environment)), "-m", "benchmarks.worker", *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                cwd=ROOT,
                env={**os.environ, "PYGAME_HIDE_SUPPORT_PROMPT": "1", **variables},
            )
        )
        self._reply()

    def run_round(self, ticks: int) -> None:
        self.measurement.seconds += self._ask(ticks)

    def finish(self) -> None:
        self.measurement.memory, self.measurement.allocated, self.measurement.remark = self._ask(None)

    def _ask(self, request: int | None) -> Any:
        print(json.dumps(request), file=self.process.stdin, flush=True)
        return self._reply()

    def _reply(self) -> Any:
        line = self.process.stdout and self.process.stdout.readline()
        if not line:
            raise BenchmarkError(f"{self.name}: {self.measurement.engine} failed, as shown above.")
        return json.loads(line)


def measure(name: str, options: Options) -> Result:
    scene = SCENES[name]
    peers = scene.peers if options.peers else []
    result = Result(
        name,
        scene,
        Measurement(OURS, scene.size),
        {peer.name: Measurement(peer.name, scene.size) for peer in peers},
        Measurement(OURS, scene.scaling) if scene.scaling and options.scaling else None,
    )
    entrants: list[tuple[Measurement, str | None]] = [(it, None) for it in (result.ours, result.scaled) if it]
    entrants += [(result.peers[peer.name], peer.environment) for peer in peers]
    with ExitStack() as stack:
        workers = [Worker(stack, name, *entrant, options.cpu_time) for entrant in entrants]
        # A scene and its check hold only for its `ticks`, so more rounds are shorter ones.
        rounds = min(options.rounds, scene.ticks)
        for _ in range(rounds):
            for worker in workers:
                worker.run_round(scene.ticks // max(rounds, ROUNDS))
        for worker in workers:
            worker.finish()
    return result
