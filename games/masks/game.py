from itertools import combinations_with_replacement

from ecsgame import Collider, EntityId, Figure, Position, Text, Vars, World, action, component, system

KINDS = (1, 2, 3)
# The mask, the bit and the x of each column of switches.
COLUMNS = [("collision", 1, 662), ("collision", 2, 716), ("collision", 4, 770)]
COLUMNS += [("contact", 1, 862), ("contact", 2, 916)]
LOG_LINES = 11


@component
class Switch:
    """Shows one `bit` of a `mask` of every body of a `kind`, and flips it on `key` or a click."""

    kind: int
    mask: str
    bit: int
    key: str


@action
def lay_out(world: World, keys: list[str]) -> None:
    """Spawns a row of switches for each kind, with a key for each column."""
    for kind, row in zip(KINDS, keys, strict=True):
        y = 60 + 40 * kind
        world.spawn_prefab("badge", at=(612, y), let={"kind": kind})
        world.spawn_prefab("badge", at=(COLUMNS[kind - 1][2], 60), let={"kind": kind})
        for (mask, bit, x), key in zip(COLUMNS, row, strict=True):
            switch = Switch(kind, mask, bit, f"key.{key}")
            world.spawn_prefab("switch", switch, at=(x, y), let={"Text.text": key.upper()})


@action
def log(world: World, phase: str, *, a: EntityId, b: EntityId) -> None:
    """Puts a contact event at the top of the log."""
    first, second = sorted(world.get(body, Vars)["kind"] for body in (a, b))
    line = f"{world.tick * world.dt:.2f} s    {first}-{second}  {phase}"
    if phase == "begin":
        line += f":  {outcome(world, first, second)}"
    world.vars["log"] = "\n".join([line, *world.vars["log"].splitlines()][:LOG_LINES])


@system
def work_switches(world: World, dt: float) -> None:
    for _, (switch, position, figure, text) in world.query(Switch, Position, Figure, Text):
        colliders = colliders_of(world, switch.kind)
        if world.input.pressed(switch.key) or clicked(world, position):
            for collider in colliders:
                setattr(collider, switch.mask, getattr(collider, switch.mask) ^ switch.bit)
            world.audio.play("select.wav")
        on = getattr(colliders[0], switch.mask) & switch.bit
        figure.fill, text.color = ("#7ee787", "#141a33") if on else ("#10152b", "#8f9bcc")


@system
def show_masks(world: World, dt: float) -> None:
    masks = {kind: colliders_of(world, kind)[0] for kind in KINDS}
    world.vars["masks"] = "\n".join(
        f"{kind}:   category {it.category:#04x}   collision {it.collision:#04x}   contact {it.contact:#04x}"
        for kind, it in masks.items()
    )
    # A pair is reported when their contact masks share a bit, whether or not they push.
    pairs = [
        (a, b) for a, b in combinations_with_replacement(KINDS, 2) if masks[a].contact & masks[b].contact
    ]
    world.vars["reported"] = "  ".join(f"{a}-{b}" for a, b in pairs) or "nothing"


def outcome(world: World, a: int, b: int) -> str:
    """Each direction is decided alone, by the `collision` mask of the one that would be pushed."""
    one, other = colliders_of(world, a)[0], colliders_of(world, b)[0]
    if one.collision & other.category:
        return "both are pushed" if other.collision & one.category else f"only {a} is pushed"
    return f"only {b} is pushed" if other.collision & one.category else "they pass through"


def colliders_of(world: World, kind: int) -> list[Collider]:
    return [world.get(body, Collider) for body in world.tagged(f"kind{kind}")]


def clicked(world: World, switch: Position) -> bool:
    x, y = world.pointer or (0, 0)
    return world.input.pressed("mouse.left") and abs(x - switch.x) < 24 and abs(y - switch.y) < 16
