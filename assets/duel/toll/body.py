"""Toll's trunk and limbs. Big muscles are separate forms, so that ink finds the creases between them."""

from dataclasses import replace

import numpy as np

from kit.maths import X, Y, profile, smoothstep, stack
from kit.mesh import Mesh, join
from kit.rig import Rig
from kit.sculpt import blend, both, egg, rod, wrap
from kit.shapes import around, ball, rings, surface

TORSO = blend(
    0.025,
    egg((0, 1.45, -0.03), (0.31, 0.28, 0.22)),
    egg((0, 1.12, 0.01), (0.215, 0.25, 0.185)),
    *both(rod((0.1, 1.2, -0.05), (0.24, 1.52, -0.05), 0.09, 0.135)),
    rod((0, 1.62, -0.02), (0, 1.82, 0.09), 0.15, 0.105),
)


def _torso() -> Mesh:
    trunk = wrap("fur", TORSO, (0, 1.02, 0), (0, 1.72, 0.02), 18, 30, cap=4)
    chest = ball("fur", (0, 0, 0), (0.168, 0.125, 0.1), square=2.6, sides=24).turned(-12, 18, 8)
    muscles = [chest.moved((0.145, 1.47, 0.155))]
    for y, z, width in ((1.29, 0.17, 0.078), (1.175, 0.168, 0.072)):
        muscles.append(ball("fur", (0, 0, 0), (width, 0.064, 0.052), 2.8).turned(0, 14, 4).moved((width - 0.01, y, z)))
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
    limb = wrap("fur", muscles, (0.02, 0, 0), (0.52, 0, 0), 20, 20, cap=3)
    deltoid = ball("fur", (0.02, 0.02, 0), (0.185, 0.15, 0.16), sides=24)
    arm = (limb + deltoid).moved(rig.places["leftUpperArm"])
    return arm.bound("leftUpperArm").jointed("leftLowerArm", X, 0.73, 0.85)


def _trouser_leg() -> Mesh:
    t, angle = np.linspace(0, 1, 16)[:, None] ** 0.85, around(30)
    folds = np.abs(np.sin(angle * 2.5 + t * 2.2)) - 0.6
    radius = profile((0.11, 0.165, 0.185, 0.19, 0.185, 0.165, 0.08), t) * (1 + folds * 0.2 * smoothstep(0.2, 1, t))
    grid = stack(0.09 + 0.07 * smoothstep(0, 0.35, t) + radius * np.sin(angle), 1 - 0.66 * t, radius * np.cos(angle))
    cloth = surface("trousers", grid).bound("hips")
    return cloth.jointed("leftUpperLeg", Y, 1.0, 0.78).jointed("leftLowerLeg", Y, 0.6, 0.42)


def _hoof() -> Mesh:
    shin = surface("fur", rings([(0.09, 0.09, 0.1, 0.02), (0.2, 0.075, 0.08, 0), (0.38, 0.095, 0.1, 0)], 14, 5))
    rows = [(0, 0, 0, 0.06), (0, 0.066, 0.15, 0.06), (0.012, 0.068, 0.15, 0.06), (0.15, 0.05, 0.085, 0.025)]
    toe = surface("hoof", rings([*rows, (0.16, 0, 0, 0.02)], 14, square=2.6))
    toe = replace(toe, points=toe.points + np.outer(0.056 - 0.12 * toe.points[:, 1], X)).turned(y=4)
    toes = (toe + toe.scaled((-1, 1, 1))).bound("leftFoot")
    return (shin.bound("leftLowerLeg").jointed("leftFoot", Y, 0.2, 0.1) + toes).moved((0.16, 0, 0))


def body(rig: Rig) -> Mesh:
    seat = ball("trousers", (0, 0.88, 0), (0.21, 0.17, 0.17)).bound("hips")
    return _torso() + seat + (_arm(rig) + _trouser_leg() + _hoof()).paired()
