"""What Toll wears: bells for gauntlets, a rope belt with a gong, and two banners of cloth."""

import numpy as np

from kit import hands
from kit.maths import Array, Y, Z, around_y, spline, stack
from kit.mesh import Mesh, join
from kit.rig import Rig
from kit.shapes import around, ball, hoop, lathe, plate, vase
from toll.skeleton import APRON, HAND_SIZE, TRAIN


def _bell(rig: Rig) -> Mesh:
    outline = [(0.05, 0.08), (0.065, 0.128), (0.12, 0.158), (0.22, 0.17), (0.32, 0.18), (0.4, 0.21)]
    parts = [
        vase("bronze", outline, 24, 10).rounded(0.2 * Y, 0.8),
        hoop("bronze", around_y(around(24), 0.208, 0.412), 0.03, sides=6),
        lathe("hoof", [(0.42, 0.195), (0.36, 0.08)], 24),
        lathe("rope", [(0.35, 0.105), (0.45, 0.1), (0.45, 0.03)], 12),
        lathe("patina", [(0.275, 0.17), (0.275, 0.187), (0.335, 0.197), (0.335, 0.17)], 24),
        hoop("cloth", around_y(around(14), 0.118, 0.045), 0.028, sides=5),
    ]
    parts += [ball("bronze", place, 0.024, sides=8) for place in around_y(around(6), 0.171, 0.215)]
    return join(parts).turned(z=-90).moved(rig.places["leftLowerArm"]).bound("leftCuff")


def _belt() -> Mesh:
    angle = around(54)
    strands = []
    for twist in (angle * 6, angle * 6 + np.pi):
        loop = around_y(angle, 0.26 + 0.024 * np.cos(twist), 1.0 + 0.026 * np.sin(twist)) * (1, 1, 0.83)
        strands.append(hoop("rope", loop, 0.036, sides=5))
    gong = lathe("bronze", [(0, 0.1), (0.002, 0.115), (0.035, 0.11), (0.036, 0.088), (0.025, 0.085)], 18)
    gong += lathe("patina", [(0.026, 0.087), (0.03, 0)], 18) + ball(
        "bronze", (0, 0.03, 0), (0.045, 0.03, 0.045), sides=10
    )
    return (join(strands) + gong.turned(x=94).moved((0, 0.995, 0.255))).bound("hips")


def _banner(name: str, joints: Array, width: float) -> Mesh:
    u, t = np.linspace(-1, 1, 5), np.linspace(0, 1, 9)[:, None]
    path, facing = spline(joints, 9), np.sign(joints[0, 2])
    grid = stack(
        u * width * (1 + 0.15 * t), path[:, 1:2] + 0.07 * t**3 * u**2, path[:, 2:] - facing * 0.3 * width * u**2
    )
    return plate("cloth", grid, Y * 0.7 - Z * facing, "bronze", 0.015).bound("hips").strung(name, joints)


def gear(rig: Rig) -> Mesh:
    arms = (_bell(rig) + hands.hand(rig, HAND_SIZE, "fur", "fur", girth=1.15, sides=8)).paired()
    return arms + _belt() + _banner("apron", APRON, 0.11) + _banner("train", TRAIN, 0.19)
