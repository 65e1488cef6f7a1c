"""Brings what a snapshot file of an older format holds up to the present one."""

from array import array
from typing import Any


def from_format_1(state: dict[str, Any], of: str) -> dict[str, Any]:
    """Format 2 keeps contacts and sleepers as flat tables, where format 1 had nested lists."""
    worlds = [state] if of == "world" else [world for scene in state["scenes"] for world in scene.values()]
    for world in worlds:
        if world["systems"].get("CollisionSystem") is not None:
            world["systems"]["CollisionSystem"] = _physics_tables(world)
    return state


def _physics_tables(world: dict[str, Any]) -> dict[str, Any]:
    old = world["systems"]["CollisionSystem"]
    links = [(0, link) for link in old["pushing"] + old["reported"]]
    islands: dict[int, int] = {}
    for number, (entities, sleeping) in enumerate(old["islands"], 1):
        islands |= dict.fromkeys(entities, number)
        links += [(number, link) for link in sleeping]
    pairs = {(a, b) for _, (a, b, *_) in links}
    for a, b, normal_x, normal_y, x, y, impulse in old.get("rebounds", ()):
        if (a, b) not in pairs:
            pairs.add((a, b))
            links.append((0, [a, b, [], [True, False, normal_x, normal_y, 0.0, impulse, [[x, y, 0, 0.0]]]]))
    bodies, contacts, told = array("d"), array("d"), array("d")
    for row, (island, (a, b, heard, state)) in enumerate(links):
        solid, ignored, normal_x, normal_y, tangent, total, points = state
        contacts.extend([a, 1, 0, b, 1, 0, island, solid, ignored, ignored, 0, 0])
        contacts.extend([normal_x, normal_y, tangent, total, len(points)])
        contacts.extend(number for point in [*points, [0] * 4, [0] * 4][:2] for number in point)
        contacts.extend([0] * 16)
        told.extend(number for place, flipped in heard for number in (row, place, flipped))
    departed, disturbed = set(old["departed"]), set(old["disturbed"])
    physical = {
        int(entity)
        for entity, parts in world["entities"].items()
        if any(type(part).__name__ in ("Collider", "Body") for part in parts)
    }
    for entity in sorted(physical | islands.keys()) if islands else ():
        # Format 1 kept no poses, only who had been disturbed. The rest are taken as they are found.
        bodies.extend([entity, entity in departed, islands.get(entity, 0), entity not in disturbed])
        bodies.extend([0, 0, 0, 0, 0, -1])
    return {"bodies": bodies, "contacts": contacts, "told": told}
