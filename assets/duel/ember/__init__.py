"""Ember, a martial artist who throws fire."""

from ember import body, face, hair, head, moves, skeleton
from kit.export import Document
from kit.mesh import Material

PALETTE = {
    "skin": Material("#ffd9bd", "#e59a8c"),
    "hair": Material("#f0433c", "#a01d48", roughness=0.4),
    "hair_tips": Material("#ffb03a", "#e0662f", roughness=0.4),
    "jacket": Material("#17808c", "#12455f"),
    "trousers": Material("#fbf3e6", "#aaa3cf"),
    "sash": Material("#e8383c", "#961c48"),
    "trim": Material("#ffcb52", "#c97b34", roughness=0.3),
    "leather": Material("#3d3760", "#231e3f", roughness=0.5),
    "folds": Material("#6f6497", "#534878"),
    # The face's drawing is unlit, so that it still reads under a pop light.
    "eyes": Material("#ffffff", unlit=True),
    "lashes": Material("#2a0f22", unlit=True),
    "brows": Material("#64142e", unlit=True),
    "mouth": Material("#ffffff", unlit=True),
}


def build() -> Document:
    rig = skeleton.rig()
    document = Document(PALETTE, rig)
    document.add_mesh("body", body.body(rig) + skeleton.on_head(head.head()) + hair.hair())
    document.add_mesh("face", skeleton.on_head(face.face()))
    for clip in moves.CLIPS:
        document.add_clip(clip)
    return document
