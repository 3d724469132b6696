"""One small map, written out in each of the three formats."""

import io
import json
import zipfile

from PIL import Image, ImageDraw

DOMINATION = """\
; Four lands round a bay
name Bay of Tests

[files]
pic bay_pic.png
map bay_map.gif
crd bay.cards

[continents]
Mainland 3 yellow
Outer_Isles 0 #80ff8f

[countries]
1 Höhe 1 30 30
2 Long_Marsh 1 90 30
3 Cape 1 30 70
4 Skerry 2 95 75

[borders]
1 2 3
2 1 4
3 1
4 2 3
"""

CARDS = """\
[cards]
Cannon 1
Cavalry 2
Infantry 2
wildcard

[missions]
0 3 1 0 0 0 Hold three lands
"""

CONQUEST = """\
[Map]
author=Nobody
image=Bay of Tests.bmp

[Continents]
Mainland=3
Outer Isles=0

[Territories]
Höhe,30,30,Mainland,Long Marsh,Cape
Long Marsh,90,30,Mainland,Höhe,Skerry
Cape,30,70,Mainland,Höhe

Skerry,95,75,Outer Isles,Long Marsh,Cape
"""

NEIGHBOURS = {
    "Höhe": ("Long Marsh", "Cape"),
    "Long Marsh": ("Höhe", "Skerry"),
    "Cape": ("Höhe",),
    "Skerry": ("Long Marsh", "Cape"),
}
SIZE = (120, 100)
BOXES = ((10, 10, 58, 48), (60, 10, 110, 48), (10, 50, 58, 90), (85, 65, 105, 85))


def native():
    """A fresh document, for a test to break."""
    return {
        "format": 1,
        "board": {
            "title": "Bay of Tests",
            "territories": {
                name: {"neighbours": list(neighbours), "card": "infantry"}
                for name, neighbours in NEIGHBOURS.items()
            },
            "regions": {
                "Mainland": {"bonus": 3, "territories": ["Höhe", "Long Marsh", "Cape"]},
                "Outer Isles": {"bonus": 0, "territories": ["Skerry"]},
            },
            "paths": {"tour": ["Cape", "Höhe"]},
        },
        "art": {
            "width": SIZE[0],
            "height": SIZE[1],
            "plots": {
                name: {
                    "badge": [(x0 + x1) / 2, (y0 + y1) / 2],
                    "shapes": [[[x0, y0], [x1, y0], [x1, y1], [x0, y1]]],
                }
                for name, (x0, y0, x1, y1) in zip(NEIGHBOURS, BOXES, strict=True)
            },
            "lanes": [{"ends": ["Skerry", "Cape"], "strokes": [[[85, 75], [58, 75]]]}],
            "regions": {"Mainland": {"colour": "#ddeeff"}},
            "motifs": {"buoy": [{"type": "ellipse", "centre": [0, 0], "radii": [2, 2]}]},
            "over": [
                {"type": "stamp", "motif": "buoy", "at": [[70, 60]]},
                {
                    "type": "line",
                    "points": [[0, 95], [99, 95]],
                    "colour": "#ffffff",
                    "dash": [3, 2],
                },
                {"type": "text", "at": [70, 92], "text": "Bay", "size": 5, "colour": "#ffffff"},
            ],
        },
    }


def saved(image, kind="PNG"):
    buffer = io.BytesIO()
    image.save(buffer, kind)
    return buffer.getvalue()


def boxes(fills, background):
    image = Image.new("RGB", SIZE, background)
    for box, fill in zip(BOXES, fills, strict=True):
        ImageDraw.Draw(image).rectangle(box, fill)
    return image


def domination_files():
    return {
        "bay.map": DOMINATION.encode(),
        "bay.cards": CARDS.encode(),
        "bay_pic.png": saved(boxes(["olive"] * 4, "navy")),
        "bay_map.gif": saved(boxes([(n, n, n) for n in (1, 2, 3, 4)], "white"), "GIF"),
    }


def conquest_files():
    return {
        "Bay of Tests.map": CONQUEST.encode(),
        "Bay of Tests.bmp": saved(boxes(["white"] * 4, "navy"), "BMP"),
    }


def native_files():
    return {"bay.json": json.dumps(native(), indent=1).encode()}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return buffer.getvalue()
