"""A game being played in real time, and the tools that may join in. Knows nothing of pyglet."""

from collections.abc import Callable, Iterable

from ecsgame.core.controls import ALL_AXES, CONTROLS
from ecsgame.core.input import LARGEST_VIEW
from ecsgame.core.kinds import Point
from ecsgame.game.game import Game
from ecsgame.game.pacing import Pacer
from ecsgame.render.batch import Batch, packed
from ecsgame.render.images import region_of
from ecsgame.render.lines import Style
from ecsgame.render.renderer import Renderer

BUTTONS = CONTROLS - {half for halves in ALL_AXES.values() for half in halves}


class Tool:
    """Something that joins a session, such as live reload or a debug overlay. Each hook is optional."""

    def before_frame(self, session: "Session") -> None:
        """Runs once a frame, also while paused."""

    def on_control(self, session: "Session", control: str, down: bool) -> bool:
        """Sees a key or button first. True keeps it from later tools and from the game."""
        return False

    def before_tick(self, session: "Session") -> None:
        pass

    def after_tick(self, session: "Session") -> None:
        pass

    def after_restart(self, session: "Session") -> None:
        """The player has restarted the game, which its input does not show."""

    def on_error(self, session: "Session", error: Exception) -> bool:
        """Sees what a tick, a restart or the drawing raised. True pauses the session instead of ending it."""
        return False

    def paint(self, session: "Session", batch: Batch) -> None:
        """Draws over the frame. The batch looks at the screen, in game pixels."""


