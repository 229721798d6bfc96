"""Toll's trunk and limbs. Big muscles are separate forms, so that ink finds the creases between them."""

from dataclasses import replace

import numpy as np

from kit.cloth import gathered
from kit.maths import Array, X, Y, around_y, profile, smoothstep, stack
from kit.mesh import Mesh, join
from kit.rig import Rig
from kit.sculpt import blend, both, egg, rod, wrap
from kit.shapes import around, ball, hoop, rings, surface, vase

TORSO = blend(
    0.025,
    egg((0, 1.45, -0.03), (0.31, 0.28, 0.22)),
    egg((0, 1.12, 0.01), (0.235, 0.25, 0.19)),
    *both(rod((0.1, 1.2, -0.05), (0.24, 1.52, -0.05), 0.09, 0.135)),
    rod((0, 1.62, -0.02), (0, 1.82, 0.09), 0.15, 0.105),
)


def _torso() -> Mesh:
    trunk = wrap("fur", TORSO, (0, 1.02, 0), (0, 1.72, 0.02), 14, 24, cap=2)
    chest = ball("fur", (0, 0, 0), (0.168, 0.125, 0.1), square=2.6, sides=24).turned(-12, 18, 8)
    muscles = [chest.moved((0.145, 1.47, 0.155))]
    muscles.append(ball("fur", (0, 0, 0), (0.115, 0.25, 0.125), sides=16).turned(z=-20).moved((0.215, 1.38, -0.085)))
    for y, z, width in ((1.29, 0.163, 0.08), (1.175, 0.167, 0.074)):
        muscles.append(
            ball("fur", (0, 0, 0), (width, 0.064, 0.052), 2.8, sides=14).turned(0, 14, 4).moved((width - 0.01, y, z))
        )
    whole = (trunk + join(muscles).paired()).bound("hips").jointed("spine", Y, 0.98, 1.16)
    return whole.jointed("chest", Y, 1.14, 1.4).jointed("neck", Y, 1.68, 1.82)


def _arm(rig: Rig) -> Mesh:
    muscles = blend(
        0.012,
        rod((0, 0, 0), (0.4, 0, 0), 0.1, 0.088),
        egg((0.225, 0, 0.045), (0.14, 0.1, 0.1)),
        egg((0.18, 0, -0.04), (0.16, 0.1, 0.1)),
        egg((0.54, 0, 0), (0.14, 0.105, 0.105)),
    )
    limb = wrap("fur", muscles, (0.02, 0, 0), (0.52, 0, 0), 15, 18, cap=2)
    deltoid = vase(
        "fur", [(-0.16, 0), (-0.135, 0.085), (-0.07, 0.142), (0.02, 0.158), (0.13, 0.125), (0.24, 0.03)], 24, 16
    )
    ring = deltoid.faces.min(axis=1) // 24
    deltoid = deltoid.repainted("muzzle", np.isin(ring, (4, 6))).turned(z=-84).moved(0.015 * Y)
    arm = (limb + deltoid).moved(rig.places["leftUpperArm"])
    return arm.bound("leftUpperArm").jointed("leftLowerArm", X, 0.73, 0.85)


def _trouser_point(angle: Array, t: Array, swell: Array) -> Array:
    radius = profile((0.12, 0.165, 0.185, 0.193, 0.193, 0.18, 0.095), t) * swell
    return around_y(angle, radius, 1 - 0.64 * t) + stack(0.09 + 0.07 * smoothstep(0, 0.35, t), 0, 0)


def _trouser_leg() -> Mesh:
    cloth = gathered("trousers", _trouser_point, [0.55, 0.2, 0.62, 0.35, 0.6, 0.15, 0.45], twist=-0.9, rows=17)
    return cloth.bound("hips").jointed("leftUpperLeg", Y, 1.0, 0.78).jointed("leftLowerLeg", Y, 0.6, 0.42)


def _hoof() -> Mesh:
    wraps = [
        hoop("rope", around_y(around(12), radius, y), 0.026, sides=5)
        for y, radius in ((0.35, 0.1), (0.305, 0.088), (0.26, 0.085))
    ]
    rows = [(0, 0, 0, 0.06), (0, 0.072, 0.165, 0.06), (0.012, 0.074, 0.165, 0.06), (0.15, 0.04, 0.075, 0.03)]
    toe = surface("hoof", rings(rows, 14, square=2.6))
    toe = replace(toe, points=toe.points + np.outer(0.062 - 0.12 * toe.points[:, 1], X)).turned(y=4)
    toes = (toe + toe.scaled((-1, 1, 1))).bound("leftFoot")
    fetlock = rings(
        [(0.13, 0.1, 0.1, 0.025), (0.125, 0.125, 0.132, 0.028), (0.19, 0.1, 0.106, 0.012), (0.36, 0.07, 0.07, 0)], 16
    )
    fetlock[:2, ::2, 1] -= 0.045
    shin = (surface("fur", fetlock) + join(wraps)).bound("leftLowerLeg").jointed("leftFoot", Y, 0.26, 0.15)
    return (shin + toes).moved((0.16, 0, 0))


def body(rig: Rig) -> Mesh:
    seat = ball("trousers", (0, 0.88, 0), (0.21, 0.17, 0.17), sides=12).bound("hips")
    return _torso() + seat + (_arm(rig) + _trouser_leg() + _hoof()).paired()
