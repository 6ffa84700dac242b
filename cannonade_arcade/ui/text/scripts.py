"""What writing systems need besides a font: which letters join, and which run from the right."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby

# Hebrew, Arabic and their kin, the scripts of India and South-East Asia, and the joiners.
_JOINED = "\u0590-\u109f\u1780-\u17ff\u200c\u200d\ufb1d-\ufdff\ufe70-\ufefc"
_CLUSTER = re.compile(f"[{_JOINED}]+|.", re.DOTALL)
_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")
_NEVER_BEGINS_A_LINE = "、。，．！？：；）」』ー"  # noqa: RUF001


def clusters(line: str) -> list[str]:
    """The parts that are drawn one by one: a letter, or a word of a script whose letters join."""
    return _CLUSTER.findall(line)


def runs_from_the_right(cluster: str) -> bool:
    """Whether a cluster is of a script such as Arabic or Hebrew."""
    return unicodedata.bidirectional(cluster[0]) in ("R", "AL")


def display_order(parts: Sequence[str]) -> list[tuple[int, str]]:
    """Each cluster's index and look, from left to right.

    This is the common case of Unicode's bidirectional algorithm. A line runs from the right if most
    of its letters do, and spaces and punctuation go with the words on both sides, or with the line.
    """
    sides = [True if runs_from_the_right(p) else False if p[0].isalnum() else None for p in parts]
    if True not in sides:
        return list(enumerate(parts))
    letters = [side for part, side in zip(parts, sides, strict=True) for c in part if c.isalpha()]
    of_line = 2 * letters.count(True) >= len(letters)

    def side_of(index: int) -> bool:
        before = next((side for side in sides[index::-1] if side is not None), of_line)
        after = next((side for side in sides[index:] if side is not None), of_line)
        return before if before == after else of_line

    runs = [
        [(i, parts[i].translate(_MIRRORED)) for i in run][::-1]
        if is_reversed
        else [(i, parts[i]) for i in run]
        for is_reversed, run in groupby(range(len(parts)), side_of)
    ]
    return [part for run in (runs[::-1] if of_line else runs) for part in run]


def last_break(line: str, end: int) -> int:
    """Where to break a line that fits up to `end`: at a space, or after a wide letter."""
    for place in range(end, 0, -1):
        is_wide = unicodedata.east_asian_width(line[place - 1]) in "WF"
        if line[place] == " " or (is_wide and line[place] not in _NEVER_BEGINS_A_LINE):
            return place
    return end
