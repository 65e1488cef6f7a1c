"""Lines that are drawn afresh in each frame, by one call each, as a whole frame in a real window."""

from functools import partial
from math import exp
from typing import Any

from benchmarks.flights import HEIGHT, WIDTH, flights
from benchmarks.scene import Peer, Scene, Trial, require
from benchmarks.scenes.sprites import arcade_window, our_display

# Pixels.
LENGTH = 12
THICKNESS = 2


def segments(count: int) -> list[tuple[float, float, float, float]]:
    """Scattered at random, and pointing every way."""
    lines = []
    for x, y, across, down in flights(count):
        share = LENGTH / abs(complex(across, down))
        lines.append((x, y, x + across * share, y + down * share))
    return lines


def check_picture(picture: Any, count: int) -> None:
    lit = sum(picture.getchannel("R").histogram()[128:]) / (WIDTH * HEIGHT)
    right = 1 - exp(-count * LENGTH * THICKNESS / (WIDTH * HEIGHT))
    require(0.8 < lit / right < 1.3, f"{lit:.1%} of the picture is lit, not {right:.1%}")


def ours(count: int) -> Trial:
    from ecsgame import App, Canvas, Game, World
    from ecsgame.hosts.offscreen.context import offscreen_gpu
    from ecsgame.hosts.opengl import gl
    from ecsgame.render.renderer import Renderer
    from ecsgame.render.viewport import letterbox

    app, lines = App(size=(WIDTH, HEIGHT)), segments(count)

    @app.draw
    def paint(world: World, canvas: Canvas) -> None:
        for x1, y1, x2, y2 in lines:
            canvas.line((x1, y1), (x2, y2), color="white", thickness=THICKNESS)

    game, renderer, display = Game.load(app), Renderer(), our_display()

    def frame() -> None:
        display.show(renderer.render(game), letterbox(game.size, display.size, False))
        gl.glFinish()

    def check(ticks: int) -> None:
        with offscreen_gpu() as gpu:
            check_picture(gpu.picture(renderer.batch), count)

    return Trial(frame, check)


def with_arcade(together: bool, count: int) -> Trial:
    import arcade

    window, lines = arcade_window(), segments(count)

    def paint() -> None:
        window.clear()
        if together:
            ends = [end for x1, y1, x2, y2 in lines for end in ((x1, y1), (x2, y2))]
            arcade.draw_lines(ends, arcade.color.WHITE, THICKNESS)
        else:
            for x1, y1, x2, y2 in lines:
                arcade.draw_line(x1, y1, x2, y2, arcade.color.WHITE, THICKNESS)

    def frame() -> None:
        paint()
        window.flip()
        window.ctx.finish()

    def check(ticks: int) -> None:
        paint()
        check_picture(arcade.get_image(), count)

    return Trial(frame, check)


SCENE = Scene(
    "10,000 lines from a draw function, as a whole frame",
    ours,
    10_000,
    [
        Peer("Arcade", partial(with_arcade, False), 1, "arcade"),
        Peer("Arcade, one draw_lines", partial(with_arcade, True), None, "arcade"),
    ],
    ticks=50,
    warm_up=2,
    scaling=1000,
    needs_display=True,
)
