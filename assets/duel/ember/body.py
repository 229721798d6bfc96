"""Ember from the neck down: a sleeveless jacket, a sash, baggy trousers, bracers and boots."""

from dataclasses import replace

import numpy as np

from ember.skeleton import APRON, HAND_SIZE, RIBBON, SASH
from kit import hands
from kit.cloth import gathered
from kit.maths import Array, X, Y, Z, around_y, array, profile, smoothstep, spline, stack, unit
from kit.mesh import Mesh, join
from kit.rig import Rig
from kit.sculpt import blend, both, cast, egg, rod, wrap
from kit.shapes import around, ball, hoop, lathe, plate, rings, sheet, surface, tube, vase

TORSO = blend(
    0.012,
    egg((0, 1.245, -0.002), (0.12, 0.125, 0.086)),
    egg((0, 1.09, 0), (0.083, 0.12, 0.064)),
    *both(rod((0.02, 1.345, -0.014), (0.112, 1.325, -0.01), 0.032, 0.04)),
    *both(egg((0.044, 1.245, 0.052), (0.056, 0.052, 0.054))),
)


def _band(material: str, y: float, height: float, radius: float) -> Mesh:
    low, high = y - height / 2, y + height / 2
    return lathe(material, [(low, radius / 2), (low, radius), (high, radius), (high, radius / 2)], 16)


def _jacket() -> Mesh:
    def on_front(points: list[tuple[float, float]]) -> Array:
        return cast(TORSO, stack(*spline(points, 16).T, 0), Z, 0.001)

    cloth = wrap("jacket", TORSO, (0, 1.04, 0), (0, 1.29, 0), 15, 32, cap=8).rounded((0, 1.18, -0.01), 0.25)
    placket = on_front([(0, 1.372), (-0.03, 1.335), (-0.07, 1.29), (-0.078, 1.2), (-0.052, 1.1)])
    trim = [ball("trim", place, 0.016, sides=10) for place in placket[[3, 6]]]
    trim += [tube("trim", placket, 0.0085, rings=14, sides=5)]
    angle = around(16)
    armhole = cast(TORSO, (0.07, 1.305, -0.008), stack(0.85, np.cos(angle) * 1.1 + 0.15, np.sin(angle)), 0.001)
    trim.append(hoop("trim", armhole, 0.011, sides=5).paired())
    return (cloth + join(trim)).bound("hips").jointed("spine", Y, 1.02, 1.12).jointed("chest", Y, 1.12, 1.24)


def _neck() -> Mesh:
    neck = tube("skin", [(0, 1.35, -0.014), (0, 1.53, -0.004)], (0.045, 0.038, 0.042), rings=5, sides=12)
    # Normals that face down keep the neck in the chin's shade, as it would be painted.
    neck = replace(neck, normals=unit(neck.normals - Y * 0.6))
    angle, t = np.linspace(0.2, 2 * np.pi - 0.2, 18), array((1, 0.6, 0))[:, None]
    grid = around_y(angle, 0.056 + 0.008 * t, 1.36 + t * (0.058 - 0.012 * np.cos(angle))) - Z * 0.011
    collar = sheet("trim", grid[:2], closed=False) + sheet("jacket", grid[1:], closed=False)
    collar = (collar + sheet("jacket", grid * (0.95, 1, 0.95), closed=False).flipped()).bound("chest")
    return neck.bound("chest").jointed("neck", Y, 1.36, 1.42).jointed("head", Y, 1.44, 1.5) + collar


def _arm(rig: Rig) -> Mesh:
    muscles = blend(
        0.009,
        egg((0.014, 0.004, 0), (0.068, 0.052, 0.053)),
        rod((0, 0, 0), (0.252, 0, 0), 0.04, 0.032),
        egg((0.13, 0, 0.002), (0.09, 0.04, 0.044)),
        egg((0.32, 0, 0), (0.08, 0.04, 0.04)),
    )
    skin = wrap("skin", muscles, (0, 0, 0), (0.34, 0, 0), 20, 16, cap=4).moved(rig.places["leftUpperArm"])
    skin = skin.bound("leftUpperArm").jointed("leftLowerArm", X, 0.375, 0.445)
    bracer = vase("bracers", [(0.07, 0.054), (0.115, 0.062), (0.17, 0.055), (0.235, 0.038)], 18, 9).rounded(
        0.145 * Y, 0.8
    )
    bracer += _band("trim", 0.068, 0.026, 0.064) + _band("trim", 0.232, 0.028, 0.05)
    bracer = bracer.turned(z=-90).moved(rig.places["leftLowerArm"]).bound("leftCuff")
    return skin + bracer + hands.hand(rig, HAND_SIZE, "sash", "skin", girth=1.05)


