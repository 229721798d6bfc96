"""Ember's clips. She leads with her left, so her chest opens to a camera on her right."""

import numpy as np

from kit.clips import Clip, keyed, nudged, stepping
from kit.maths import bell
from kit.pose import Pose

STANCE: Pose = {
    "hips": (0, 0.82, -0.02),
    "pelvis": (6, -42, 0),
    "bend": (4, -6, -7),
    "look": (6, -37, 0),
    "wind": (0, 0.15, -0.55),
    "blink": 0,
    "shout": 0,
    "smile": 0,
    "wince": 0,
    "glance": 1,
    "left_hand": (0.08, 1.19, 0.52),
    "left_elbow": (0.3, -1, 0),
    "left_palm": (-0.5, -1, 0.3),
    "left_wrist": 45,
    "left_grip": 0.16,
    "right_hand": (-0.27, 0.99, -0.03),
    "right_elbow": (0.1, -0.3, -1),
    "right_palm": (0.6, 1, 0),
    "right_wrist": 0,
    "right_grip": 1,
    "left_foot": (0.08, 0, 0.5),
    "left_ankle": (0, -8),
    "right_foot": (-0.22, 0, -0.4),
    "right_ankle": (18, -72),
}

GATHER: Pose = {
    **STANCE,
    "hips": (-0.03, 0.73, -0.16),
    "pelvis": (8, -62, 0),
    "bend": (16, -38, 4),
    "look": (11, -38, 0),
    "wind": (0, 0.7, -0.2),
    "left_hand": (-0.42, 0.9, -0.2),
    "left_elbow": (-0.6, -0.6, 1),
    "left_palm": (0, -1, 0),
    "left_wrist": -5,
    "left_grip": 0.3,
    "right_hand": (-0.34, 0.68, -0.42),
    "right_elbow": (0.3, 0.3, -1),
    "right_palm": (0.2, 1, 0.7),
    "right_wrist": -10,
    "right_grip": 0.3,
    "right_ankle": (0, -72),
}

THROW: Pose = {
    **STANCE,
    "hips": (0.02, 0.7, 0.2),
    "pelvis": (12, -46, -17),
    "bend": (2, -14, -8),
    "look": (4, -35, -4),
    "wind": (0, 0.6, -2.2),
    "shout": 1,
    "left_hand": (0.02, 1.12, 1.03),
    "left_palm": (-0.45, -1, 0.1),
    "left_wrist": 72,
    "left_grip": 0.08,
    "right_hand": (-0.24, 0.94, -0.3),
    "right_elbow": (0.2, 0.8, -0.6),
    "right_palm": (1, 0, 0.2),
    "right_wrist": -10,
    "left_foot": (0.08, 0, 0.72),
    "right_ankle": (28, -72),
}

REEL: Pose = {
    **STANCE,
    "hips": (0, 0.83, -0.2),
    "pelvis": (-10, -34, 6),
    "bend": (-22, -4, 8),
    "look": (-24, -40, 8),
    "wind": (0, 0.4, 0.5),
    "wince": 1,
    "glance": 0,
    "left_hand": (0.16, 1.42, 0.16),
    "left_wrist": 20,
    "left_grip": 0.3,
    "right_hand": (-0.36, 0.86, -0.7),
    "right_elbow": (0.3, 0.5, -1),
    "right_palm": (-0.3, 0, 1),
    "right_grip": 0.3,
    "left_foot": (0.08, 0.1, 0.48),
    "left_ankle": (-22, -8),
    "right_ankle": (0, -72),
}

CHEER: Pose = {
    **STANCE,
    "hips": (-0.1, 0.965, -0.22),
    "pelvis": (0, -50, -9),
    "bend": (-8, -4, 17),
    "look": (-3, -62, 8),
    "smile": 1,
    "glance": -0.8,
    "wind": (0.2, 0.2, -0.8),
    "left_hand": (0.0, 1.84, 0.06),
    "left_elbow": (0.6, 0, 1),
    "left_palm": (-1, 0, 0),
    "left_wrist": -8,
    "left_grip": 1,
    "right_hand": (-0.245, 1.08, -0.385),
    "right_elbow": (-0.4, 0, -1),
    "right_palm": (0.7, 0, -0.7),
    "right_wrist": -25,
    "left_foot": (-0.04, 0, 0.26),
    "left_ankle": (26, -20),
    "right_ankle": (0, -72),
}


