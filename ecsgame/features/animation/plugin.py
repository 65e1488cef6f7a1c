"""Registers Animation, with its event, action and checks."""

from contextlib import suppress

from ecsgame.core.checks import Entry, Outline
from ecsgame.core.kinds import EntityId
from ecsgame.core.plugin import Plugin
from ecsgame.core.simulation import Simulation
from ecsgame.errors import EcsGameError
from ecsgame.features.animation.components import Animation
from ecsgame.features.animation.system import AnimationSystem
from ecsgame.features.animation.timeline import check_clips, make_timeline

__all__ = ["Animation"]

plugin = Plugin("animation")

plugin.component(Animation, derived={"loop": "finished", "then": "finished"})
plugin.system(AnimationSystem)
plugin.event("animation_end", "An entity's Animation reached its end.", sources=[Animation])


@plugin.action(needs=Animation)
def animate(world: Simulation, entity: EntityId, *, clip: str, then: str | None = None) -> None:
    """Plays a `clip` of an entity's Animation from its beginning: once, if another is to follow it `then`."""
    animation = world.get(entity, Animation)
    for name in (clip, then):
        if name not in (None, animation.clip):
            make_timeline(world.assets, animation, name)  # so that a missing clip is blamed on this rule
    animation.play(clip, then=then)


@plugin.check(Animation)
def check_animation(entry: Entry) -> None:
    animation = entry.component
    if animation is None:
        return
    check_clips(entry.assets, animation)
    if animation.follow is not None and "." not in animation.follow:
        entry.use("variable", animation.follow)
    elif animation.follow is not None:
        # A field with a fixed set of words, such as a Character's state, needs a clip for each.
        # Art with `headings` is seen from above, where nothing jumps or falls.
        unused = ("jump", "fall") if animation.headings else ()
        for word in entry.field(animation.follow).hint.choices:
            if isinstance(word, str) and word not in unused:
                make_timeline(entry.assets, animation, word)


@plugin.lint
def check_animated_clips(outline: Outline) -> None:
    if outline.may_change("Animation.sheet") or outline.may_change("Animation.clips"):
        return
    for entry in outline.entries(animate):
        animations = outline.subjects(entry, Animation)
        for clip in filter(None, [entry.constant("clip"), entry.constant("then")] if animations else []):
            with entry.at():
                _check_clip(entry, animations, clip)


def _check_clip(entry: Entry, animations: list[Animation], clip: str) -> None:
    """It is enough for one to have it, as the rule's `if` may pick that one."""
    for animation in animations[1:]:
        with suppress(EcsGameError):
            make_timeline(entry.assets, animation, clip)
            return
    make_timeline(entry.assets, animations[0], clip)
