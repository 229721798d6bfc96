"""Toll's proportions."""

from kit import hands
from kit.maths import array
from kit.mesh import Mesh
from kit.rig import Rig, humanoid

HAND_SIZE = 2.45
HEAD_SIZE = 1.22
EYE_LEVEL = array((0, 1.94, 0.19))

APRON = array([(0, 0.98, 0.2), (0, 0.8, 0.27), (0, 0.62, 0.285), (0, 0.42, 0.29)])
TRAIN = array([(0, 0.98, -0.19), (0, 0.8, -0.28), (0, 0.6, -0.32), (0, 0.36, -0.35)])
BEARD = array([(0, 1.79, 0.35), (0, 1.7, 0.385), (0, 1.62, 0.47)])


def rig() -> Rig:
    bones = humanoid(
        trunk=[(0, 0.95, 0), (0, 1.1, 0), (0, 1.33, 0), (0, 1.7, 0.03), (0, 1.84, 0.11)],
        arm=[(0.1, 1.6, -0.02), (0.39, 1.6, -0.02), (0.79, 1.6, -0.02), (1.2, 1.6, -0.02)],
        leg=[(0.16, 0.89, 0), (0.16, 0.51, 0), (0.16, 0.14, 0), (0.16, 0.0, 0.22)],
        thigh_radius=0.22,
    )
    hands.add_bones(bones, HAND_SIZE)
    bones.add_chain("apron", "hips", APRON, stiffness=300, sail=0.25)
    bones.add_chain("train", "hips", TRAIN, stiffness=240, sail=0.7)
    bones.add_chain("beard", "head", BEARD, stiffness=600, sail=0.1)
    return bones


def on_head(mesh: Mesh) -> Mesh:
    """Places what was modelled around the middle of the skull."""
    return mesh.scaled(HEAD_SIZE).moved(EYE_LEVEL).bound("head")
