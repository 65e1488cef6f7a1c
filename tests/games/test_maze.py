from math import dist

import pytest
from pytest import approx

from ecsgame import Circle, Collider, Figure, Polygon, Position, Rotation, Segment
from ecsgame.testing import click, drag, hold, run_until, tap

pytestmark = pytest.mark.game("maze")

# The column and row of each turn on the way to the star.
ROUTE = [(2, 0), (2, 1), (3, 1), (3, 0), (6, 0), (6, 2), (5, 2), (5, 1), (4, 1), (4, 2), (2, 2), (2, 3)]
ROUTE += [(0, 3), (0, 4), (3, 4), (3, 3), (4, 3), (4, 4), (5, 4), (5, 3), (6, 3), (6, 4)]


def part(game, tag, kind):
    return game.world.get(game.world.tagged(tag)[-1], kind)


def place(game, tag="player"):
    position = part(game, tag, Position)
    return (position.x, position.y)


def go_to(game, x, y):
    def steer():
        here_x, here_y = place(game)
        wanted = {"left": here_x - x, "right": x - here_x, "up": here_y - y, "down": y - here_y}
        for name, gap in wanted.items():
            (game.input.press if gap > 12 else game.input.release)(f"key.{name}")

    run_until(game, lambda: dist(place(game), (x, y)) < 20, limit=200, player=steer)


def test_the_player_is_a_polygon_inside_its_circumscribed_circle(game):
    figure, collider = part(game, "player", Figure).shape, part(game, "player", Collider).shape
    assert (type(figure), type(collider)) == (Polygon, Circle)
    assert [dist(corner, (0, 0)) for corner in figure.corners] == [collider.radius] * 3


def test_the_maze_can_be_solved_and_the_star_then_moves(game):
    for column, row in ROUTE:
        assert game.vars["stars"] == 0
        go_to(game, 100 + 100 * column, 120 + 100 * row)
    x, y = place(game, "goal")
    assert game.vars["stars"] == 1
    assert x in range(100, 700, 100)
    assert y in range(120, 620, 100)


def test_the_player_stops_at_a_wall_slides_along_it_and_turns_as_it_is_steered(game):
    hold(game, "key.up", ticks=40)
    assert place(game) == approx((100, 70 + 4 + 20))
    assert part(game, "player", Rotation).angle == approx(-90, abs=0.1)
    hold(game, "key.w", "key.right", ticks=120)
    assert place(game) == approx((350 - 4 - 20, 94))


def test_a_drag_is_previewed_and_then_becomes_a_wall(game):
    game.step()
    walls = game.world.count("wall")
    game.input.move_pointer(200, 80)
    game.input.press("mouse.left")
    game.step()
    game.input.move_pointer(200, 160)
    game.step()
    assert part(game, "preview", Figure).shape == Segment((200, 80), (200, 160), 4)
    assert game.world.count("wall") == walls
    game.input.release("mouse.left")
    game.step()
    assert not game.world.has(game.world.tagged("preview")[0], Figure)
    assert part(game, "wall", Collider).shape == Segment((200, 80), (200, 160), 4)
    hold(game, "key.right", ticks=60)
    assert place(game) == approx((176, 120))
    click(game, 300, 300)
    assert game.world.count("wall") == walls + 1


def test_the_player_rounds_the_end_of_a_drawn_wall(game):
    drag(game, (200, 70), (200, 110))
    hold(game, "key.right", ticks=90)
    assert place(game) == approx((326, 136), abs=4)


def test_the_player_walks_away_from_a_wall_drawn_across_it(game):
    drag(game, (95, 75), (95, 200))
    hold(game, "key.right", ticks=90)
    assert place(game) == approx((326, 120))


def test_keys_undo_the_last_wall_and_clear_them_all(game):
    drag(game, (200, 80), (200, 160))
    before = game.world.tagged("wall")
    drag(game, (250, 80), (250, 160))
    tap(game, "key.z")
    assert game.world.tagged("wall") == before
    tap(game, "key.c")
    tap(game, "key.z")
    assert not game.world.tagged("wall")
    hold(game, "key.right", ticks=200)
    assert place(game) == approx((780, 120))
