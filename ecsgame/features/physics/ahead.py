"""Has memory bring what a pass over a list of proxies or links, now at `index`, will soon need.

Each asks first for an item far ahead, and then for what a nearer one leads to. Sizes are in bytes, and follow
the order of the fields in the `.pxd` files. A wrong one costs only time.
"""

from typing import Any

import cython

if cython.compiled:
    from cython import cast
else:
    from typing import cast  # type: ignore[assignment]

    from ecsgame.core.prefetch import prefetch, prefetch_item, prefetch_point
    from ecsgame.features.physics.link import Link
    from ecsgame.features.physics.proxy import Proxy


def next_to_poll(proxies: list[Any], index: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """Passes over those that are gone, flying or untouched, and returns the length if that is all of them."""
    while index < len(proxies) and _needs_no_poll(proxies, index):
        prefetch_item(proxies, index + 32, 64)
        index += 1
    if cython.compiled and index + 16 < len(proxies) and not _needs_no_poll(proxies, index + 16):
        prefetch_item(proxies, index + 32, 448)
        proxy: Proxy = proxies[index + 16]
        prefetch_point(cython.cast(cython.p_void, proxy.position))
        prefetch_point(cython.cast(cython.p_void, proxy.velocity))
        prefetch(cython.cast(cython.p_void, proxy.collider), 128)
        if proxy.body is not None:
            prefetch_point(cython.cast(cython.p_void, proxy.rotation))
            prefetch(cython.cast(cython.p_void, proxy.body), 128)
            prefetch(cython.cast(cython.p_void, proxy.motion), 128 if proxy.still else 256)
    return index


def fetch_to_set_out(proxies: list[Any], index: cython.Py_ssize_t) -> None:
    """For a pass that goes backward."""
    if cython.compiled and index >= 32:
        prefetch_item(proxies, index - 64, 128)
        if cython.cast(Proxy, proxies[index - 32]).watched_at == 0:
            return
        proxy: Proxy = proxies[index - 32]
        prefetch_point(cython.cast(cython.p_void, proxy.position))
        prefetch_point(cython.cast(cython.p_void, proxy.velocity))


def fetch_to_finish(proxies: list[Any], index: cython.Py_ssize_t) -> None:
    if cython.compiled and index + 6 < len(proxies):
        prefetch_item(proxies, index + 12, 384)
        proxy: Proxy = proxies[index + 6]
        prefetch_point(cython.cast(cython.p_void, proxy.position))
        prefetch_point(cython.cast(cython.p_void, proxy.velocity))
        prefetch_point(cython.cast(cython.p_void, proxy.rotation))
        prefetch(cython.cast(cython.p_void, proxy.motion), 256)
        if not proxy.listed:
            prefetch(cython.cast(cython.p_void, proxy.body), 128)


def fetch_links(links: list[Any], index: cython.Py_ssize_t) -> None:
    if cython.compiled and index + 4 < len(links):
        prefetch_item(links, index + 8, 320)
        link: Link = links[index + 4]
        prefetch(cython.cast(cython.p_void, link.a), 256)
        prefetch(cython.cast(cython.p_void, link.b), 256)
        link = links[index + 2]
        if link.pushes:
            prefetch(cython.cast(cython.p_void, link.a.motion), 192)
            prefetch(cython.cast(cython.p_void, link.b.motion), 192)


def fetch_party(proxy: Proxy) -> None:
    """For one whose own fields have been asked for already."""
    if cython.compiled:
        prefetch(cython.cast(cython.p_void, proxy.motion), 256)
        if proxy.link is not None:
            prefetch(cython.cast(cython.p_void, proxy.link), 192)


def _needs_no_poll(proxies: list[Any], index: cython.Py_ssize_t) -> cython.bint:
    return (
        cast(Proxy, proxies[index]).flying
        or cast(Proxy, proxies[index]).watched_at == 0
        or cast(Proxy, proxies[index]).gone
    )
