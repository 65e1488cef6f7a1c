from ecsgame import Plugin

plugin = Plugin("building")
CREEP_RADIUS = 9


def way_to_keep(world, start):
    return world.find_path(start, world.tagged("keep")[0], radius=CREEP_RADIUS)


def pointed_cell(world):
    cell = world.pointer and world.grid().cell_at(world.pointer)
    return cell if cell and cell in world.grid() else None


def refuse(world, why):
    world.spawn_prefab("note", at=world.pointer, let={"words": why})
    world.audio.play("art/refuse.wav")


@plugin.action
def build(world):
    grid, cell, tool = world.grid(), pointed_cell(world), world.vars["tool"]
    if cell is None or grid.get(cell) != "grass":
        return
    grid.set(cell, tool)
    blocked = not all(way_to_keep(world, it) for it in [*world.tagged("portal"), *world.tagged("creep")])
    if blocked or world.vars["gold"] < world.vars["prices"][tool]:
        grid.set(cell, None)
        refuse(world, "Leave a way through" if blocked else "Not enough gold")
    else:
        world.vars["gold"] -= world.vars["prices"][tool]
        world.audio.play("art/build.wav")


@plugin.action
def sell(world):
    cell = pointed_cell(world)
    if price := cell and world.vars["prices"].get(world.grid().get(cell)):
        world.grid().set(cell, None)
        world.vars["gold"] += price // 2
        world.audio.play("coin.wav")


@plugin.draw(z=-1, scenes="siege")
def show_route_and_site(world, canvas):
    portal, cell = world.tagged("portal")[0], pointed_cell(world)
    canvas.polyline([canvas.position(portal), *way_to_keep(world, portal)], color="#fff3c490", thickness=7)
    if cell and world.grid().get(cell) == "grass":
        x, y = world.grid().center(cell)
        canvas.polygon(world.grid().corners(cell), fill="#ffffff50", outline="white")
        canvas.image(f"art/{world.vars['tool']}.png", (x, y - 12), alpha=0.6)
        if world.vars["tool"] != "wall":
            canvas.circle((x, y - 38), 130, fill="#ffffff20", outline="#ffffff80")
