"""The colours that every picture shares."""

from math import dist

RGB = tuple[int, int, int]
RGBA = tuple[int, int, int, int]

COLOURS = ("red", "blue", "yellow", "green", "purple", "orange", "pink", "brown")

# Chosen to stay apart under the three kinds of colour blindness.
SIDES: dict[str, RGB] = {
    "red": (217, 33, 33),
    "blue": (74, 144, 245),
    "yellow": (255, 238, 77),
    "green": (98, 223, 168),
    "purple": (118, 56, 176),
    "orange": (236, 140, 28),
    "pink": (245, 180, 255),
    "brown": (90, 30, 30),
    "neutral": (153, 154, 157),
}
# What land can be filled with.
FILLS: dict[str, RGB] = {**SIDES, "empty": (224, 232, 240), "fog": (58, 68, 88)}

INK = (9, 14, 24)
SEA = (18, 32, 51)
PANEL = (32, 44, 64)
WHITE = (255, 255, 255)
MUTED = (164, 178, 200)
GOLD = (255, 204, 84)
GAIN = (16, 122, 62)
LOSS = (150, 14, 34)
# Left to the games. They too stay apart from the players' colours.
MOSS = (95, 127, 89)
MAGENTA = (255, 48, 214)
LIME = (178, 255, 72)
# Pillow matches colours on six bits a channel, so closer entries could be taken for each other.
LEAST_GAP = 11


def mix(base: RGB, other: RGB, share: float) -> RGB:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return red, green, blue


def legible_on(background: RGB) -> RGB:
    red, green, blue = background
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 130 else WHITE


def parse(colour: str) -> RGBA:
    """Read "#rrggbb" or "#rrggbbaa"."""
    red, green, blue, alpha = bytes.fromhex(f"{colour[1:]}ff"[:8])
    return red, green, blue, alpha


def shades(fill: RGB) -> list[RGB]:
    return [*(mix(fill, INK, share) for share in (0.15, 0.45, 0.62)), mix(fill, WHITE, 0.5)]


def common_colours() -> list[RGB]:
    fills = [*SIDES.values(), MOSS, FILLS["empty"], FILLS["fog"]]
    colours = [INK, SEA, PANEL, WHITE, MUTED, GOLD, GAIN, LOSS, LIME, MAGENTA, *fills]
    # The steps between them are what smooths edges and shades borders.
    steps = [mix(INK, WHITE, step / 4) for step in range(1, 4)]
    steps += [mix(PANEL, MUTED, step / 4) for step in range(1, 4)]
    steps += [shade for fill in fills for shade in shades(fill)]
    for accent in (GOLD, GAIN, LOSS, LIME):
        steps += [mix(accent, INK, 0.33), mix(accent, INK, 0.66), mix(accent, WHITE, 0.5)]
    steps.append(mix(MAGENTA, INK, 0.5))
    for step in steps:
        if all(dist(step, colour) >= LEAST_GAP for colour in colours):
            colours.append(step)
    return colours
