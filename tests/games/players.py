"""Scripted players. They look at the world, and act on it only through the mouse."""

from math import hypot

from ecsgame import Collider, Position, Velocity


def positions(world, tag):
    return [world.get(entity, Position) for entity in world.tagged(tag)]


def play_breakout(game):
    """Meets the lowest ball with the part of the paddle that sends it at a brick."""
    world = game.world
    if world.count("new_ball"):
        game.input.press("mouse.left")
        game.input.release("mouse.left")
    balls = [(world.get(ball, Position), world.get(ball, Velocity)) for ball in world.tagged("ball")]
    falling = [ball for ball, velocity in balls if velocity.y > 0]
    ball = max(falling, key=lambda ball: ball.y, default=None)
    capsule = max(positions(world, "capsule"), key=lambda capsule: capsule.y, default=None)
    bricks = positions(world, "brick")
    if capsule and capsule.y > 500 and (ball is None or ball.y < 480):
        game.input.move_pointer(capsule.x, 560)
    elif ball and bricks:
        brick = bricks[game.tick // 60 % len(bricks)]
        offset = 60 * (brick.x - ball.x) / (560 - brick.y)
        game.input.move_pointer(ball.x - max(-45, min(45, offset)), 560)


def play_sky_raid(game):
    """Ten times a second, moves at most 40 pixels toward a prize or under an enemy, and away from harm."""
    world = game.world
    if game.tick % 6 or not world.count("player"):
        return
    (plane,) = positions(world, "player")
    dangers = []
    for entity in world.tagged("danger"):
        place, velocity = world.get(entity, Position), world.try_get(entity, Velocity) or Velocity()
        if hypot(place.x - plane.x, place.y - plane.y) < 220:
            reach = world.get(entity, Collider).shape.reach + 34
            dangers += [
                (place.x + velocity.x * t, place.y + velocity.y * t, reach) for t in (0, 0.1, 0.2, 0.3)
            ]
    prizes = [(prize.x, prize.y) for prize in positions(world, "pickup") if prize.y > 380]
    enemies = [(enemy.x, 660) for enemy in positions(world, "enemy") if 0 < enemy.y < 420]
    goal_x, goal_y = [*prizes, *enemies, (300, 660)][0]

    def cost(point):
        harm = sum(max(0, reach - hypot(x - point[0], y - point[1])) ** 2 for x, y, reach in dangers)
        return harm + hypot(goal_x - point[0], goal_y - point[1])

    moves = [(plane.x + x, plane.y + y) for x in (-32, -12, 0, 12, 32) for y in (-24, 0, 24)]
    game.input.move_pointer(*min(((x, y) for x, y in moves if 20 < x < 580 and 20 < y < 740), key=cost))
