"""Rules that are part of the way through their actions."""

from dataclasses import astuple, dataclass
from typing import Any

from ecsgame.core.clock import MOST_ALARMS
from ecsgame.core.pauses import Pause, PauseListeners
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.data.evaluation import Evaluator
from ecsgame.data.problems import GameFileError
from ecsgame.data.rules import Rule

SavedPause = tuple[int, str | None, str | None, bool]


@dataclass
class Run:
    """`rule` and `step` are indexes. `entities` and `data` are those of the event that started it."""

    rule: int
    entities: tuple[int | None, ...]
    data: dict[str, Any]
    step: int = 0
    pause: Pause | None = None


class WaitingRuleSystem(System):
    """Does a rule's actions. One that returns a Pause holds up the rest."""

    stage = "timers"
    _works_on = ("waiting",)

    def __init__(self, rules: list[Rule], evaluator: Evaluator) -> None:
        self.rules = rules
        self.evaluator = evaluator
        self.waiting: list[Run] = []

    def attach(self, world: Simulation) -> None:
        self.listeners = PauseListeners(world)

    def perform(self, run: Run) -> None:
        rule = self.rules[run.rule]
        bound = rule.names_for(run.entities, run.data)
        for run.step in range(run.step, len(rule.steps)):  # noqa: B020
            if pause := rule.steps[run.step].run(self.evaluator, bound):
                if len(self.waiting) >= MOST_ALARMS:
                    raise GameFileError(f"{rule.place}: past the limit of {MOST_ALARMS:,} waiting rules.")
                run.step, run.pause = run.step + (not pause.again), pause
                self.waiting.append(run)
                self.listeners.add(pause)
                return

    def process(self, dt: float) -> None:
        world = self.world
        due = [run for run in self.waiting if run.pause and run.pause.is_over(world.tick)]
        try:
            for run in due:
                run.pause = None
                # An action on no entity does nothing, as for first() of a tag that none has.
                entities = tuple(it if it and world.alive(it) else None for it in run.entities)
                self.perform(Run(run.rule, entities, run.data, run.step))
        finally:
            if due:
                self.waiting = [run for run in self.waiting if run.pause]

    def replace(self, rules: list[Rule], former: dict[int, int]) -> None:
        """Takes up edited rules. One that is gone, or has gained or lost actions, stops waiting."""
        moved = {
            old: new for new, old in former.items() if len(self.rules[old].steps) == len(rules[new].steps)
        }
        self.rules, self.waiting = rules, [run for run in self.waiting if run.rule in moved]
        for run in self.waiting:
            run.rule = moved[run.rule]
        self.listeners.keep_only(run.pause for run in self.waiting if run.pause)

    def save_state(self) -> Any:
        waiting = ((run, run.pause) for run in self.waiting if run.pause)
        return [
            (run.rule, run.entities, run.data, run.step, astuple(pause)) for run, pause in waiting
        ] or None

    def load_state(
        self, state: list[tuple[int, tuple[int | None, ...], dict[str, Any], int, SavedPause]] | None
    ) -> None:
        self.waiting = [
            Run(rule, entities, data, step, Pause(*pause))
            for rule, entities, data, step, pause in state or ()
            if 0 <= rule < len(self.rules) and step >= 0
        ]
        self.listeners.keep_only(run.pause for run in self.waiting if run.pause)
