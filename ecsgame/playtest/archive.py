"""The checkpoints at which a run reached something new, and which of them to go on from."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from math import isfinite, log2, sqrt
from random import Random
from typing import cast

from ecsgame.features.characters.components import Character
from ecsgame.features.health.components import Health
from ecsgame.game.game import Game
from ecsgame.playtest.looking import is_in_menu, level_of, place_of
from ecsgame.playtest.player import Checkpoint
from ecsgame.playtest.results import Level

# Something that can be reached. It begins with its kind.
Feature = tuple[Hashable, ...]
Merit = tuple[int, float, int]
# How much the first to reach each kind is worth going back to. A "stage" is a region with a set of flags.
WORTH = {"level": 3.0, "rule": 1.0, "value": 0.3, "time": 0.3, "place": 1.0, "region": 1.0, "stage": 1.0}
# Pixels on a side.
PLACE, REGION = 64, 256
SECONDS_APART = 2
# A number that has had more values than this is no flag, but a count or a measure. So for other variables.
MOST_FLAG_NUMBERS, MOST_FLAG_VALUES = 4, 24
MOST_VALUES = 64
# What a checkpoint loses of its weight for each gain that it lacks, and the least that is left.
BEHIND, FAR_BEHIND = 0.6, 0.05
# Entities in all checkpoints together, which bounds a run's memory.
MOST_ENTITIES = 1_000_000


@dataclass(eq=False)
class Entry:
    """`features` are those to which it is the best way known: by its `gains`, its health and its speed."""

    checkpoint: Checkpoint
    level: Level
    #: Its player's stage, or else its level.
    stage: Feature
    gains: frozenset[Feature]
    merit: Merit
    entities: int
    features: dict[Feature, None] = field(default_factory=dict)
    chosen: int = 0


class Archive:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._best: dict[Feature, Entry] = {}
        self._entries: dict[Entry, None] = {}
        self._entities = 0
        # In how many plays each feature was met, and those of this play.
        self._plays = Counter[Feature]()
        self._met: set[Feature] = set()
        #: The levels that this play has been in since the game began, and the values that it has won.
        self.gains: frozenset[Feature] = frozenset()
        self._first_values: dict[str, Hashable] = {}
        self._values: defaultdict[str, set[Hashable]] = defaultdict(set)
        # By level, how often it has been gone back to since it last showed anything new.
        self._barren = Counter[Level]()
        self._latest = Counter[Level]()

    def offer(
        self, game: Game, players: list[int], rules: list[str], checkpoint: Callable[[], Checkpoint]
    ) -> set[Hashable]:
        """Keeps this moment if it is new or better. Returns the kinds of feature that were new."""
        world, level = game.world, level_of(game)
        features = [*self._features(game, level, players), *(("rule", rule) for rule in rules)]
        new = [it for it in features if it not in self._plays]
        self._plays.update(it for it in features if it not in self._met)
        self._met.update(features)
        health = sum(it.points for player in players if (it := world.try_get(player, Health)))
        is_falling = any((world.try_get(it, Character) or Character()).state == "fall" for it in players)
        if not is_in_menu(world, players):
            self.gains = self.gains.union(it for it in features if self._is_gain(game, it))
        merit = (len(self.gains), health - is_falling / 2, game.tick)
        won = [
            it for it in features if it in new or (it in self._best and _beats(merit, self._best[it].merit))
        ]
        if won or not self._entries:
            stage = next((it for it in features if it[0] == "stage"), ("level", level))
            self._keep(Entry(checkpoint(), level, stage, self.gains, merit, world.count()), won)
        if any(it[0] in ("level", "rule", "stage") for it in new):
            self._barren[level] = 0
        # New times and places come of any wandering, so they are followed only where little else is left.
        is_explored = not players or self._barren[level] > 3
        return {it[0] for it in new if it[0] not in ("time", "place") or is_explored}

    def choose(self) -> Checkpoint:
        """First a level that still yields, and then a moment in it that few plays have passed."""
        self._met = set()
        levels: dict[Level, list[Entry]] = {}
        for entry in self._entries:
            levels.setdefault(entry.level, []).append(entry)
        most = max(len(it.gains) for it in self._entries)

        def lead(entry: Entry) -> float:
            return max(BEHIND ** (most - len(entry.gains)), FAR_BEHIND)

        def promise(level: Level) -> float:
            places = sum(it[0] in ("place", "time") for entry in levels[level] for it in entry.features)
            return (1 + min(places, 16)) * sqrt(max(map(lead, levels[level]))) / (3 + self._barren[level])

        level = self._random.choices(list(levels), list(map(promise, levels)))[0]
        entry = self._random.choices(levels[level], [self._weight(it) * lead(it) for it in levels[level]])[0]
        entry.chosen += 1
        self._barren[level] += 1
        self.gains = entry.gains
        return entry.checkpoint

    def plays_through(self, feature: Feature) -> int:
        return self._plays[feature]

    def _is_gain(self, game: Game, feature: Feature) -> bool:
        """A number is one when it has gone up, as lives and time run down."""
        if feature[0] != "value" or feature[1] in game.definition.saved:
            return feature[0] == "level"
        value, first = feature[2], self._first_values.setdefault(str(feature[1]), feature[2])
        if type(value) is int and type(first) is int:
            return value > first
        return len(self._values[str(feature[1])]) <= MOST_FLAG_VALUES

    def _weight(self, entry: Entry) -> float:
        def worth(feature: Feature) -> float:
            plays = self._plays[feature]
            if feature[0] == "time":
                plays += self._latest[entry.level] - cast(int, feature[2])
            crowding = self._plays[entry.stage] if feature[0] in ("place", "region") else plays
            return WORTH[str(feature[0])] / plays / crowding**2

        return max(map(worth, entry.features), default=1.0) / (1 + entry.chosen)

    def _keep(self, entry: Entry, features: list[Feature]) -> None:
        for feature in features:
            if (old := self._best.get(feature)) is not None:
                del old.features[feature]
                if not old.features:
                    self._drop(old)
            self._best[feature], entry.features[feature] = entry, None
        self._entries[entry] = None
        self._entities += entry.entities
        while self._entities > MOST_ENTITIES and len(self._entries) > 1:
            self._drop(min(self._entries, key=self._weight))

    def _drop(self, entry: Entry) -> None:
        del self._entries[entry]
        self._entities -= entry.entities
        for feature in entry.features:
            del self._best[feature]

    def _features(self, game: Game, level: Level, players: list[int]) -> Iterator[Feature]:
        world, flags = game.world, []
        yield "level", level
        for name, value in (world.vars.game | world.vars.scene).items():
            seen, value = self._values[name], _coarse(value)
            if len(seen) < MOST_VALUES or value in seen:
                seen.add(value)
                yield "value", name, value
            most = MOST_FLAG_NUMBERS if isinstance(value, int) else MOST_FLAG_VALUES
            if len(seen) <= most and name not in game.definition.saved:
                flags.append(value)
        if not is_in_menu(world, players):
            now = world.tick // (SECONDS_APART * world.tick_rate)
            self._latest[level] = max(self._latest[level], now)
            yield "time", level, now
        for number, player in enumerate(players):
            if at := place_of(world, player):
                yield "place", level, number, at[0] // PLACE, at[1] // PLACE
                yield (region := region_of(game, *at))
                yield "stage", region, tuple(flags)


def region_of(game: Game, x: float, y: float) -> Feature:
    """Under gravity it reaches from top to bottom, as the sky is always new and leads nowhere."""
    return "region", level_of(game), x // REGION, 0 if any(game.world.gravity) else y // REGION


def _beats(new: Merit, old: Merit) -> bool:
    """A checkpoint is not worth taking to save a few ticks."""
    return new[:2] > old[:2] or (new[:2] == old[:2] and new[2] < old[2] * 0.8 - 30)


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
