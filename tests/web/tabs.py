"""A packed game in a tab of the browser."""

import base64
import io
import json
from textwrap import dedent

from PIL import Image, ImageChops

PATIENCE = 240_000  # milliseconds
# Frames come only when a test asks, each a little over a sixtieth of a second after the last.
FRAMES_BY_HAND = """
let waiting = [], now = 0;
globalThis.requestAnimationFrame = (callback) => waiting.push(callback);
globalThis.advance = (frames, step = 16.67) => {
  while (frames--) {
    now += step;
    for (const callback of waiting.splice(0)) callback(now);
  }
};
"""
DRAW = """
from ecsgame.render.renderer import Renderer
from ecsgame.render.viewport import Viewport
host.screen.size = game.size
host.screen.show(Renderer().render(game, 1.0), Viewport(0, 0, 1.0))
"""


class Tab:
    """`complaints` gathers warnings, errors, and requests to any other host."""

    def __init__(self, page, address, path, scripts, by_hand):
        self.page, self.complaints = page, []
        page.set_default_timeout(PATIENCE)
        page.on("console", self._hear)
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        own = (f"{address}/", "data:", "blob:")
        page.on("request", lambda it: it.url.startswith(own) or self.complaints.append(it.url))
        for script in [FRAMES_BY_HAND] * by_hand + list(scripts):
            page.add_init_script(script)
        page.goto(f"{address}/{path}/index.html?seed=1")
        self.wait_until("document.body.dataset.state !== 'loading'")

    def _hear(self, message):
        # Reading the picture back, as the tests do, draws advice on speed.
        if message.type in ("error", "warning") and "GPU stall" not in message.text:
            self.complaints.append(message.text)

    def wait_until(self, condition):
        self.page.wait_for_function(condition, polling=50)

    def reload(self):
        self.page.reload()
        self.wait_until("document.body.dataset.state !== 'loading'")

    def advance(self, frames=2):
        self.page.evaluate(f"advance({frames})")

    def run(self, code, then="null", **values):
        """Runs Python, with `host` and `game` at hand. `then` is JavaScript, run before any other frame."""
        return self.page.evaluate(
            """([code, values]) => {
                const globals = (globalThis.names ??= player.pyodide.toPy({ host: player.host }));
                player.pyodide.runPython("game = globals().get('game') or host.session.game", { globals });
                for (const [name, value] of Object.entries(values)) globals.set(name, value);
                const answer = player.pyodide.runPython(code, { globals });
                return ("""
            + then
            + ") ?? answer; }",
            [dedent(code), values],
        )

    def ask(self, expression):
        return json.loads(self.run(f"import json; json.dumps({expression})"))

    def picture(self):
        """Of `game`, as `game.screenshot()` takes it on the desktop."""
        self.page.evaluate(
            "([width, height]) => void Object.assign(player.display.canvas, { width, height })",
            self.ask("game.size"),
        )
        url = self.run(DRAW, then="player.display.canvas.toDataURL()")
        return Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGB")

    def cover(self):
        """The heading and the message that stand in place of the game."""
        return [self.page.text_content(f"#{name}") for name in ("heading", "message")]


def share_that_differs(one, other):
    """Two drivers round edges and gradients differently, so small differences do not count."""
    assert one.size == other.size
    red, green, blue = ImageChops.difference(one.convert("RGB"), other.convert("RGB")).split()
    levels = ImageChops.lighter(red, ImageChops.lighter(green, blue)).histogram()
    return sum(levels[33:]) / sum(levels)
