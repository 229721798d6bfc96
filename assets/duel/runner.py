"""A light figure for the crowd benchmark. It is in centimetres, and its third clip is a run."""

from functools import partial

import numpy as np

from kit import hands
from kit.clips import Clip, stepping
from kit.export import Document
from kit.maths import array
from kit.mesh import Material, join
from kit.pose import Pose
from kit.rig import humanoid
from kit.shapes import ball, capsule

# Each with its seconds, and its stride in centimetres.
GAITS = {"idle": (2.0, 2), "walk": (1.0, 45), "run": (0.6, 65)}
# From one joint to the next, with a radius at each.
LIMBS = [
    ("leftUpperArm", "leftLowerArm", 7, 6),
    ("leftLowerArm", "leftHand", 6, 8),
    ("leftUpperLeg", "leftLowerLeg", 10, 8),
    ("leftLowerLeg", "leftFoot", 8, 9),
]


def gait(seconds: float, stride: float, time: float) -> Pose:
    swing = np.cos(2 * np.pi * time / seconds)
    pose = {
        "hips": (0, 74 - stride / 9, 0),
        "pelvis": (stride / 6, 0, 0),
        "bend": (0, 10 * swing, 0),
        "look": (0, 0, 0),
    }
    limbs: dict[str, tuple[float, ...] | float] = {"wind": (0, 0, 0)}
    for side, sign in (("left", 1), ("right", -1)):
        limbs |= {
            f"{side}_hand": (28 * sign, 82, 15 - 0.4 * stride * swing * sign),
            f"{side}_elbow": (0.3 * sign, 0, -1),
            f"{side}_palm": (-sign, 0, 0),
            f"{side}_wrist": 0,
            f"{side}_grip": 1,
            f"{side}_foot": (11 * sign, 0, 8),
            f"{side}_ankle": (0, 0),
        }
    return stepping({**pose, **limbs}, time / seconds, stride, stride / 3)


def build() -> Document:
    rig = humanoid(
        trunk=[(0, 76, 0), (0, 90, 0), (0, 106, 0), (0, 124, 0), (0, 132, 0)],
        arm=[(6, 116, 0), (19, 116, 0), (44, 116, 0), (68, 116, 0)],
        leg=[(11, 72, 0), (11, 40, 0), (11, 9, 0), (11, 0, 10)],
        thigh_radius=10,
    )
    hands.add_bones(rig, 100)
    limbs = join(
        capsule("cloth", rig.places[bone], rig.places[tip], first, last, sides=5).bound(bone)
        for bone, tip, first, last in LIMBS
    )
    trunk = capsule("cloth", rig.places["hips"], rig.places["chest"], 16, 18, sides=8).bound("hips")
    head = ball("cloth", (0, 144, 0), (20, 20, 20), sides=12).bound("head")
    document = Document({"cloth": Material("#e89a4c")}, rig)
    document.add_mesh("body", limbs.paired() + trunk.jointed("chest", array((0, 1, 0)), 80, 110) + head)
    for name, (seconds, stride) in GAITS.items():
        document.add_clip(Clip(name, seconds, partial(gait, seconds, stride), loop=True))
    return document
