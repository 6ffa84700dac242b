"""What a list says about a recording's file."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from cannonade_arcade.match.local_game import ONLINE
from cannonade_arcade.ui import Verbatim
from cannonade_core.api import HUMAN, Catalog, ModeDef, Text, UnknownName
from cannonade_core.frontend import Refused, as_clock, level_of, read_recording


@dataclass(frozen=True)
class Summary:
    """`winners` are seats, and `can_continue` says that a person is in a match that is not over."""

    mode: Text | Verbatim
    facts: Text | Verbatim
    date: str = ""
    seats: int = 0
    winners: tuple[int, ...] = ()
    can_continue: bool = False
    is_online: bool = False


def summary_of(path: Path, catalog: Catalog) -> Summary:
    """Read a file. One that is no recording has no seats, and the reason as its `facts`."""
    try:
        recording = read_recording(path)
        date = f"{datetime.fromtimestamp(path.stat().st_mtime).astimezone():%Y-%m-%d %H:%M}"
    except (Refused, OSError) as refusal:
        return Summary(Verbatim(path.stem), Verbatim(str(refusal)))
    try:
        mode = Text(catalog.get(ModeDef, recording.setup.mode).name)
    except UnknownName:
        mode = Text.of_key(recording.setup.mode.rpartition(":")[2], capital=True)
    if level := level_of(catalog, recording.setup):
        mode = Text(level.title(recording.setup.level or ""))
    last, time = recording.snapshots[-1], as_clock(recording.end)
    if last.winners is None:
        facts = Text("Stopped in round {n}, at {time}", n=max(1, last.round), time=time)
    else:
        facts = Text("Ended in round {n}, at {time}", n=last.round, time=time)
    people = {seat for seat, player in enumerate(last.players) if player == HUMAN}
    can_continue = last.winners is None and bool(people - set(last.out))
    return Summary(
        mode,
        facts,
        date,
        len(last.players),
        last.winners or (),
        can_continue,
        ONLINE in recording.notes,
    )
