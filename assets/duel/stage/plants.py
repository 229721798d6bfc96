"""A tree in blossom, its fallen petals, and the planters nearest the camera."""

import numpy as np

from kit.maths import Array, Y, around_y, array, linear, smoothstep, spline, stack, unit
from kit.mesh import Mesh, join
from kit.shapes import around, ball, lathe, surface, tube
from stage.terrace import grounded

# Each limb's path, and its radii.
LIMBS = [
    ([(0, -0.3, 0), (0.25, 0.8, 0.1), (-0.05, 1.7, 0.2), (0.5, 2.7, 0.2), (0.7, 3.8, 0)], (0.5, 0.3, 0.26, 0.19, 0.08)),
    ([(0.3, 2.4, 0.2), (1.1, 2.85, 0.5), (1.7, 3.3, 0.5), (2.7, 3.6, 0.6)], (0.15, 0.09, 0.03)),
    ([(0, 1.6, 0.2), (-0.7, 2.3, 0.3), (-1.2, 2.6, 0.6), (-1.9, 3.2, 0.5)], (0.17, 0.1, 0.04)),
]
BOUGHS = [
    ((0.6, 4.1, 0), 1.25),
    ((1.6, 3.6, 0.5), 0.8),
    ((2.7, 3.85, 0.6), 0.7),
    ((-0.5, 3.2, 0.7), 0.85),
    ((-1.8, 3.4, 0.4), 1.1),
    ((-1.0, 4.2, -0.3), 1.1),
]


def _flecks(places: Array, facing: Array, size: float, random: np.random.Generator) -> Mesh:
    """A small diamond at each place."""
    along = unit(np.cross(facing, random.normal(size=places.shape))) * size
    wide = np.cross(facing, along) * 0.7
    points = np.stack([places + along, places + wide, places - along, places - wide], axis=1).reshape(-1, 3)
    faces = (np.arange(len(places))[:, None] * 4 + (0, 1, 2, 0, 2, 3)).reshape(-1, 3)
    shades = np.repeat(random.uniform(0.8, 1, (len(places), 1)), 4, axis=0) * np.ones(3)
    return Mesh(points, np.repeat(facing, 4, axis=0), faces, np.full(len(points), "blossom"), shades)


def _bough(centre: Array, radius: float, random: np.random.Generator) -> Mesh:
    """Flecks around a dark core, all shaded as one soft mass."""
    radii = array((1, 0.48, 0.7)) * radius
    puffs = unit(random.normal(size=(22, 3)) + (0, 0, 0.6)) * radii * 0.85
    outward = unit(random.normal(size=(round(1300 * radius**2), 3)) + (0, 0, 0.6))
    places = puffs[random.integers(len(puffs), size=len(outward))] + outward * radius * (0.24, 0.16, 0.2)
    # Each puff is pale on top, as is the whole bough.
    light = smoothstep(-1.1, 1.1, 0.75 * outward[:, 1:2] + 1.4 * places[:, 1:2] / radius).repeat(4, axis=0)
    flecks = _flecks(places, unit(outward + (0, 0, 1.5)), 0.062, random)
    flecks = flecks.tinted(linear("#84489a") * (1 - light) + linear("#ffb4d2") * light)
    core = ball("blossom", (0, 0, 0), radii * 0.8, sides=10).tinted(linear("#5c3478"))
    return (flecks + core).rounded((0, -radius, -radius), 0.85).moved(centre)


def tree() -> Mesh:
    random = np.random.default_rng(5)
    wood = join(tube("bark", path, radii, rings=16) for path, radii in LIMBS)
    return grounded(wood, 1.2) + join(_bough(array(centre), radius, random) for centre, radius in BOUGHS)


def petals() -> Mesh:
    random = np.random.default_rng(8)
    places = random.normal((-2.2, 0.003, -1), (2.2, 0, 2), (420, 3))
    places = places[np.hypot(places[:, 0], places[:, 2]) < 6]
    return _flecks(places, np.tile(Y, (len(places), 1)), 0.028, random).tinted(linear("#d993b8"))


def _tussock(random: np.random.Generator) -> Mesh:
    blades = []
    for _ in range(22):
        lean, height = random.uniform(-0.16, 0.16, 3) * (1, 0, 0.6), random.uniform(0.2, 0.46)
        path = spline([lean * 0.4, lean * 0.75 + Y * height * 0.6, lean * 1.6 + Y * height], 5)
        half = stack((0.011, 0.012, 0.01, 0.006, 0), 0, 0)
        blades.append(surface("grass", np.stack([path - half, path + half], axis=1), closed=False, inside=(0, 0, -9)))
    return grounded(join(blades), 0.4)


def _planter(random: np.random.Generator) -> Mesh:
    outline = [
        (0, 0.24),
        (0.05, 0.24),
        (0.07, 0.2),
        (0.17, 0.32),
        (0.27, 0.35),
        (0.27, 0.39),
        (0.33, 0.39),
        (0.33, 0.32),
    ]
    bowl = grounded(lathe("stone", outline, 24), 0.4).tinted((0.3, 0.32, 0.5)) + lathe("bark", [(0.33, 0.32), (0.3, 0)])
    return bowl + join(_tussock(random).scaled(0.85).moved(place) for place in around_y(around(5), 0.17, 0.3))


def foreground() -> Mesh:
    random = np.random.default_rng(2)
    planters = [_planter(random).moved((x, 0, 2.36)) for x in (-1.8, 1.8)]
    weeds = [_tussock(random).moved(place) for place in ((-4.75, 0, -3.1), (3.9, 0, -4.6), (-3.4, 0, -5.1))]
    return join(planters + weeds)
