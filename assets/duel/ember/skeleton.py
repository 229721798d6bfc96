"""Ember's proportions."""

from kit import hands
from kit.maths import Array, array
from kit.mesh import Mesh
from kit.rig import Rig, humanoid

HAND_SIZE = 1.2
HEAD_SIZE = 1.2
EYE_LEVEL = array((0, 1.555, 0.01))

FACE_MAP_SIDE = 0.32

PONYTAIL = array(
    [(0, 1.69, -0.1), (0, 1.81, -0.21), (0, 1.79, -0.37), (0, 1.63, -0.46), (0, 1.43, -0.48), (0, 1.2, -0.58)]
)
SASH = array([(0, 1.04, -0.11), (0, 0.95, -0.23), (0, 0.81, -0.32), (0, 0.66, -0.39), (0, 0.50, -0.45)])
RIBBON = SASH * (1, 0.8, 0.8) + [(-0.02 - 0.035 * link, 0.208, -0.022) for link in range(5)]
APRON = array([(0, 1.0, 0.10), (0, 0.86, 0.15), (0, 0.71, 0.165), (0, 0.55, 0.17)])


def rig() -> Rig:
    bones = humanoid(
        trunk=[(0, 0.98, 0), (0, 1.08, 0), (0, 1.2, 0), (0, 1.385, -0.012), (0, 1.47, -0.01)],
        arm=[(0.03, 1.33, -0.01), (0.158, 1.325, -0.01), (0.41, 1.325, -0.01), (0.655, 1.325, -0.01)],
        leg=[(0.09, 0.94, 0), (0.09, 0.53, 0.01), (0.09, 0.09, 0), (0.09, 0.025, 0.125)],
        thigh_radius=0.15,
    )
    hands.add_bones(bones, HAND_SIZE)
    bones.add_chain("ponytail", "head", PONYTAIL, stiffness=520, sail=0.75, swivel=0.4)
    bones.add_chain("sash", "hips", SASH, stiffness=300, sail=1.1, swivel=0.3)
    bones.add_chain("ribbon", "hips", RIBBON, stiffness=260, sail=0.55, swivel=0.3)
    bones.add_chain("apron", "hips", APRON, stiffness=380, sail=0.15)
    return bones


def face_uvs(points: Array) -> Array:
    """A view from the front, with the middle of the map between the eyes."""
    return 0.5 + (points - EYE_LEVEL)[:, :2] * (1, -1) / (FACE_MAP_SIDE * HEAD_SIZE)


def on_head(mesh: Mesh) -> Mesh:
    """Places what was modelled around the point between the eyes' level and the ears."""
    return mesh.scaled(HEAD_SIZE).moved(EYE_LEVEL).bound("head")
