"""Writes meshes, rigs and clips as GLB."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pygltflib as gltf
from scipy.spatial.transform import Rotation

from kit.clips import FPS, Clip, bake
from kit.maths import Array, array, length, linear, unit
from kit.mesh import Material, Mesh
from kit.rig import Rig

COMPONENTS = {"float32": gltf.FLOAT, "uint8": gltf.UNSIGNED_BYTE, "uint16": gltf.UNSIGNED_SHORT}
SHAPES = {1: gltf.SCALAR, 2: gltf.VEC2, 3: gltf.VEC3, 4: gltf.VEC4, 16: gltf.MAT4}


def _material(name: str, material: Material) -> Any:
    extensions: dict[str, object] = {}
    if material.unlit:
        extensions["KHR_materials_unlit"] = {}
    if material.shade:
        extensions["VRMC_materials_mtoon"] = {
            "specVersion": "1.0",
            "shadeColorFactor": linear(material.shade).round(5).tolist(),
            "shadingToonyFactor": 1,
            "shadingShiftFactor": 0,
        }
    return gltf.Material(
        name=name,
        pbrMetallicRoughness=gltf.PbrMetallicRoughness(
            baseColorFactor=[*linear(material.color).round(5).tolist(), 1],
            metallicFactor=0,
            roughnessFactor=material.roughness,
        ),
        emissiveFactor=linear(material.emission or "#000000").round(5).tolist(),
        alphaCutoff=None,
        extensions=extensions,
    )


def _influences(mesh: Mesh, bones: list[str]) -> tuple[Array, Array]:
    """Each vertex's four strongest bones, with byte weights that sum to exactly 255."""
    table = np.stack([mesh.weights.get(bone, np.zeros(len(mesh.points))) for bone in bones], axis=-1)
    joints = np.argsort(-table, axis=1, kind="stable")[:, :4]
    strongest = np.take_along_axis(table, joints, axis=1)
    weights = np.floor(strongest / strongest.sum(axis=1, keepdims=True) * 255)
    weights[:, 0] += 255 - weights.sum(axis=1)
    return joints * (weights > 0), weights