def _bouncing(phase: float, size: float) -> Pose:
    """The stance on a beat that reaches the chest, hands and head late."""
    hips, chest, hands = (np.sin(2 * np.pi * phase - lag) * size for lag in (0, 0.6, 1.0))
    return nudged(
        STANCE,
        hips=(0, 0.024 * hips, 0.006 * hips),
        bend=(-2.5 * chest, 0, 0),
        look=(-1.5 * hands, 0, 0),
        left_hand=(0, 0.028 * hands, 0.008 * chest),
        right_hand=(0, 0.028 * hands, 0),
        left_wrist=-5 * chest,
        right_ankle=(5 * hips, 0),
    )


def _idle(t: float) -> Pose:
    return nudged(_bouncing(t / 0.6, 1), blink=bell(t, 1.8, 0.06))


def _walk(t: float) -> Pose:
    narrow = nudged(
        _bouncing(t / 0.4, 0.6),
        hips=(0, 0.03, 0.02),
        left_foot=(0, 0, -0.14),
        right_foot=(0.03, 0, 0.2),
        right_ankle=(0, 28),
    )
    return stepping(narrow, t / 0.8, stride=0.384, height=0.08)


def _attack() -> Clip:
    coiled = nudged(GATHER, hips=(0, -0.025, -0.025), bend=(3, -7, 0), shout=0.2, left_foot=(0, 0.04, -0.03))
    passing = nudged(
        STANCE, hips=(0, -0.06, 0.02), left_hand=(-0.26, -0.2, -0.08), right_hand=(-0.08, -0.14, -0.26), shout=0.8
    )
    passing = nudged(
        passing, left_foot=(0, 0.07, 0.1), right_grip=-0.7, right_palm=(0.1, -0.8, 0.8), wind=(0, 0.3, -0.5)
    )
    overshoot = nudged(THROW, hips=(0, -0.015, 0.03), bend=(3, -4, -3), left_hand=(0, 0, 0.06))
    held = nudged(THROW, hips=(0, 0.01, -0.015), left_hand=(0, 0.01, -0.04), shout=-0.3, wind=(0, -0.2, 0.6))
    back = nudged(STANCE, hips=(0, -0.02, 0.02), left_foot=(0, 0.06, 0.08), right_hand=(-0.04, -0.06, -0.06))
    keys = {0: STANCE, 0.2: GATHER, 0.37: coiled, 0.44: passing, 0.5: overshoot, 0.63: THROW, 0.95: held}
    # The fist swings in with its palm forward, since a palm that lines up with the forearm would spin.
    keys[1.05] = nudged(passing, shout=-0.6, left_hand=(0.22, 0.16, 0.36), right_grip=0.7, hips=(0, 0, 0.08))
    return keyed("attack", keys | {1.17: back, 1.3: nudged(STANCE, hips=(0, -0.02, 0)), 1.4: STANCE})


def _hit() -> Clip:
    furthest = nudged(REEL, hips=(0, -0.02, -0.04), bend=(-4, 0, 0), left_hand=(0, 0.05, -0.05))
    slump = nudged(STANCE, hips=(0, -0.08, -0.08), bend=(16, 0, 0), look=(14, 0, 0), left_hand=(0, -0.16, -0.12))
    return keyed(
        "hit", {0: STANCE, 0.07: REEL, 0.23: furthest, 0.47: nudged(slump, wince=0.3, glance=-0.5), 0.7: STANCE}
    )


def _win() -> Clip:
    crouch = nudged(STANCE, hips=(-0.03, -0.1, -0.08), bend=(20, -8, 0), look=(18, -16, 0), blink=1)
    crouch = nudged(
        crouch, left_hand=(-0.16, -0.2, -0.3), left_grip=0.84, left_wrist=-45, right_hand=(-0.02, -0.08, -0.08)
    )
    rising = nudged(CHEER, hips=(0.02, -0.07, 0.02), left_hand=(-0.12, -0.42, 0.18), left_foot=(0, 0.08, 0.12))
    peak = nudged(CHEER, hips=(0, 0.02, 0), bend=(-6, 0, 3), look=(-10, 0, 0), left_hand=(0, 0.07, 0), blink=1)
    keys = {0: STANCE, 0.3: crouch, 0.45: rising, 0.57: peak, 0.8: nudged(CHEER, blink=1), 0.93: CHEER, 1.3: CHEER}
    return keyed("win", keys | {1.6: CHEER, 1.67: nudged(CHEER, blink=1), 1.77: CHEER, 2.2: CHEER})


CLIPS = [Clip("idle", 2.4, _idle, loop=True), Clip("walk", 0.8, _walk, loop=True), _attack(), _hit(), _win()]
