"""Toll, a ram who boxes with a temple bell on each arm."""

from kit.export import Document
from kit.mesh import Material
from toll import body, face, fleece, gear, head, moves, skeleton

PALETTE = {
    "fur": Material("#8d88ad", "#4d4576"),
    "muzzle": Material("#e6dae0", "#a38fb5"),
    "fleece": Material("#fff4dc", "#cfa9b0"),
    "horn": Material("#f0c08a", "#ad6c5c"),
    "hoof": Material("#4a4060", "#29223f"),
    "bronze": Material("#f2b53c", "#a55a2a", roughness=0.25),
    "patina": Material("#3fb59b", "#1f6570"),
    "trousers": Material("#3f7a55", "#214547"),
    "cloth": Material("#8e2f63", "#521c4c"),
    "rope": Material("#f06a3c", "#a5313f"),
    "eyes": Material("#ffffff", unlit=True),
    "lines": Material("#1f1430", unlit=True),
    "mouth": Material("#ffffff", unlit=True),
}


def build() -> Document:
    rig = skeleton.rig()
    document = Document(PALETTE, rig)
    document.add_mesh("body", body.body(rig) + gear.gear(rig) + fleece.fleece() + skeleton.on_head(head.head()))
    document.add_mesh("face", skeleton.on_head(face.face()))
    for clip in moves.CLIPS:
        document.add_clip(clip)
    return document
