"""Registers joints, what is built of them, and their events."""

from ecsgame.core.checks import Entry
from ecsgame.core.plugin import Plugin
from ecsgame.features.joints.assemblies import AssemblySystem
from ecsgame.features.joints.components import (
    JOINTS,
    SELF,
    Assembly,
    Chain,
    DistanceJoint,
    Draggable,
    GearJoint,
    HingeJoint,
    PartOf,
    RatchetJoint,
    SliderJoint,
    TargetJoint,
    WeldJoint,
    WheelJoint,
)
from ecsgame.features.joints.dragging import DraggableSystem
from ecsgame.features.joints.painter import DistancePainter
from ecsgame.features.joints.settings import check
from ecsgame.features.joints.solid_children import SolidChildSystem
from ecsgame.features.joints.system import JointSystem

__all__ = [
    "Assembly",
    "Chain",
    "DistanceJoint",
    "Draggable",
    "GearJoint",
    "HingeJoint",
    "RatchetJoint",
    "SliderJoint",
    "TargetJoint",
    "WeldJoint",
    "WheelJoint",
]

plugin = Plugin("joints")


def check_joint(entry: Entry) -> None:
    entry.define("tag", [SELF])
    if entry.component is not None:
        check(entry.component)


for kind in JOINTS:
    plugin.component(kind, anchors=["_world_frame"])
    plugin.check(kind)(check_joint)
plugin.component(Assembly, builds=True)
plugin.component(Chain, builds=True)
plugin.check(Chain)(check_joint)
plugin.component(PartOf, internal=True)
plugin.component(Draggable)
plugin.system(SolidChildSystem)
plugin.system(JointSystem)
plugin.system(AssemblySystem)
plugin.system(DraggableSystem)
plugin.painter(DistanceJoint)(DistancePainter)
plugin.event("break", "A joint breaks. `event.a` and `event.b` were joined at `event.x` and `event.y`.")
plugin.event("grab", "The pointer picks up a Draggable.", sources=[Draggable])
plugin.event("drop", "It lets go.", sources=[Draggable])
