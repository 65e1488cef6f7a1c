"""Choosing moves, with only the keys, pointer and menus that a player has."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from math import dist
from random import Random

from ecsgame.core.controls import CONTROLS, action_controls
from ecsgame.core.input import PlayerReader
from ecsgame.core.kinds import Kind, Point
from ecsgame.core.motion import Position
from ecsgame.core.players import PlayerInput
from ecsgame.features.characters.components import Jumping
from ecsgame.features.doors.components import Door
from ecsgame.features.levels.components import GridMover
from ecsgame.features.physics.components import Collider
from ecsgame.features.steering.components import FollowPointer, Steering
from ecsgame.features.ui.components import Panel
from ecsgame.features.ui.entry import EntryNode
from ecsgame.features.ui.nodes import Node
from ecsgame.features.ui.system import MenuSystem
from ecsgame.game.game import Game
from ecsgame.playtest.archive import REGION, Archive, region_of
from ecsgame.playtest.looking import is_in_menu, level_area, name_of, place_of, players_in
from ecsgame.playtest.results import Move
from ecsgame.render.layers import Hud

Moves = Iterator[Move]
WAYS = ("left", "right", "up", "down")
SIDEWAYS = [(-1, 0), (0, 0), (1, 0)]
ALL_WAYS = [(across, down) for across in (-1, 0, 1) for down in (-1, 0, 1)]
TEXTS = ("Ada", "", "7", "{score} [b]", "Zo\u00eb \u4e16\u754c", "w" * 40)
# How much less it is worth going to something that no rule names.
SCENERY = 0.03
# A crowd is sampled, so that choosing a target costs little.
MOST_TARGETS = 300


class Bot:
    """It plays in one manner for a while, with some of the game's buttons, and then in another."""

    def __init__(self, game: Game, random: Random, archive: Archive) -> None:
        self.game, self.random = game, random
        self._archive = archive
        #: Whether it is on its way to something, or in a conversation.
        self.is_busy = False
        self._buttons: list[str] = []
        definition = game.definition
        self._written = (definition.names.used(Kind.INPUT.value) | definition.script.words) & CONTROLS
        # Any menu asks about the mouse, so that says nothing of the game itself.
        own = self._written.union(*definition.bindings.values())
        self._uses_mouse = any(it.startswith("mouse.") for it in own)
        # By scene and control: how often it was pressed, and how often that changed the scene.
        self._presses, self._exits = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        # By sort of thing: how often it was sought with the same gains, and how often that won more.
        self._sought, self._rewards = Counter[Hashable](), Counter[str]()

    def moves(self, keep_still: Callable[[], bool]) -> Moves:
        """Without end. Each is chosen once the one before has been played."""
        game, held = self.game, frozenset[str]()
        while True:
            world, scene, self.is_busy = game.world, game.scene, False
            was_modal = self._is_modal()
            for move in self._manner():
                move = Move(self._ticks(0.5)) if keep_still() else move
                yield move
                pressed, held = [(scene, it) for it in sorted(move.held - held)], move.held
                self._presses.update(pressed)
                if self._is_modal() != was_modal:
                    break
                if game.world is not world or (game._transition and game._transition.changes):
                    self._exits.update(pressed)
                    yield Move(game._transition.half if game._transition else 1)
                    break

    def _manner(self) -> Moves:
        world, random = self.game.world, self.random
        players, controls = players_in(world), self._controls_on_show()
        self._buttons = [it for it in self._all_buttons() if random.random() < self._appeal(it)]
        is_held_up = is_in_menu(world, players) or self._is_modal()
        self.is_busy = bool(players) and is_held_up and random.random() < 0.97
        if controls and random.random() < (0.9 if is_held_up else 0.3):
            return self._work_menu(controls)
        if players and is_held_up:
            return self._tap(random.choice(self.game.input.bindings["confirm"] or ("key.enter",)))
        player = random.choice(players) if players else None
        points = bool(world.query(FollowPointer)) or self._uses_mouse
        manners = [(self._roam(player), 4.0), (self._wait(), 0.3), (self._mash(), 0.3)]
        manners.append((self._point(player), 4.0 if points else 0.1))
        if player is not None and (world.has(player, Steering) or not world.has(player, FollowPointer)):
            manners.append((self._seek(player), 0.7 if any(world.gravity) else 12.0))
        return random.choices([it for it, _ in manners], [weight for _, weight in manners])[0]

    def _roam(self, player: int | None) -> Moves:
        """Keeps mostly to one direction, since turning at random goes nowhere."""
        game, random, ways = self.game, self.random, self._ways(player)
        at, area = place_of(game.world, player or 0), level_area(game.world)
        directions = SIDEWAYS if any(game.world.gravity) else ALL_WAYS

        def promise(direction: tuple[int, int]) -> float:
            if at is None or direction == (0, 0):
                return 1.0 if at is None else 0.01
            x, y = at[0] + direction[0] * REGION, at[1] + direction[1] * REGION
            plays = self._archive.plays_through(region_of(game, x, y))
            return 1 / (1 + plays) if plays or area.holds(x, y) else 0.05

        main = random.choices(directions, list(map(promise, directions)))[0]
        for _ in range(random.randint(3, 8)):
            across, down = main if random.random() < 0.88 else random.choice(ALL_WAYS)
            toward = zip(WAYS, (-across, across, -down, down), strict=True)
            held = {ways[way] for way, push in toward if push > 0 and way in ways}
            yield from self._hold(held, random.uniform(0.1, 0.6))

    def _seek(self, player: int) -> Moves:
        """Walks up to something, round the walls if it can, and tries the buttons there."""
        world, ways, target = self.game.world, self._ways(player), self._target(player)
        if target is None:
            yield from self._roam(player)
            return
        collider, is_side_on = world.try_get(player, Collider), any(world.gravity)
        radius = collider.shape.extent(0, 1, 0) if collider else 12.0
        speed = getattr(world.try_get(player, Steering), "speed", 200.0) or 200.0
        path: list[Point] = []
        name, gains = name_of(world, target), self._archive.gains
        # A button pressed on the way may start something else, such as a conversation.
        on_the_way = self._buttons if is_side_on or self.random.random() < 0.3 else []
        at_the_end = [it for it in self._all_buttons() if self._appeal(it) > 0.3]
        last, tries, self.is_busy = None, 0, not is_side_on
        for step in range(5 if is_side_on else 40):
            at, goal = place_of(world, player), place_of(world, target)
            tries += at == last
            if at is None or goal is None or tries > 2:
                break
            if not is_side_on and step % 8 == 0:
                found = world.find_path(at, target, radius, mask=collider.collision if collider else 0)
                path = [(x, y) for x, y in found or ()][:-1]
            while path and dist(path[0], at) <= radius / 2:
                path.pop(0)
            (x, y), last = path[0] if path else goal, at
            across, down = x - at[0], 0 if is_side_on else y - at[1]
            far, near = max(abs(across), abs(down)), min(abs(across), abs(down))
            least = max(far / 4, 2)
            toward = zip(WAYS, (-across, across, -down, down), strict=True)
            held = {ways[way] for way, gap in toward if gap >= least and way in ways}
            tries += not path and far < 2 * radius
            self._buttons = on_the_way if dist(at, goal) > 6 * radius else at_the_end
            seconds = (near * 1.4 if near >= least else far) / speed
            yield from self._hold(held, min(max(seconds, 0.3 if is_side_on else 0), 0.4))
        for button in self.random.sample(at_the_end, min(len(at_the_end), 3)):
            yield from self._tap(button)
        self._rewards[name] += self._archive.gains > gains
        self.is_busy = False
        yield Move(1)

    def _point(self, player: int | None) -> Moves:
        """Follows something with the pointer, or clicks and drags anywhere."""
        world, random = self.game.world, self.random
        target = self._target(player) if random.random() < 0.7 else None
        aside, (width, height) = random.choice([0, 0, random.uniform(-40, 40)]), self.game.size
        for _ in range(random.randint(4, 16)):
            at = place_of(world, target) if target is not None else None
            x, y = world.view.to_screen(*at) if at else (random.uniform(0, width), random.uniform(0, height))
            pointer = (float(round(min(max(x + aside, 0), width))), float(round(min(max(y, 0), height))))
            yield Move(self._ticks(0.12), self._some_buttons(), pointer)

    def _work_menu(self, controls: list[Node]) -> Moves:
        random, control = self.random, self.random.choice(controls)
        if random.random() < 0.7:
            x = control.x + control.width * random.uniform(-0.45, 0.45)
            yield Move(2, frozenset(["mouse.left"]), (float(round(x)), float(round(control.y))))
            yield Move(2)
            if isinstance(control, EntryNode):
                yield Move(2, typed=random.choice(TEXTS))
                yield from self._tap("key.enter")
        else:
            bindings = self.game.input.bindings
            for action in (*random.choices(WAYS, k=random.choice([0, 0, 1, 2])), "confirm"):
                yield from self._tap(random.choice(bindings[action] or ("key.enter",)))
        yield Move(self._ticks(0.1))

    def _mash(self) -> Moves:
        """Any control that the game knows, whatever it does."""
        random, controls = self.random, sorted(self.game.input.named & CONTROLS) or ["key.space"]
        for _ in range(random.randint(2, 10)):
            held = frozenset(random.choices(controls, k=random.randint(0, 3)))
            typed = random.choice(TEXTS) if self.game.input._hears_typing else ""
            yield Move(random.choice([1, 2, self._ticks(0.2)]), held, typed=typed)

    def _wait(self) -> Moves:
        for _ in range(self.random.randint(1, 4)):
            yield Move(self._ticks(0.5))

    def _tap(self, control: str) -> Moves:
        yield Move(2, frozenset([control]))
        yield Move(2)

    def _hold(self, ways: set[str], seconds: float) -> Moves:
        """A button comes up at the end, so that the next hold presses it afresh."""
        buttons = self._some_buttons()
        yield Move(max(1, self._ticks(seconds) - bool(buttons)), buttons | ways)
        if buttons:
            yield Move(1, frozenset(ways))

    def _some_buttons(self) -> frozenset[str]:
        share = 0.65 if len(self._buttons) < 3 else 0.35
        return frozenset(it for it in self._buttons if self.random.random() < share)

    def _all_buttons(self) -> list[str]:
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

    def _appeal(self, control: str) -> float:
        """One that leaves the scene, as a pause does, is seldom worth pressing again."""
        key, world = (self.game.scene, control), self.game.world
        if self._exits[key] > self._presses[key] * 0.6:
            return 0.03 if players_in(world) else 0.5
        jumps = (self.game.input._controls(it.input) for _, (it,) in world.query(Jumping))
        return 0.9 if any(control in it for it in jumps) else 0.5

    def _ways(self, player: int | None) -> dict[str, str]:
        """The control for each direction."""
        world = self.game.world
        steering = player and (world.try_get(player, Steering) or world.try_get(player, GridMover))
        owner = world.try_get(player, PlayerInput) if player else None
        names = {way: getattr(steering, way, way) for way in WAYS}
        if owner:
            names = {way: PlayerReader(self.game.input, owner.player)._own(it) for way, it in names.items()}
        controls = {way: self.game.input._controls(name) for way, name in names.items()}
        return {way: it[0] for way, it in controls.items() if it}

    def _target(self, player: int | None) -> int | None:
        """Each sort of thing has its turn, the less tried the sooner, and near ones before far."""
        world, random, scene = self.game.world, self.random, self.game.scene
        things = [entity for entity, _ in world.query(Position, without=(Hud,)) if entity != player]
        sorts: dict[str, list[int]] = {}
        for entity in random.sample(things, min(len(things), MOST_TARGETS)):
            if world.tags(entity) or getattr(world.try_get(entity, Collider), "sensor", False):
                sorts.setdefault(name_of(world, entity), []).append(entity)
        if not sorts:
            return None
        triggers = [rule.trigger for rule in self.game.definition.scenes[scene].rules]
        heeded = self.game.definition.script.words.union(*(it.between or [it.tag or ""] for it in triggers))

        def promise(name: str) -> float:
            entity = sorts[name][0]
            worth = SCENERY if heeded.isdisjoint(world.tags(entity)) else 1 + min(self._rewards[name], 3)
            worth = 3 if world.has(entity, Door) else worth
            return worth / (1 + self._sought[scene, name, self._archive.gains]) ** 2

        name = random.choices(list(sorts), list(map(promise, sorts)))[0]
        self._sought[scene, name, self._archive.gains] += 1
        at = place_of(world, player) if player is not None else None
        rivals = random.choices(sorts[name], k=2)
        return min(rivals, key=lambda it: dist(place_of(world, it) or at, at)) if at else rivals[0]

    def _is_modal(self) -> bool:
        return any(panel.modal for _, (panel,) in self.game.world.query(Panel))

    def _controls_on_show(self) -> list[Node]:
        menus = self.game.world.system(MenuSystem)
        layouts = [menus._drawn[it] for it in menus._drawn if menus.is_uppermost(it)]
        return [node for layout in layouts for node in layout.controls if node.enabled and node.shown]

    def _ticks(self, seconds: float) -> int:
        return max(1, round(seconds * self.game.settings.tick_rate))
