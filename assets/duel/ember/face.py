"""Ember's eyes, brows and mouth: a flat drawing, laid on the head in layers. Each morph is a redrawing."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ember import head
from kit.drawing import Expression, between, morphing, stroke
from kit.maths import Array, array, linear, spline
from kit.mesh import Mesh, join
from kit.shapes import surface

LAYER = 0.0004
UPPER_LID = [(0.019, -0.009), (0.027, 0.004), (0.042, 0.0125), (0.060, 0.015), (0.075, 0.009)]
LOWER_LID = [(0.019, -0.009), (0.029, -0.020), (0.047, -0.025), (0.066, -0.018), (0.075, 0.009)]
SHUT_LID = [(0.019, -0.009), (0.030, -0.013), (0.046, -0.0145), (0.062, -0.011), (0.075, -0.003)]
SCREWED_LID = [(0.019, -0.014), (0.030, -0.007), (0.046, 0), (0.062, 0.004), (0.075, 0.004)]
CREASE = np.linspace((-0.011, -0.007), (0.012, -0.018), 7)
"""How far the lower lash moves in a wince, to fork away from the shut lid."""


VOWELS = {
    "aa": (-0.002, 0.004, 0.018),
    "ih": (0.003, 0.002, 0.005),
    "ou": (-0.012, 0.003, 0.006),
    "ee": (0.001, 0.003, 0.011),
    "oh": (-0.008, 0.005, 0.014),
}
"""For lip sync: how far the mouth widens, its upper lip rises and its lower lip drops."""


def _lay(material: str, drawing: Array, layer: int, color: str = "#ffffff") -> Mesh:
    grid = head.front(drawing[..., 0], drawing[..., 1])
    grid = grid + head.shading(grid) * LAYER * (layer + 1)
    # Winding must not depend on the expression, so it comes from the drawing's own axes.
    mesh = surface(material, grid, closed=False, inside=(0, 0, -9))
    return replace(mesh, normals=head.shading(mesh.points)).tinted(linear(color))


def _eye(mood: Expression, side: int) -> Mesh:
    blink, shout, iris = mood.blink + mood.wince, mood.shout, 0.0455 + 0.0068 * side * mood.glance
    shut = spline(SCREWED_LID if mood.wince else SHUT_LID, 16)
    upper = spline(array(UPPER_LID) - np.outer((0, 0.003, 0.003, 0.001, 0), (0, shout)), 16)
    upper, lower = (lid + (shut - lid) * blink for lid in (upper, spline(LOWER_LID, 16)))

    def opening(x: Array) -> tuple[Array, Array]:
        return np.interp(x, *lower.T), np.interp(x, *upper.T)

    def oval(centre: tuple[float, float], radii: tuple[float, float], layer: int, color: str) -> Mesh:
        angle = np.linspace(np.pi, 0, 9)
        x, half = centre[0] + radii[0] * np.cos(angle), radii[1] * np.sin(angle)
        low, high = (np.clip(centre[1] + sign * half, *opening(x)) for sign in (-1, 1))
        return _lay("eyes", between(x, low, high), layer, color)

    def lash(points: ArrayLike, widths: ArrayLike, count: int = 5) -> Mesh:
        return _lay("lashes", stroke(points, widths, count), 7)

    x = upper[:, 0]
    low, high = opening(x)
    corner = upper[-1]
    eye = join(
        [
            _lay("eyes", between(x, low, high), 0, "#fffaf6"),
            _lay("eyes", between(x, np.maximum(high - 0.0065, low), high, 2), 1, "#c9c0e0"),
            oval((iris, -0.004), (0.0162, 0.0225), 2, "#0b3446"),
            oval((iris, -0.006), (0.0135, 0.0185), 3, "#0f8791"),
            oval((iris, -0.015), (0.0102, 0.0078), 4, "#5ff0cf"),
            oval((iris, -0.001), (0.0068, 0.0112), 5, "#0a1c30"),
            oval((iris - 0.006 * side, 0.0035), (0.0042, 0.0046), 6, "#ffffff"),
            oval((iris + 0.006 * side, -0.012), (0.0019, 0.0019), 6, "#ffffff"),
            lash(upper + (0, 0.0028), (0.001, 0.006, 0.008, 0.0095, 0.008), 14),
            lash([corner + (-0.008, 0.003), corner + (0.001, 0.003), corner + (0.008, 0.009)], (0.006, 0.006, 0)),
            lash(lower[:10:-1], (0.005, 0.003, 0)),
            lash(lower[4:11] + mood.wince * CREASE, (0, 0.0024 + 0.003 * mood.wince, 0.002 + 0.002 * mood.wince, 0)),
        ]
    )
    return eye.scaled((side, 1, 1))


def _brow(mood: Expression) -> Mesh:
    line = array([(0.015, 0.021), (0.034, 0.029), (0.058, 0.037), (0.078, 0.036)])
    line[:, 1] += array((0.008, 0.006, 0.001, 0)) * (0.45 * mood.smile - mood.shout - 1.3 * mood.wince)
    return _lay("brows", stroke(line, (0.005, 0.008, 0.006, 0), 8), 8)


def _mouth(mood: Expression) -> Mesh:
    t = -np.cos(np.linspace(0, np.pi, 13))
    wider, raised, dropped = array((mood.aa, mood.ih, mood.ou, mood.ee, mood.oh)) @ array(list(VOWELS.values()))
    x, arch = t * (0.019 + wider + 0.004 * mood.shout + 0.007 * (mood.smile + mood.wince)), np.sqrt(1 - t**2)
    lips = -0.068 + (0.003 + 0.005 * mood.smile - 0.006 * (mood.shout + mood.wince)) * t**2 - 0.0014 * t
    high = lips + arch * (0.0007 + raised + 0.007 * (mood.shout + mood.wince) + 0.003 * mood.smile)
    low = lips - arch * (0.0011 + dropped + 0.021 * mood.shout + 0.014 * (mood.smile + mood.wince))
    parted, inner = mood.shout + mood.smile + mood.wince, slice(2, -2)
    bared = 0.005 * parted + 0.003 * (mood.aa + mood.ih + mood.ee)
    teeth = between(x[inner], (high - 0.001 - bared * arch)[inner], (high - 0.001)[inner], 2)
    tongue = between(
        x[inner], (low + 0.001)[inner], (low + 0.001 + (0.008 * parted + 0.3 * dropped) * arch**3)[inner], 3
    )
    return join(
        [
            _lay("mouth", between(x, low, high, 5), 1, "#5c1428"),
            _lay("mouth", teeth, 2, "#fffaf6"),
            _lay("mouth", tongue, 2, "#ec6f7c"),
        ]
    )


def _drawing(mood: Expression) -> Mesh:
    nose = _lay("mouth", stroke([(0, -0.039), (0, -0.042), (0, -0.046)], (0, 0.002, 0), 5), 1, "#b8625f")
    return _eye(mood, 1) + _eye(mood, -1) + _brow(mood).paired() + _mouth(mood) + nose


def face() -> Mesh:
    return morphing(_drawing, ["blink", "shout", "smile", "wince", "glance", *VOWELS])
