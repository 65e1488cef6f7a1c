"""The checkpoints at which a run reached something new, or reached it in better shape."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from math import dist, isfinite, log2
from typing import NamedTuple

from ecsgame.core.kinds import Point
from ecsgame.features.camera.components import Camera
from ecsgame.features.characters.components import Character, Jumping
from ecsgame.features.health.components import Health
from ecsgame.game.game import Game
from ecsgame.playtest.looking import is_in_menu, is_modal, level_area, level_of, place_of
from ecsgame.playtest.player import Checkpoint
from ecsgame.playtest.results import Level
from ecsgame.world import World

# Something that can be reached. It begins with its kind. A "stage" is a level with its variables' values.
Feature = tuple[Hashable, ...]
# The first is to be high, and the second, a tick, low.
Merit = tuple[float, int]
# Pixels on a side.
PLACE, REGION = 64, 256
SECONDS_APART = 2
# How many gains full health is worth.
VIGOR = 10
# What is left of a player's vigor for each life or the like that it has lost.
LOSS = 0.75
# As _coarse has it, which is about ten.
MOST_LIVES = 6
# A variable that has had more values than the first is no flag, and past the second no value of it is new.
MOST_FLAG_VALUES, MOST_VALUES = 24, 64
# Entities in all checkpoints together, which bounds a run's memory.
MOST_ENTITIES = 1_000_000


class Setting(NamedTuple):
    """Whether a level is larger than the view, and has gravity."""

    is_roomy: bool
    is_side_on: bool


@dataclass(eq=False)
class Entry:
    """`features` are those to which it is the best way known: by its `gains`, its vigor and its speed."""

    checkpoint: Checkpoint
    level: Level
    stage: Feature
    gains: frozenset[Feature]
    #: Up to 1, for players in full health who are free to act.
    vigor: float
    merit: Merit
    #: From where the level began, and since then.
    distance: float
    seconds: float
    losses: int
    is_in_menu: bool
    entities: int
    features: dict[Feature, None] = field(default_factory=dict)
    chosen: int = 0

    @cached_property
    def depth(self) -> int:
        """How many levels it has been in."""
        return sum(it[0] == "level" for it in self.gains)


class Archive:
    def __init__(self) -> None:
        self.entries: dict[Entry, None] = {}
        #: In how many plays each feature was met.
        self.plays = Counter[Feature]()
        #: The levels that this play has been in since the game began, and the values that it has won.
        self.gains: frozenset[Feature] = frozenset()
        #: How many lives or the like it has lost.
        self.losses = 0
        self.settings: dict[Level, Setting] = {}
        #: Where the player was first seen in each level.
        self.starts: dict[Level, Point] = {}
        self._best: dict[Feature, Entry] = {}
        self._entities = 0
        self._met: set[Feature] = set()
        self._gains_at: dict[Feature, frozenset[Feature]] = {}
        self._first_values: dict[str, Hashable] = {}
        self._values: defaultdict[str, set[Hashable]] = defaultdict(set)
        self._furthest: dict[Level, float] = {}

    def start_from(self, entry: Entry) -> None:
        self._met, self.gains, self.losses = set(), entry.gains, entry.losses

    def offer(
        self, game: Game, players: list[int], rules: list[str], checkpoint: Callable[[], Checkpoint]
    ) -> set[Hashable]:
        """Keeps this moment if it is new or better.

        Returns the kinds of feature that were new, and "gains" or "distance" if it set a record for those.
        With them is "lasted", if nothing has got to this time in the level in better shape.
        """
        world, level = game.world, level_of(game)
        in_menu, at = is_in_menu(world, players), place_of(world, players[0]) if players else None
        features = [*self._features(game, level, players), *(("rule", rule) for rule in rules)]
        stage = features[0]
        new = [it for it in features if it not in self.plays]
        kinds = {it[0] for it in new}
        self.plays.update(it for it in features if it not in self._met)
        self._met.update(features)
        if "level" in kinds:
            area, (width, height) = level_area(world), game.size
            is_roomy = (area.right - area.left) * (area.bottom - area.top) > 1.5 * width * height
            is_side_on = any(world.gravity)
            scrolls = any(camera.follow for _, (camera,) in world.query(Camera))
            self.settings[level] = Setting(is_roomy or (is_side_on and scrolls), is_side_on)
        # A restart or an old save leads back to a stage that is known, and so takes the later gains away.
        if not in_menu and stage not in self._gains_at:
            self._gains_at[stage] = self.gains.union(it for it in features if self._is_gain(game, it))
            if len(self._gains_at[stage]) > max((len(it.gains) for it in self.entries), default=0):
                kinds.add("gains")
        self.gains = self._gains_at.get(stage, self.gains)
        distance = dist(at, self.starts.setdefault(level, at)) if at else 0.0
        if "place" in kinds and distance > self._furthest.get(level, 0) + PLACE / 2:
            self._furthest[level] = distance
            kinds.add("distance")
        vigor = max(self.health(game, players), 0.02) * (0.95 if _is_bound(world, players) else 1)
        self.losses = sum(self._loss_in(it) for it in features if it[0] == "value")
        vigor *= LOSS ** min(self.losses, 10)
        merit = (len(self.gains) + VIGOR * vigor, game.tick)
        best = [
            it for it in features if it in new or (it in self._best and _beats(merit, self._best[it].merit))
        ]
        if best or not self.entries:
            entry = Entry(
                checkpoint=checkpoint(),
                level=level,
                stage=stage,
                gains=self.gains,
                vigor=vigor,
                merit=merit,
                distance=distance,
                seconds=world.tick / world.tick_rate,
                losses=self.losses,
                is_in_menu=in_menu,
                entities=world.count(),
            )
            self._keep(entry, best)
        return kinds | ({"lasted"} if any(it[0] == "time" for it in best) else set())

    def health(self, game: Game, players: list[int]) -> float:
        """From 0 to 1, of the player that has least. It is 0 in a level that has lost its players."""
        if not players and level_of(game) in self.starts:
            return 0.0
        healths = (game.world.try_get(player, Health) for player in players)
        return min((min(it.points / it.maximum, 1.0) for it in healths if it and it.maximum), default=1.0)

    def _is_gain(self, game: Game, feature: Feature) -> bool:
        """A number is one when it has gone up, as lives and time run down."""
        if feature[0] != "value" or feature[1] in game.definition.saved:
            return feature[0] == "level"
        value, first = feature[2], self._first_values.setdefault(str(feature[1]), feature[2])
        if type(value) is int and type(first) is int:
            return value > first
        return len(self._values[str(feature[1])]) <= MOST_FLAG_VALUES

    def _loss_in(self, feature: Feature) -> int:
        """How far a small number is below where it began. A large one is more likely there to be spent."""
        value, first = feature[2], self._first_values.get(str(feature[1]))
        if type(value) is int and type(first) is int and first <= MOST_LIVES:
            return max(first - value, 0)
        return 0

    def _keep(self, entry: Entry, features: list[Feature]) -> None:
        for feature in features:
            if (old := self._best.get(feature)) is not None:
                del old.features[feature]
                if not old.features:
                    self._drop(old)
            self._best[feature], entry.features[feature] = entry, None
        self.entries[entry] = None
        self._entities += entry.entities
        while self._entities > MOST_ENTITIES and len(self.entries) > 1:
            self._drop(max(self.entries, key=self._commonness))

    def _commonness(self, entry: Entry) -> int:
        return min((self.plays[it] for it in entry.features), default=0) + entry.chosen

    def _drop(self, entry: Entry) -> None:
        del self.entries[entry]
        self._entities -= entry.entities
        for feature in entry.features:
            del self._best[feature]

    def _features(self, game: Game, level: Level, players: list[int]) -> Iterator[Feature]:
        """The stage comes first."""
        world, values = game.world, []
        for name, value in (world.vars.game | world.vars.scene).items():
            seen, value = self._values[name], _coarse(value)
            if len(seen) < MOST_VALUES or value in seen:
                seen.add(value)
                values.append(("value", name, value))
        in_menu = is_in_menu(world, players)
        # In a menu, what matters is the menu.
        yield "stage", level, tuple(it for it in values if not in_menu and it[1] not in game.definition.saved)
        yield "level", level
        yield from values
        if not in_menu and self.health(game, players):
            yield "time", level, world.tick // (SECONDS_APART * world.tick_rate)
        for number, player in enumerate(players):
            if (at := place_of(world, player)) and not _is_in_the_air(world, player):
                yield "place", level, number, at[0] // PLACE, at[1] // PLACE
                yield region_of(game, *at)


def _is_in_the_air(world: World, player: int) -> bool:
    """If so, it may be past saving."""
    character = world.try_get(player, Character)
    return bool(character and not character.grounded and world.has(player, Jumping) and any(world.gravity))


def _is_bound(world: World, players: list[int]) -> bool:
    return is_modal(world) or any(_is_in_the_air(world, it) for it in players)


def region_of(game: Game, x: float, y: float) -> Feature:
    """Under gravity it reaches from top to bottom, as the sky is always new and leads nowhere."""
    return "region", level_of(game), x // REGION, 0 if any(game.world.gravity) else y // REGION


def _beats(new: Merit, old: Merit) -> bool:
    """A checkpoint is not worth taking to save a few ticks."""
    return new[0] > old[0] or (new[0] == old[0] and new[1] < old[1] * 0.8 - 30)


def _coarse(value: object, depth: int = 2) -> Hashable:
    """Small numbers are told apart exactly, and large ones by their order of size."""
    if isinstance(value, int | float):
        if isinstance(value, float) and not isfinite(value):
            return str(value)
        if isinstance(value, bool) or abs(value) <= 4:
            return value if isinstance(value, bool) else round(value)
        return int(2 * log2(abs(value))) * (1 if value > 0 else -1)
    if isinstance(value, list | tuple | dict | set):
        items = list(value.values() if isinstance(value, dict) else value)
        is_small = depth and len(items) <= 32 and not isinstance(value, set)
        return tuple(_coarse(it, depth - 1) for it in items) if is_small else ("size", _coarse(len(items)))
    return value if isinstance(value, str) else value is None
