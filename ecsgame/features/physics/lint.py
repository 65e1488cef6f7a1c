"""Warns of contact masks that can match nothing."""

from collections import Counter

from ecsgame.core.checks import Outline
from ecsgame.features.physics.components import Collider


def check_contact_masks(outline: Outline) -> None:
    masks = {it: it.constant("contact") for it in outline.entries(Collider) if it.has("contact")}
    if None in masks.values() or outline.may_change("Collider") or outline.may_change("Collider.contact"):
        return
    masks = {entry: mask for entry, mask in masks.items() if mask and outline.count(entry)}
    holders = Counter[int]()
    for entry, mask in masks.items():
        holders[mask] += outline.count(entry)
    for entry, mask in masks.items():
        if sum(count for other, count in holders.items() if other & mask) == 1:
            entry.warn("no other collider's contact mask shares a bit with this one.", "contact")
    for rule in [*outline.entries("contact"), *outline.entries("separate")]:
        if not (masks or rule.has("between")):
            rule.warn(
                "this rule can never fire: no collider has a contact mask, "
                "and the rule names no tags in `between`."
            )