class Session:
    """Runs `game` until it finishes, `ticks` have passed, or `over` is set."""

    def __init__(self, game: Game, tools: Iterable[Tool] = (), ticks: int | None = None) -> None:
        self.game = game
        self.tools = list(tools)
        self.ticks_left = ticks
        self.renderer = Renderer()
        self.over = ticks == 0
        self.paused = False
        #: Whether a pause dims the picture and says so. A tool that shows its own pause clears it.
        self.shows_pause = True
        #: Whether the player's devices and window reach the game. A replay clears it.
        self.live_input = True
        #: The controls that are down, whoever took them.
        self.held: set[str] = set()
        #: In game pixels.
        self.pointer: Point | None = None
        self._fed: set[str] = set()
        self._pads: set[int] = set()
        self._pacer = Pacer()
        self._between_ticks = False

    @property
    def cursor(self) -> bool | str:
        """The game's while the player is playing it, and otherwise the system's."""
        return self.game.input.cursor if self.live_input and not self.paused else True

    def advance(self, seconds: float) -> None:
        """Runs the ticks that real time calls for."""
        for tool in self.tools:
            tool.before_frame(self)
        if self.paused:
            return
        world = self.game.world
        frozen = min(seconds, world._frozen_for)
        world._frozen_for -= frozen
        due = self._pacer.ticks_due(seconds - frozen, self.game.settings.tick_rate * world.time_scale)
        for number in range(1, due + 1):
            if self.over or self.paused or self.game.world._frozen_for:
                break
            if number == due:
                self.renderer.remember(self.game)
            self.step()
            self._between_ticks = number == due and not self.game.world._frozen_for

    def step(self) -> None:
        """Runs one tick, paused or not."""
        self._between_ticks = False
        for tool in self.tools:
            tool.before_tick(self)
        if not self._attempt(self.run_tick):
            return
        for tool in self.tools:
            tool.after_tick(self)
        if self.ticks_left is not None:
            self.ticks_left -= 1
        self.over = self.over or self.game.finished or self.ticks_left == 0

    def run_tick(self) -> None:
        self.game.step()

    def render(self, scale: float) -> Batch:
        blend = self._pacer.blend if self._between_ticks and not self.paused else 1.0
        drawn = self._attempt(lambda: self._paint_game(scale, blend))
        batch = self.renderer.batch
        if not drawn:
            batch.begin(*(max(1, round(side * scale)) for side in self.game.size))
        if self.paused and self.shows_pause:
            batch.look(0, 0, scale)
            self._paint_pause(batch)
        for tool in self.tools:
            batch.look(0, 0, scale)
            tool.paint(self, batch)
        return batch

    def restart(self) -> None:
        self.paused = False
        self._attempt(self.game.restart)
        self.jumped()
        for tool in self.tools:
            tool.after_restart(self)

    def leave(self) -> None:
        """Ends the open scenes, unless the run was only cut off after its `ticks`, as a headless one is."""
        if self.live_input and self.ticks_left != 0:
            self._attempt(self.game._quit)

    def jumped(self) -> None:
        """Call it after replacing or restoring `game`. The game is told afresh what the player is holding."""
        self._between_ticks = False
        self.renderer.forget_worlds()
        if not self.live_input:
            return
        if self.pointer:
            self.game.input.move_pointer(*self.pointer)
        for pad in sorted(set(self.game.input.pads) - self._pads):
            self.game.input.disconnect_pad(pad)
        for pad in sorted(self._pads.difference(self.game.input.pads)):
            self.game.input.connect_pad(pad)
        # Asking `held` about a control would count as the game using it.
        down = BUTTONS.intersection(self.game.input.save_state()["levels"])
        for control in sorted(down - self._fed):
            self.game.input.release(control)
        for control in sorted(self._fed - down):
            self.game.input.press(control)

    def press(self, control: str) -> None:
        self.held.add(control)
        if any(tool.on_control(self, control, True) for tool in self.tools):
            return
        if control == "key.f5":
            self.restart()
        elif control == "key.pause" or (control == "key.p" and not self.game.input.uses(control)):
            self.paused = not self.paused
        elif control == "key.escape" and (self.paused or not self.game.input.uses(control)):
            self.over = True
        elif self.live_input and not self.paused:
            self._fed.add(control)
            self.game.input.press(control)

    def release(self, control: str) -> None:
        self.held.discard(control)
        any(tool.on_control(self, control, False) for tool in self.tools)
        # Whatever a tool says, a game that saw the press must see the release.
        if control in self._fed:
            self._fed.remove(control)
            self.game.input.release(control)

    def move_pointer(self, x: float, y: float) -> None:
        """Over the bars of a letterbox, the pointer stays at the picture's edge."""
        width, height = self.game.size
        last, self.pointer = self.pointer, (min(max(x, 0), width), min(max(y, 0), height))
        if self.live_input and self.pointer != last:
            self.game.input.move_pointer(*self.pointer)

    def move_axis(self, axis: str, value: float) -> None:
        if self.live_input:
            self.game.input.move_axis(axis, value)

    def connect_pad(self, pad: int) -> None:
        self._pads.add(pad)
        if self.live_input:
            self.game.input.connect_pad(pad)

    def disconnect_pad(self, pad: int) -> None:
        self._pads.discard(pad)
        for control in sorted(it for it in self.held if it.startswith(f"pad{pad}.")):
            self.release(control)
        if self.live_input:
            self.game.input.disconnect_pad(pad)

    def take_rumbles(self) -> list[tuple[int, float, float, float]]:
        """The last that was asked of each gamepad since the last call. A replay shakes none."""
        asked = self.game.input._unfelt
        latest = {pad: it for it in asked for pad in self._pads if it.pad in (None, pad) and self.live_input}
        asked.clear()
        return [(pad, it.strength, it.strength, it.duration) for pad, it in sorted(latest.items())]

    def type_text(self, text: str) -> None:
        """A game with no use for it is not told, which keeps its recordings small."""
        if self.live_input and not self.paused and self.game.input._hears_typing:
            self.game.input.type_text(text)

    def offer_room(self, width: float, height: float) -> None:
        """Tells a game that expands how many of its pixels the window holds."""
        size = [min(max(round(side), 1), LARGEST_VIEW) for side in (width, height)]
        if self.live_input and self.game.settings.resize == "expand" and size != list(self.game.size):
            self.game.input.resize(*size)

    def _attempt(self, action: Callable[[], object]) -> bool:
        try:
            action()
        except Exception as error:
            if not any(tool.on_error(self, error) for tool in self.tools):
                raise
            self.paused = True
            return False
        return True

    def _paint_game(self, scale: float, blend: float) -> None:
        batch = self.renderer.render(self.game, scale, blend)
        if self.cursor is not True and self.cursor is not False and self.pointer:
            region = region_of(batch, self.game.assets, self.cursor)
            batch.image(region, *self.pointer, region.width, region.height)

    def _paint_pause(self, batch: Batch) -> None:
        x, y = batch.right / 2, batch.bottom / 2
        size = min(x, y) / 5
        key = "Pause" if self.game.input.uses("key.p") else "P"
        hint = f"{key}  play on   \u00b7   F5  restart   \u00b7   Esc  quit"
        batch.cover(packed("#05071499"))
        batch.text("Paused", x, y, Style(size, "center", "bottom", bold=True), packed("white"))
        batch.text(hint, x, y + size / 4, Style(size / 3, "center", "top"), packed("#d5dbf0"))
