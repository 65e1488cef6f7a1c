"""The keys that a game listens to, and the ways of pressing them."""

from collections import Counter
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from ecsgame.core.controls import CONTROLS, action_controls
from ecsgame.core.input_readers import PlayerReader
from ecsgame.core.kinds import Kind
from ecsgame.core.players import PlayerInput
from ecsgame.features.characters.components import Jumping
from ecsgame.features.levels.components import GridMover
from ecsgame.features.steering.components import Steering
from ecsgame.game.game import Game
from ecsgame.playtest.looking import players_in
from ecsgame.playtest.results import Move

WAYS = ("left", "right", "up", "down")
# A button is tried eagerly until it has been pressed so often in a scene.
FIRST_PRESSES = 5


class Until(NamedTuple):
    """A move that ends early, on the first tick after which `is_over()`."""

    move: Move
    is_over: Callable[[], object]


Moves = Iterator[Move | Until]


class Hands:
    def __init__(self, game: Game, random: Random) -> None:
        self.game, self.random = game, random
        #: Those in use for now.
        self.buttons: list[str] = []
        #: By scene and control: how often it was pressed, and how often that changed the scene.
        self.presses, self.exits = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        definition = game.definition
        self._written = (definition.names.used(Kind.INPUT.value) | definition.script.words) & CONTROLS
        # Any menu asks about the mouse, so that says nothing of the game itself.
        own = self._written.union(*definition.bindings.values())
        self.uses_mouse = any(it.startswith("mouse.") for it in own)

    def change_buttons(self) -> None:
        self.buttons = [it for it in self.all_buttons() if self.random.random() < self.appeal(it)]

    def tap(self, control: str) -> Moves:
        yield Move(2, frozenset([control]))
        yield Move(2)

    def hold(self, ways: set[str], seconds: float) -> Moves:
        """A button comes up at the end, so that the next hold presses it afresh."""
        buttons = self.some_buttons()
        yield Move(max(1, self.ticks(seconds) - bool(buttons)), buttons | ways)
        if buttons:
            yield Move(1, frozenset(ways))

    def some_buttons(self) -> frozenset[str]:
        """Those that are new are pressed alone, to learn which of them leave the scene."""
        if new := [it for it in self.buttons if self.presses[self.game.scene, it] < 2]:
            return frozenset([self.random.choice(new)])
        share = 0.65 if len(self.buttons) < 3 else 0.35
        return frozenset(it for it in self.buttons if self.random.random() < share)

    def all_buttons(self) -> list[str]:
        """One control for each action that the game has asked about, and each control that it names."""
        controls = self.game.input
        actions = dict.fromkeys(name.rpartition(".")[2] for name in controls.bindings)
        owners = ["", *(f"player{it.player}." for _, (it,) in self.game.world.query(PlayerInput))]
        bound = {
            (owner, action): action_controls(controls.bindings, owner + action) or ()
            for owner in dict.fromkeys(owners)
            for action in actions
        }
        first = {it[0] for it in bound.values() if it and controls.named.issuperset(it)}
        ways = {it[0] for (_, action), it in bound.items() if it and action in WAYS}
        alone = (controls.named & CONTROLS).difference(*bound.values())
        return sorted((first | alone | self._written) - ways)

    def appeal(self, control: str) -> float:
        """One that leaves the scene, as a pause does, is seldom worth pressing again."""
        key, world = (self.game.scene, control), self.game.world
        if self.exits[key] > max(self.presses[key] * 0.6, 1):
            return 0.03 if players_in(world) else 0.5
        jumps = (self.game.input._controls(it.input) for _, (it,) in world.query(Jumping))
        return 0.9 if self.presses[key] < FIRST_PRESSES or any(control in it for it in jumps) else 0.5

    def ways(self, player: int | None) -> dict[str, str]:
        """The control for each direction that has one."""
        world = self.game.world
        steering = player and (world.try_get(player, Steering) or world.try_get(player, GridMover))
        controls = {way: self.control_for(player, getattr(steering, way, way)) for way in WAYS}
        return {way: it for way, it in controls.items() if it}

    def toward(self, ways: dict[str, str], across: float, down: float, least: float = 1) -> set[str]:
        pushes = zip(WAYS, (-across, across, -down, down), strict=True)
        return {ways[way] for way, push in pushes if push >= least and way in ways}

    def control_for(self, player: int | None, action: str) -> str | None:
        owner = self.game.world.try_get(player, PlayerInput) if player else None
        own = PlayerReader(self.game.input, owner.player)._own(action) if owner else action
        return next(iter(self.game.input._controls(own)), None)

    def ticks(self, seconds: float) -> int:
        return max(1, round(seconds * self.game.settings.tick_rate))
