"""Draws the textures of the example mod `frostholm`, and records its music."""

from pathlib import Path
from random import Random

import soundfile
from PIL import Image, ImageDraw

from cannonade_arcade.audio.clip import render
from cannonade_core.formats.sound import SoundDef

MOD = Path(__file__).parent.parent / "mods" / "frostholm"

MELODY = """
E5:2 A5 B5 C6:2 | B5:2 G5 A5 E5:2 | F5:2 A5 G5 F5 D5 | E5:5 - |
E5:2 A5 B5 C6:2 | D6:2 B5 C6 A5:2 | F5:2 E5 D5 B4 G#5 | A5:5 - |
"""
CHORDS = (
    "A3+E4:6 | E3+B3:6 | D3+A3:6 | E3+G#3:6 | A3+E4:6 | G3+D4:3 F3+C4:3 | D3+A3:3 E3+B3:3 | A3:6"
)


def shaded(colour: tuple[int, int, int], random: Random) -> tuple[int, ...]:
    shade = random.uniform(0.86, 1.08)
    return tuple(round(channel * shade) for channel in colour)


def boards(random: Random) -> Image.Image:
    """A floor of planks, which repeats without a seam."""
    image = Image.new("RGB", (96, 96))
    draw = ImageDraw.Draw(image)
    for top in range(0, 96, 16):
        joint = random.randrange(4, 92)
        draw.rectangle((0, top, 95, top + 15), shaded((222, 200, 168), random))
        draw.line((0, top, 95, top), (130, 106, 84), 2)
        draw.line((joint, top, joint, top + 15), (130, 106, 84), 2)
    return image


def longhouse(random: Random) -> Image.Image:
    """On the left logs, with a door and lit windows. On the right shingles, under snow."""
    image = Image.new("RGB", (128, 64), (70, 44, 32))
    draw = ImageDraw.Draw(image)
    for top in range(0, 64, 6):
        draw.rectangle((0, top, 63, top + 4), shaded((176, 112, 62), random))
        for left in range(64 + top % 12 // 2, 128, 6):
            draw.rectangle((left, top, left + 4, top + 4), shaded((158, 74, 54), random))
    draw.rectangle((25, 42, 38, 63), (52, 34, 28))
    for left, top in ((8, 42), (46, 42), (27, 20)):
        draw.rectangle((left, top, left + 9, top + 9), (255, 214, 110), (52, 34, 28))
    for left in range(64, 128, 8):
        draw.rounded_rectangle((left, -8, left + 8, random.randint(24, 36)), 4, (226, 236, 246))
    return image


def main() -> None:
    for draw in (boards, longhouse):
        draw(Random(1)).save(MOD / "art" / f"{draw.__name__}.png", optimize=True)
    layers = {
        "bells": {"wave": "chime", "release": 0.9, "pan": 0.15, "notes": MELODY},
        "pipes": {"wave": "flute", "attack": 0.3, "release": 0.5, "volume": 0.3, "notes": CHORDS},
    }
    clip = render(SoundDef.model_validate({"tempo": 132, "reverb": 0.5, "layers": layers}), True)
    path = MOD / "sounds" / "snowfall.ogg"
    soundfile.write(path, clip.samples.mean(axis=1) / 2**15, clip.rate, compression_level=0.9)


if __name__ == "__main__":
    main()
