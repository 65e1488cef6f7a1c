from typing import NamedTuple

import ecsgame as ecs
from ecsgame import Collider, Layer, Position, Rotation, Segment, Sprite, Tags, WheelJoint
from ecsgame.maths import sin

plugin = ecs.Plugin("hill_climb")
STEP, SPAN = 20, 180  # The width of a piece of road, and half the length of a bridge.
TOP_SPIN, TORQUE, TILT, TANK = 1600, 95_000, 85_000, 11  # A tank lasts for so many seconds at full gas.


class Course(NamedTuple):
    name: str
    length: int
    hills: float
    gravity: float
    grip: float
    bridges: list[int]
    palette: str  # The turf, three layers of soil, and the water.

    def height(self, x):
        """Waves that die away at the start, the finish and the bridges, each of which spans a gorge."""
        bridge = min(abs(x - it) for it in self.bridges)
        if bridge < SPAN:
            return 230 * ease((SPAN - bridge) / 110)
        waves = sin(x / 260) + 0.42 * sin(x / 113 + self.length) + 0.07 * sin(x / 41)
        return self.hills * waves * ease(min(x - 400, self.length - x, bridge - SPAN) / 450)


COURSES = [
    Course("meadow", 8997, 65, 900, 1.0, [2600, 6200], "#7fd957 #b9794f #9c6244 #7a4639 #3f9cf2d0"),
    Course("frost", 11500, 82, 900, 0.4, [2200, 8000], "#f2f9ff #7d92c4 #6277ab #485389 #56e1f5c0"),
    Course("moon", 10998, 95, 420, 0.9, [3400, 6800], "#dcdcef #9d9cbd #807ea3 #625f86 #9cf06ac0"),
]


def ease(share):
    share = min(max(share, 0), 1)
    return share * share * (3 - 2 * share)


@plugin.action
def build_course(world) -> None:
    course = COURSES[world.vars["level"]]
    world.gravity, height = (0, course.gravity), course.height
    for x in range(0, course.length + 1200, STEP):
        piece = Segment((0, height(x) + 8), (STEP, height(x + STEP) + 8), 8)
        world.spawn(Tags("road"), Position(x, 0), Collider(piece, category=2, friction=course.grip))
    for x in (0, course.length + 1200):
        world.spawn(Position(x, 0), Collider(ecs.Box(40, 4000)))
    for x in course.bridges:
        world.spawn(Position(x, 6), ecs.Chain("plank", 9, start=(-SPAN, 0), end=(SPAN, 0), sag=28))
        world.spawn(Position(x, 185), ecs.Figure(ecs.Box(2 * SPAN, 100), fill=course.palette.split()[4]))
        for side in (-SPAN - 6, SPAN + 6):
            world.spawn(Position(x + side, -22), Sprite("art/post.png"))
    for x in range(100, course.length + 900, 290):
        if all(abs(x - it) > SPAN + 60 for it in course.bridges):
            plant = Sprite(f"art/plant_{course.name}.png", scale=1 + sin(x) / 4, offset=(0, -62))
            world.spawn(Position(x, height(x)), plant, Layer(-1))
    for x in range(720, course.length - 100, 45):
        if x % 2925 == 0 or x // 45 % 16 < 5:
            y = 0 if any(abs(x - it) < SPAN for it in course.bridges) else height(x)
            world.spawn_prefab("coin" if x % 2925 else "can", at=(x, y - 46))
    world.spawn_prefab("finish", at=(course.length, -85))


@plugin.system(scenes="race")
def drive(world, dt):
    state, buggy, wheels = world.vars, world.tagged("buggy")[0], world.tagged("wheel")
    pedal = world.input.axis("brake", "gas") if state["fuel"] > 0 and not state["ending"] else 0
    for wheel in wheels:
        joint = world.get(wheel, WheelJoint)
        joint.motor_speed = TOP_SPIN * (pedal if pedal > 0 else pedal / 3)
        joint.max_torque = TORQUE * world.gravity[1] / 900 * (1 if pedal or state["ending"] else 0.04)
    if not any(world.touching(wheel, "road") for wheel in wheels):
        world.get(buggy, ecs.Body).torque -= TILT * pedal * world.gravity[1] / 900
    engine, spin = world.get(buggy, ecs.SoundLoop), world.get(wheels[0], Rotation).spin
    engine.pitch, engine.paused = 0.7 + abs(spin) / TOP_SPIN, state["fuel"] == 0
    if not state["ending"]:
        state["seconds"] = world.tick * dt
        state["fuel"] = max(state["fuel"] - dt / TANK * (0.2 + 0.8 * abs(pedal)), 0)
        state["dry"] = 0.0 if state["fuel"] else state["dry"] + dt


@plugin.action
def keep_best(world) -> None:
    best, level, seconds = world.vars["best"], world.vars["level"], world.vars["seconds"]
    world.vars["best"] = [*best[:level], min(best[level] or seconds, seconds), *best[level + 1 :]]


@plugin.draw(z=1, scenes="land")
def scenery(world, canvas):
    course, (left, _, right, bottom) = COURSES[world.vars["level"]], canvas.area
    turf, *soils, _ = course.palette.split()
    line = [(x, course.height(x)) for x in range(int(left // STEP - 1) * STEP, int(right) + 2 * STEP, STEP)]
    floor = [(line[-1][0], bottom + 600), (line[0][0], bottom + 600)]
    for layer, color in enumerate(soils):
        top = [(x, y + layer * (62 + 8 * sin(x / (50 + 20 * layer)))) for x, y in line]
        canvas.polygon(top + floor, fill=color)
    for x, y in line:
        canvas.ellipse((x, y + 150 + 115 * sin(x * x)), (13 + 7 * sin(x), 8 + 3 * sin(x)), fill="#17143324")
    for depth, color, width in ((15, "#17143340", 16), (6, "#171433", 16), (7, turf, 14)):
        canvas.polyline([(x, y + depth) for x, y in line], color=color, thickness=width)
    for _, (chain,) in world.query(ecs.Chain):
        planks = [ecs.Vec(*canvas.position(it)) for it in chain.spawned]
        rail = [it - (0, 52) for it in (planks[0] - (20, 2), *planks, planks[-1] + (20, -2))]
        for rope in (rail, *((it, it - (0, 52)) for it in planks)):
            canvas.polyline(rope, color="#f7e3b5", thickness=2)
    buggy = world.tagged("buggy")[0]
    for wheel, x in zip(world.tagged("wheel"), (-32, 32), strict=True):
        mount = ecs.Vec(x, 0).rotated(canvas.angle(buggy)) + canvas.position(buggy)
        canvas.line(mount, canvas.position(wheel), color="#3d4268", thickness=7)


@plugin.draw(hud=True, scenes="race")
def dashboard(world, canvas):
    gone = world.get(world.tagged("buggy")[0], Position).x / COURSES[world.vars["level"]].length
    canvas.box((480, 30), (720, 40), fill="#171433d0", corner_radius=20)
    for x, icon, share, color in ((175, "fuel", world.vars["fuel"], "tomato"), (655, "finish", gone, "cyan")):
        canvas.image(f"art/{icon}.png", (x - 26, 30), size=(32, 34))
        for length, paint in ((160, "#545089"), (160 * min(share, 1), color)):
            canvas.line((x, 30), (x + length, 30), color=paint, thickness=12)
    canvas.text("{coins} coins    {seconds:.1f} s".format_map(world.vars), (400, 30), size=18, align="left")
