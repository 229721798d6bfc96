"""An immutable triangle mesh that carries its materials, skin weights and morphs on its vertices."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from kit.maths import Array, array, euler, length, smoothstep, unit


@dataclass(frozen=True)
class Material:
    color: str
    shade: str | None = None
    unlit: bool = False
    emission: str | None = None
    roughness: float = 0.9


@dataclass(frozen=True)
class Mesh:
    points: Array
    normals: Array
    faces: Array
    materials: Array
    colors: Array
    weights: dict[str, Array] = field(default_factory=dict)
    morphs: dict[str, Array] = field(default_factory=dict)

    def __add__(self, other: Mesh) -> Mesh:
        return join([self, other])

    def moved(self, offset: ArrayLike) -> Mesh:
        return replace(self, points=self.points + array(offset))

    def transformed(self, matrix: Array) -> Mesh:
        return replace(
            self,
            points=self.points @ matrix.T,
            normals=unit(self.normals @ np.linalg.inv(matrix)),
            faces=self.faces if np.linalg.det(matrix) > 0 else self.faces[:, ::-1],
            morphs={name: offsets @ matrix.T for name, offsets in self.morphs.items()},
        )

    def turned(self, x: float = 0, y: float = 0, z: float = 0) -> Mesh:
        return self.transformed(euler((x, y, z)))

    def scaled(self, scale: ArrayLike) -> Mesh:
        return self.transformed(np.eye(3) * array(scale))

    def flipped(self) -> Mesh:
        return replace(self, normals=-self.normals, faces=self.faces[:, ::-1])

    def paired(self) -> Mesh:
        """This left part and its mirror image, which follows the right side's bones."""
        weights = {name.replace("left", "right"): weight for name, weight in self.weights.items()}
        return self + replace(self.scaled((-1, 1, 1)), weights=weights)

    def repainted(self, material: str, chosen: Array) -> Mesh:
        """Gives the chosen faces another material."""
        patch = replace(self, faces=self.faces[chosen], materials=np.full(len(self.points), material))
        return replace(self, faces=self.faces[~chosen]) + patch

    def tinted(self, colors: ArrayLike) -> Mesh:
        return replace(self, colors=self.colors * array(colors))

    def rounded(self, centre: ArrayLike, amount: float) -> Mesh:
        """Bends the normals towards a sphere's, so that many small forms shade as one mass."""
        return replace(self, normals=unit(self.normals * (1 - amount) + unit(self.points - array(centre)) * amount))

    def bound(self, bone: str) -> Mesh:
        return replace(self, weights={bone: np.ones(len(self.points))})

    def handed(self, bone: str, share: Array) -> Mesh:
        """Hands a share of each vertex over to another bone."""
        weights = {name: weight * (1 - share) for name, weight in self.weights.items()}
        return replace(self, weights=weights | {bone: weights.get(bone, 0) + share})

    def jointed(self, bone: str, axis: Array, start: float, end: float) -> Mesh:
        """Fades over to another bone between two places along an axis."""
        return self.handed(bone, smoothstep(start, end, self.points @ axis))

    def strung(self, name: str, joints: ArrayLike) -> Mesh:
        """Hangs from the chain of bones name1, name2... that runs through the joints."""
        path = array(joints)
        places = np.linspace(0, len(path) - 1, 200)
        samples = np.stack([np.interp(places, range(len(path)), axis) for axis in path.T], axis=-1)
        nearness = (length(self.points[:, None] - samples) + 1e-3) ** -8
        place = nearness @ places / nearness.sum(axis=1)
        return self.chained(name, len(path) - 1, place)

    def chained(self, name: str, links: int, place: Array) -> Mesh:
        """As `strung`, given how many links down the chain each vertex is."""
        mesh = self
        for index in range(links):
            mesh = mesh.handed(f"{name}{index + 1}", smoothstep(max(index - 0.8, 0), index + 0.8, place))
        return mesh


def join(meshes: Iterable[Mesh]) -> Mesh:
    parts = list(meshes)
    starts = np.cumsum([0] + [len(part.points) for part in parts[:-1]])
    bones = sorted({name for part in parts for name in part.weights})
    morphs = sorted({name for part in parts for name in part.morphs})
    return Mesh(
        np.concatenate([part.points for part in parts]),
        np.concatenate([part.normals for part in parts]),
        np.concatenate([part.faces + start for part, start in zip(parts, starts, strict=True)]),
        np.concatenate([part.materials for part in parts]),
        np.concatenate([part.colors for part in parts]),
        {name: np.concatenate([p.weights.get(name, np.zeros(len(p.points))) for p in parts]) for name in bones},
        {name: np.concatenate([p.morphs.get(name, np.zeros_like(p.points)) for p in parts]) for name in morphs},
    )
