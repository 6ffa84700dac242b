"""Finding the name that another spelling was meant to be, as for every "did you mean" hint."""

from collections.abc import Iterable
from difflib import get_close_matches
from unicodedata import normalize

# Below this, short words match by chance: "grunt" and "ruin" score 0.67.
_SIMILAR = 0.7
_NEARLY_EQUAL = 0.85
_LONGEST_WORD = 60
_LONGEST_LIST = 16


def folded_path(path: str) -> str:
    """The same text for all spellings that Windows or macOS would take for one file."""
    return normalize("NFC", path).casefold()


def closest(word: str, choices: Iterable[str], *, strict: bool = False) -> str | None:
    """Return the choice that `word` is probably a misspelling of, or None.

    Pass `strict` where the word may be meant as it is, and a match would be reported as an error.
    """
    by_spelling = {choice.casefold(): choice for choice in choices}
    cutoff = _NEARLY_EQUAL if strict else _SIMILAR
    matches = get_close_matches(word[:_LONGEST_WORD].casefold(), by_spelling, 1, cutoff)
    return by_spelling[matches[0]] if matches else None


def did_you_mean(word: str, choices: Iterable[str]) -> str | None:
    """Return the hint `did you mean "x"?`, or None if no choice is close."""
    best = closest(word, choices)
    return f'did you mean "{best}"?' if best else None


def suggestion(word: str, choices: Iterable[str], plural: str) -> str | None:
    """Return a hint with the closest choice, or else one that lists the choices if they are few."""
    known = sorted(choices)
    listing = f"the {plural} are: {', '.join(known)}" if 0 < len(known) <= _LONGEST_LIST else None
    return did_you_mean(word, known) or listing
