"""A temple terrace above the clouds, at dusk. The fight runs along X, and is seen from +Z."""

from kit.export import Document
from kit.mesh import Material
from stage import buildings, lanterns, plants, terrace

PALETTE = {
    "paving": Material("#ffffff", roughness=0.7),
    "stone": Material("#7d7a9c"),
    "lacquer": Material("#8f3a4c", roughness=0.6),
    "roof": Material("#2f4a66", roughness=0.6),
    "brass": Material("#b88a4a", roughness=0.5),
    "bark": Material("#43304c"),
    "blossom": Material("#ffffff", roughness=1, emission="#2a1430"),
    "grass": Material("#3c6470", roughness=1),
    "paper": Material("#ffffff", unlit=True),
}


def build() -> Document:
    document = Document(PALETTE)
    document.add_mesh("paving", terrace.paving())
    document.add_mesh("balustrade", terrace.balustrade())
    document.add_mesh("belfry", buildings.belfry().turned(y=-24).moved((5.6, 0, -7.2)))
    document.add_mesh("lanterns", lanterns.lanterns())
    document.add_mesh("tree", plants.tree().moved((-5.3, 0, -5.6)))
    document.add_mesh("petals", plants.petals())
    document.add_mesh("foreground", plants.foreground())
    return document
