"""Toll's fleece: a mane like a storm cloud, and a beard."""

from numpy.typing import ArrayLike

from kit.maths import Y, array
from kit.mesh import Mesh, join
from kit.shapes import ball, tube
from toll.skeleton import BEARD

MANE_CENTRE = array((0, 1.6, -0.05))

# Each lock's half width and path. Those off the middle are mirrored.
SIDE_LOCKS = [
    (0.085, [(0.08, 1.8, 0.08), (0.135, 1.67, 0.19), (0.14, 1.59, 0.25), (0.17, 1.51, 0.29)]),
    (0.095, [(0.08, 1.8, 0.02), (0.2, 1.7, 0.13), (0.25, 1.62, 0.2), (0.33, 1.57, 0.25)]),
    (0.105, [(0.1, 1.72, 0), (0.25, 1.73, 0), (0.38, 1.75, -0.02), (0.51, 1.83, -0.05)]),
    (0.115, [(0.08, 1.78, -0.04), (0.22, 1.8, -0.15), (0.34, 1.78, -0.24), (0.46, 1.85, -0.32)]),
    (0.12, [(0.08, 1.76, -0.12), (0.19, 1.68, -0.24), (0.26, 1.57, -0.3), (0.35, 1.52, -0.4)]),
    (0.11, [(0.03, 1.82, -0.04), (0.1, 1.88, -0.18), (0.17, 1.89, -0.33), (0.22, 1.98, -0.46)]),
]
MIDDLE_LOCKS = [
    (0.1, [(0, 1.74, 0.12), (0, 1.64, 0.23), (0, 1.53, 0.275), (0, 1.42, 0.3)]),
    (0.11, [(0, 1.88, 0.08), (0, 1.98, -0.05), (0, 2.02, -0.19), (0, 2.14, -0.3)]),
    (0.135, [(0, 1.8, -0.1), (0, 1.78, -0.29), (0, 1.72, -0.43), (0, 1.76, -0.59)]),
    (0.135, [(0, 1.72, -0.18), (0, 1.58, -0.29), (0, 1.44, -0.33), (0, 1.34, -0.45)]),
]


def lock(width: float, points: ArrayLike, sides: int = 10) -> Mesh:
    """A plump lock of wool, drawn out to a curling point."""
    return tube("fleece", points, array((0.5, 0.92, 1, 0.82, 0.42, 0)) * width, 0.8, rings=14, sides=sides)


def fleece() -> Mesh:
    locks = join(lock(*each) for each in SIDE_LOCKS).paired() + join(lock(*each) for each in MIDDLE_LOCKS)
    mane = (locks + ball("fleece", (0, 1.7, -0.04), (0.26, 0.14, 0.24), sides=12)).rounded(MANE_CENTRE, 0.2)
    # The crest turns with the neck, which keeps it out of the horns.
    return mane.bound("chest").jointed("neck", Y, 1.62, 1.86) + lock(0.052, BEARD, sides=8).bound("head").strung(
        "beard", BEARD
    )
