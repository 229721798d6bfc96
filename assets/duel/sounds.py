"""Synthesises the duel's sounds, and Ember's one line of speech."""

from collections.abc import Callable

import numpy as np
from scipy import signal

from kit.maths import Array

RATE = 24_000


def _times(seconds: float) -> Array:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def _noise(t: Array, low: float, high: float) -> Array:
    white = np.random.default_rng(1).standard_normal(len(t))
    band: Array = signal.sosfilt(signal.butter(2, (low, high), "bandpass", fs=RATE, output="sos"), white)
    return band / band.std()


def _tone(hertz: Array) -> Array:
    return np.sin(2 * np.pi * np.cumsum(hertz) / RATE)


def _finished(samples: Array, peak: float) -> Array:
    """Fades the end out, so that it does not click."""
    faded: Array = samples * np.minimum(1, np.arange(len(samples))[::-1] / (0.03 * RATE))
    return faded * peak / float(np.abs(faded).max())


def hit() -> Array:
    """A crack, and a thump that falls in pitch."""
    t = _times(0.5)
    crack, rumble = _noise(t, 900, 7000) * np.exp(-70 * t), _noise(t, 80, 700) * np.exp(-12 * t)
    return _finished(np.tanh(0.7 * crack + 0.4 * rumble + 2 * _tone(48 + 150 * np.exp(-28 * t)) * np.exp(-11 * t)), 0.7)


def whoosh() -> Array:
    """A rush of air that darkens as it passes."""
    t = _times(0.45)
    bright, dark = _noise(t, 1200, 3500) * np.exp(-(((t - 0.09) / 0.05) ** 2)), _noise(t, 200, 900)
    return _finished(0.6 * bright + dark * np.exp(-(((t - 0.17) / 0.1) ** 2)) * np.minimum(1, 30 * t), 0.35)


def bell() -> Array:
    """A struck bell, whose higher partials die first."""
    t = _times(1.6)
    ratios = (0.5, 1, 1.19, 1.5, 2, 2.51, 3.01, 4.1)
    return _finished(np.sum([np.sin(2 * np.pi * 392 * r * t) * np.exp(-(1.5 + 1.2 * r) * t) for r in ratios], 0), 0.45)


def voice() -> Array:
    """Says "Saa, iku yo!", as the harmonics of a pitch under three moving formants."""
    t = _times(1.5)
    # Each key has a time, a loudness, a pitch and three formants.
    keys = np.array(
        [
            (0.12, 0, 330, 700, 1600, 3000),
            (0.16, 1, 340, 900, 1500, 3000),
            (0.42, 0.8, 260, 880, 1450, 3000),
            (0.50, 0, 240, 850, 1450, 3000),
            (0.70, 0, 260, 340, 2700, 3400),
            (0.74, 0.8, 270, 340, 2700, 3400),
            (0.84, 0.8, 290, 340, 2650, 3300),
            (0.86, 0, 300, 340, 2400, 3000),
            (0.95, 0, 350, 380, 1350, 2800),
            (0.97, 0.8, 360, 380, 1200, 2800),
            (1.05, 0.8, 360, 380, 1200, 2800),
            (1.11, 0.6, 340, 350, 2400, 3200),
            (1.20, 1, 310, 590, 1080, 3000),
            (1.38, 0.8, 270, 580, 1000, 3000),
            (1.47, 0, 240, 560, 1000, 3000),
        ]
    )
    loudness, pitch, *formants = (np.interp(t, keys[:, 0], column) for column in keys.T[1:])
    voiced = np.zeros_like(t)
    for harmonic in range(1, 20):
        hertz = harmonic * pitch * (1 + 0.006 * np.sin(2 * np.pi * 5.5 * t))
        poles = [1 / np.abs(1 - (hertz / one) ** 2 + 1j * hertz * (70 + 0.04 * one) / one**2) for one in formants]
        voiced += np.prod(poles, 0) * _tone(hertz) / harmonic**0.7
    level = np.sqrt(np.convolve(voiced**2, signal.windows.hann(600) / 300, "same"))
    s_sound = _noise(t, 5000, 9000) * np.interp(t, (0, 0.06, 0.12, 0.15), (0, 0.2, 0.2, 0))
    k_sound = _noise(t, 1300, 2200) * np.interp(t, (0.925, 0.93, 0.96), (0, 0.3, 0))
    return _finished(loudness * voiced / level + s_sound + k_sound, 0.6)


SOUNDS: dict[str, Callable[[], Array]] = {"hit": hit, "whoosh": whoosh, "bell": bell, "voice": voice}
