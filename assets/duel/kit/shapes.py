"""Surfaces made from regular grids of points, whose normals stay smooth enough for hard cel bands."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike
from scipy.interpolate import PchipInterpolator

from kit.maths import Array, X, Y, Z, across, array, length, profile, spline, stack, swing, unit
from kit.mesh import Mesh, join


def around(sides: int) -> Array:
    return np.linspace(0, 2 * np.pi, sides, endpoint=False)


def sheet(material: str, grid: Array, closed: bool = True) -> Mesh:
    """Skins a grid whose rows are loops if `closed`. From its front, rows run down and columns run right."""
    rows, columns = grid.shape[:2]
    sideways = (np.roll(grid, -1, 1) - np.roll(grid, 1, 1)) if closed else np.gradient(grid, axis=1)
    normals = np.cross(np.gradient(grid, axis=0), sideways)
    for end, neighbour in ((0, 1), (-1, -2)):
        if length(sideways[end]).max() < 1e-7:
            normals[end] = normals[neighbour].mean(axis=0)
    index = np.arange(rows * columns).reshape(rows, columns)
    index = np.hstack([index, index[:, :1]]) if closed else index
    a, b, c, d = index[:-1, :-1], index[1:, :-1], index[1:, 1:], index[:-1, 1:]
    faces = np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3)
    points, normals = grid.reshape(-1, 3), normals.reshape(-1, 3)
    normals = np.where(length(normals)[:, None] > 1e-14, unit(normals), Z)
    return Mesh(points, normals, faces, np.full(len(points), material), np.ones_like(points))


def surface(material: str, grid: Array, closed: bool = True, inside: ArrayLike | None = None) -> Mesh:
    """A sheet that faces away from `inside`, by default its own middle."""
    mesh = sheet(material, grid, closed)
    outward = mesh.points - (mesh.points.mean(axis=0) if inside is None else array(inside))
    return mesh if np.sum(mesh.normals * outward) >= 0 else mesh.flipped()


def sweep(path: Array, radii: ArrayLike, flat: float = 1, up: ArrayLike | None = None, sides: int = 8) -> Array:
    """A grid of ellipses along a path, `flat` times as thick towards `up` as they are wide."""
    tangents = unit(np.gradient(path, axis=0))
    if up is None:
        carried = [across(np.eye(3)[np.argmin(np.abs(tangents[0]))], tangents[0])]
        for tangent in tangents[1:]:
            carried.append(across(carried[-1], tangent))
        up = np.array(carried)
    ups = across(up, tangents)
    angle = around(sides)[:, None]
    ring = np.cross(tangents, ups)[:, None] * np.cos(angle) + ups[:, None] * np.sin(angle) * flat
    return path[:, None] + ring * profile(radii, np.linspace(0, 1, len(path)))[:, None, None]


def tube(
    material: str,
    points: ArrayLike,
    radii: ArrayLike,
    flat: float = 1,
    up: ArrayLike | None = None,
    rings: int = 12,
    sides: int = 8,
) -> Mesh:
    """A closed sweep along a smooth curve through the points."""
    grid = sweep(spline(points, rings), radii, flat, up, sides)
    caps = [np.broadcast_to(grid[end].mean(axis=0), (1, sides, 3)) for end in (0, -1)]
    return surface(material, np.concatenate([caps[0], grid, caps[1]]))


def hoop(material: str, loop: Array, radius: float, sides: int = 6, up: Array | None = None) -> Mesh:
    """Piping around a closed loop. One that is far from flat needs an `up` at each point."""
    order = np.arange(-1, len(loop) + 2) % len(loop)
    facing = unit(np.cross(loop - loop.mean(axis=0), np.roll(loop, 1, 0) - loop).sum(axis=0))
    grid = sweep(loop[order], radius, up=facing if up is None else up[order], sides=sides)
    mesh = surface(material, grid[1:-1])
    return replace(mesh, normals=unit(grid - loop[order, None])[1:-1].reshape(-1, 3))


def rings(rows: ArrayLike, sides: int = 24, count: int | None = None, square: float = 2) -> Array:
    """A grid around Y from rows of (y, x radius, z radius, z centre), smoothed to `count` rows."""
    table = array(rows)
    if count:
        knots = np.concatenate([[0], np.cumsum(np.sqrt(length(np.diff(table, axis=0))))])
        table = PchipInterpolator(knots, table)(np.linspace(0, knots[-1], count))
    y, width, depth, centre = table.T[:, :, None]
    sin, cos = np.sin(around(sides)), np.cos(around(sides))
    reach = (np.abs(sin) ** square + np.abs(cos) ** square) ** (-1 / square)
    return stack(width * sin * reach, y, centre + depth * cos * reach)


def lathe(material: str, outline: ArrayLike, sides: int = 24) -> Mesh:
    """Turns an outline of (y, radius) about Y. It faces out where the outline climbs, and corners stay sharp."""
    y, radius = array(outline).T
    grid = rings(stack(y, radius, radius, 0), sides)
    return join(sheet(material, grid[[row + 1, row]]) for row in range(len(grid) - 1))


def vase(material: str, outline: ArrayLike, sides: int, rows: int) -> Mesh:
    """As `lathe`, but smooth."""
    y, radius = array(outline).T
    return sheet(material, rings(stack(y, radius, radius, 0), sides, rows)[::-1])


def ball(material: str, centre: ArrayLike, radii: ArrayLike, square: float = 2, sides: int = 16) -> Mesh:
    """An ellipsoid, or a rounded box as `square` rises."""
    angle = np.linspace(0, np.pi, sides // 2 + 1)
    grid = rings(stack(-np.cos(angle), np.sin(angle), np.sin(angle), 0), sides)
    grid /= np.sum(np.abs(grid) ** square, axis=-1, keepdims=True) ** (1 / square)
    return surface(material, grid).scaled(radii).moved(centre)


def capsule(material: str, start: Array, end: Array, first: float, last: float, sides: int = 10) -> Mesh:
    angle = np.linspace(0, np.pi / 2, 3)
    y = np.concatenate([-first * np.cos(angle), length(end - start) + last * np.sin(angle)])
    radius = np.concatenate([first * np.sin(angle), last * np.cos(angle)])
    mesh = surface(material, rings(stack(y, radius, radius, 0), sides))
    return mesh.transformed(swing(Y, end - start)).moved(start)


def box(material: str, centre: ArrayLike, size: ArrayLike) -> Mesh:
    sides = []
    for normal, u, v in ((X, Y, Z), (Y, Z, X), (Z, X, Y)):
        corners = array([[normal + a * u + b * v for a in (-1, 1)] for b in (-1, 1)]) / 2
        sides += [surface(material, corners * sign, closed=False, inside=(0, 0, 0)) for sign in (1, -1)]
    return join(sides).scaled(size).moved(centre)


def plate(material: str, grid: Array, inside: ArrayLike, trim: str, radius: float) -> Mesh:
    """A two-sided sheet with piping around its border."""
    front = surface(material, grid, closed=False, inside=inside)
    behind = grid - front.normals.reshape(grid.shape) * radius * 0.7
    back = surface(material, behind, closed=False, inside=inside).flipped()
    border = np.concatenate([grid[0, :-1], grid[:-1, -1], grid[-1, :0:-1], grid[:0:-1, 0]])
    facing = front.normals.reshape(grid.shape)
    ups = np.concatenate([facing[0, :-1], facing[:-1, -1], facing[-1, :0:-1], facing[:0:-1, 0]])
    return front + back + hoop(trim, border, radius, sides=4, up=ups)
