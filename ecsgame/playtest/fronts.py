"""Which checkpoint to go on from, and to what end.

A run pushes on several fronts. It stays with one while that yields anything new, and when none does, they
share its ticks by their worth. A front that is stuck falls further and further back, to try another way.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from random import Random
from typing import Literal

from ecsgame.playtest.archive import PLACE, SECONDS_APART, Archive, Entry, Feature
from ecsgame.playtest.results import Level

# To win more, to get further from a level's start, to last longer in it, or to follow up what is rare.
Aim = Literal["gains", "distance", "time", "rarity"]
# That for gains runs through all levels.
Front = tuple[Aim, Level | None]

# By a play's aim, the kinds of new thing that make it a success.
YIELDS: dict[Aim, set[Hashable]] = {
    "gains": {"level", "gains"},
    "distance": {"level", "distance"},
    "time": {"level", "rule", "value"},
    "rarity": {"level", "rule", "value"},
}
# The worth of the front on which a level is likeliest to be won, of the others, and of a menu.
MAIN, SIDE, MENU = 8.0, 0.6, 0.25
# What is left of that for each level by which it is behind, and of a stage's weight for each gain.
LEVEL_BEHIND, GAIN_BEHIND, FAR_BEHIND = 0.25, 0.2, 0.05
# Seconds without yield that each front is taken to have had, so that a new one does not take all.
HANDICAP = 2
# Seconds of being stuck for which a front falls back by one more place, or one more step in time.
RETREAT = 6
# How much the first to reach each kind of feature is worth going back to.
WORTH = {"level": 3.0, "rule": 1.0, "value": 0.5, "time": 0.1, "place": 0.3, "region": 1.0, "stage": 0.3}


class Fronts:
    def __init__(self, archive: Archive, random: Random) -> None:
        self._archive, self._random = archive, random
        # Seconds of play on each since it last yielded, and since it last moved at all.
        self._barren, self._stuck = defaultdict[Front, float](float), defaultdict[Front, float](float)
        self._chosen = Counter[Feature]()

    def choose(self) -> tuple[Front, Entry]:
        levels: dict[Level, list[Entry]] = {}
        for entry in self._archive.entries:
            levels.setdefault(entry.level, []).append(entry)
        worths = self._worths(levels)
        front = max(worths, key=lambda it: worths[it] / (HANDICAP + self._barren[it]))
        (aim, level), retreat = front, 1 + self._stuck[front] / RETREAT
        if level is None:
            entry = self._richest()
        elif aim == "distance":
            entry = self._foremost(_having("place", levels[level]), lambda it: it.distance / PLACE / retreat)
        elif aim == "time":
            timed = _having("time", levels[level])
            entry = self._foremost(timed, lambda it: it.seconds / SECONDS_APART / retreat)
        else:
            entry = self._pick(levels[level], self._rarity)
        entry.chosen += 1
        return front, entry

    def is_careful(self, front: Front) -> bool:
        """Whether a play should give up if it is hurt. The longer a front is stuck, the more it will pay."""
        stuck = self._stuck[front] / RETREAT
        return front[0] != "rarity" and self._random.random() < 0.9 / (1 + stuck / 4)

    def report(self, front: Front, seconds: float, new: set[Hashable]) -> None:
        """`new` is what Archive.offer returned in a play of so many seconds."""
        has_yielded = not new.isdisjoint(YIELDS[front[0]])
        # Time always goes on, so that is no yield. But a play that lasts is not stuck, and costs less.
        has_lasted = front[0] == "time" and "time" in new
        self._barren[front] = 0 if has_yielded else self._barren[front] + seconds * (0.3 if has_lasted else 1)
        self._stuck[front] = 0 if has_yielded or has_lasted else self._stuck[front] + seconds

    def _worths(self, levels: dict[Level, list[Entry]]) -> dict[Front, float]:
        depths = {level: max(it.depth for it in entries) for level, entries in levels.items()}
        worths: dict[Front, float] = {}
        for level, entries in levels.items():
            lead = max(LEVEL_BEHIND ** (max(depths.values()) - depths[level]), FAR_BEHIND)
            if all(it.is_in_menu for it in entries):
                worths["rarity", level] = MENU
                continue
            setting = self._archive.settings[level]
            is_a_course = setting.is_roomy and setting.is_side_on and level in self._archive.starts
            worths["gains", None] = max(worths.get(("gains", None), 0), SIDE if is_a_course else MAIN)
            worths["rarity", level] = lead * (SIDE if setting.is_roomy else MAIN / 3)
            if _having("place", entries):
                worths["distance", level] = lead * (MAIN if is_a_course else SIDE)
            if _having("time", entries):
                worths["time", level] = lead * (SIDE / 2 if setting.is_roomy else MAIN)
        return worths

    def _richest(self) -> Entry:
        """First a seldom tried stage with many gains, in a seldom tried level, and then a healthy moment."""
        stages: dict[Feature, list[Entry]] = {}
        for entry in self._archive.entries:
            if not entry.is_in_menu:
                stages.setdefault(entry.stage, []).append(entry)
        most = max(len(entries[0].gains) for entries in stages.values())

        def promise(stage: Feature) -> float:
            first = stages[stage][0]
            lead = GAIN_BEHIND ** (most - len(first.gains)) / (2 + self._chosen["level", first.level])
            return lead * max(it.vigor for it in stages[stage]) ** 2 / (1 + self._chosen[stage])

        stage = self._random.choices(list(stages), list(map(promise, stages)))[0]
        self._chosen.update([stage, ("level", stages[stage][0].level)])
        return self._pick(stages[stage], lambda it: it.vigor**6)

    def _foremost(self, entries: list[Entry], progress: Callable[[Entry], float]) -> Entry:
        """Each unit of progress doubles the odds."""
        best = max(map(progress, entries))
        return self._pick(entries, lambda it: 2 ** (progress(it) - best) * it.vigor**2)

    def _rarity(self, entry: Entry) -> float:
        plays = self._archive.plays
        return max((WORTH[str(it[0])] / plays[it] ** 2 for it in entry.features), default=1.0)

    def _pick(self, entries: list[Entry], weight: Callable[[Entry], float]) -> Entry:
        return self._random.choices(entries, [weight(it) / (1 + it.chosen) for it in entries])[0]


def _having(kind: str, entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if any(it[0] == kind for it in entry.features)]
