"""The platform game's fox and what gets in its way. They face right."""

import math
from dataclasses import dataclass

from PIL.Image import Image

from .canvas import Canvas, Pictures, Point, sheet
from .palette import BLUE, GOLD, INK, NIGHT, ORANGE, PINK, VIOLET, WHITE

HERO_SIZE = 48
OUTLINE = 1.25


@dataclass(frozen=True)
class Pose:
    """One frame of the hero. Feet are measured from the ground and the hand from the shoulder."""

    milliseconds: int
    near_foot: Point = (-3, 0)
    far_foot: Point = (4, 0)
    hand: Point = (-1, 5)
    bob: float = 0
    lean: float = 0
    tail: float = 0
    blink: bool = False


def stride(turn: float) -> Pose:
    swing, lift = math.cos(turn), math.sin(turn)
    return Pose(
        milliseconds=60,
        near_foot=(7 * swing, min(0, 4.5 * lift) - abs(swing)),
        far_foot=(-7 * swing, min(0, -4.5 * lift) - abs(swing)),
        hand=(-5 * swing, 4),
        bob=-1.6 * abs(swing),
        lean=2,
        tail=4 + 2 * math.sin(2 * turn),
    )


POSES = {
    "idle": [
        *(Pose(220, bob=bob, tail=-2 * bob) for bob in (0, 0.5, 1, 0.5, 0, 0.5, 1)),
        Pose(120, bob=0.5, tail=-1, blink=True),
    ],
    "run": [stride(step * math.tau / 8) for step in range(8)],
    "jump": [Pose(100, (-5, 0), (6, -5), hand=(-6, 3), bob=-2, lean=1, tail=9)],
    "fall": [Pose(100, (-5, -3), (5, -1), hand=(-7, -2), bob=-1, tail=-5)],
}


def pictures() -> Pictures:
    return {
        "hero": sheet([hero(pose) for poses in POSES.values() for pose in poses]),
        "slime": sheet([slime(step * math.tau / 6) for step in range(6)]),
        "bat": sheet([bat(lift) for lift in (-11, -3, 8, 0)]),
    }


def hero_atlas() -> dict[str, object]:
    """The frames and tags of hero.png, in Aseprite's JSON format."""
    size = {"w": HERO_SIZE, "h": HERO_SIZE}
    frames: list[object] = []
    tags = []
    for name, poses in POSES.items():
        last = len(frames) + len(poses) - 1
        tags.append({"name": name, "from": len(frames), "to": last, "direction": "forward"})
        for index, pose in enumerate(poses):
            frame = {
                "filename": f"{name} {index}",
                "frame": {"x": len(frames) * HERO_SIZE, "y": 0, **size},
                "rotated": False,
                "trimmed": False,
                "spriteSourceSize": {"x": 0, "y": 0, **size},
                "sourceSize": size,
                "duration": pose.milliseconds,
            }
            frames.append(frame)
    whole = {"w": len(frames) * HERO_SIZE, "h": HERO_SIZE}
    return {"frames": frames, "meta": {"image": "hero.png", "size": whole, "frameTags": tags}}


def hero(pose: Pose) -> Image:
    art = Canvas(HERO_SIZE, HERO_SIZE)
    tip = (-21, 1 + pose.tail)
    tail = art.blob((-3, 16), (-17, 18 + pose.tail / 3), tip, tip, (-10, 4 + pose.tail / 2), (-6, 11))
    tail = tail.moved(0, pose.bob)
    art.solid(tail, ORANGE, OUTLINE)
    art.fill(tail & art.circle(*tip, 7), "white", WHITE.base)
    for hip, (x, y) in ((2, pose.far_foot), (-2, pose.near_foot)):
        leg = art.line((hip, 14 + pose.bob), (x, 20 + y), width=3.5)
        art.solid(leg | art.ellipse(x + 1, 20.8 + y, 3.4, 2), NIGHT, OUTLINE, bevel=1.5)
    body = art.box(pose.lean / 2, 10 + pose.bob, 13, 14, 5.5)
    art.solid(body, ORANGE, OUTLINE)
    art.fill(body & art.ellipse(4 + pose.lean / 2, 12 + pose.bob, 4, 5), "white", WHITE.base)
    x, y = pose.lean / 2 - 1, 9 + pose.bob
    art.solid(art.line((x, y), (x + pose.hand[0], y + pose.hand[1]), width=3.2), ORANGE, 1, 1)
    scarf = art.line((-5, 4.5), (6, 5), width=4)
    scarf |= art.polygon((-4, 3), (-13, 3 - pose.tail / 3), (-11, 8 - pose.tail / 3))
    art.solid(scarf.moved(pose.lean / 2, pose.bob), BLUE, 1, bevel=1.2)
    fox_head(art, 1 + pose.lean, -5 + pose.bob, pose.blink)
    return art.picture()


