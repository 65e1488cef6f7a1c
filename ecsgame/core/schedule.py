"""Systems, and the stages of a tick that they run in."""

from collections.abc import Callable, Iterable
from functools import partial
from inspect import iscoroutinefunction, isgeneratorfunction, signature
from types import MethodType
from typing import Any, ClassVar, TypeVar

import esper

from ecsgame.core.context import EsperContext
from ecsgame.core.ticking import ScheduledCall
from ecsgame.errors import InvalidValueError, require_choice

# Durations count the tick here, so that none counts the tick in which it started.
COUNTING = "counting"
# Features tell physics here what it must know of this tick, once a game's own systems have had their say.
DRIVING = "driving"
STAGES = (
    COUNTING,
    "input",
    "timers",
    "update",
    DRIVING,
    "physics",
    "movement",
    "bounds",
    "contacts",
    "late",
    "removal",
    "order",
)

S = TypeVar("S")
AnySystem = esper.Processor | Callable[[Any, float], object]


class System(esper.Processor):
    """An esper processor that knows its world and its stage, and whose state is part of snapshots."""

    stage: ClassVar[str] = "update"
    # Saves a call each tick, and changes no result: it is skipped until the world has held one of these
    # components. A subclass does not inherit them.
    _awaits: ClassVar[tuple[type, ...]] = ()
    # Likewise, it is skipped while all of these attributes of its own are empty.
    _works_on: ClassVar[tuple[str, ...]] = ()
    # A world holds its schedule, so its class cannot be named here. `ecsgame.System` names it for games.
    world: Any

    def attach(self, world: Any) -> None:
        """Called once, when the system is first added. `self.world` is already set."""

    def process(self, dt: float) -> None:
        """Called each tick, in the system's stage."""

    def extra_stages(self) -> Iterable[tuple[str, Callable[[float], None]]]:
        """Further `(stage, method)` pairs, for a system that works at more than one point of a tick."""
        return ()

    def save_state(self) -> Any:
        """Whatever the system remembers outside components, as plain data."""

    def load_state(self, state: Any) -> None:
        """Takes back what `save_state` gave. The entities have already been restored."""


class Schedule:
    def __init__(self, context: EsperContext) -> None:
        self.context = context
        # The lists are replaced, never edited, so that systems may come and go during a tick.
        self.stages: dict[str, list[ScheduledCall]] = {stage: [] for stage in STAGES}
        self.processors: list[esper.Processor] = []
        self._first: dict[type[Any], Any] = {}

    def add(self, world: Any, system: AnySystem, stage: str | None) -> None:
        if isinstance(system, type) or not (isinstance(system, esper.Processor) or callable(system)):
            raise TypeError(
                f"a system is a function(world, dt) or an esper.Processor instance, not {system!r}"
            )
        if not isinstance(system, esper.Processor) and (
            iscoroutinefunction(system) or isgeneratorfunction(system)
        ):
            raise TypeError("a system is called afresh each tick, so it cannot be async or a generator")
        if stage is None:
            stage = system.stage if isinstance(system, System) else "update"
        require_choice("a system's stage", stage, STAGES)
        name = getattr(system, "__name__", type(system).__name__)
        if not isinstance(system, esper.Processor):
            self._insert(stage, ScheduledCall(system, name, partial(system, world)))
            return
        run = _taking_dt(system)
        attached_to = getattr(system, "world", None) if isinstance(system, System) else None
        if _among(system, self.processors) or attached_to not in (None, world):
            raise InvalidValueError(f"this {name} is already in a world. Make a new one for each.")
        self.processors.append(system)
        self._first.clear()
        if not _among(system, self.context.processors):
            self.context.processors.append(system)
        self.context.processors_by_type[type(system)] = system
        awaits, works_on = vars(type(system)).get("_awaits", ()), vars(type(system)).get("_works_on", ())
        self._insert(stage, ScheduledCall(system, name, run, awaits, works_on))
        if isinstance(system, System):
            if attached_to is None:
                system.world = world
                system.attach(world)
            for extra_stage, method in system.extra_stages():
                self._insert(extra_stage, ScheduledCall(system, name, method, awaits, works_on))

    def first(self, kind: type[S]) -> S | None:
        """The earliest processor that is a `kind`."""
        if kind not in self._first:
            self._first[kind] = next((it for it in self.processors if isinstance(it, kind)), None)
        found: S | None = self._first[kind]
        return found

    def find(self, wanted: AnySystem | type[Any]) -> list[AnySystem]:
        """The systems that are `wanted`, or are instances of it."""
        systems: list[Any] = [step.system for steps in self.stages.values() for step in steps]
        if isinstance(wanted, type):
            kind: Any = wanted
            return [system for system in systems if isinstance(system, kind)]
        if isinstance(wanted, MethodType):
            # A bound method is a new object each time that it is looked up.
            return [system for system in systems if system == wanted]
        if not (isinstance(wanted, esper.Processor) or callable(wanted)):
            raise TypeError(f"expected a system, or the class of one, not {wanted!r}")
        return [system for system in systems if system is wanted]

    def remove(self, system: AnySystem) -> None:
        for stage, steps in self.stages.items():
            for step in steps:
                step.removed = step.system is system
            self.stages[stage] = [step for step in steps if not step.removed]
        self.processors[:] = [other for other in self.processors if other is not system]
        self._first.clear()
        self.context.processors[:] = [other for other in self.context.processors if other is not system]
        if (
            isinstance(system, esper.Processor)
            and self.context.processors_by_type.get(type(system)) is system
        ):
            del self.context.processors_by_type[type(system)]

    def follow_esper(self, world: Any) -> None:
        """Takes up what `esper.add_processor` and `esper.remove_processor` have done."""
        for processor in [it for it in self.processors if not _among(it, self.context.processors)]:
            self.remove(processor)
        for processor in [it for it in self.context.processors if not _among(it, self.processors)]:
            self.add(world, processor, None)
        self.context.processors[:] = self.processors

    def stateful(self) -> dict[str, System]:
        """Each System under a name that is the same in any world with the same systems."""
        named: dict[str, System] = {}
        for system in self.processors:
            if isinstance(system, System):
                name = type(system).__name__
                while name in named:
                    name += "+"
                named[name] = system
        return named

    def _insert(self, stage: str, step: ScheduledCall) -> None:
        # As in esper, a processor with a higher priority runs first.
        steps = [*self.stages[stage], step]
        self.stages[stage] = sorted(steps, key=lambda it: -getattr(it.system, "priority", 0))


def _taking_dt(processor: esper.Processor) -> Callable[[float], object]:
    """Its `process`, which in esper may take `dt` or nothing."""
    process = processor.process
    # The usual case, told at a glance: reading every signature would double the cost of making a world.
    code = getattr(process, "__code__", None)
    if isinstance(process, MethodType) and code is not None and code.co_argcount == 2:
        return process
    own = signature(process, follow_wrapped=False)
    # A decorator that takes anything passes it on to the method.
    passes_on = any(it.kind is it.VAR_POSITIONAL for it in own.parameters.values())
    if not (signature(process) if passes_on else own).parameters:
        return lambda dt: process()
    try:
        own.bind(0.0)
    except TypeError:
        raise TypeError(f"{type(processor).__name__}.process must take (self, dt) or (self)") from None
    return process


def _among(system: object, processors: list[esper.Processor]) -> bool:
    """Not `in`, since two processors that are dataclasses may be equal."""
    return id(system) in map(id, processors)
