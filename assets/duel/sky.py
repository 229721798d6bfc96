"""The far distance, unlit and painted with vertex colours: dusk, a moon, crags and a sea of cloud.

It is an arc behind the stage. A whole dome would stand between the sun and the fighters, and shade them.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike
from scipy.interpolate import PchipInterpolator

from kit.export import Document
from kit.maths import Array, array, bell, linear, smoothstep, stack
from kit.mesh import Material, Mesh, join
from kit.shapes import around, surface
from stage.buildings import pagoda

EYE_LEVEL = 1.2
HALF_ARC = 100
MOON = (0.2, 7.6)

# Degrees above the horizon, and the colour there.
GRADIENT = {
    -40: "#3c3a78",
    -4: "#8a68a4",
    0: "#eda69c",
    2.5: "#c47ea4",
    6: "#7660aa",
    11: "#3f4692",
    18: "#222a66",
    60: "#12163c",
}


def _place(turn: ArrayLike, rise: ArrayLike, distance: float) -> Array:
    """The point at degrees right of -Z and degrees above the horizon."""
    turn, rise = np.radians(turn), np.radians(rise)
    return stack(np.sin(turn), np.tan(rise), -np.cos(turn)) * distance + (0, EYE_LEVEL, 0)


def _mix(first: ArrayLike, second: ArrayLike, amount: ArrayLike) -> Array:
    return array(first) + (array(second) - array(first)) * array(amount)[..., None]


def _air(turn: ArrayLike, rise: ArrayLike) -> Array:
    """The sky's colour. The afterglow stands highest behind the fighters."""
    height = array(rise) + 3.5 * (1 - bell(turn, 0, 26)) * smoothstep(-4, 0, rise)
    return PchipInterpolator(list(GRADIENT), [linear(color) for color in GRADIENT.values()])(np.minimum(height, 60))


def _painted(turn: ArrayLike, rise: ArrayLike, distance: float, colors: ArrayLike) -> Mesh:
    grid = _place(turn, rise, distance)
    mesh = surface("sky", grid, closed=False, inside=grid.mean(axis=(0, 1)) * 99)
    return mesh.tinted(np.broadcast_to(array(colors), grid.shape).reshape(-1, 3))


def _disc(centre: ArrayLike, radius: float, distance: float, colors: ArrayLike, sides: int) -> Mesh:
    angle, reach = np.linspace(0, 2 * np.pi, sides + 1), array((0.01, 1))[:, None] * radius
    turn, rise = array(centre)
    return _painted(turn + reach * np.cos(angle), rise + reach * np.sin(angle), distance, colors)


def _heavens() -> Mesh:
    turn, rise = np.linspace(-HALF_ARC, HALF_ARC, 41), array([-40, -15, *range(-4, 20), 24, 30, 40, 55])[:, None]
    random = np.random.default_rng(4)
    stars = [
        _disc((x, y), random.uniform(0.025, 0.06), 118, _mix(_air(x, y), 1, random.uniform(0.2, 0.7)), 4)
        for x, y in random.uniform((-90, 9), (90, 32), (330, 2))
    ]
    return join([_painted(turn, rise, 120, _air(turn, rise)), *stars])


def _moon() -> Mesh:
    angle, reach = np.append(around(64), 0), np.linspace(0, 1, 7)[:, None] * 4.3
    turn, rise = MOON[0] + reach * np.cos(angle), MOON[1] + reach * np.sin(angle)
    glow = _mix(linear("#ffa898"), linear("#ffecc8"), smoothstep(4, 12, rise))
    return _painted(turn, rise, 115, _mix(_air(turn, rise), glow, 0.1 + 0.88 * smoothstep(3, 9, rise)))


def _streak(turn: float, rise: float, width: float, thickness: float) -> Mesh:
    """A long cloud, lit from below."""
    t = np.linspace(-1, 1, 41)
    body = (1 - t**2) ** 1.5 * thickness
    top = body * (0.7 + 0.35 * np.abs(np.sin(t * 7 + turn)))
    x, y = turn + t * width, rise + np.stack([-0.25 * body, 0.2 * top, top]) + 0.3 * t
    tones = array([linear(color) for color in ("#f5a8a4", "#a872ac", "#5c54a0")])[:, None]
    return _painted(x, y, 112 - rise * 0.3, _mix(_air(x, y), tones, 0.6))


