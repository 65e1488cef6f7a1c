"""One run: play for a few seconds, go back to a promising checkpoint, and play on from there.

This is Go-Explore (Ecoffet and others, 2019). Nothing that it chooses depends on the clock.
"""

from collections import Counter
from collections.abc import Callable, Hashable
from functools import partial
from itertools import islice
from random import Random

from ecsgame.core.motion import Position, Velocity
from ecsgame.data.loader import load_definition
from ecsgame.data.rule_system import RuleSystem
from ecsgame.features.sprites.components import Background
from ecsgame.playtest.archive import Archive
from ecsgame.playtest.bot import Bot
from ecsgame.playtest.fronts import YIELDS, Aim, Fronts
from ecsgame.playtest.looking import is_in_menu, level_of, place_of, players_in, rules_of
from ecsgame.playtest.player import Checkpoint, Player, moves_of, unattended
from ecsgame.playtest.results import HEAT_CELL, Fault, Finding, Job, Results, Route
from ecsgame.playtest.watch import fault_of
from ecsgame.render.layers import Hud

# By a play's aim, the kinds of new thing that keep it going, besides its yields.
SPURS: dict[Aim, set[Hashable]] = {
    "gains": {"value"},
    "distance": {"place"},
    "time": {"lasted"},
    "rarity": {"region"},
}
# Seconds that a play goes on for after the last of those, and at most.
PATIENCE: dict[Aim, float] = {"gains": 1.0, "distance": 1.0, "time": 2.6, "rarity": 2.0}
# There, what is new comes of waiting for a shot to land or a wave to come, and not of going somewhere.
PATIENCE_ON_ONE_SCREEN, LONGEST_PLAY = 3.0, 20
# Seconds of a run that may go on waiting to see whether one suspicion comes true.
MOST_LINGERING = 200
# A tick is slow only if it is so this many times running, since a first time may load files.
SLOW_REPEATS = 3
MOST_SLOW_SUSPECTS = 8
# Ticks. Going back takes time too, even if the game then fails at once.
LEAST_COST = 50
MOST_FINDINGS = 20
# Where nobody is the player, the heat map follows so many of the things that move.
MOST_FOLLOWED = 16
TICKS_BETWEEN_TRACES = 4


def explore(job: Job, progress: Callable[[int], object] = lambda ticks: None) -> Results:
    """`progress` is told of the ticks played since it was last called."""
    with unattended():
        definition = load_definition(job.game)
        try:
            player = Player(definition, job.seed, job.invariants)
        except Exception as error:
            return Results(findings=[Finding(fault_of(error, definition), Route(job.seed, ()), 0)])
        explorer = Explorer(player, job.seed)
        left = job.ticks
        while left and not explorer.is_done:
            spent = min(explorer.play(left, job.crowd), left)
            left -= spent
            progress(spent)
        progress(left)
        return explorer.results


