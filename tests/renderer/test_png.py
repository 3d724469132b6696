from io import BytesIO
from random import Random

import pytest
from PIL import Image

from renderer.primitives.png import as_png


@pytest.mark.parametrize("size", [(1, 1), (7, 3), (256, 64)])
def test_a_palette_picture_reads_back_the_same(size):
    chance = Random(1)
    picture = Image.frombytes("P", size, chance.randbytes(size[0] * size[1]))
    picture.putpalette(chance.randbytes(3 * 256))

    data = as_png(picture)

    Image.open(BytesIO(data)).verify()
    assert Image.open(BytesIO(data)).convert("RGB").tobytes() == picture.convert("RGB").tobytes()
