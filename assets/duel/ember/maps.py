"""Textures for Ember's face, drawn over its front view. The origin is between her eyes."""

import numpy as np
from numpy.typing import ArrayLike

from ember import head
from kit.maths import Array, array, length, smoothstep, stack

SIDE = 0.384
TEXELS = 256


def _front_view() -> tuple[Array, Array]:
    steps = ((np.arange(TEXELS) + 0.5) / TEXELS - 0.5) * SIDE
    x, y = np.meshgrid(steps, -steps)
    return x, y


def _outside(corners: ArrayLike, x: Array, y: Array) -> Array:
    """How far beyond the sides of a convex, anticlockwise polygon each point is. Corners stay sharp as it grows."""
    starts = array(corners)
    along = np.roll(starts, -1, axis=0) - starts
    outwards = stack(along[:, 1], -along[:, 0]) / length(along).reshape(-1, 1)
    return ((stack(x, y)[..., None, :] - starts) * outwards).sum(axis=-1).max(axis=-1)


def face_map() -> Array:
    """How far round a light on her left may go and still reach each point, as `face_texture` has it."""
    x, y = _front_view()
    # The edge is one curve that follows the jaw.
    across = x / (0.02 + 0.75 * head.half_width(np.clip(y, head.CHIN, 0.04)))
    degrees = 88 + 62 * across + 10 * across**3
    cheek = 88 - 3600 * (_outside([(-0.060, -0.030), (-0.043, -0.058), (-0.026, -0.030)], x, y) + 0.006)
    nose = 30 + 9000 * (_outside([(0.001, -0.018), (-0.007, -0.043), (0.001, -0.049)], x, y) + 0.002)
    degrees = np.minimum(np.maximum(degrees, cheek), np.maximum(nose, 88 + 9000 * (x - 0.001)))
    return 0.5 - 0.5 * np.cos(np.radians(np.clip(degrees, 0, 180)))


def painted_shadow() -> Array:
    """White where shade should stay in any light: in points under the fringe, and beneath the lip."""
    x, y = _front_view()
    points = 0.016 + 0.022 * np.abs((x / 0.036 + 0.35) % 1 - 0.5) * 2
    lip = np.hypot(x / 0.009, (y + 0.083) / 0.003)
    return np.maximum(smoothstep(-0.004, 0.004, y - points), 1 - smoothstep(0.4, 1.6, lip))