class Explorer:
    def __init__(self, player: Player, seed: int) -> None:
        self.results = Results()
        #: Whether more play would only cost time.
        self.is_done = False
        self._player, self._game, self._seed = player, player.game, seed
        random = Random(seed)
        self._archive = Archive()
        self._fronts = Fronts(self._archive, random)
        self._bot = Bot(player.game, random, self._archive)
        self._rule_names = {id(rule): name for name, rule in rules_of(player.game.definition).items()}
        self._found: dict[tuple[str, str], Finding] = {}
        self._lingered = Counter[tuple[str, str]]()
        player.passed = player.game.visible_scenes()
        self._observe()

    def play(self, most_ticks: int, crowd: int | None = None) -> int:
        """One play, from a checkpoint. Returns how many ticks it counts as."""
        player, game, rate = self._player, self._game, self._game.settings.tick_rate
        front, entry = self._fronts.choose()
        aim, start = front[0], entry.checkpoint
        self._archive.start_from(entry)
        player.go_back(start)
        first = last_new = game.tick
        spent, slow, all_new = 0, list[Finding](), set[Hashable]()
        is_careful, health, is_hurt = self._fronts.is_careful(front), self._health(), False
        is_long = not (entry.is_in_menu or self._archive.settings[entry.level].is_roomy)
        patience = PATIENCE_ON_ONE_SCREEN if is_long else PATIENCE[aim]
        for move, is_enough in self._bot.moves(aim, lambda: any(self._suspicions().values())):
            before, move = game.tick, move._replace(ticks=min(move.ticks, most_ticks - spent))
            for fault in player.play(move, partial(self._after_tick, is_enough)):
                if fault.kind == "slow":
                    slow.append(self._finding(fault))
                else:
                    self._note(fault)
            entities = player.passed[-1].world.count()
            spent += (game.tick - before) * (max(1, entities // crowd) if crowd else 1)
            is_hurt = is_hurt or (is_careful and self._health() < health)
            new = self._observe(may_keep=not is_hurt)
            all_new |= new
            is_hurt |= is_careful and aim == "time" and self._archive.losses > entry.losses
            last_new = last_new if new.isdisjoint(YIELDS[aim] | SPURS[aim]) else game.tick
            is_stale = game.tick - last_new >= patience * rate and not self._bot.is_busy
            is_spent = is_stale or is_hurt or game.tick - first >= LONGEST_PLAY * rate
            suspicions = self._suspicions()
            if player.is_over or spent >= most_ticks or (is_spent and not suspicions):
                break
            self._lingered.update(dict.fromkeys(suspicions, game.tick - before))
        self.results.ticks += game.tick - first
        self._fronts.report(front, max(game.tick - first, LEAST_COST) / rate, all_new)
        self._end_play()
        self._confirm_slow(start, slow)
        return max(spent, LEAST_COST)

    def _suspicions(self) -> dict[tuple[str, str], bool]:
        most = MOST_LINGERING * self._game.settings.tick_rate
        suspicions = self._player.watch.suspicions.items()
        return {key: it for key, it in suspicions if key not in self._found and self._lingered[key] < most}

    def _observe(self, may_keep: bool = True) -> set[Hashable]:
        """Takes note of where a move has led, and returns what was new there."""
        player, game, results = self._player, self._game, self.results
        rules = []
        for scene in player.passed:
            results.scenes[scene.name] = min(game.tick, results.scenes.get(scene.name, game.tick))
            system = scene.world.system(RuleSystem)
            rules += [self._rule_names[id(system.rules[index])] for index in system.last_run]
        rules = [rule for rule in dict.fromkeys(rules) if rule not in results.rules]
        results.rules.update(rules)
        if player.is_over:
            return set()
        players = players_in(game.world)
        if (level := level_of(game)) not in results.routes:
            results.routes[level] = Route(self._seed, moves_of(player.trail))
        # Where a stray player goes is of no interest, and it would be new for ever.
        if not may_keep or any(player.watch.is_outside(it) for it in players):
            return set()
        new = self._archive.offer(game, players, rules, player.checkpoint)
        if new & {"level", "rule", "value"}:
            self._draw()
        return new

    def _health(self) -> float:
        return 0.0 if self._player.is_over else self._archive.health(self._game, players_in(self._game.world))

    def _after_tick(self, is_enough: Callable[[], object]) -> object:
        self._trace()
        return not self._player.is_over and is_enough()

    def _trace(self) -> None:
        """Adds to the heat map."""
        game, results = self._game, self.results
        if game.tick % TICKS_BETWEEN_TRACES or self._player.is_over:
            return
        world, level, followed = game.world, level_of(game), players_in(game.world)
        if not followed and not is_in_menu(world, followed):
            movers = world.query(Position, Velocity, without=(Background, Hud))
            followed = [entity for entity, _ in islice(movers, MOST_FOLLOWED)]
        for x, y in filter(None, (place_of(world, it) for it in followed)):
            heat = results.heat.setdefault(level, Counter())
            heat[int(x // HEAT_CELL), int(y // HEAT_CELL)] += TICKS_BETWEEN_TRACES

    def _draw(self) -> None:
        for fault in self._player.draw():
            self._note(fault)

    def _end_play(self) -> None:
        game = self._game
        if not self._player.is_over:
            self._draw()
        self.results.lengths.append(game.tick)
        stated = game.settings.playtest.score or "score"
        for name, value in (game.vars.game | game.vars.scene).items() if game._scenes else ():
            is_count = type(value) is int and name not in game.definition.saved
            if (is_count or (name == stated and isinstance(value, int | float))) and abs(value) < 1e300:
                self.results.scores.setdefault(name, []).append(float(value))

    def _finding(self, fault: Fault) -> Finding:
        route = Route(self._seed, moves_of(self._player.trail))
        return Finding(fault, route, self._game.tick, self._player.passed[-1].name)

    def _note(self, fault: Fault) -> None:
        known = self._found.get(fault.key)
        if self._game.tick < known.found_at if known else len(self._found) < MOST_FINDINGS:
            self._keep(self._finding(fault))
        self.is_done |= fault.kind == "hang"

    def _keep(self, finding: Finding) -> None:
        self._found[finding.fault.key] = finding
        self.results.findings = list(self._found.values())

    def _confirm_slow(self, start: Checkpoint, suspects: list[Finding]) -> None:
        """Plays the same moves again, unobserved."""
        player, done = self._player, len(moves_of(start.trail))
        suspects = [it for it in suspects if it.fault.key not in self._found][:MOST_SLOW_SUSPECTS]
        for _ in range(SLOW_REPEATS - 1):
            if suspects:
                player.go_back(start)
                faults = (fault for move in suspects[-1].route.moves[done:] for fault in player.play(move))
                again = {self._game.tick for fault in faults if fault.kind == "slow"}
                suspects = [it for it in suspects if it.found_at in again]
        if suspects:
            self._keep(suspects[0])
