"""The checkpoints at which a run reached something new, and which of them to go on from."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from math import isfinite, log2
from random import Random

from ecsgame.features.characters.components import Character
from ecsgame.features.health.components import Health
from ecsgame.features.ui.system import MenuSystem
from ecsgame.game.game import Game
from ecsgame.playtest.looking import level_of, place_of
from ecsgame.playtest.player import Checkpoint
from ecsgame.playtest.results import Level

# Something that can be reached. It begins with its kind.
Feature = tuple[Hashable, ...]
# How much the first to reach each kind is worth going back to. A "stage" is a place with a set of flags.
WORTH = {"level": 3.0, "rule": 1.0, "value": 0.3, "time": 0.3, "place": 1.0, "stage": 0.5}
# Pixels on a side of one place, and of one stage.
PLACE, STAGE = 64, 256
SECONDS_APART = 5
# A variable that has had more values than this is no flag, but a count or a measure.
MOST_FLAG_VALUES = 4
MOST_VALUES = 64
# Entities in all checkpoints together, which bounds a run's memory.
MOST_ENTITIES = 1_000_000


@dataclass(eq=False)
class Entry:
    """`features` are those for which it is the best way known: the healthiest, and then the quickest."""

    checkpoint: Checkpoint
    level: Level
    merit: tuple[float, float]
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
        self._values: defaultdict[str, set[Hashable]] = defaultdict(set)
        # By level, how often it has been gone back to since it last showed anything new.
        self._barren = Counter[Level]()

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
        merit = (health - is_falling / 2, -game.tick)
        won = [
            it for it in features if it in new or (it in self._best and _beats(merit, self._best[it].merit))
        ]
        if won or not self._entries:
            self._keep(Entry(checkpoint(), level, merit, world.count()), won)
        if any(it[0] in ("level", "rule", "place") for it in new):
            self._barren[level] = 0
        return {it[0] for it in new}

    def choose(self) -> Checkpoint:
        """First a level that still yields, and then a moment in it that few plays have passed."""
        self._met = set()
        levels: dict[Level, list[Entry]] = {}
        for entry in self._entries:
            levels.setdefault(entry.level, []).append(entry)
        promise = [min(len(it), 16) / (2 + self._barren[level]) for level, it in levels.items()]
        level = self._random.choices(list(levels), promise)[0]
        entry = self._random.choices(levels[level], [self._weight(it) for it in levels[level]])[0]
        entry.chosen += 1
        self._barren[level] += 1
        return entry.checkpoint

    def _weight(self, entry: Entry) -> float:
        rarity = max((WORTH[str(it[0])] / self._plays[it] ** 2 for it in entry.features), default=1.0)
        return rarity / (1 + entry.chosen)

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
            if len(seen) <= MOST_FLAG_VALUES and name not in game.definition.saved:
                flags.append(value)
        if players or not world.system(MenuSystem).opened:
            yield "time", level, world.tick // (SECONDS_APART * world.tick_rate)
        for number, player in enumerate(players):
            if at := place_of(world, player):
                yield "place", level, number, at[0] // PLACE, at[1] // PLACE
                yield "stage", level, tuple(flags), at[0] // STAGE, at[1] // STAGE


def _beats(new: tuple[float, float], old: tuple[float, float]) -> bool:
    """A checkpoint is not worth taking to save a few ticks."""
    return new[0] > old[0] or (new[0] == old[0] and new[1] > old[1] * 0.8 + 30)


def _coarse(value: object, depth: int = 2) -> Hashable:
    """Small numbers are told apart exactly, and large ones by their order of size."""
    if isinstance(value, int | float):
        if isinstance(value, float) and not isfinite(value):
            return str(value)
        return round(value) if abs(value) <= 8 else (value > 0, int(2 * log2(abs(value))))
    if isinstance(value, list | tuple | dict | set):
        items = list(value.values() if isinstance(value, dict) else value)
        is_small = depth and len(items) <= 32 and not isinstance(value, set)
        return tuple(_coarse(it, depth - 1) for it in items) if is_small else ("size", _coarse(len(items)))
    return value if isinstance(value, str) else value is None
