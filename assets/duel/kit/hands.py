"""A hand's bones, mesh and grip. Each finger joint is a rigid capsule, so a tight fist never collapses."""

import numpy as np

from kit.maths import Array, Y, Z, about, array, swing, unit
from kit.mesh import Mesh, join
from kit.rig import Rig
from kit.shapes import ball, capsule

# The knuckle's x and z, the finger's length and how far it fans out, for a hand of size 1.
FINGERS = {
    "Index": (0.088, 0.032, 0.094, -13),
    "Middle": (0.092, 0.0105, 0.102, -2),
    "Ring": (0.089, -0.0105, 0.095, 10),
    "Little": (0.082, -0.031, 0.078, 24),
}
JOINTS = ("Proximal", "Intermediate", "Distal")
THUMB_JOINTS = ("Metacarpal", "Proximal", "Distal")
THUMB_OPEN = unit((0.55, -0.25, 0.8))
THUMB_SHUT = unit([(0.62, -0.6, 0.5), (0.7, -0.7, -0.2), (0.2, -0.12, -1)])


def _digits() -> list[tuple[list[str], Array, Array]]:
    """Each digit's bones, joints and radii."""
    thumb = array((0.02, -0.008, 0.022)) + np.outer((0, 0.042, 0.074, 0.098), THUMB_OPEN)
    digits = [([f"leftThumb{joint}" for joint in THUMB_JOINTS], thumb, array((0.021, 0.015, 0.0135, 0.012)))]
    for finger, (x, z, reach, _) in FINGERS.items():
        joints = array([(x + reach * share, 0.002, z) for share in (0, 0.43, 0.72, 0.93)])
        digits.append(([f"left{finger}{joint}" for joint in JOINTS], joints, array((0.0135, 0.0125, 0.0115, 0.0102))))
    return digits


def add_bones(rig: Rig, size: float) -> None:
    wrist = rig.places["leftHand"]
    for bones, joints, _ in _digits():
        for bone, parent, joint in zip(bones, ["leftHand", *bones], joints, strict=False):
            rig.add(bone, parent, wrist + joint * size)
    # Somewhere for a scene to hang what the hand holds.
    rig.add("leftPalm", "leftHand", wrist + array((0.07, -0.12, 0)) * size)


def hand(rig: Rig, size: float, glove: str, fingers: str, girth: float = 1, sides: int = 6) -> Mesh:
    """The left hand, in a glove that ends at the first finger joints."""
    parts = [ball(glove, (0.046, -0.002, 0), (0.056, 0.022, 0.046), square=3, sides=14).bound("leftHand")]
    for bones, joints, radii in _digits():
        for index, bone in enumerate(bones):
            first, last = radii[index : index + 2] * girth
            if glove != fingers:
                # The bare joint starts well inside the glove, or it would show through in specks.
                first, last = first * (1.06, 0.8, 1)[index], last * (1.12, 1, 1)[index]
            part = capsule(fingers if index else glove, joints[index], joints[index + 1], first, last, sides)
            parts.append(part.bound(bone))
    return join(parts).scaled(size).moved(rig.places["leftHand"])


def grip(amount: float) -> dict[str, Array]:
    """The left fingers' local rotations, from a spread palm at 0 to a fist at 1."""
    turns = {}
    for finger, (*_, fan) in FINGERS.items():
        for joint, loose, tight in zip(JOINTS, (-8, 6, 6), (88, 100, 62), strict=True):
            spread = about(Y, fan * (1 - amount) * (joint == "Proximal"))
            turns[f"{finger}{joint}"] = spread @ about(Z, -(loose + (tight - loose) * amount))
    before = np.eye(3)
    for joint, shut in zip(THUMB_JOINTS, THUMB_SHUT, strict=True):
        turn = swing(THUMB_OPEN, shut, amount)
        turns[f"Thumb{joint}"], before = before.T @ turn, turn
    return turns
