import ecsgame as ecs
from ecsgame import Bounds, Circle, Collider, Emitter, Health, Position, Rotation, Vec, Velocity

app = ecs.App(
    title="Asteroids",
    description="A vector arcade game in one Python file",
    background="#05060f",
    vars={"score": 0, "wave": 0},
    saved={"best": 0},
)
HULL = [(0, -19), (13, 15), (0, 8), (-13, 15)]
CYAN, ROCK_COLORS = "#5ff2ff", {3: "#a98bff", 2: "#ff6ec7", 1: "#ffb347"}
MENU = {"items": ["Play"], "color": CYAN, "accent": CYAN, "sound": "select.wav"}


@app.component
class Outline:
    points: list[tuple[float, float]]
    color: str


@app.painter(Outline)
def glow(world, canvas, entity, outline):
    pose = {"at": canvas.position(entity), "angle": canvas.angle(entity)}
    for thickness, alpha in ((13, "14"), (7, "30"), (2, "ff")):
        canvas.polygon(outline.points, outline=outline.color + alpha, thickness=thickness, **pose)
    canvas.circle(pose["at"], 30, outline=(95, 242, 255, min(4 * world.get(entity, Health).protected, 255)))


@app.prefab
def rock(world, size=3):
    uniform, radius = world.random.uniform, 6 * 2**size
    points = [Vec(radius * uniform(0.8, 1.2), 0).rotated(angle) for angle in range(0, 360, 30)]
    drift = Vec(uniform(25, 50) * (4 - size) + 6 * world.vars["wave"], 0).rotated(uniform(0, 360))
    motion = [Velocity(*drift), Rotation(spin=uniform(-60, 60)), Bounds("wrap")]
    return [*motion, Outline(points, ROCK_COLORS[size]), Collider(Circle(radius)), Health(1)]


@app.prefab
def shot(world):
    world.audio.play("shoot.wav", volume=0.3)
    return [Velocity(0, -600), Collider(Circle(3)), ecs.Figure(), ecs.Lifetime(0.8), Bounds("wrap"), Health()]


@app.scene
def title(world):
    world.spawn(ecs.Background("stars.png", alpha=0.45))
    for step in range(12):
        world.spawn_prefab(rock, at=Vec(400, 300) + Vec(300).rotated(30 * step), let={"size": 1 + step % 3})
    world.spawn(ecs.Menu(title="ASTEROIDS", subtitle="Arrows to fly, Space to fire.  Best: {best}", **MENU))


@app.scene
def play(world):
    world.vars.update(score=0, wave=0)
    world.spawn(ecs.Background("stars.png", alpha=0.45))
    ship = world.spawn(ecs.Tags("ship"), Position(400, 300), Outline(HULL, CYAN), Collider(Circle(12)))
    world.add(ship, ecs.Thrust(380), ecs.Drag(0.6), Bounds("wrap"), Health(3, invulnerability=2.5))
    world.add(ship, ecs.Spawner("shot", 0.18, offset=(0, -20), trigger="confirm"))
    world.add(ship, Emitter(rate=150, angle=180, spread=22, offset=(0, 12), colors=[CYAN], trigger="up"))


@app.scene(background="#05060fb0")
def over(world):
    world.vars["best"] = max(world.vars["best"], world.vars["score"])
    world.spawn(ecs.Menu(title="GAME OVER", subtitle="{score} points.  Best: {best}", **MENU))


@app.on("play")
def start(world, event):
    world.scenes.switch("play", fade=0.4)


@app.system
def send_wave(world, dt):
    if world.count("ship") and not world.count("rock"):
        world.vars["wave"] += 1
        world.audio.play("power_up.wav")
        ship = world.get(world.tagged("ship")[0], Position)
        for _ in range(3 + world.vars["wave"]):
            world.spawn_prefab(rock, at=ship + Vec(280, 0).rotated(world.random.uniform(0, 360)))


@app.on("contact", between=("shot", "rock"))
@app.on("contact", between=("ship", "rock"))
def hit(world, contact):
    if world.alive(contact.b) and ecs.damage(world, contact.a):
        ecs.damage(world, contact.b)


@app.on("died", tag="rock")
def split(world, event):
    size, place = world.get(event.entity, ecs.Vars)["size"], world.get(event.entity, Position)
    world.vars["score"] += (100, 50, 20)[size - 1]
    world.audio.play("explosion.wav", volume=0.25 * size)
    world.spawn(Position(*place), Emitter(burst=20 * size, colors=["white", ROCK_COLORS[size]], despawn=True))
    for _ in range(2 if size > 1 else 0):
        world.spawn_prefab(rock, at=place, let={"size": size - 1})


@app.on("damaged", tag="ship")
def crash(world, event):
    world.audio.play("hurt.wav")
    ecs.shake(world, 12)
    if not world.alive(event.entity):
        world.scenes.push("over", fade=1.5)


@app.draw(hud=True, scenes=play)
def status(world, canvas):
    canvas.text(f"{world.vars['score']:05}", (24, 32), size=30, align="left", color=CYAN)
    canvas.text(f"WAVE {world.vars['wave']}", (400, 32), size=16, color=CYAN)
    for ship in world.tagged("ship"):
        for life in range(int(world.get(ship, Health).points)):
            canvas.polygon(HULL, at=(765 - 34 * life, 34), outline=CYAN, thickness=1.5)


if __name__ == "__main__":
    app.run()
