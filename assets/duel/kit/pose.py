"""Turns a pose's controls into bone rotations. Controls are in the model's space unless noted:

hips                 where they are
pelvis, look         the angles of the hips and of the head
bend                 the chest's angles, relative to the hips
wind                 what blows on hair and cloth
blink, shout...      morph weights
<side>_hand          where the wrist is
<side>_elbow         which way the elbow points
<side>_palm          which way the palm faces, before the wrist bends
<side>_wrist         degrees bent back
<side>_grip          0 for an open hand, 1 for a fist
<side>_foot          where the floor under the ball of the foot is
<side>_ankle         degrees of heel lift and of turn
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from kit import hands
from kit.maths import Array, X, Y, Z, about, across, array, euler, length, swing, unit
from kit.rig import Rig

Pose = Mapping[str, ArrayLike]
MIRROR = np.diag([-1.0, 1, 1])


@dataclass
class Posed:
    """Every bone's place and rotation, in the model's space."""

    rig: Rig
    places: dict[str, Array] = field(default_factory=dict)
    turns: dict[str, Array] = field(default_factory=dict)

    def place(self, bone: str) -> Array:
        parent = self.rig.parents[bone]
        return self.places[parent] + self.turns[parent] @ self.rig.offset(bone) if parent else self.places[bone]

    def put(self, bone: str, turn: Array) -> None:
        self.places[bone], self.turns[bone] = self.place(bone), turn

    def local(self, bone: str) -> Array:
        parent = self.rig.parents[bone]
        return self.turns[parent].T @ self.turns[bone] if parent else self.turns[bone]


def _frame(direction: Array, hinge: Array) -> Array:
    return np.stack([unit(direction), hinge, np.cross(unit(direction), hinge)], axis=-1)


def _reach(posed: Posed, bones: list[str], target: Array, pole: Array, rest_pole: Array) -> None:
    """Two-bone IK for the first two bones, so that the third lands on the target."""
    upper, lower = (posed.rig.offset(bone) for bone in bones[1:])
    a, b = length(upper), length(lower)
    offset = target - posed.place(bones[0])
    line, span = unit(offset), min(float(length(offset)), float(a + b) * 0.998)
    along = (a * a - b * b + span * span) / (2 * span)
    out = across(pole, line)
    middle = line * along + out * np.sqrt(max(a * a - along * along, 0))
    for bone, rest, direction in ((bones[0], upper, middle), (bones[1], lower, line * span - middle)):
        posed.put(bone, _frame(direction, np.cross(line, out)) @ _frame(rest, unit(np.cross(rest, rest_pole))).T)


def _arm(posed: Posed, pose: Pose, side: str, sign: int) -> None:
    chest, target = posed.turns["chest"], array(pose[f"{side}_hand"])
    outward = chest @ X * sign
    posed.put(f"{side}Shoulder", swing(outward, target - posed.place(f"{side}Shoulder"), 0.14) @ chest)
    bones = [f"{side}UpperArm", f"{side}LowerArm", f"{side}Hand"]
    _reach(posed, bones, target, array(pose[f"{side}_elbow"]), -Z)

    forearm = posed.turns[bones[1]] @ X
    cuff = _frame(forearm, -across(pose[f"{side}_palm"], forearm))
    posed.put(f"{side}Cuff", cuff)
    posed.put(bones[2], cuff @ about(Z * sign, float(array(pose[f"{side}_wrist"]))))
    posed.put(f"{side}Palm", posed.turns[bones[2]])
    for name, turn in hands.grip(float(array(pose[f"{side}_grip"]))).items():
        parent = posed.turns[str(posed.rig.parents[side + name])]
        posed.put(side + name, parent @ (turn if sign > 0 else MIRROR @ turn @ MIRROR))


def _leg(posed: Posed, pose: Pose, side: str) -> None:
    lift, yaw = array(pose[f"{side}_ankle"])
    foot, toes = euler((lift, yaw, 0)), f"{side}Toes"
    ankle = array(pose[f"{side}_foot"]) + Y * posed.rig.places[toes][1] - foot @ posed.rig.offset(toes)
    _reach(posed, [f"{side}UpperLeg", f"{side}LowerLeg", f"{side}Foot"], ankle, about(Y, yaw) @ Z + Y * 0.2, Z)
    posed.put(f"{side}Foot", foot)
    posed.put(toes, euler((min(lift, 0), yaw, 0)))


def solve(rig: Rig, pose: Pose) -> Posed:
    """Poses all but the chains."""
    pelvis, bend, look = (array(pose[name]) for name in ("pelvis", "bend", "look"))
    posed = Posed(rig, {"hips": array(pose["hips"])}, {"hips": euler(pelvis)})
    posed.put("spine", euler(pelvis) @ euler(bend / 2))
    posed.put("chest", euler(pelvis) @ euler(bend))
    posed.put("neck", euler((pelvis + bend + look) / 2))
    posed.put("head", euler(look))
    for side, sign in (("left", 1), ("right", -1)):
        _arm(posed, pose, side, sign)
        _leg(posed, pose, side)
    return posed
