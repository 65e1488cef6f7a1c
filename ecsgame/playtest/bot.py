"""Choosing moves, with only the keys, pointer and menus that a player has."""

from collections import Counter
from collections.abc import Callable, Iterator
from math import dist
from random import Random

from ecsgame.core.controls import CONTROLS
from ecsgame.features.steering.components import FollowPointer, Steering
from ecsgame.features.ui.entry import EntryNode
from ecsgame.features.ui.nodes import Node
from ecsgame.features.ui.system import MenuSystem
from ecsgame.game.game import Game
from ecsgame.playtest.archive import REGION, Archive, region_of
from ecsgame.playtest.fronts import Aim
from ecsgame.playtest.hands import FIRST_PRESSES, WAYS, Hands, Moves, Until
from ecsgame.playtest.leaping import Leaper, can_leap
from ecsgame.playtest.looking import (
    built_area,
    is_in_menu,
    is_modal,
    level_of,
    name_of,
    place_of,
    players_in,
)
from ecsgame.playtest.results import Move
from ecsgame.playtest.seeking import Errands

SIDEWAYS = [(-1, 0), (0, 0), (1, 0)]
ALL_WAYS = [(across, down) for across in (-1, 0, 1) for down in (-1, 0, 1)]
TEXTS = ("Ada", "", "7", "{score} [b]", "Zo\u00eb \u4e16\u754c", "w" * 40)


