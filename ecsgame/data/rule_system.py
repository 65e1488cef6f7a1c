"""Running a scene's rules."""

from functools import partial
from typing import Any

from ecsgame.core.durations import Ticks, times_due
from ecsgame.core.events import Event
from ecsgame.core.handles import Handle
from ecsgame.core.players import PlayerInput, input_of
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.data.evaluation import Evaluator
from ecsgame.data.rules import Rule
from ecsgame.data.values import resolve
from ecsgame.data.waiting import Run, WaitingRuleSystem


class RuleListener:
    """The index of its rule changes when a live edit moves the rule."""

    handle: Handle

    def __init__(self, index: int) -> None:
        self.index = index


class RuleSystem(System):
    """Rules on one event run in file order."""

    stage = "input"

    def __init__(self, rules: list[Rule], evaluator: Evaluator) -> None:
        self.rules = rules
        self.evaluator = evaluator
        self.actions = WaitingRuleSystem(rules, evaluator)
        # The tick on which each rule last ran, plus any part of a tick that its cooldown has carried over.
        self.last_run: dict[int, Ticks] = {}
        # By the index of their rules.
        self.listeners: dict[int, RuleListener] = {}

    def attach(self, world: Simulation) -> None:
        self.players = world.query(PlayerInput)
        self.on_input = [index for index, rule in enumerate(self.rules) if rule.event == "input"]
        self.on_clock = [index for index, rule in enumerate(self.rules) if _keeps_time(rule)]
        timers = [(index, self.rules[index].trigger) for index in self.on_clock]
        self.periods = [
            (index, self.world.ticks(it.every or it.after or 0) or 1, it.every is not None)
            for index, it in timers
        ]
        for index, rule in enumerate(self.rules):
            if not (index in self.listeners or index in self.on_input or index in self.on_clock):
                listener = self.listeners[index] = RuleListener(index)
                spec = world.registry.events.get(rule.event)
                if spec and spec.listen:
                    hear = partial(self._hear_pair, listener, spec.details)
                    listener.handle = spec.listen(world, hear, rule.trigger.between)
                else:
                    listener.handle = world.on(
                        rule.event, partial(self._hear_event, listener), tag=rule.trigger.tag
                    )

    def replace(self, rules: list[Rule], former: dict[int, int]) -> None:
        """Takes up edited rules. `former` gives the old index of each that is not new."""
        kept = {}
        for new, old in former.items():
            before, after = self.rules[old], rules[new]
            # Only the listener that was there when a contact began hears it separate.
            same_pairs = (before.event, before.trigger.between) == (after.event, after.trigger.between)
            if same_pairs and self.world.registry.is_pair_event(after.event):
                kept[new] = self.listeners.pop(old)
                kept[new].index = new
        for listener in self.listeners.values():
            listener.handle.cancel()
        self.rules, self.listeners = rules, kept
        self.last_run = {new: self.last_run[old] for new, old in former.items() if old in self.last_run}
        self.actions.replace(rules, former)
        self.attach(self.world)

    def extra_stages(self) -> list[tuple[str, Any]]:
        return [("timers", self._keep_time)]

    def process(self, dt: float) -> None:
        for index in self.on_input:
            trigger = self.rules[index].trigger
            if trigger.tag is not None and self.players:
                self._run_for_players(index, trigger.tag)
            elif getattr(self.world.input, trigger.when)(trigger.input):
                self._run_for_tag(index, {})

    def save_state(self) -> Any:
        return sorted(self.last_run.items()) or None

    def load_state(self, state: list[tuple[int, Ticks]] | None) -> None:
        self.last_run = dict(state or ())

    def _keep_time(self, dt: float) -> None:
        now = self.world.tick
        for index, period, repeats in self.periods:
            for _ in range(times_due(now, period, repeats)):
                self._run_for_tag(index, {})

    def _hear_pair(self, listener: RuleListener, details: tuple[str, ...], pair: Any) -> None:
        self._run(listener.index, (pair.a, pair.b), {name: getattr(pair, name) for name in details})

    def _hear_event(self, listener: RuleListener, event: Event) -> None:
        if event.entity is None:
            self._run_for_tag(listener.index, event.data)
        else:
            self._run(listener.index, (event.entity,), event.data)

    def _run_for_tag(self, index: int, data: dict[str, Any]) -> None:
        tag = self.rules[index].trigger.tag
        if tag is None:
            self._run(index, (), data)
        elif (time := self._ready_at(index)) is not None:
            for entity in self.world.tagged(tag):
                if self.world.alive(entity):
                    self._perform(index, time, (entity,), data)

    def _run_for_players(self, index: int, tag: str) -> None:
        world, trigger = self.world, self.rules[index].trigger
        if (time := self._ready_at(index)) is not None:
            for entity in world.tagged(tag):
                if world.alive(entity) and getattr(input_of(world, entity), trigger.when)(trigger.input):
                    self._perform(index, time, (entity,), {})

    def _run(self, index: int, entities: tuple[int, ...], data: dict[str, Any]) -> None:
        if (time := self._ready_at(index)) is not None:
            self._perform(index, time, entities, data)

    def _ready_at(self, index: int) -> Ticks | None:
        """The time within this tick at which the rule may run, or None while it rests.

        A cooldown of 14.4 ticks lasts 14 or 15 in turn, as a timer's period does, and so keeps pace with one.
        """
        now: int = self.world.tick
        last = self.last_run.get(index)
        if last is None:
            return now
        trigger = self.rules[index].trigger
        rest: Ticks = self.world.ticks(trigger.cooldown) if trigger.cooldown else 0
        # Only a rule's own timer has several moments in a tick. Other events of one tick come all at once.
        if trigger.once or last + rest >= now + 1 or (rest and last >= now and trigger.every is None):
            return None
        return max(last + rest, now)

    def _perform(self, index: int, time: Ticks, entities: tuple[int, ...], data: dict[str, Any]) -> None:
        rule = self.rules[index]
        if rule.condition is True or resolve(rule.condition, self.evaluator, rule.names_for(entities, data)):
            self.last_run[index] = time
            self.actions.perform(Run(index, entities, data))


def _keeps_time(rule: Rule) -> bool:
    return rule.event == "timer" and (rule.trigger.every is not None or rule.trigger.after is not None)
