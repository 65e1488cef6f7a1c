"""The events that a rule can be `on`, besides a game's own."""

# Each name, with when it happens and what it tells.
EVENTS = {
    "start": "The scene has begun, and its entities are in place.",
    "end": "The scene is closing.",
    "contact": "Two colliders begin to touch. `event.normal` points from the first to the second.",
    "separate": "They stop touching, or one is despawned.",
    "timer": "The time `after`, or each `every`, has passed. With neither, an entity's Timer has fired.",
    "input": "The action or control `input` is pressed; or held or released, as `when` says.",
    "spawn": "An entity was spawned.",
    "despawn": "An entity was despawned. It can still be read.",
    "edge": "An entity's Bounds acted. `event.side` is left, top, right or bottom.",
    "damaged": "An entity lost `event.amount` of its Health.",
    "died": "An entity's Health ran out.",
    "jump": "An entity with Jumping has jumped.",
    "land": "A Character has come down on a floor, at `event.speed` pixels a second.",
    "crushed": "A Character is squeezed into the entity `event.by` and cannot get free.",
    "animation_end": "An entity's Animation reached its end.",
}
