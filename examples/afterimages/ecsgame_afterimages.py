"""Fading copies of a sprite behind whatever moves."""

from dataclasses import dataclass, field
from typing import Annotated

from annotated_types import Ge

from ecsgame import Canvas, EntityId, Plugin, Position, Rotation, Sprite, World

plugin = Plugin("afterimages")


@plugin.component
@dataclass
class Afterimages:
    """Leaves a copy of the Sprite `every` so many ticks, in `tint`. The last `count` are shown."""

    count: Annotated[int, Ge(0)] = 5
    every: Annotated[int, Ge(1)] = 4
    tint: str = "cyan"
    # The x, y and angle of each copy, oldest first. State in a field is part of snapshots.
    poses: list[tuple[float, float, float]] = field(default_factory=list, init=False)


@plugin.system(stage="late")
def leave_copies(world: World, dt: float) -> None:
    for entity, (afterimages, position) in world.query(Afterimages, Position):
        if world.tick % afterimages.every == 0:
            rotation = world.try_get(entity, Rotation)
            afterimages.poses.append((position.x, position.y, rotation.angle if rotation else 0.0))
            del afterimages.poses[: max(len(afterimages.poses) - afterimages.count, 0)]


@plugin.action(needs=Afterimages)
def clear_afterimages(world: World, entity: EntityId) -> None:
    """Wipes an entity's copies, as after a teleport."""
    world.get(entity, Afterimages).poses.clear()


@plugin.painter(Afterimages)
def paint_copies(world: World, canvas: Canvas, entity: int, afterimages: Afterimages) -> None:
    if sprite := world.try_get(entity, Sprite):
        canvas.blend = "add"
        for number, (x, y, angle) in enumerate(afterimages.poses, start=1):
            alpha = 0.4 * number / len(afterimages.poses)
            canvas.image(
                sprite.image, (x, y), scale=sprite.scale, angle=angle, tint=afterimages.tint, alpha=alpha
            )
