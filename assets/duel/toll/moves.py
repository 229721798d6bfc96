"""Toll's clips. He leads with his right, so his chest opens to a camera on his left."""

import numpy as np

from kit.clips import Clip, keyed, nudged, stepping
from kit.maths import bell
from kit.pose import Pose

STANCE: Pose = {
    "hips": (0, 0.79, -0.04),
    "pelvis": (6, 44, 0),
    "bend": (10, 2, 4),
    "look": (8, 26, 0),
    "wind": (0, 0, -0.25),
    "blink": 0,
    "shout": 0,
    "smile": 0,
    "right_hand": (-0.14, 1.3, 0.88),
    "right_elbow": (-0.4, -1, 0),
    "right_palm": (1, 0.2, -0.4),
    "right_wrist": -8,
    "right_grip": 1,
    "left_hand": (0.7, 0.9, -0.2),
    "left_elbow": (-0.1, 0.1, -1),
    "left_palm": (-0.8, 0.2, 1),
    "left_wrist": -8,
    "left_grip": 1,
    "right_foot": (-0.12, 0, 0.6),
    "right_ankle": (0, 12),
    "left_foot": (0.42, 0, -0.4),
    "left_ankle": (0, 75),
}

WIND_UP: Pose = {
    **STANCE,
    "hips": (0.03, 0.8, -0.2),
    "pelvis": (-2, 66, -6),
    "bend": (-6, 30, -8),
    "look": (8, 30, 0),
    "right_hand": (0.1, 1.4, 0.78),
    "right_elbow": (-0.8, -0.8, 0.2),
    "right_palm": (0, -1, -0.3),
    "right_grip": 0.35,
    "right_wrist": 45,
    "left_hand": (0.2, 1.86, -0.78),
    "left_elbow": (0.1, -0.6, -1),
    "left_palm": (-0.3, -0.4, 1),
    "right_foot": (-0.12, 0.2, 0.5),
}

PUNCH: Pose = {
    **STANCE,
    "hips": (0.04, 0.7, 0.24),
    "pelvis": (20, 14, 0),
    "bend": (10, -26, -6),
    "look": (4, 18, 0),
    "wind": (0, 0.5, -1.2),
    "shout": 1,
    "right_hand": (-0.55, 1.1, -0.12),
    "right_elbow": (0, 1, -0.6),
    "right_palm": (1, 0.5, 0),
    "left_hand": (0.18, 1.12, 1.54),
    "left_elbow": (1, -0.3, -0.2),
    "left_palm": (-1, -0.35, 0),
    "left_wrist": 0,
    "right_foot": (-0.12, 0, 0.88),
    "left_ankle": (24, 48),
}

REEL: Pose = {
    **STANCE,
    "hips": (0, 0.82, -0.2),
    "pelvis": (-8, 40, -5),
    "bend": (-10, 6, -10),
    "look": (-20, 30, -8),
    "wind": (0, 0.4, 0.5),
    "blink": 1,
    "shout": 1,
    "right_hand": (-0.3, 1.62, 0.56),
    "right_grip": 0.3,
    "left_hand": (0.6, 0.92, -0.66),
    "left_grip": 0.3,
    "right_foot": (-0.12, 0.16, 0.54),
    "right_ankle": (-24, 12),
}

FLEX: Pose = {
    **STANCE,
    "hips": (0.04, 0.83, -0.04),
    "pelvis": (-2, 66, 0),
    "bend": (-8, 4, 0),
    "look": (-6, 52, 0),
    "smile": 1,
    "right_hand": (-0.24, 1.94, 0.6),
    "right_elbow": (-0.3, -0.6, 1),
    "right_palm": (0.3, -0.3, -1),
    "right_wrist": -30,
    "left_hand": (0.2, 1.94, -0.72),
    "left_elbow": (0.3, -0.6, -1),
    "left_palm": (-0.3, -0.3, 1),
    "left_wrist": -30,
}


