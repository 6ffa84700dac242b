"""Image files in mods: textures and icons. Their size is checked before any pixel is decoded."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_SIDE = 8192
MAX_PIXELS = MAX_SIDE**2
_STRIP_ROWS = 64
_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "TGA")


class ImageError(ValueError):
    """An image cannot be used. Its text completes "the image ...", and `hint` is the fix."""

    def __init__(self, message: str, hint: str = "save it again, as a PNG") -> None:
        super().__init__(message)
        self.hint = hint


def image_size(content: bytes, most: int = MAX_SIDE) -> tuple[int, int]:
    """Return an image's width and height, of which neither may pass `most`.

    Raises `ImageError`, also for the damage that shows without decoding, such as a cut-off PNG.
    """
    with _opened(content, most) as image:
        image.verify()
        return image.size


def decode_image(content: bytes, most: int) -> "Image":
    """Return an image as RGBA, scaled down if a side is longer than `most`. Raises `ImageError`."""
    from PIL import Image

    with _opened(content, MAX_SIDE) as image:
        (width, height), factor = image.size, max(max(image.size) // most, 1)
        whole = Image.new("RGBA", (-(-width // factor), -(-height // factor)))
        # In strips, since converting and scaling each take a copy: 256 MiB of the largest image.
        for top in range(0, height, rows := _STRIP_ROWS * factor):
            strip = image.crop((0, top, width, min(top + rows, height)))
            # Pillow would clip 16 bits of grey to 8, where it should scale them.
            strip = strip.point(lambda grey: grey / 257) if strip.mode.startswith("I") else strip
            whole.paste(strip.convert("RGBA").reduce(factor), (0, top // factor))
    whole.thumbnail((most, most))
    return whole


@contextmanager
def _opened(content: bytes, most: int) -> Iterator["Image"]:
    from PIL import Image, UnidentifiedImageError  # Most loads read no image.

    too_large = ImageError(f"is larger than {most} x {most} pixels", "scale it down")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(content), formats=_FORMATS)
        if max(image.size) > most:
            raise too_large
        yield image
    except ImageError:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise ImageError("is not a PNG, JPEG, WebP, BMP or TGA image") from None
    except Exception as error:  # Each of Pillow's decoders has errors of its own.
        raise ImageError(f"is damaged ({error})") from None
