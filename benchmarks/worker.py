"""Runs one engine on one scene in a process of its own, a round of ticks at each request.

Requests and replies are lines of JSON. A request is a number of ticks, or null to check the outcome and end.
"""

import gc
import json
import mmap
import os
import sys
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

from benchmarks.scene import OURS, SetUp, Trial
from benchmarks.scenes import SCENES

# A slow engine's round is cut short after this many seconds, though never below FEWEST_TICKS.
LONGEST_ROUND = 0.8
FEWEST_TICKS = 2


class Runner:
    def __init__(self, trial: Trial, clock: Callable[[], float] = time.perf_counter) -> None:
        self.trial = trial
        self.clock = clock
        self.ticks = 0

    def time_tick(self) -> float:
        self.trial.prepare(self.ticks)
        started = self.clock()
        self.trial.tick()
        self.ticks += 1
        return self.clock() - started

    def time_round(self, ticks: int) -> list[float]:
        seconds: list[float] = []
        spent = 0.0
        while len(seconds) < ticks and (len(seconds) < FEWEST_TICKS or spent < LONGEST_ROUND):
            seconds.append(self.time_tick())
            spent += seconds[-1]
        return seconds


def resident_bytes() -> int:
    """Zero where the system is not Linux."""
    statistics = Path("/proc/self/statm")
    return int(statistics.read_text().split()[1]) * mmap.PAGESIZE if statistics.exists() else 0


def allocated_bytes(set_up: SetUp, size: int) -> int:
    """What a scene asks Python for. Resident memory is too coarse to compare a small scene with a large."""
    tracemalloc.start()
    runner = Runner(set_up(size))
    runner.time_round(FEWEST_TICKS)
    return tracemalloc.get_traced_memory()[0]


def cpu_seconds() -> float:
    children = os.times()
    return time.process_time() + children.children_user + children.children_system


def serve(name: str, engine: str, size: str, clock: str) -> None:
    # Some engines print a greeting, which must not be taken for a reply.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w", buffering=1)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    scene = SCENES[name]
    set_up = scene.set_up(engine)
    # A small scene loads the engine first, so that its code and window are not counted as the scene's memory.
    small = Runner(set_up(scene.small))
    small.time_tick()
    gc.collect()
    before = resident_bytes()
    runner = Runner(set_up(int(size)), cpu_seconds if clock == "cpu" else time.perf_counter)
    for _ in range(scene.warm_up):
        runner.time_tick()
    print("null", file=replies)
    for request in sys.stdin:
        ticks = json.loads(request)
        if ticks is None:
            memory = resident_bytes() - before
            remark = runner.trial.check(runner.ticks)
            allocated = allocated_bytes(set_up, int(size)) if engine == OURS and scene.scaling else 0
            print(json.dumps([memory, allocated, remark]), file=replies)
            return
        print(json.dumps(runner.time_round(ticks)), file=replies)


if __name__ == "__main__":
    serve(*sys.argv[1:])
