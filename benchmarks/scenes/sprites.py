"""Moving 8 px sprites in a real window, timed up to the draw call and as a whole frame.

Each peer moves its sprites in one Python loop and sets a position once a frame. Ours also keeps the last
poses, to draw between ticks. A whole frame ends when the driver has finished it.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial
from math import exp
from pathlib import Path
from typing import Any

from benchmarks.environments import ROOT
from benchmarks.flights import HEIGHT, WIDTH, check_flights, flights
from benchmarks.scene import TICK, Peer, Scene, Trial, require

IMAGE = str(ROOT / "assets" / "orb.png")
# How many of its 64 pixels are at least half as bright as white, when it is drawn on black.
LIT_PIXELS = 44
# Each has all the red of white, which is what the check looks at.
TINTS = ("white", "gold", "orange", "tomato", "magenta")


@dataclass(frozen=True)
class Stage:
    """`update` does all that comes before drawing. `reds` draws, and reads the red of every pixel back."""

    update: Callable[[], object]
    draw: Callable[[], object]
    places: Callable[[], Iterable[tuple[float, float]]]
    reds: Callable[[], bytes]


class Mover:
    __slots__ = ("across", "down", "sprite", "x", "y")

    def __init__(self, sprite: Any, x: float, y: float, across: float, down: float) -> None:
        self.sprite, self.x, self.y, self.across, self.down = sprite, x, y, across, down


def move(movers: list[Mover], engine: str) -> None:
    width, height, dt = float(WIDTH), float(HEIGHT), TICK
    rectangles, flat = engine == "pygame", engine == "arcade"
    for mover in movers:
        x = mover.x + mover.across * dt
        y = mover.y + mover.down * dt
        if x <= 0.0 or x >= width:
            x, mover.across = min(max(x, 0.0), width), -mover.across
        if y <= 0.0 or y >= height:
            y, mover.down = min(max(y, 0.0), height), -mover.down
        mover.x = x
        mover.y = y
        if rectangles:
            mover.sprite.center = (x, y)
        else:
            mover.sprite.position = (x, y) if flat else (x, y, 0)


def trial(stage_for: Callable[[int], Stage], whole: bool, count: int) -> Trial:
    stage = stage_for(count)

    def frame() -> None:
        stage.update()
        stage.draw()

    def check(ticks: int) -> None:
        check_flights(stage.places(), count, ticks)
        lit = sum(red >= 128 for red in stage.reds()) / (WIDTH * HEIGHT)
        # Sprites that are scattered at random cover this much.
        right = 1 - exp(-count * LIT_PIXELS / (WIDTH * HEIGHT))
        require(0.8 < lit / right < 1.25, f"{lit:.1%} of the picture is lit, not {right:.1%}")

    return Trial(frame if whole else stage.update, check)


@cache
def our_display() -> Any:
    from ecsgame.hosts.desktop.display import Display

    return Display("Sprites", (WIDTH, HEIGHT))


def ours(count: int, mixed: bool = False, by_y: bool = False) -> Stage:
    """Neighbours that look alike share their drawing work. `mixed` ones spin, and differ in tint."""
    from ecsgame import Bounds, Game, Layer, Position, Rotation, Sprite, Velocity
    from ecsgame.hosts.offscreen.context import offscreen_gpu
    from ecsgame.hosts.opengl import gl
    from ecsgame.render.renderer import Renderer
    from ecsgame.render.viewport import letterbox

    game, renderer = Game.load(Path(__file__).with_suffix(".toml")), Renderer()
    for x, y, across, down in flights(count):
        looks: list[object] = [Sprite("orb.png")]
        if mixed:
            looks = [Sprite("orb.png", tint=TINTS[int(x) % len(TINTS)]), Rotation(spin=across)]
        if by_y:
            looks.append(Layer(sort="y"))
        game.world.spawn(Position(x, y), Velocity(across, down), Bounds("bounce"), *looks)

    def update() -> None:
        renderer.remember(game)
        game.step()
        renderer.render(game, blend=0.5)

    def draw() -> None:
        display = our_display()
        display.show(renderer.batch, letterbox(game.size, display.size, False))
        gl.glFinish()

    def reds() -> bytes:
        with offscreen_gpu() as gpu:
            return gpu.picture(renderer.batch).getchannel("R").tobytes()

    return Stage(update, draw, lambda: [(at.x, at.y) for _, (at,) in game.world.query(Position)], reds)


@cache
def arcade_window() -> Any:
    import arcade

    return arcade.Window(WIDTH, HEIGHT, antialiasing=False, vsync=False)


def with_arcade(count: int) -> Stage:
    import arcade

    window, texture = arcade_window(), arcade.load_texture(IMAGE)
    movers = [Mover(arcade.BasicSprite(texture), *flight) for flight in flights(count)]
    sprites = arcade.SpriteList(capacity=count)
    sprites.extend([mover.sprite for mover in movers])

    def paint() -> None:
        window.clear()
        sprites.draw()

    def draw() -> None:
        paint()
        window.flip()
        window.ctx.finish()

    def reds() -> bytes:
        paint()
        return bytes(arcade.get_image().getchannel("R").tobytes())

    return Stage(partial(move, movers, "arcade"), draw, lambda: [it.position for it in sprites], reds)


@cache
def pyglet_window() -> Any:
    import pyglet

    pyglet.options.debug_gl = False
    return pyglet.window.Window(WIDTH, HEIGHT, vsync=False)


def with_pyglet(count: int) -> Stage:
    import pyglet

    window, image, batch = pyglet_window(), pyglet.image.load(IMAGE), pyglet.graphics.Batch()
    image.anchor_x = image.anchor_y = 4
    movers = [Mover(pyglet.sprite.Sprite(image, batch=batch), *flight) for flight in flights(count)]

    def paint() -> None:
        window.clear()
        batch.draw()

    def draw() -> None:
        paint()
        window.flip()
        pyglet.gl.glFinish()

    def reds() -> bytes:
        paint()
        buffer: Any = pyglet.image.get_buffer_manager().get_color_buffer()
        return bytes(buffer.get_image_data().get_bytes("RGBA", WIDTH * 4)[::4])

    return Stage(
        partial(move, movers, "pyglet"), draw, lambda: [it.sprite.position[:2] for it in movers], reds
    )


def with_pygame(count: int) -> Stage:
    import pygame

    pygame.display.init()
    window, image = pygame.display.set_mode((WIDTH, HEIGHT)), pygame.image.load(IMAGE).convert_alpha()
    movers = [Mover(image.get_frect(), *flight) for flight in flights(count)]
    blits = [(image, mover.sprite) for mover in movers]

    def draw() -> None:
        window.fill("black")
        window.fblits(blits)
        pygame.display.flip()

    def reds() -> bytes:
        draw()
        return bytes(pygame.image.tobytes(window, "RGB")[::3])

    return Stage(partial(move, movers, "pygame"), draw, lambda: [(it.x, it.y) for it in movers], reds)


def scene(title: str, whole: bool, arcade_target: float, pygame_target: float | None) -> Scene:
    peers = [
        Peer("Arcade", partial(trial, with_arcade, whole), arcade_target, "arcade"),
        Peer("pygame-ce", partial(trial, with_pygame, whole), pygame_target),
        Peer("pyglet", partial(trial, with_pyglet, whole)),
    ]
    return Scene(
        title,
        partial(trial, ours, whole),
        20_000,
        peers,
        ticks=100 if whole else 300,
        scaling=2000,
        needs_display=True,
        most_bytes=None if whole else 600,
    )


UP_TO_DRAWING = scene("20,000 moving sprites, up to the draw call", False, 70, 5)
MIXED = Scene(
    "the same, spinning and in five tints",
    partial(trial, partial(ours, mixed=True), False),
    20_000,
    needs_display=True,
    most_bytes=1024,
)
SORTED = Scene(
    "the same, sorted by y",
    partial(trial, partial(ours, by_y=True), False),
    20_000,
    scaling=2000,
    needs_display=True,
)
WHOLE_FRAME = scene("`sprites` as a whole frame, on software OpenGL", True, 1.3, None)