def _trouser_point(angle: Array, t: Array, swell: Array) -> Array:
    radius = profile((0.06, 0.088, 0.1, 0.105, 0.108, 0.112, 0.116, 0.11, 0.06), t) * swell
    return around_y(angle, radius, 1.02 - 0.69 * t) + stack(0.045 + 0.047 * smoothstep(0, 0.3, t), 0, 0)


def _trouser_leg() -> Mesh:
    cloth = gathered("trousers", _trouser_point, [0.62, 0.3, 0.7, 0.45, 0.66, 0.25, 0.55], twist=-1.1, rows=24)
    u, t = np.linspace(-1, 1, 9), np.linspace(0, 1, 8)[:, None]
    drop = t * (0.52 - 0.2 * np.abs(u + 0.25))
    grid = _trouser_point(1.55 + u * (1.65 - 0.45 * t), drop, 1.13 + 0.06 * t)
    flap = plate("jacket", grid, (0.05, 0.9, 0), "trim", 0.01)
    return (cloth + flap).bound("hips").jointed("leftUpperLeg", Y, 1.02, 0.84).jointed("leftLowerLeg", Y, 0.65, 0.42)


def _boot() -> Mesh:
    shin = vase("boots", [(0.06, 0.043), (0.14, 0.04), (0.27, 0.055), (0.35, 0.055)], 14, 7)
    bands = _band("trim", 0.322, 0.04, 0.065) + _band("sash", 0.135, 0.036, 0.048)
    foot = blend(
        0.01,
        egg((0, 0.045, -0.012), (0.04, 0.045, 0.05)),
        rod((0, 0.075, 0.005), (0, 0.025, 0.13), 0.037, 0.03),
        egg((0, 0.024, 0.125), (0.052, 0.028, 0.08)),
    )
    shoe = wrap("boots", foot, (0, 0.04, -0.01), (0, 0.026, 0.15), 7, 14, cap=3)
    shoe = replace(shoe, points=np.maximum(shoe.points, (-1, 0.004, -1)))
    welt = cast(foot, (0, 0.02, 0.06), stack(np.sin(around(20)) * 0.45, 0, np.cos(around(20)))) - (0, 0.007, 0)
    shoe = (shoe + hoop("trousers", welt, 0.012, sides=6)).bound("leftFoot").jointed("leftToes", Z, 0.09, 0.15)
    leg = (shin + bands).bound("leftLowerLeg").jointed("leftFoot", Y, 0.12, 0.06)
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
                22,
                6,
            ),
        )
        .turned(z=tilt)
        .moved((0, y, 0))
        for y, w, d, tilt in ((1.012, 0.134, 0.102, -5), (1.058, 0.11, 0.083, 4))
    ]
    knot = ball("sash", (0, 1.04, -0.11), (0.036, 0.032, 0.03), sides=8)
    loop = tube(
        "sash", [(0, 1.04, -0.11), (0.06, 1.07, -0.14), (0.12, 1.08, -0.15)], (0.015, 0.04, 0.05, 0.02), 0.4, Z, rings=7
    )
    belt = (join(turns) + knot + loop.paired()).bound("hips")
    for name, joints in (("sash", SASH), ("ribbon", RIBBON)):
        tail = tube(
            "sash", joints, (0.018, 0.036, 0.048, 0.056, 0.058, 0.042, 0), 0.16, (1, 0, -0.5), rings=18, sides=6
        )
        belt += tail.bound("hips").strung(name, joints)
    return belt


def _apron() -> Mesh:
    u, t = np.linspace(-1, 1, 5), np.linspace(0, 1, 10)[:, None]
    path = spline(APRON, 10)
    grid = stack(u * (0.062 + 0.02 * t), path[:, 1:2] + 0.06 * t**3 * np.abs(u), path[:, 2:] - 0.02 * u**2)
    badge = ball("trim", (0, 0, 0), (0.03, 0.044, 0.008), square=1.1, sides=8).moved(array((0, 0.66, 0.168)))
    return (plate("jacket", grid, (0, 0.8, -1), "trim", 0.01) + badge).bound("hips").strung("apron", APRON)


def body(rig: Rig) -> Mesh:
    seat = ball("trousers", (0, 0.94, -0.005), (0.125, 0.115, 0.098), sides=14).bound("hips")
    return _jacket() + _neck() + _sash() + _apron() + seat + (_arm(rig) + _trouser_leg() + _boot()).paired()
