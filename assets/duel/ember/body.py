"""Ember from the neck down: a sleeveless jacket, a sash, baggy trousers, bracers and boots."""

from dataclasses import replace

import numpy as np

from ember.skeleton import APRON, HAND_SIZE, RIBBON, SASH
from kit import hands
from kit.drawing import stroke
from kit.maths import Array, X, Y, Z, array, bell, profile, smoothstep, spline, stack, unit
from kit.mesh import Mesh, join
from kit.rig import Rig
from kit.sculpt import blend, both, cast, egg, rod, wrap
from kit.shapes import around, ball, hoop, lathe, plate, rings, surface, tube

TORSO = blend(
    0.012,
    egg((0, 1.245, -0.002), (0.113, 0.125, 0.082)),
    egg((0, 1.09, 0), (0.083, 0.12, 0.064)),
    *both(rod((0.02, 1.345, -0.014), (0.112, 1.325, -0.01), 0.032, 0.04)),
    *both(egg((0.046, 1.245, 0.052), (0.048, 0.046, 0.047))),
)


def _jacket() -> Mesh:
    def on_front(points: list[tuple[float, float]]) -> Array:
        return cast(TORSO, stack(*spline(points, 16).T, 0), Z, 0.001)

    cloth = wrap("jacket", TORSO, (0, 1.04, 0), (0, 1.29, 0), 18, 36, cap=9)
    placket = on_front([(0, 1.372), (-0.03, 1.335), (-0.07, 1.29), (-0.078, 1.2), (-0.052, 1.1)])
    trim = [tube("trim", placket, 0.0055, rings=20, sides=6)]
    for x, y in ((-0.022, 1.343), (-0.056, 1.309)):
        toggle = on_front([(x - 0.014, y + 0.012), (x + 0.016, y - 0.014)])
        trim.append(tube("trim", toggle, (0.007, 0.004, 0.009, 0.004, 0.007), rings=9, sides=6))
    angle = around(20)
    armhole = cast(TORSO, (0.07, 1.305, -0.008), stack(0.85, np.cos(angle) * 1.1 + 0.15, np.sin(angle)), 0.001)
    trim.append(hoop("trim", armhole, 0.007).paired())
    return (cloth + join(trim)).bound("hips").jointed("spine", Y, 1.02, 1.12).jointed("chest", Y, 1.12, 1.24)


def _neck() -> Mesh:
    neck = tube("skin", [(0, 1.35, -0.014), (0, 1.53, -0.004)], (0.042, 0.035, 0.04), rings=8, sides=16)
    # Normals that face down keep the neck in the chin's shade, as it would be painted.
    neck = replace(neck, normals=unit(neck.normals - Y * 0.6))
    angle, t = np.linspace(0.22, 2 * np.pi - 0.22, 20), np.linspace(0, 1, 3)[:, None]
    radius = 0.053 + 0.005 * t
    grid = stack(radius * np.sin(angle), 1.368 + t * (0.052 - 0.012 * np.cos(angle)), radius * np.cos(angle) - 0.011)
    collar = plate("jacket", grid, (0, 1.39, -0.01), "trim", 0.0045).bound("chest")
    return neck.bound("chest").jointed("neck", Y, 1.36, 1.42).jointed("head", Y, 1.44, 1.5) + collar


def _arm(rig: Rig) -> Mesh:
    muscles = blend(
        0.007,
        egg((0.012, 0.004, 0), (0.062, 0.048, 0.048)),
        rod((0, 0, 0), (0.258, 0, 0), 0.036, 0.029),
        egg((0.135, 0, 0.004), (0.085, 0.036, 0.041)),
        egg((0.325, 0, 0), (0.075, 0.036, 0.036)),
    )
    skin = wrap("skin", muscles, (0, 0, 0), (0.36, 0, 0), 26, 18).moved(rig.places["leftUpperArm"])
    skin = skin.bound("leftUpperArm").jointed("leftLowerArm", X, 0.375, 0.445)
    bracer = lathe("leather", [(0.075, 0.03), (0.07, 0.054), (0.15, 0.046), (0.25, 0.035)], 18)
    bracer += lathe("trim", [(0.062, 0.04), (0.06, 0.058), (0.08, 0.057), (0.082, 0.04)], 18)
    bracer += lathe("trim", [(0.212, 0.03), (0.214, 0.049), (0.24, 0.049), (0.242, 0.03)], 18)
    bracer = bracer.turned(z=-90).moved(rig.places["leftLowerArm"]).bound("leftCuff")
    return skin + bracer + hands.hand(rig, HAND_SIZE, "sash", "skin")


def _trouser_point(angle: Array, y: Array) -> Array:
    t = np.clip((1.02 - y) / 0.69, 0, 1)
    radius = profile((0.062, 0.094, 0.108, 0.113, 0.115, 0.116, 0.114, 0.102, 0.046), t)
    # Folds twist down the leg and deepen where the cloth is gathered.
    folds = np.abs(np.sin(angle * 3.5 + t * 2.6 + 0.8 * np.sin(angle * 2))) - 0.6
    radius = radius * (1 + folds * (0.03 + 0.15 * smoothstep(0.45, 1, t) + 0.05 * bell(t, 0.1, 0.15)))
    return stack(0.045 + 0.047 * smoothstep(0, 0.3, t) + radius * np.sin(angle), y, radius * np.cos(angle))


