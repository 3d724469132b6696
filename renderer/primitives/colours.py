"""The colours that every picture shares."""

RGB = tuple[int, int, int]
RGBA = tuple[int, int, int, int]

COLOURS = ("red", "blue", "yellow", "green", "purple", "orange")

# Chosen to stay apart under the three kinds of colour blindness.
SIDES: dict[str, RGB] = {
    "red": (217, 33, 33),
    "blue": (74, 144, 245),
    "yellow": (255, 238, 77),
    "green": (98, 223, 168),
    "purple": (118, 56, 176),
    "orange": (236, 140, 28),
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
