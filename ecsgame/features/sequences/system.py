"""Runs Sequence components."""

from typing import Any

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.naming import name_of
from ecsgame.core.pauses import Pause, PauseListeners
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.errors import NotFoundError, suggest
from ecsgame.features.sequences import waits
from ecsgame.features.sequences.components import Sequence, Wait


class SequenceSystem(System):
    """Takes each Sequence as far as its next wait."""

    stage = "timers"
    _awaits = (Sequence,)

    def attach(self, world: Simulation) -> None:
        self.listeners = PauseListeners(world)

    def process(self, dt: float) -> None:
        for entity, (sequence,) in self.world.query(Sequence):
            try:
                if sequence.pause is None or sequence.pause.is_over(self.world.tick):
                    self._advance(entity, sequence)
            except BAD_DATA as error:
                raise fault(entity, "Sequence", error) from None
        self.load_state(None)

    def load_state(self, state: Any) -> None:
        self.listeners.keep_only(it.pause for _, (it,) in self.world.query(Sequence) if it.pause)

    def _advance(self, entity: int, sequence: Sequence) -> None:
        world, steps = self.world, steps_of(self.world.registry.sequences, sequence.name)
        sequence.pause = None
        while 0 <= sequence.step < len(steps):
            index = sequence.step
            pause = self._run(steps[index])
            if not (
                world.alive(entity) and world.try_get(entity, Sequence) is sequence and sequence.step == index
            ):
                return  # the step has ended or reset its own sequence
            sequence.step += not (pause and pause.again)
            if pause:
                sequence.pause = pause
                self.listeners.add(pause)
                return
        if sequence.event:
            world.emit(sequence.event, entity)
        if not sequence.repeat:
            world.remove(entity, Sequence)
            return
        sequence.reset()
        # A last step that took time has made this a later tick, so the next round loses none by starting now.
        if steps and isinstance(steps[-1], Wait) and steps[-1].duration is not None:
            self._advance(entity, sequence)

    def _run(self, step: Any) -> Pause | None:
        world = self.world
        if not isinstance(step, Wait):
            if not callable(step):
                raise TypeError(f"a step is a function(world) or a Wait, not {step!r}")
            step(world)
            return None
        if step.duration is not None:
            return waits.wait(world, step.duration)
        if step.event is not None:
            return waits.wait_for(world, step.event, tag=name_of(step.tag))
        if step.until is not None:
            return waits.wait_until(world, bool(step.until(world)))
        pauses = (waits.wait_for_tweens(world, entity) for entity in world.tagged(step.tweens or ""))
        return next(filter(None, pauses), None)


def steps_of(sequences: dict[str, tuple[Any, ...]], name: str) -> tuple[Any, ...]:
    if name not in sequences:
        hint = suggest(name, sequences) or " List its steps with app.sequence(name, steps)."
        raise NotFoundError(f"there is no sequence {name!r}.{hint}")
    return sequences[name]
