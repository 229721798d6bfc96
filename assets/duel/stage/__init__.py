"""A temple terrace above the clouds, at dusk. The fight runs along X, and is seen from +Z."""

from kit.export import Document
from kit.mesh import Material
from stage import buildings, lanterns, plants, terrace

PALETTE = {
    "paving": Material("#ffffff", roughness=0.7),
    "stone": Material("#66648c"),
    "lacquer": Material("#6e3558", emission="#22102a", roughness=0.6),
    "roof": Material("#2f4570", emission="#101430", roughness=0.6),
    "brass": Material("#b88a4a", emission="#4a2a1c", roughness=0.5),
    "bark": Material("#4a3658", emission="#100a1c"),
    "blossom": Material("#ffffff", roughness=1, emission="#38183e"),
    "grass": Material("#3c6470", roughness=1),
    # Emission, which still glows when a scene shades the whole stage as pbr.
    "flame": Material("#000000", emission="#ffd88e", roughness=1),
    "paper": Material("#000000", emission="#ffa862", roughness=1),
    "paper_rim": Material("#000000", emission="#ea6a4c", roughness=1),
}


def build() -> Document:
    document = Document(PALETTE)
    document.add_mesh("paving", terrace.paving())
    document.add_mesh("balustrade", terrace.balustrade())
    document.add_mesh("belfry", buildings.belfry().turned(y=-24).moved((5.9, 0, -7.4)))
    document.add_mesh("lanterns", lanterns.lanterns())
    document.add_mesh("tree", plants.tree().moved((-5.5, 0, -5.6)))
    document.add_mesh("petals", plants.petals())
    document.add_mesh("foreground", plants.foreground())
    return document
