"""Clips as functions from time to a pose, and their baking, with follow-through, into frames."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.interpolate import PchipInterpolator

from kit.maths import Array, Y, about, array, length, smoothstep, stack, swing, unit
from kit.pose import Pose, Posed, solve
from kit.rig import Chain, Rig

FPS = 30
SUBSTEPS = 3
FLUTTER_SECONDS = 0.6
MOST_LAG = 0.45
"""How far a trailing tip may fall behind, in lengths of its bone. Any more and a sudden move folds the chain."""


@dataclass(frozen=True)
class Clip:
    name: str
    seconds: float
    pose: Callable[[float], Pose]
    loop: bool = False


def nudged(pose: Pose, **offsets: ArrayLike) -> Pose:
    return {**pose, **{name: array(pose[name]) + array(offset) for name, offset in offsets.items()}}


def keyed(name: str, keys: dict[float, Pose]) -> Clip:
    """A clip through timed poses. It never overshoots by itself, so planted feet stay put."""
    curves = {control: PchipInterpolator(list(keys), [pose[control] for pose in keys.values()]) for control in keys[0]}
    return Clip(name, max(keys), lambda t: {control: curve(t) for control, curve in curves.items()})


def stepping(pose: Pose, phase: float, stride: float, height: float) -> Pose:
    """Walks the feet in place. Each is down for 60% of the cycle, and slides back by `stride` at an even pace."""
    for side, delay in (("left", 0), ("right", 0.5)):
        t = (phase + delay) % 1
        lift = np.sin(np.pi * max(t - 0.6, 0) / 0.4)
        z = stride * (0.5 + (smoothstep(0.6, 1, t) - t) / 0.6)
        step = {f"{side}_foot": stack(0, height * lift, z), f"{side}_ankle": array((20 * lift, 0))}
        pose = nudged(pose, **step)
    return pose


def _clear_of_legs(point: Array, posed: Posed) -> Array:
    for side in ("left", "right"):
        hip, knee = posed.places[f"{side}UpperLeg"], posed.places[f"{side}LowerLeg"]
        nearest = hip + (knee - hip) * np.clip((point - hip) @ (knee - hip) / length(knee - hip) ** 2, 0, 1)
        point = nearest + unit(point - nearest) * max(float(length(point - nearest)), posed.rig.thigh_radius)
    return point


def _trail(chain: Chain, frames: list[Posed], winds: list[Array], order: list[int], period: float) -> None:
    """Runs each bone's tip as a damped spring through the frames in `order`; a frame's last visit counts."""
    rests = np.diff(chain.joints, axis=0)
    tips, speeds = np.zeros_like(rests), np.zeros_like(rests)
    dt = 1 / FPS / SUBSTEPS
    for visit, index in enumerate(order):
        posed, wind = frames[index], winds[index]
        turn = posed.turns[chain.parent]
        # What hangs follows its parent's heading, and hardly its tilt.
        heading = about(Y, chain.swivel * np.degrees(np.arctan2(-turn[2, 0], turn[0, 0])))
        for link, rest in enumerate(rests):
            bone, share = f"{chain.name}{link + 1}", (link + 1) / len(rests)
            root = posed.place(bone)
            wave = np.sin(2 * np.pi * index / FPS / period - link * 1.3 + len(chain.name))
            gust = (wind + array((0.12, 0.3, 0)) * wave * length(wind)) * chain.sail * share
            goal = root + unit(heading @ unit(rest) + gust) * length(rest)
            if visit == 0:
                tips[link] = goal
            for _ in range(SUBSTEPS):
                speeds[link] += ((goal - tips[link]) * chain.stiffness - speeds[link] * chain.stiffness**0.5) * dt
                tips[link] += speeds[link] * dt
            lag = tips[link] - goal
            tips[link] = goal + unit(lag) * min(float(length(lag)), MOST_LAG * float(length(rest)))
            tips[link] = root + unit(_clear_of_legs(tips[link], posed) - root) * length(rest)
            turn = swing(turn @ rest, tips[link] - root) @ turn
            posed.put(bone, turn)


def bake(rig: Rig, clip: Clip) -> tuple[list[Pose], list[Posed]]:
    count = round(clip.seconds * FPS)
    poses = [clip.pose(index / FPS) for index in range(count + 1)]
    frames = [solve(rig, pose) for pose in poses]
    # Springs settle first: over whole cycles for a loop, and otherwise on the opening pose.
    order = [*range(count)] * 3 if clip.loop else [0] * 15 + [*range(count + 1)]
    period = clip.seconds / round(clip.seconds / FLUTTER_SECONDS)
    for chain in rig.chains:
        _trail(chain, frames, [array(pose["wind"]) for pose in poses], order, period)
    if clip.loop:
        frames[-1] = frames[0]
    return poses, frames
