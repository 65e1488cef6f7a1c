from ecsgame import Body, Health, Plugin, Vec, Velocity, damage

plugin = Plugin("slingshot")
POUCH = Vec(150, 376)
REACH, POWER = 80, 10.5  # The longest pull, and the speed that each pixel of it gives.
HARMLESS = 45  # A blow that changes a body's speed by less than this does no damage.


@plugin.system(scenes="play")
def sling(world, dt):
    state, controls = world.vars, world.input
    if not state["loaded"]:
        return
    if controls.pressed("mouse.left") and world.pointer:
        state["dragging"] = True
        world.audio.play("art/stretch.wav")
    pull = Vec(*world.pointer) - POUCH if state["dragging"] else Vec(*state["pull"]) + controls.direction()
    pull = pull.normalized() * min(pull.length, REACH)
    state["pull"] = list(pull)
    if (state["dragging"] and not controls.held("mouse.left")) or controls.pressed("confirm"):
        state["dragging"] = False
        if pull.length > 15:
            world.add(world.spawn_prefab("pumpkin", at=POUCH + pull), Velocity(*pull * -POWER))
            state.update(loaded=False, pumpkins=state["pumpkins"] - 1)
            world.audio.play("art/twang.wav")
            world.emit("shot")


@plugin.on("contact", between=("solid", "solid"))
def strike(world, contact):
    """Each is hurt by how sharply the blow changes its speed, so the lighter comes off worse."""
    pair = contact.a, contact.b
    first, second = (Vec(*(world.try_get(it, Velocity) or (0, 0))) for it in pair)
    closing = (first.x - second.x) * contact.normal[0] + (first.y - second.y) * contact.normal[1]
    lightness = [1 / body.mass if (body := world.try_get(it, Body)) else 0 for it in pair]
    if closing > 2 * HARMLESS:
        world.audio.play("art/knock.wav", volume=min(closing / 500, 1), random_pitch=0.3)
    for entity, share in zip(pair, lightness, strict=True):
        if world.has(entity, Health) and (jolt := closing * share / (lightness[0] + lightness[1])) > HARMLESS:
            damage(world, entity, jolt)


@plugin.action
def keep_best(world) -> None:
    best, level = list(world.vars["best"]), world.vars["level"] - 1
    best[level] = max(best[level], world.vars["score"])
    world.vars["best"] = best


@plugin.draw(z=1, scenes="play")
def band(world, canvas):
    loaded = world.vars["loaded"]
    pull = Vec(*world.vars["pull"]) if loaded else Vec(0, 8)
    cup = POUCH + pull + pull.normalized() * 12 * loaded
    canvas.polyline([POUCH - Vec(21, 0), cup, POUCH + Vec(21, 0)], color="#5a2a35", thickness=5)
    for spare in range(world.vars["pumpkins"] - loaded):
        canvas.image("art/pumpkin.png", (100 - 32 * spare, 466), scale=0.5)
    if loaded:
        canvas.image("art/pumpkin.png", POUCH + pull, scale=0.5)
        for dot in range(2, 14):
            time = dot / 25
            place = POUCH + pull * (1 - POWER * time) + Vec(*world.gravity) * (time * time / 2)
            canvas.circle(place, 4.5 - dot / 5, fill="white", outline="#17143380")