def _trouser_leg() -> Mesh:
    heights = 0.33 + 0.69 * np.linspace(1, 0, 28) ** 1.25
    parts = [surface("trousers", _trouser_point(around(42), heights[:, None]))]
    for index in range(7):
        angle, top = index * 0.9 + 0.2, 0.5 + 0.05 * (index * 2 % 3)
        line = stroke([(angle / 10, 0.345), (angle / 10 + 0.008, 0.42), (angle / 10 + 0.03, top)], (0.006, 0.004, 0))
        grid = _trouser_point(line[..., 0] * 10, line[..., 1])
        grid += unit((grid - (0.092, 0, 0)) * (1, 0, 1)) * 0.003
        parts.append(surface("folds", grid, closed=False, inside=(0.092, 0.5, 0)))
    return join(parts).bound("hips").jointed("leftUpperLeg", Y, 1.02, 0.84).jointed("leftLowerLeg", Y, 0.61, 0.45)


def _boot() -> Mesh:
    shin = rings(
        [(0.07, 0.036, 0.042, 0), (0.14, 0.035, 0.038, 0), (0.28, 0.05, 0.053, -0.004), (0.36, 0.05, 0.05, 0)], 18, 10
    )
    cuff = lathe("trim", [(0.305, 0.04), (0.307, 0.059), (0.335, 0.062), (0.337, 0.04)], 18)
    anklet = lathe("sash", [(0.115, 0.03), (0.117, 0.046), (0.15, 0.045), (0.152, 0.03)], 18)
    foot = blend(
        0.01,
        egg((0, 0.045, -0.012), (0.036, 0.045, 0.046)),
        rod((0, 0.075, 0.005), (0, 0.025, 0.13), 0.032, 0.026),
        egg((0, 0.024, 0.125), (0.047, 0.026, 0.078)),
    )
    shoe = wrap("leather", foot, (0, 0.04, -0.01), (0, 0.026, 0.15), 10, 18, cap=4)
    shoe = replace(shoe, points=np.maximum(shoe.points, (-1, 0.004, -1)))
    welt = cast(foot, (0, 0.02, 0.06), stack(np.sin(around(28)) * 0.45, 0, np.cos(around(28)))) - (0, 0.01, 0)
    shoe = (shoe + hoop("trousers", welt, 0.01)).bound("leftFoot").jointed("leftToes", Z, 0.09, 0.15)
    leg = (surface("leather", shin) + cuff + anklet).bound("leftLowerLeg").jointed("leftFoot", Y, 0.12, 0.06)
    return (leg + shoe).moved((0.09, 0, 0))


def _sash() -> Mesh:
    turns = [
        surface(
            "sash",
            rings(
                [
                    (-0.03, w - 0.02, d - 0.02, 0),
                    (-0.022, w, d, 0),
                    (0.022, w - 0.008, d - 0.005, 0),
                    (0.03, w - 0.03, d - 0.03, 0),
                ],
                28,
                8,
            ),
        )
        .turned(z=tilt)
        .moved((0, y, 0))
        for y, w, d, tilt in ((1.012, 0.132, 0.098, -5), (1.058, 0.112, 0.088, 4))
    ]
    knot = ball("sash", (0, 1.04, -0.11), (0.036, 0.032, 0.03), sides=12)
    loop = tube("sash", [(0, 1.04, -0.11), (0.06, 1.07, -0.14), (0.12, 1.08, -0.15)], (0.015, 0.04, 0.05, 0.02), 0.4, Z)
    belt = (join(turns) + knot + loop.paired()).bound("hips")
    for name, joints in (("sash", SASH), ("ribbon", RIBBON)):
        tail = tube("sash", joints, (0.018, 0.036, 0.046, 0.052, 0.056, 0.056, 0), 0.16, (1, 0, -0.5), rings=20)
        belt += tail.bound("hips").strung(name, joints)
    return belt


def _apron() -> Mesh:
    u, t = np.linspace(-1, 1, 7), np.linspace(0, 1, 10)[:, None]
    path = spline(APRON, 10)
    grid = stack(u * (0.062 + 0.02 * t), path[:, 1:2] + 0.06 * t**3 * np.abs(u), path[:, 2:] - 0.02 * u**2)
    badge = ball("trim", (0, 0, 0), (0.03, 0.044, 0.008), square=1.1).moved(array((0, 0.66, 0.168)))
    return (plate("jacket", grid, (0, 0.8, -1), "trim", 0.0065) + badge).bound("hips").strung("apron", APRON)


def body(rig: Rig) -> Mesh:
    seat = ball("trousers", (0, 0.94, -0.005), (0.125, 0.115, 0.098), sides=20).bound("hips")
    return _jacket() + _neck() + _sash() + _apron() + seat + (_arm(rig) + _trouser_leg() + _boot()).paired()
