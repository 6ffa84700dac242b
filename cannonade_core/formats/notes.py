"""The notation of a layer's `notes`, such as `D4 F#4:2 - | (x! x x)*4 | D3+A3:3`."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

MOST_NOTES = 10_000
_LARGEST_CHORD = 8
_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_ACCIDENTALS = {"": 0, "#": 1, "b": -1}
_WORDS = re.compile(r"\(|\)[^\s|()]*|[^\s|()]+")
_PITCH = r"[A-G][#b]?[0-8]"
_NOTE = re.compile(
    rf"(?P<pitches>-|x|{_PITCH}(?:\+{_PITCH}){{0,{_LARGEST_CHORD - 1}}})"
    r"!?(?::(?P<beats>[0-9]{1,4}(?:\.[0-9]+)?)!?)?"
)
_REPEAT = re.compile(r"\)\*([1-9][0-9]{0,3})")


class NotesError(ValueError):
    """The text does not follow the notation."""


@dataclass(frozen=True, slots=True)
class Note:
    """Frequencies that sound together: none for a rest, and None for the layer's own."""

    frequencies: tuple[float | None, ...]
    beats: float
    accent: bool


# A sound's checks read each layer three times.
@lru_cache(maxsize=16)
def read_notes(text: str) -> tuple[Note, ...]:
    """The notes and rests in order, with repeats written out. Raises NotesError."""
    notes: list[Note] = []
    opened: list[int] = []
    # A piece has few different words, and validation should be quick.
    note_of = cache(_note)
    lines = text.splitlines()
    for number, line in enumerate(lines, 1):
        try:
            for word in _WORDS.findall(line):
                if word == "(":
                    opened.append(len(notes))
                elif not word.startswith(")"):
                    _extend(notes, [note_of(word)], 1)
                elif opened:
                    _extend(notes, notes[opened.pop() :], _times(word) - 1)
                else:
                    raise NotesError(f'"{word}" closes a repeat that was never opened')
        except NotesError as error:
            place = f", in line {number} of the notes" if len(lines) > 1 else ""
            raise NotesError(f"{error}{place}") from None
    if opened:
        raise NotesError('a repeat is opened with "(" and never closed')
    if not any(note.frequencies for note in notes):
        raise NotesError("there is no note to play")
    return tuple(notes)


def _extend(notes: list[Note], added: list[Note], times: int) -> None:
    if len(notes) + len(added) * times > MOST_NOTES:
        raise NotesError(f"a layer may have at most {MOST_NOTES:,} notes")
    notes += added * times


def _times(word: str) -> int:
    if found := _REPEAT.fullmatch(word):
        return int(found[1])
    raise NotesError(f'"{word}" must say how often to play the repeat, as in ")*2"')


def _note(word: str) -> Note:
    found = _NOTE.fullmatch(word)
    if not found:
        raise NotesError(f'"{word[:40]}" is not a note')
    beats = float(found["beats"] or 1)
    if beats < 0.01:
        raise NotesError(f'"{word[:40]}" must last at least 0.01 beats')
    pitches = [] if found["pitches"] == "-" else found["pitches"].split("+")
    return Note(tuple(map(_frequency, pitches)), beats, accent="!" in word)


def _frequency(pitch: str) -> float | None:
    if pitch == "x":
        return None
    semitones = _SEMITONES[pitch[0]] + _ACCIDENTALS[pitch[1:-1]] + 12 * int(pitch[-1])
    return float(440 * 2 ** ((semitones - 57) / 12))
