"""Toll, a ram who boxes with a temple bell on each arm."""

from kit.export import Document
from kit.mesh import Material
from toll import body, face, fleece, gear, head, moves, skeleton

PALETTE = {
    "fur": Material("#c47f56", "#7d4555"),
    "face": Material("#c47f56", "#7d4555"),
    "muzzle": Material("#f0cfae", "#b5848a"),
    "fleece": Material("#fff8e8", "#bfa5c4"),
    "horn": Material("#969cd8", "#504c92"),
    "hoof": Material("#4a4060", "#29223f"),
    "bronze": Material("#f7bd3e", "#b8682e", roughness=0.25),
    "patina": Material("#3fb59b", "#1f6570"),
    "trousers": Material("#45a070", "#20585a"),
    "cloth": Material("#b5355f", "#682050"),
    "rope": Material("#f3e2c4", "#b08c9c"),
    "teeth": Material("#fffbf0", "#e2d6e6"),
    "mouth": Material("#7a1c3c", "#5c1436"),
    "lines": Material("#1f1430", "#1f1430"),
    "eyes": Material("#ffffff", unlit=True),
}


def build() -> Document:
    rig = skeleton.rig()
    document = Document(PALETTE, rig)
    document.add_mesh("body", body.body(rig) + gear.gear(rig) + fleece.fleece())
    document.add_mesh("face", skeleton.on_head(head.head()))
    document.add_mesh("features", skeleton.on_head(face.face()))
    for clip in moves.CLIPS:
        document.add_clip(clip)
    return document