def _breathing(phase: float, size: float) -> Pose:
    """The stance on a slow swell that reaches the chest and the bells late."""
    hips, chest, hands = (np.sin(2 * np.pi * phase - lag) * size for lag in (0, 0.5, 1.1))
    return nudged(
        STANCE,
        hips=(0, 0.022 * hips, 0),
        bend=(-3.5 * chest, 0, 0),
        look=(-2 * hands, 0, 0),
        right_hand=(0, 0.045 * hands, -0.015 * chest),
        left_hand=(0.01 * chest, 0.04 * hands, 0),
    )


def _idle(t: float) -> Pose:
    return nudged(_breathing(t / 1.2, 1), blink=bell(t, 0.9, 0.06))


def _walk(t: float) -> Pose:
    sway = np.sin(2 * np.pi * t)
    narrow = nudged(
        _breathing(t / 0.5, 0.8),
        hips=(-0.03 * sway, 0.0, 0.0),
        bend=(0, 5 * sway, 0),
        left_hand=(0, 0, -0.06 * sway),
        right_foot=(0, 0, -0.16),
        left_foot=(-0.08, 0, 0.26),
        left_ankle=(0, -30),
    )
    return stepping(narrow, t, stride=0.42, height=0.11)


def _attack() -> Clip:
    coiled = nudged(WIND_UP, hips=(0, 0, -0.03), bend=(-3, 7, 0), left_hand=(-0.08, 0.03, 0), shout=0.3)
    passing = nudged(STANCE, hips=(0, 0, 0.1), pelvis=(0, -10, 0), left_hand=(0.05, 0.5, 0.4), shout=0.8)
    passing = nudged(passing, right_hand=(-0.1, -0.05, -0.2), right_foot=(0, 0.14, 0.16), left_palm=(0, -0.6, -0.6))
    overshoot = nudged(PUNCH, hips=(0, -0.02, 0.04), bend=(3, -5, 0), left_hand=(0, 0, 0.08))
    held = nudged(PUNCH, hips=(0, 0, -0.02), left_hand=(0, -0.06, -0.06), shout=-0.5, wind=(0, -0.4, 0.8))
    back = nudged(STANCE, hips=(0, -0.02, 0.08), left_hand=(-0.1, 0.04, 0.6), right_foot=(0, 0.09, 0.12))
    keys = {0: STANCE, 0.3: WIND_UP, 0.47: coiled, 0.55: passing, 0.63: overshoot, 0.77: PUNCH, 1.05: held}
    return keyed("attack", keys | {1.3: back, 1.47: nudged(STANCE, hips=(0, -0.025, 0)), 1.6: STANCE})


def _hit() -> Clip:
    furthest = nudged(REEL, hips=(0, -0.02, -0.04), bend=(-4, 0, 0), right_hand=(0, 0.08, -0.06))
    slump = nudged(STANCE, hips=(0, -0.07, -0.06), bend=(12, 0, 0), look=(14, 0, 0), right_hand=(0, -0.22, -0.05))
    return keyed("hit", {0: STANCE, 0.07: REEL, 0.27: furthest, 0.53: nudged(slump, blink=0.4), 0.8: STANCE})


def _win() -> Clip:
    crouch = nudged(STANCE, hips=(0, -0.1, 0), pelvis=(4, 16, 0), bend=(14, 0, 0), look=(20, 26, 0), blink=1)
    crouch = nudged(crouch, right_hand=(0.44, -0.52, -0.34), right_elbow=(0, 1, 1), left_hand=(-0.14, -0.14, 0.2))
    rising = nudged(FLEX, hips=(0, -0.04, 0), right_hand=(0.1, -0.5, 0.45), left_hand=(0.45, -0.5, -0.25))
    peak = nudged(FLEX, hips=(0, 0.03, 0), look=(-22, 0, 0), right_hand=(0, 0.2, 0.1), left_hand=(0, 0.2, -0.1))
    keys = {0: STANCE, 0.33: crouch, 0.45: crouch, 0.6: rising, 0.73: nudged(peak, shout=1, smile=-1)}
    return keyed("win", keys | {1.0: nudged(FLEX, shout=1, smile=-1, look=(-12, 0, 0)), 1.6: FLEX, 2.2: FLEX})


CLIPS = [Clip("idle", 2.4, _idle, loop=True), Clip("walk", 1.0, _walk, loop=True), _attack(), _hit(), _win()]
