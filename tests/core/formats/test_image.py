from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from cannonade_core.formats.image import decode_image


@pytest.mark.parametrize(("most", "factor"), [(512, 1), (100, 3)])
@pytest.mark.parametrize("mode", ["RGBA", "RGB", "P", "L"])
def test_an_image_comes_out_as_if_it_were_scaled_in_one_piece(mode, most, factor):
    pixels = np.random.default_rng(1).integers(0, 256, (300, 7, 4), np.uint8)
    Image.fromarray(pixels).convert(mode).save(file := BytesIO(), "PNG")
    whole = Image.open(file).convert("RGBA").reduce(factor)
    assert decode_image(file.getvalue(), most).tobytes() == whole.tobytes()
