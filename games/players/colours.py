"""The shades of a club's accent colour, each moved as little as keeps its text readable."""

from colorsys import hls_to_rgb, rgb_to_hls
from functools import lru_cache
from typing import NamedTuple

USUAL_ACCENT = "#2c6841"
# WCAG asks for 4.5.
READABLE = 4.6
GOLD, WHITE = "#f2c14e", "#ffffff"


class Scheme(NamedTuple):
    """What base.css puts on the accent's wash, and what it puts the accent on."""

    texts: tuple[str, ...]
    grounds: tuple[str, ...]
    wash_lightness: float


LIGHT = Scheme(("#665f51", "#a63a28", "#2c6841"), ("#eee8d7", "#fcefc7", "#f9e2db"), 0.9)
DARK = Scheme(("#aab0a3", "#f29c88", "#8fcf9c"), ("#2b342c", "#40371a", "#45261f"), 0.18)


class Shades(NamedTuple):
    accent: str
    wash: str
    # Behind the menu.
    bar: str


class Palette(NamedTuple):
    light: Shades
    dark: Shades
    # Behind the projector's lists.
    night: str


@lru_cache(maxsize=8)
def palette(accent: str) -> Palette:
    accent = accent or USUAL_ACCENT
    bar = _readable(accent, (GOLD,), -1, 5.5)
    dark_bar, night = (_readable(bar, (WHITE,), -1, ratio) for ratio in (12.5, 15))
    return Palette(_shades(accent, LIGHT, -1, bar), _shades(accent, DARK, 1, dark_bar), night)


def contrast(one: str, other: str) -> float:
    """
    >>> round(contrast("#000000", "#ffffff")), round(contrast("#767676", "#ffffff"), 2)
    (21, 4.54)
    """
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _shades(accent: str, scheme: Scheme, direction: int, bar: str) -> Shades:
    hue, _lightness, saturation = rgb_to_hls(*_channels(accent))
    tint = _written(hue, scheme.wash_lightness, min(saturation, 0.35))
    wash = _readable(tint, scheme.texts, -direction)
    # Further than it need be in the dark, where a colour that only just passes looks dull.
    ratio = READABLE if direction < 0 else 6
    return Shades(_readable(accent, (*scheme.grounds, wash), direction, ratio), wash, bar)


def _readable(
    colour: str, against: tuple[str, ...], direction: int, ratio: float = READABLE
) -> str:
    """Lighter or darker, until it stands out on that side of each."""
    hue, lightness, saturation = rgb_to_hls(*_channels(colour))

    def stands_out(other: str) -> bool:
        is_beyond = (_luminance(colour) - _luminance(other)) * direction > 0
        return is_beyond and contrast(colour, other) >= ratio

    while not all(map(stands_out, against)):
        lightness = min(1, max(0, lightness + direction / 200))
        colour = _written(hue, lightness, saturation)
    return colour


def _channels(colour: str) -> list[float]:
    return [each / 255 for each in bytes.fromhex(colour[1:])]


def _written(hue: float, lightness: float, saturation: float) -> str:
    return "#" + bytes(round(255 * e) for e in hls_to_rgb(hue, lightness, saturation)).hex()


def _luminance(colour: str) -> float:
    linear = (
        e / 12.92 if e <= 0.04045 else ((e + 0.055) / 1.055) ** 2.4 for e in _channels(colour)
    )
    return sum(weight * each for weight, each in zip((0.2126, 0.7152, 0.0722), linear, strict=True))
