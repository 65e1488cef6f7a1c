"""The debug overlay: its keys, what is chosen, and where its parts go."""

from ecsgame.errors import EcsGameError
from ecsgame.game.history import History
from ecsgame.game.session import Session, Tool
from ecsgame.render.batch import Batch
from ecsgame.tools import panels
from ecsgame.tools.errors import ErrorScreen
from ecsgame.tools.outlines import paint_chosen, paint_outlines
from ecsgame.tools.panels import MARGIN, Row, paint_card
from ecsgame.tools.picking import entity_at
from ecsgame.tools.readouts import entity_rows, pair_rows, summary_rows
from ecsgame.world import World

# Lines of an entity's card.
SCROLLS = {"mouse.wheel_up": -3, "mouse.wheel_down": 3}
CLICKS = ("mouse.left", "mouse.right")
TOGGLE, PAUSE, REWIND, STEP = "key.f3", "key.f6", "key.f7", "key.f8"
FIRST, SECOND = panels.AMBER, panels.PINK
# Times are averaged over this many ticks, so that they stand still long enough to be read.
TICKS_AVERAGED = 30
SUMMARY_WIDTH = 172.0
ENTITY_WIDTH = 216.0
PAIR_WIDTH = 520.0


class DebugOverlay(Tool):
    """It costs nothing until it is `shown`. Without a `history` it cannot rewind."""

    def __init__(self, errors: ErrorScreen, shown: bool, history: History | None = None) -> None:
        self._errors = errors
        self.shown = shown
        self.history = history
        #: The entity that is being read, and the one that it is compared with.
        self.first: int | None = None
        self.second: int | None = None
        #: The seconds that each system takes in a tick.
        self.timings: dict[str, float] = {}
        self._scroll = 0
        self._sums: dict[str, float] = {}
        self._ticks_summed = 0
        self._world: World | None = None
        self._identity: object = None
        self._paused_before_rewind: bool | None = None
        self._cannot_rewind = ""

    def on_control(self, session: Session, control: str, down: bool) -> bool:
        if not down or self._errors.message:
            return False
        if control == TOGGLE:
            self.shown = not self.shown
        elif not self.shown:
            return False
        elif control == PAUSE:
            session.paused = not session.paused
        elif control == STEP:
            session.paused = True
            session.step()
        elif control in SCROLLS and self.first is not None:
            self._scroll = max(0, self._scroll + SCROLLS[control])
            return True
        elif control in CLICKS:
            self._choose(session, control == "mouse.right" or "key.shift" in session.held)
        return control in (TOGGLE, PAUSE, STEP, REWIND, *CLICKS)

    def before_frame(self, session: Session) -> None:
        session.shows_pause = not (self.shown or self._errors.message)
        self._follow(session)
        self._errors.can_rewind = self.shown and bool(self.history and self.history.used)
        if self.shown and self.history is not None and REWIND in session.held:
            if self._paused_before_rewind is None:
                self._paused_before_rewind = session.paused
            session.paused = True
            if self.history.rewind(session.game):
                self._errors.message = None
                session.jumped()
        elif self._paused_before_rewind is not None:
            session.paused, self._paused_before_rewind = self._paused_before_rewind, None

    def before_tick(self, session: Session) -> None:
        self._follow(session)
        session.game.world.timings = self._sums if self.shown else None
        if self.shown and self.history is not None and not self._cannot_rewind:
            try:
                self.history.follow(session.game)
            except EcsGameError as error:
                self._cannot_rewind = str(error)

    def after_tick(self, session: Session) -> None:
        self._ticks_summed += self.shown
        if self._ticks_summed >= TICKS_AVERAGED or (self.shown and (session.paused or not self.timings)):
            self.timings = {name: seconds / self._ticks_summed for name, seconds in self._sums.items()}
            self._sums, self._ticks_summed = {}, 0

    def paint(self, session: Session, batch: Batch) -> None:
        if not self.shown or self._errors.message:
            return
        self._follow(session)
        world, scale = session.game.world, batch.scale
        paint_outlines(world, batch, scale)
        for entity, color in ((self.first, FIRST), (self.second, SECOND)):
            if entity is not None and world.alive(entity):
                paint_chosen(world, entity, batch, scale, color)
        panels.look_at_panels(batch)
        floor = panels.paint_keys(batch, self._keys(session)) - MARGIN
        if self.first is not None and self.second is not None:
            rows, width = (
                pair_rows(world, self.first, self.second, SECOND),
                min(PAIR_WIDTH, batch.right - 2 * MARGIN),
            )
            floor -= panels.height_of(rows, width)
            paint_card(batch, rows, MARGIN, floor, width, batch.bottom)
            floor -= MARGIN
        paint_card(batch, self._summary(session), MARGIN, MARGIN, SUMMARY_WIDTH, floor - MARGIN)
        if self.first is not None:
            left = batch.right - MARGIN - ENTITY_WIDTH
            paint_card(batch, self._scrolled(world, self.first), left, MARGIN, ENTITY_WIDTH, floor - MARGIN)

    def _scrolled(self, world: World, entity: int) -> list[Row]:
        title, *rows = entity_rows(world, entity, FIRST)
        self._scroll = min(self._scroll, max(0, len(rows) - 3))
        return [title, *rows[self._scroll :]]

    def _follow(self, session: Session) -> None:
        """Ids mean nothing in another scene, nor snapshots in a game that has been edited."""
        game = session.game
        if game.world is not self._world:
            self._world, self.first, self.second = game.world, None, None
        if game._identity is not self._identity and self.history is not None:
            self._identity, self._cannot_rewind = game._identity, ""
            self.history.clear()

    def _choose(self, session: Session, as_second: bool) -> None:
        self._follow(session)
        entity = entity_at(session.game.world, session.pointer) if session.pointer else None
        if as_second and self.first is not None:
            self.second = None if entity == self.first else entity
        else:
            self.first, self.second, self._scroll = entity, None, 0

    def _summary(self, session: Session) -> list[Row]:
        state = "rewinding" if self._paused_before_rewind is not None else "paused" if session.paused else ""
        rows = summary_rows(session.game, state, self.timings)
        if self._cannot_rewind:
            rows.append(Row(f"No rewind: {self._cannot_rewind}", color=panels.RED))
        return rows

    def _keys(self, session: Session) -> list[tuple[str, str]]:
        keys = [("F3", "hide"), ("F6", "play" if session.paused else "pause")]
        if self.history is not None:
            seconds = self.history.ticks_kept(session.game) / session.game.settings.tick_rate
            keys.append(("Hold F7", f"rewind {seconds:.0f} s"))
        keys += [("F8", "step"), ("Click", "inspect")]
        if self.first is not None:
            keys += [("Wheel", "scroll"), ("Right-click", "compare")]
        return keys