def fox_head(art: Canvas, x: float, y: float, blink: bool) -> None:
    ears = art.polygon((-10, -2), (-9.5, -16.5), (-1, -7)) | art.polygon((1, -7), (8, -16.5), (10, -2))
    ears = ears.rounded(0.5).moved(x, y)
    art.solid(ears, ORANGE, OUTLINE, bevel=1)
    art.fill(ears.grown(-1.7), NIGHT.base)
    cheek, snout = (-13, 4), (14.5, 3)
    head = art.blob(cheek, cheek, (-9, -9), (8, -10), (11, 0), snout, snout, (8, 9), (-6, 9))
    head = head.moved(x, y)
    art.solid(head, ORANGE, OUTLINE)
    muzzle = art.ellipse(x - 6, y + 7, 8, 5) | art.ellipse(x + 7, y + 7, 10, 5)
    art.fill(head & muzzle, "white", WHITE.base)
    art.fill(art.circle(x + 13, y + 2.5, 1.8), INK)
    for across in (x - 0.5, x + 6.5):
        art.fill(art.ellipse(across, y - 1, 1.7, 0.6 if blink else 2.7), INK)
        if not blink:
            art.fill(art.circle(across + 0.4, y - 2, 0.8), "white")


def slime(turn: float) -> Image:
    art = Canvas(40, 32)
    squash = math.sin(turn) * 2
    reach, top, lean = 17 + squash, -10 + squash * 1.4, math.cos(turn) * 1.5
    body = art.blob((-reach, 14.7), (-reach, 4), (lean - 9, top), (lean + 10, top), (reach, 4),
                    (reach, 14.7), (0, 14.7))  # fmt: skip
    art.solid(body, PINK._replace(base="#ee5cb4"), OUTLINE, bevel=3.5)
    art.fill(art.line((lean - 10, top + 10), (lean - 6, top + 5.5), width=2.4), "white", opacity=0.8)
    y = 2 + squash * 0.7
    for x, slant in ((lean + 1, 1.2), (lean + 9, -1.2)):
        art.fill(art.ellipse(x, y, 3, 3.5), "white")
        art.fill(art.ellipse(x + 0.9, y + 0.5, 1.6, 2.1), INK)
        art.fill(art.line((x - 3, y - 3.5 - slant), (x + 3, y - 3.5 + slant), width=1.6), INK)
    art.fill(art.line((lean + 3, y + 6.5), (lean + 7, y + 6.5), width=1.2), INK)
    return art.picture()


def bat(lift: float) -> Image:
    art = Canvas(48, 32)
    wings = art.polygon((5, -3), (13, lift * 0.7 - 6), (23, lift), (17, lift * 0.7 + 3),
                        (15, lift * 0.5 + 7), (11, lift * 0.3 + 4), (6, 6))  # fmt: skip
    art.solid(wings.paired(), VIOLET._replace(base="#7449cc"), OUTLINE, bevel=1.5)
    y = -lift / 8
    ears = art.polygon((1, y - 6), (7, y - 13), (8, y - 2)).paired()
    art.solid(art.circle(0, y + 1, 8.5) | ears, VIOLET, OUTLINE)
    art.fill(art.ellipse(3.5, y, 2.4, 2.7).paired(), GOLD.light)
    art.fill(art.ellipse(3.2, y + 0.3, 1, 1.8).paired(), INK)
    art.fill(art.polygon((1, y + 4.5), (3.6, y + 4.5), (2.3, y + 8)).paired(), "white")
    return art.picture()
