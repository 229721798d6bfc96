"""The far distance, unlit and painted with vertex colours: dusk, a moon, crags and a sea of cloud.

It is an arc behind the stage. A whole dome would stand between the sun and the fighters, and shade them.
"""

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
HALF_ARC = 75
MOON = (2.0, 8.2)

# Degrees above the horizon, and the colour there.
GRADIENT = {
    -40: "#4a4484",
    -4: "#b877a0",
    0: "#ffc08c",
    3: "#f09a94",
    7: "#9c6cac",
    12: "#4f4c9a",
    19: "#282e6e",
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
    angle, reach = np.linspace(0, 2 * np.pi, sides + 1), array([[0.01], [1]]) * radius
    turn, rise = array(centre)
    return _painted(turn + reach * np.cos(angle), rise + reach * np.sin(angle), distance, colors)


def _heavens() -> Mesh:
    turn, rise = np.linspace(-HALF_ARC, HALF_ARC, 31), array([-40, -15, *range(-4, 20), 24, 30, 40, 55])[:, None]
    random = np.random.default_rng(4)
    stars = [
        _disc((x, y), random.uniform(0.025, 0.06), 118, _mix(_air(x, y), 1, random.uniform(0.2, 0.7)), 4)
        for x, y in random.uniform((-60, 9), (60, 32), (220, 2))
    ]
    return join([_painted(turn, rise, 120, _air(turn, rise)), *stars])


def _moon() -> Mesh:
    angle, reach = np.append(around(64), 0), array([[0], [0.5], [1]]) * 4.6
    turn, rise = MOON[0] + reach * np.cos(angle), MOON[1] + reach * np.sin(angle)
    return _painted(turn, rise, 115, _mix(_air(turn, rise), linear("#fff0d4"), 0.2 + 0.75 * smoothstep(3, 12, rise)))


def _streak(turn: float, rise: float, width: float, thickness: float) -> Mesh:
    """A long cloud, lit from below."""
    t = np.linspace(-1, 1, 41)
    body = (1 - t**2) ** 1.5 * thickness
    top = body * (0.7 + 0.35 * np.abs(np.sin(t * 7 + turn)))
    x, y = turn + t * width, rise + np.stack([-0.25 * body, 0.2 * top, top]) + 0.3 * t
    tones = array([linear(color) for color in ("#ffb59c", "#c47ba6", "#6f5aa0")])[:, None]
    return _painted(x, y, 112 - rise * 0.3, _mix(_air(x, y), tones, 0.6))


def _crags(peaks: list[tuple[float, float, float]], distance: float, color: str, haze: float) -> Mesh:
    """Peaks as (turn, rise, half width), whose feet fade into mist."""
    crags = []
    for index, (centre, top, width) in enumerate(peaks):
        t = np.linspace(-1, 1, 41)
        ledges = 0.05 * np.sin(t * 9 + centre) + 0.025 * np.sin(t * 23 + top)
        outline = -7 + (top + 7) * (1 - smoothstep(0, 1, np.abs(t + ledges) ** 1.25))
        turn, rise = centre + t * width, -7 + (outline + 7) * np.linspace(0, 1, 6)[:, None]
        mist = haze + (1 - haze) * (1 - smoothstep(-4.5, top * 0.7, rise))
        crags.append(_painted(turn, rise, distance + index * 0.3, _mix(linear(color), _air(turn, -3.5), mist)))
    return join(crags)


def _cloud_bank(rise: float, size: float, distance: float, top: str, bottom: str) -> Mesh:
    random = np.random.default_rng(round(distance))
    turn = np.linspace(-HALF_ARC, HALF_ARC, 420)
    centres = np.linspace(-HALF_ARC, HALF_ARC, round(110 / size))
    radii = random.uniform(0.7, 1.7, len(centres)) * size
    billows = np.sqrt(np.maximum(radii**2 - (turn[:, None] - centres) ** 2, 0)).max(axis=1)
    edge = rise + 0.4 * billows + 0.3 * size * np.sin(turn * 0.17 + distance)
    rows = np.stack([np.full_like(edge, -45), np.full_like(edge, rise - size), edge])
    return _painted(turn, rows, distance, array([linear(bottom), linear(bottom), linear(top)])[:, None])


def _temple() -> Mesh:
    tower = pagoda("sky").turned(y=30).scaled(1.9).moved(_place(-13.5, 3.6, 63))
    return replace(tower, colors=np.tile(linear("#4a3f80"), (len(tower.points), 1)))


def build() -> Document:
    far = [
        (-52, 4, 9),
        (-36, 5, 8),
        (-21, 3.4, 7),
        (-6, 1.6, 6),
        (5, 1, 7),
        (11, 3, 5),
        (24, 4.5, 8),
        (44, 4, 9),
        (60, 5, 9),
    ]
    near = [
        (-58, 8, 9),
        (-42, 6, 7),
        (-27, 7, 6),
        (-13.5, 4, 6),
        (-18, 1.5, 4),
        (15, 5, 4.5),
        (19, 2.5, 5),
        (34, 8, 7),
        (52, 7, 8),
    ]
    streaks = [
        (-9, 6.2, 11, 0.9),
        (9, 4.8, 10, 0.8),
        (17, 10, 12, 1.2),
        (-24, 11, 12, 1.3),
        (-46, 7, 14, 1.3),
        (44, 8, 14, 1.2),
    ]
    document = Document({"sky": Material("#ffffff", unlit=True)})
    document.add_mesh("heavens", _heavens() + _moon() + join(_streak(*each) for each in streaks))
    document.add_mesh("crags", _crags(far, 90, "#8a6aa8", 0.25) + _crags(near, 60, "#4a3f80", 0) + _temple())
    banks = [
        (-2.2, 1.3, 80, "#f5b0a4", "#b877a0"),
        (-4.4, 2.0, 52, "#d994ac", "#8462a0"),
        (-7.5, 3, 40, "#a878ac", "#574a8c"),
    ]
    document.add_mesh("clouds", join(_cloud_bank(*each) for each in banks))
    return document
