"""A space's contacts and sleep as plain data, so that a restored world goes on exactly as the first did."""

from typing import Any

from ecsgame.core.motion import Position
from ecsgame.errors import EcsGameError, InvalidValueError
from ecsgame.features.physics.islands import Island
from ecsgame.features.physics.link import Link
from ecsgame.features.physics.proxy import Proxy
from ecsgame.features.physics.space import Space


def save(space: Space) -> dict[str, Any] | None:
    roster, islands = space.roster, space.islands.asleep
    if not (islands or space.rebounds.count or space.all_links()):
        return None
    if not space.busy:
        _notice_changes(space)
    return {
        "pushing": _save_links(space, space.links.pushing),
        "reported": _save_links(space, space.links.reported),
        **({"rebounds": space.rebounds.noted()} if space.rebounds.count else {}),
        "islands": [
            [[proxy.entity for proxy in island.bodies], _save_links(space, island.links)]
            for island in islands
        ],
        "departed": [proxy.entity for proxy in roster.departed],
        "disturbed": sorted(
            it.entity for it in roster.by_entity.values() if islands and it.disturbed_at == roster.now
        ),
    }


def load(space: Space, state: dict[str, Any]) -> None:
    """Fills a new space, whose world already has its entities."""
    roster = space.roster
    _check(state)
    _notice_changes(space)
    proxies = dict(roster.by_entity)
    for entity in state["departed"]:
        proxies[entity] = ghost = Proxy(entity, Position())
        ghost.gone = True
        roster.departed.append(ghost)
    space.links.pushing = _load_links(space, proxies, state["pushing"])
    space.links.reported = _load_links(space, proxies, state["reported"])
    for rebound in state.get("rebounds", ()):
        space.rebounds.note(*rebound)
    for entities, links in state["islands"]:
        island = Island()
        island.bodies.extend(proxies[entity] for entity in entities)
        island.links.extend(_load_links(space, proxies, links))
        space.islands.lay(island)
    for entity in roster.by_entity.keys() - state["disturbed"]:
        proxies[entity].disturbed_at = proxies[entity].lively_at = roster.now - 1


def _check(state: dict[str, Any]) -> None:
    """The state may come from a file. A pair has one link, which lies in the list for its sort."""
    pushing = [*state["pushing"], *(link for _, links in state["islands"] for link in links)]
    pairs = {frozenset(link[:2]) for link in [*pushing, *state["reported"]] if link[0] != link[1]}
    sorted_rightly = all(link[3][0] for link in pushing) and not any(link[3][0] for link in state["reported"])
    if len(pairs) != len(pushing) + len(state["reported"]) or not sorted_rightly:
        raise InvalidValueError("its contacts make no sense")


def _notice_changes(space: Space) -> None:
    """Marks what was written since the last tick, which a restored world could not tell from the rest."""
    roster = space.roster
    space.airspace.land_all()
    roster.follow_tables()
    space.bodies.gravity_x, space.bodies.gravity_y = space.world.gravity
    for proxy in roster.by_entity.values():
        try:
            roster.poll(proxy)
            if proxy.island is not None and space.bodies.prodded(proxy):
                roster.disturb(proxy)
        except (EcsGameError, TypeError):
            # The next tick names the bad value, in either world.
            roster.disturb(proxy)


def _save_links(space: Space, links: list[Link]) -> list[Any]:
    """Listeners are code, so each is stored as its place in the order in which they are called."""
    places = {listener: place for place, listener in enumerate(space.listeners.in_order)}
    return [
        [
            *link.entities,
            [[places[it], flipped] for it, flipped in link.audience if it in places],
            link.save(),
        ]
        for link in links
        if not link.ended
    ]


def _load_links(space: Space, proxies: dict[int, Proxy], saved: list[Any]) -> list[Link]:
    listeners = space.listeners.in_order
    links = []
    for a, b, heard, state in saved:
        link = space.links.join(proxies[a], proxies[b])
        link.load(state)
        link.audience = tuple(
            (listeners[place], flipped) for place, flipped in heard if place < len(listeners)
        )
        links.append(link)
    return links