class Document:
    def __init__(self, palette: Mapping[str, Material], rig: Rig | None = None) -> None:
        self.root = gltf.GLTF2(asset=gltf.Asset(generator="inkpop"), scene=0, scenes=[gltf.Scene()])
        self.root.materials = [_material(name, material) for name, material in palette.items()]
        self.root.extensionsUsed = sorted({name for each in self.root.materials for name in each.extensions})
        self.blob = bytearray()
        self.triangles = 0
        self.palette = palette
        self.rig = rig or Rig()
        self.bones = list(self.rig.places)
        self.morphs: dict[int, list[str]] = {}
        if rig:
            self._add_skin()

    def _store(self, values: Array, kind: str = "float32", target: int | None = None, **fields: object) -> int:
        data = np.ascontiguousarray(values, dtype=kind).reshape(len(values), -1)
        view = gltf.BufferView(buffer=0, byteOffset=len(self.blob), byteLength=data.nbytes, target=target)
        self.blob += data.tobytes() + bytes(-data.nbytes % 4)
        if fields.pop("bounds", False):
            fields |= {"min": data.min(axis=0).tolist(), "max": data.max(axis=0).tolist()}
        fields |= {"componentType": COMPONENTS[kind], "type": SHAPES[data.shape[1]], "count": len(data)}
        self.root.accessors.append(gltf.Accessor(bufferView=len(self.root.bufferViews), **fields))
        self.root.bufferViews.append(view)
        return len(self.root.accessors) - 1

    def _attribute(self, values: Array, kind: str = "float32", **fields: object) -> int:
        return self._store(values, kind, gltf.ARRAY_BUFFER, **fields)

    def _add_skin(self) -> None:
        for bone in self.bones:
            children = [index for index, child in enumerate(self.bones) if self.rig.parents[child] == bone]
            offset = self.rig.offset(bone).round(6).tolist()
            self.root.nodes.append(gltf.Node(name=bone, translation=offset, children=children))
        inverses = np.tile(np.eye(4), (len(self.bones), 1, 1))
        inverses[:, 3, :3] = -array(list(self.rig.places.values()))
        self.root.skins = [gltf.Skin(joints=list(range(len(self.bones))), inverseBindMatrices=self._store(inverses))]
        self.root.scenes[0].nodes.append(0)

    def _primitive(self, mesh: Mesh, material: str, uvs: Array | None) -> Any:
        faces = mesh.faces[mesh.materials[mesh.faces[:, 0]] == material]
        if not mesh.morphs:
            a, b, c = mesh.points[faces.T]
            faces = faces[length(np.cross(b - a, c - a)) > 1e-12]
        self.triangles += len(faces)
        used, indices = np.unique(faces.ravel(), return_inverse=True)
        if len(used) >= 0xFFFF:
            raise ValueError(f"material '{material}' has too many vertices for 16-bit indices")
        attributes = gltf.Attributes(POSITION=self._attribute(mesh.points[used], bounds=True))
        # A painted backdrop needs no normals, but a face's drawing does, or its edges would be inked as creases.
        if self.bones or not self.palette[material].unlit:
            attributes.NORMAL = self._attribute(unit(mesh.normals[used]))
        if uvs is not None:
            attributes.TEXCOORD_0 = self._attribute(uvs[used])
        if np.any(mesh.colors[used] != 1):
            colors = np.column_stack([np.clip(mesh.colors[used], 0, 1), np.ones(len(used))])
            attributes.COLOR_0 = self._attribute(np.round(colors * 0xFFFF), "uint16", normalized=True)
        if self.bones:
            joints, weights = _influences(mesh, self.bones)
            attributes.JOINTS_0 = self._attribute(joints[used], "uint8")
            attributes.WEIGHTS_0 = self._attribute(weights[used], "uint8", normalized=True)
        return gltf.Primitive(
            attributes=attributes,
            indices=self._store(indices, "uint16", gltf.ELEMENT_ARRAY_BUFFER),
            material=list(self.palette).index(material),
            targets=[{"POSITION": self._attribute(offsets[used], bounds=True)} for offsets in mesh.morphs.values()],
        )

    def add_mesh(self, name: str, mesh: Mesh, unwrap: Callable[[Array], Array] | None = None) -> None:
        uvs = unwrap(mesh.points) if unwrap else None
        primitives = [self._primitive(mesh, material, uvs) for material in np.unique(mesh.materials)]
        entry = gltf.Mesh(name=name, primitives=primitives)
        if mesh.morphs:
            entry.extras, entry.weights = {"targetNames": list(mesh.morphs)}, [0] * len(mesh.morphs)
            self.morphs[len(self.root.nodes)] = list(mesh.morphs)
        self.root.scenes[0].nodes.append(len(self.root.nodes))
        self.root.nodes.append(gltf.Node(name=name, mesh=len(self.root.meshes), skin=0 if self.bones else None))
        self.root.meshes.append(entry)

    def add_clip(self, clip: Clip) -> None:
        poses, frames = bake(self.rig, clip)
        tracks = [(0, "translation", array([frame.places["hips"] for frame in frames]))]
        for node, bone in enumerate(self.bones):
            turns = Rotation.from_matrix([frame.local(bone) for frame in frames]).as_quat()
            # Neighbouring keys share a hemisphere, for players that do not look for the shorter arc.
            turns[1:] *= np.cumprod(np.where(np.sum(turns[1:] * turns[:-1], axis=1) < 0, -1, 1))[:, None]
            tracks.append((node, "rotation", turns))
        for node, names in self.morphs.items():
            tracks.append((node, "weights", array([array(pose.get(name, 0)) for pose in poses for name in names])))

        times = self._store(np.arange(len(frames)) / FPS, bounds=True)
        animation = gltf.Animation(name=clip.name)
        for index, (node, path, values) in enumerate(tracks):
            target = gltf.AnimationChannelTarget(node=node, path=path)
            animation.samplers.append(gltf.AnimationSampler(input=times, output=self._store(values)))
            animation.channels.append(gltf.AnimationChannel(sampler=index, target=target))
        self.root.animations.append(animation)

    def save(self, path: Path) -> None:
        self.root.buffers = [gltf.Buffer(byteLength=len(self.blob))]
        self.root.set_binary_blob(bytes(self.blob))
        self.root.save_binary(path)