class Bot:
    """It plays in one manner for a while, with some of the game's buttons, and then in another."""

    def __init__(self, game: Game, random: Random, archive: Archive) -> None:
        self.game, self.random = game, random
        #: Whether it is on its way to something, in mid-leap or in a conversation.
        self.is_busy = False
        self._archive, self._hands = archive, Hands(game, random)
        self._errands = Errands(self._hands, archive)
        # How often each control was used, by its scene, how many were on show, and its place among them.
        self._worked = Counter[tuple[str, int, int]]()
        # The sort of thing that it last went to in this play, and how many gains it had then.
        self._errand: tuple[str, int] | None = None

    def moves(self, aim: Aim, keep_still: Callable[[], bool]) -> Iterator[Until]:
        """Without end. Each is chosen once the one before has been played."""
        game, hands, held = self.game, self._hands, frozenset[str]()
        self._errand, self.is_busy = None, False
        # Going back leaves the menus to be laid out by the next tick.
        if is_modal(game.world) or not players_in(game.world):
            yield Until(Move(1), bool)
        while True:
            world, scene, was_modal = game.world, game.scene, is_modal(game.world)
            for step in self._manner(aim):
                step = Move(hands.ticks(0.5)) if keep_still() else step
                step = step if isinstance(step, Until) else Until(step, bool)
                yield step
                pressed, held = [(scene, it) for it in sorted(step.move.held - held)], step.move.held
                hands.presses.update(() if was_modal and players_in(world) else pressed)
                if game.world is not world or (game._transition and game._transition.changes):
                    hands.exits.update(pressed)
                    self.is_busy = False
                    yield Until(Move(game._transition.half if game._transition else 1), bool)
                    break
                if is_modal(world) != was_modal:
                    break
            if self._errand and len(self._archive.gains) > self._errand[1]:
                self._errands.reward(self._errand[0])
                self._errand = None
            if self.is_busy and not is_modal(game.world):
                self.is_busy = False
                yield Until(Move(1), bool)

    def _manner(self, aim: Aim) -> Moves:
        world, random, hands = self.game.world, self.random, self._hands
        players, controls = players_in(world), self._controls_on_show()
        hands.change_buttons()
        is_held_up = is_in_menu(world, players) or is_modal(world)
        self.is_busy = bool(players) and is_held_up and random.random() < 0.99
        if is_in_menu(world, players) and hands.buttons and random.random() < 0.2:
            return hands.tap(min(hands.buttons, key=lambda it: hands.presses[self.game.scene, it]))
        keys = [(self.game.scene, len(controls), index) for index in range(len(controls))]
        is_novel = any(self._worked[it] < 2 * FIRST_PRESSES for it in keys)
        if controls and random.random() < (0.9 if is_held_up or is_novel else 0.3):
            key = random.choices(keys, [1 / (1 + self._worked[it]) ** 2 for it in keys])[0]
            self._worked[key] += 1
            return self._work_menu(controls[key[2]])
        if players and is_held_up:
            return hands.tap(random.choice(self.game.input.bindings["confirm"] or ("key.enter",)))
        player = random.choice(players) if players else None
        points = bool(world.query(FollowPointer)) or hands.uses_mouse
        manners = [(self._roam(player), 4.0), (self._wait(), 0.3), (self._mash(), 0.3)]
        manners.append((self._point(player), 4.0 if points else 0.1))
        if player is not None and can_leap(world, player):
            manners.append((self._leap(player), 100.0 if aim == "distance" else 2.0))
        if player is not None and (world.has(player, Steering) or not world.has(player, FollowPointer)):
            eagerness = 0.7 if any(world.gravity) else 40.0 if aim == "gains" and not points else 4.0
            manners.append((self._seek(player), eagerness))
        return random.choices([it for it, _ in manners], [weight for _, weight in manners])[0]

    def _heading(self, player: int | None) -> tuple[int, int]:
        """Mostly toward where few plays have been, and away from where the level began."""
        game, area = self.game, built_area(self.game.world)
        at, start = place_of(game.world, player or 0), self._archive.starts.get(level_of(game))
        directions = SIDEWAYS if any(game.world.gravity) else ALL_WAYS

        def promise(direction: tuple[int, int]) -> float:
            if at is None or direction == (0, 0):
                return 1.0 if at is None else 0.002
            ahead = at[0] + direction[0] * REGION, at[1] + direction[1] * REGION
            plays = self._archive.plays[region_of(game, *ahead)]
            if not (plays or area.holds(*ahead)):
                return 0.05
            return (8 if start and dist(ahead, start) > dist(at, start) else 1) / (1 + plays)

        return self.random.choices(directions, list(map(promise, directions)))[0]

    def _roam(self, player: int | None) -> Moves:
        """Keeps mostly to one direction, since turning at random goes nowhere."""
        random, hands, main = self.random, self._hands, self._heading(player)
        ways = hands.ways(player)
        for _ in range(random.randint(3, 8)):
            across, down = main if random.random() < 0.88 else random.choice(ALL_WAYS)
            yield from hands.hold(hands.toward(ways, across, down), random.uniform(0.1, 0.6))

    def _leap(self, player: int) -> Moves:
        self.is_busy = True
        yield from Leaper(self._hands, player, self._heading(player)[0] or 1).moves()

    def _seek(self, player: int) -> Moves:
        if (target := self._errands.choose(player)) is None:
            yield from self._roam(player)
        else:
            self.is_busy = not any(self.game.world.gravity)
            self._errand = name_of(self.game.world, target), len(self._archive.gains)
            yield from self._errands.seek(player, target)

    def _point(self, player: int | None) -> Moves:
        """Follows something with the pointer, or clicks and drags anywhere."""
        world, random, hands = self.game.world, self.random, self._hands
        target = self._errands.choose(player) if random.random() < 0.7 else None
        aside, (width, height) = random.choice([0, 0, random.uniform(-40, 40)]), self.game.size
        for _ in range(random.randint(4, 16)):
            at = place_of(world, target) if target is not None else None
            x, y = world.view.to_screen(*at) if at else (random.uniform(0, width), random.uniform(0, height))
            pointer = (float(round(min(max(x + aside, 0), width))), float(round(min(max(y, 0), height))))
            yield Move(hands.ticks(0.12), hands.some_buttons(), pointer)

    def _work_menu(self, control: Node) -> Moves:
        random, hands = self.random, self._hands
        if random.random() < 0.7:
            x = control.x + control.width * random.uniform(-0.45, 0.45)
            yield Move(2, frozenset(["mouse.left"]), (float(round(x)), float(round(control.y))))
            yield Move(2)
            if isinstance(control, EntryNode):
                yield Move(2, typed=random.choice(TEXTS))
                yield from hands.tap("key.enter")
        else:
            bindings = self.game.input.bindings
            for action in (*random.choices(WAYS, k=random.choice([0, 0, 1, 2])), "confirm"):
                yield from hands.tap(random.choice(bindings[action] or ("key.enter",)))
        yield Move(hands.ticks(0.1))

    def _mash(self) -> Moves:
        """Any control that the game knows, whatever it does."""
        random, controls = self.random, sorted(self.game.input.named & CONTROLS) or ["key.space"]
        for _ in range(random.randint(2, 10)):
            held = frozenset(random.choices(controls, k=random.randint(0, 3)))
            typed = random.choice(TEXTS) if self.game.input._hears_typing else ""
            yield Move(random.choice([1, 2, self._hands.ticks(0.2)]), held, typed=typed)

    def _wait(self) -> Moves:
        for _ in range(self.random.randint(1, 4)):
            yield Move(self._hands.ticks(0.5))

    def _controls_on_show(self) -> list[Node]:
        menus = self.game.world.system(MenuSystem)
        layouts = [menus._drawn[it] for it in menus._drawn if menus.is_uppermost(it)]
        return [node for layout in layouts for node in layout.controls if node.enabled and node.shown]