def _crag(centre: float, top: float, width: float, distance: float, color: Array) -> Mesh:
    """A broken pillar of rock with one side in the afterglow. Its foot fades into mist."""
    random = np.random.default_rng(round(abs(centre) * 10 + distance))
    depth = np.linspace(0, 1, 17)
    ledges = np.cumsum(random.exponential(size=(2, 17)) ** 2, axis=1)
    left, right = width * (0.2 * np.minimum(depth * 16, 1) + 0.4 * depth**0.7 + 0.4 * ledges / ledges[:, -1:])
    ridge = centre + (left + right) / 2 * (random.uniform(-0.14, 0.14, 17) - 0.35 * np.sign(centre))
    rise = (top - (top + 7) * depth**1.35)[:, None]
    mist = 1 - smoothstep(-5, top * 0.8, rise)
    faces = []
    for side, edge in ((-1, centre - left), (1, centre + right)):
        turn = np.stack([ridge, edge], axis=1)
        rock = _mix(color, linear("#d890b0"), 0.1 * (side * centre < 0))
        faces.append(_painted(turn, rise, distance, _mix(rock, _air(turn, -4), mist)))
    return join(faces)


def _crags(peaks: Sequence[tuple[float, float, float]], distance: float, color: str) -> Mesh:
    """Peaks as (turn, rise, half width), each with lesser ones beside it."""
    crags = []
    for index, (centre, top, width) in enumerate(peaks):
        for step, (shift, drop) in enumerate(((0, 0), (0.5, 1.9), (-0.55, 2.9))):
            behind = distance + index * 0.7 - step * 0.2
            crags.append(_crag(centre + shift * width, top - drop, width * 0.8**step, behind, linear(color)))
    return join(crags)


def _cloud_bank(rise: float, size: float, distance: float, top: str, bottom: str) -> Mesh:
    random = np.random.default_rng(round(distance))
    turn = np.linspace(-HALF_ARC, HALF_ARC, 520)
    centres = np.linspace(-HALF_ARC, HALF_ARC, round(147 / size))
    radii = random.uniform(0.7, 1.7, len(centres)) * size
    billows = np.sqrt(np.maximum(radii**2 - (turn[:, None] - centres) ** 2, 0)).max(axis=1)
    edge = rise + 0.4 * billows + 0.3 * size * np.sin(turn * 0.17 + distance)
    rows = np.stack([np.full_like(edge, -45), np.full_like(edge, rise - size), edge])
    return _painted(turn, rows, distance, array([linear(bottom), linear(bottom), linear(top)])[:, None])


def _temple() -> Mesh:
    tower = pagoda("sky").turned(y=30).scaled(1.6).moved(_place(-19.5, 3.5, 63))
    return replace(tower, colors=np.tile(linear("#3a3676"), (len(tower.points), 1)))


def build() -> Document:
    far = [(-52, 4, 6), (-36, 5, 6), (-24, 4, 5), (-11, 2.6, 4.5), (-6, 1.2, 3.5), (8, 2.4, 4), (21, 5, 5), (44, 4, 6)]
    near = [(-58, 8, 6), (-42, 6, 5), (-29, 7, 5), (-19.5, 4.3, 5), (15, 4.6, 4), (34, 8, 5), (52, 7, 6)]
    near += [(-82, 6, 6), (70, 5, 5), (86, 8, 6)]
    streaks = [
        (-9, 6.2, 11, 0.9),
        (9, 4.8, 10, 0.8),
        (17, 10, 12, 1.2),
        (-24, 11, 12, 1.3),
        (-46, 7, 14, 1.3),
        (44, 8, 14, 1.2),
    ]
    document = Document({"sky": Material("#ffffff", unlit=True)})
    document.add_mesh("heavens", _heavens() + join(_streak(*each) for each in streaks))
    document.add_mesh("moon", _moon())
    document.add_mesh("crags", _crags(far, 90, "#7462a4") + _crags(near, 60, "#3a3676") + _temple())
    banks = [
        (-2.2, 1.3, 80, "#cf94ac", "#8a68a4"),
        (-4.4, 2.0, 52, "#9c74ac", "#62559a"),
        (-7.5, 3, 40, "#7460a4", "#433f84"),
    ]
    document.add_mesh("clouds", join(_cloud_bank(*each) for each in banks))
    return document
