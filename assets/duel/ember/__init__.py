"""Ember, a martial artist who throws fire."""

from ember import body, face, hair, head, moves, skeleton
from kit.export import Document
from kit.mesh import Material

SKIN = Material("#ffdcc2", "#e39a94")
HAIR = Material("#f0433c", "#9c1d4c")
PALETTE = {
    "skin": SKIN,
    "face": SKIN,
    "hair": HAIR,
    "fringe": HAIR,
    "hair_tips": Material("#ffb03a", "#e0662f"),
    "jacket": Material("#1a9aa0", "#14506e"),
    "trousers": Material("#fbf6ee", "#a39cd0"),
    "sash": Material("#e8383c", "#961c48"),
    "trim": Material("#ffcb52", "#c97b34"),
    "boots": Material("#474274", "#262148"),
    "bracers": Material("#3a4390", "#201f52", roughness=0.25),
    # The face's drawing is unlit, so that it still reads under a pop light.
    "eyes": Material("#ffffff", unlit=True),
    "lashes": Material("#2a0f22", unlit=True),
    "brows": Material("#64142e", unlit=True),
    "mouth": Material("#ffffff", unlit=True),
}


def build() -> Document:
    rig = skeleton.rig()
    document = Document(PALETTE, rig)
    document.add_mesh("body", body.body(rig))
    document.add_mesh("hair", hair.hair())
    document.add_mesh("face", skeleton.on_head(head.head()), unwrap=skeleton.face_uvs)
    document.add_mesh("features", skeleton.on_head(face.face()))
    for clip in moves.CLIPS:
        document.add_clip(clip)
    return document
