"""Making moves in a game under watch, and going back to where it has been."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from io import TextIOBase
from pathlib import Path

from ecsgame.data.definition import Definition
from ecsgame.game.game import Game
from ecsgame.game.slots import SlotFiles
from ecsgame.game.snapshots import GameSnapshot, Scene
from ecsgame.playtest.hangs import Hung, breaking_hangs
from ecsgame.playtest.results import Fault, Invariant, Move, Route
from ecsgame.playtest.watch import Memory, Watch, fault_of
from ecsgame.render.renderer import Renderer


@dataclass(frozen=True)
class Trail:
    """The moves so far, as a chain that checkpoints share."""

    move: Move
    before: "Trail | None"


def moves_of(trail: Trail | None) -> tuple[Move, ...]:
    moves = []
    while trail is not None:
        moves.append(trail.move)
        trail = trail.before
    return tuple(reversed(moves))


@dataclass(frozen=True)
class Checkpoint:
    snapshot: GameSnapshot
    slots: list[str]
    memories: dict[int, Memory]
    touched: int
    trail: Trail | None


class ScratchSlots(SlotFiles):
    """Save slots in a temporary folder, which go back with a checkpoint though a snapshot leaves them."""

    def __init__(self) -> None:
        super().__init__(None)
        self._texts: list[str] | None = []

    def path(self, slot: str) -> Path:
        self._texts = None
        return super().path(slot)

    def texts(self) -> list[str]:
        if self._texts is None:
            self._texts = super().texts()
        return self._texts

    def go_back(self, texts: list[str]) -> None:
        if texts is not self._texts:
            for slot in list(self.labels):
                self.delete(slot)
            for text in texts:
                self.add_text(text)
            self._texts = texts


class Player:
    """It starts with no save, and writes none."""

    def __init__(self, definition: Definition, seed: int, invariants: Iterable[Invariant] = ()) -> None:
        self._slots = ScratchSlots()
        self.game = Game(definition, seed, {}, None, self._slots)
        self.watch = Watch(self.game, invariants)
        self.trail: Trail | None = None
        #: Whether the game has quit or failed.
        self.is_over = False
        #: The scenes that have been on top during the last move.
        self.passed: list[Scene] = []
        self._renderer = Renderer()

    def play(self, move: Move, after_tick: Callable[[], object] = lambda: None) -> Iterator[Fault]:
        """It stops early if `after_tick` returns true.

        While each fault is being handled, `trail` ends on the tick that showed it.
        """
        game, before = self.game, self.trail
        self._feed(move, before.move if before else Move(0))
        self.passed, ticks, is_enough = game.visible_scenes(), 0, False
        while ticks < move.ticks and not (self.is_over or is_enough):
            ticks += 1
            try:
                faults = self.watch.step(game.step)
            except SystemExit:
                faults, self.is_over = [], True
            except (Exception, Hung) as error:
                faults, self.is_over = [fault_of(error, game.definition)], True
            self.is_over |= game.finished
            if game._scenes and game._scenes[-1] is not self.passed[-1]:
                self.passed.append(game._scenes[-1])
            is_enough = bool(after_tick())
            if faults:
                self.trail = Trail(move._replace(ticks=ticks), before)
                yield from faults
        self.trail = Trail(move._replace(ticks=ticks), before)

    def follow(self, route: Route) -> None:
        for move in route.moves:
            deque(self.play(move), maxlen=0)

    def draw(self) -> list[Fault]:
        """Texts and painters fail only when they are drawn. This stops short of OpenGL."""
        try:
            self._renderer.render(self.game)
        except Exception as error:
            self._renderer = Renderer()
            return [fault_of(error, self.game.definition, "drawing")]
        return []

    def checkpoint(self) -> Checkpoint:
        watch = self.watch
        return Checkpoint(
            self.game.snapshot(), self._slots.texts(), watch.memories, watch.touched, self.trail
        )

    def go_back(self, checkpoint: Checkpoint) -> None:
        self.game.restore(checkpoint.snapshot)
        self._slots.go_back(checkpoint.slots)
        self._renderer.forget_worlds()
        self.watch.memories, self.watch.touched = checkpoint.memories, checkpoint.touched
        self.trail, self.is_over, self.passed = checkpoint.trail, False, self.game.visible_scenes()

    def _feed(self, move: Move, last: Move) -> None:
        controls = self.game.input
        if move.pointer is not None and move.pointer != controls.pointer:
            controls.move_pointer(*move.pointer)
        elif controls.pointer is None and any(it.startswith("mouse.") for it in move.held):
            # Nobody can click without pointing somewhere.
            controls.move_pointer(self.game.size[0] / 2, self.game.size[1] / 2)
        for control in sorted(last.held - move.held):
            controls.release(control)
        for control in sorted(move.held - last.held):
            controls.press(control)
        if move.typed:
            controls.type_text(move.typed)


class _Nowhere(TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


@contextmanager
def unattended() -> Iterator[None]:
    """What a script prints is dropped, and a tick that never ends is broken off."""
    with redirect_stdout(_Nowhere()), breaking_hangs():
        yield
