"""What every game file has, whatever its features: the core's events, actions and functions."""

from ecsgame.core.entity_vars import Vars
from ecsgame.core.plugin import Plugin
from ecsgame.core.tags import Tags

plugin = Plugin("game files")

plugin.component(Tags)
plugin.component(Vars)

plugin.event("start", "The scene has begun, and its entities are in place.")
plugin.event(
    "scene_enter", "The scene has begun or, if it is kept, been come back to. What was carried has arrived."
)
plugin.event("carried_out", "An entity is about to be carried to another scene.")
plugin.event("slot_failed", "The save slot `event.slot` could not be written or loaded, for `event.reason`.")
plugin.event("end", "The scene is closing.")
plugin.event("input", "The action or control `input` is pressed; or held or released, as `when` says.")
plugin.event("spawn", "An entity was spawned.")
plugin.event("despawn", "An entity was despawned. It can still be read.")
