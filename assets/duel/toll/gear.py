"""What Toll wears: bells for gauntlets, a rope belt with a gong, and two banners of cloth."""

import numpy as np

from kit import hands
from kit.maths import Array, Y, Z, around_y, spline, stack
from kit.mesh import Mesh, join
from kit.rig import Rig
from kit.shapes import around, ball, hoop, lathe, plate, rings, surface
from toll.skeleton import APRON, HAND_SIZE, TRAIN


def _bell(rig: Rig) -> Mesh:
    outline = [(0.05, 0.08), (0.065, 0.128), (0.12, 0.156), (0.24, 0.166), (0.34, 0.182), (0.41, 0.215)]
    parts = [
        surface("bronze", rings([(y, radius, radius, 0) for y, radius in outline], 28, 11)),
        lathe("bronze", [(0.395, 0.2), (0.398, 0.228), (0.44, 0.236), (0.442, 0.2)], 28),
        lathe("hoof", [(0.441, 0.201), (0.4, 0.0)], 28),
        lathe("patina", [(0.27, 0.16), (0.272, 0.177), (0.34, 0.19), (0.342, 0.17)], 28),
        hoop("rope", around_y(around(18), 0.118, 0.045), 0.026),
    ]
    parts += [ball("bronze", place, 0.022, sides=8) for place in around_y(around(8), 0.162, 0.19)]
    return join(parts).turned(z=-90).moved(rig.places["leftLowerArm"]).bound("leftCuff")


def _belt() -> Mesh:
    angle = around(56)
    strands = []
    for twist in (angle * 7, angle * 7 + np.pi):
        loop = around_y(angle, 0.245 + 0.024 * np.cos(twist), 1.0 + 0.026 * np.sin(twist)) * (1, 1, 0.86)
        strands.append(hoop("rope", loop, 0.034))
    gong = lathe("bronze", [(0, 0.1), (0.002, 0.115), (0.035, 0.11), (0.036, 0.088), (0.025, 0.085)], 24)
    gong += lathe("patina", [(0.026, 0.087), (0.03, 0)], 24) + ball("bronze", (0, 0.03, 0), (0.045, 0.03, 0.045))
    return (join(strands) + gong.turned(x=94).moved((0, 0.995, 0.255))).bound("hips")


def _banner(name: str, joints: Array, width: float) -> Mesh:
    u, t = np.linspace(-1, 1, 7), np.linspace(0, 1, 9)[:, None]
    path, facing = spline(joints, 9), np.sign(joints[0, 2])
    grid = stack(
        u * width * (1 + 0.15 * t), path[:, 1:2] + 0.07 * t**3 * u**2, path[:, 2:] - facing * 0.3 * width * u**2
    )
    return plate("cloth", grid, Y * 0.7 - Z * facing, "bronze", 0.011).bound("hips").strung(name, joints)


def gear(rig: Rig) -> Mesh:
    arms = (_bell(rig) + hands.hand(rig, HAND_SIZE, "hoof", "fur", girth=1.15)).paired()
    return arms + _belt() + _banner("apron", APRON, 0.11) + _banner("train", TRAIN, 0.19)
