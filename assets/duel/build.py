"""Rebuilds the duel's files beside this script: all of them, or those named as arguments."""

import argparse
from pathlib import Path

import numpy as np
import soundfile
from PIL import Image

import ember
import runner
import sky
import stage
import toll
from ember import maps
from sounds import RATE, SOUNDS

MODELS = {"ember": ember.build, "toll": toll.build, "stage": stage.build, "sky": sky.build, "runner": runner.build}
TEXTURES = {"ember_face": maps.face_map, "ember_shadow": maps.painted_shadow}
NAMES = [*MODELS, *TEXTURES, *SOUNDS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
    names = parser.parse_args().names or NAMES
    if unknown := sorted(set(names) - set(NAMES)):
        parser.error(f"nothing is named '{unknown[0]}'; choose from {', '.join(NAMES)}")
    for name in names:
        if name in SOUNDS:
            soundfile.write(Path(__file__).with_name(f"{name}.flac"), SOUNDS[name](), RATE, "PCM_16")
            continue
        if name in TEXTURES:
            levels = np.round(255 * TEXTURES[name]()).astype(np.uint8)
            Image.fromarray(levels).save(Path(__file__).with_name(f"{name}.png"))
            continue
        path = Path(__file__).with_name(f"{name}.glb")
        document = MODELS[name]()
        document.save(path)
        print(f"{path.name}: {document.triangles:,} triangles, {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
