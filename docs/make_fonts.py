"""Make the game's fonts from Alegreya Sans: `python docs/make_fonts.py FOLDER_WITH_ITS_TTFS`.

Its usual figures are old-style, and their 0 reads as an o. It has lining figures too, but choosing
them takes text shaping, which Pillow lacks on most Windows and Mac machines. So the copies have
those as their default. They keep every character, and are renamed so that nobody takes them for
the original. It needs fontTools.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

FONTS = Path(__file__).parents[1] / "cannonade_arcade/ui/fonts"
WEIGHTS = ("Medium", "MediumItalic", "Bold", "Black")
DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
# The records that name the font, as against those that give its authors and its licence.
NAME_RECORDS = (1, 3, 4, 6, 16)


def convert(source: Path, target: Path) -> None:
    font = TTFont(source, recalcTimestamp=False)
    for table in font["cmap"].tables:
        table.cmap |= {code: f"{name}.lf" for code, name in enumerate(DIGITS, ord("0"))}
    for record in font["name"].names:
        if record.nameID in NAME_RECORDS:
            record.string = record.toUnicode().replace("Alegreya", "Cannonade")
    options = subset.Options(
        layout_features=["kern", "mark", "mkmk"], name_IDs=["*"], notdef_outline=True
    )
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=font.getBestCmap())
    subsetter.subset(font)
    font.save(target)


if __name__ == "__main__":
    for weight in WEIGHTS:
        source = Path(sys.argv[1], f"AlegreyaSans-{weight}.ttf")
        convert(source, FONTS / f"CannonadeSans-{weight}.ttf")
