"""Rebuilds the duel's GLBs beside this script: all of them, or those named as arguments."""

import argparse
from pathlib import Path

import ember
import sky
import stage
import toll

MODELS = {"ember": ember.build, "toll": toll.build, "stage": stage.build, "sky": sky.build}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", metavar="MODEL", help=", ".join(MODELS))
    names = parser.parse_args().models or list(MODELS)
    if unknown := sorted(set(names) - set(MODELS)):
        parser.error(f"no model '{unknown[0]}'; choose from {', '.join(MODELS)}")
    for name in names:
        path = Path(__file__).with_name(f"{name}.glb")
        document = MODELS[name]()
        document.save(path)
        print(f"{path.name}: {document.triangles:,} triangles, {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
