"""Making a live match again from a place in a recording."""

from collections import deque
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from cannonade_core.loading import Content, Override, Refused
from cannonade_core.loading.pipeline import changes_between
from cannonade_core.sessions.recordings.contents import RecordedContent
from cannonade_core.sessions.recordings.playback import Playback
from cannonade_core.sessions.recordings.recording import Recording
from cannonade_core.sessions.recordings.records import Given, Reload, Snapshot, Step
from cannonade_core.sim import saving
from cannonade_core.sim.content.catalog import UnknownName
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.types import HUMAN
from cannonade_core.sim.values.problem import Problem


@dataclass(frozen=True)
class Resumed:
    """A match with its bots, the content that it now plays by, and its recording so far.

    `changes` says how that content differs from what was recorded, as a hot reload would.
    """

    match: Match
    content: Content
    earlier: Recording
    changes: tuple[str, ...]
    problems: tuple[Problem, ...]


class Rerun:
    """Gives a match some recorded commands of its people again, while its bots think afresh.

    Under other content, a command that no longer fits is refused and left out.
    """

    def __init__(self, commands: Iterable[Given]) -> None:
        self._commands = deque(commands)

    def advance(self, match: Match, ticks: int) -> None:
        """Let ticks pass in a match, giving each command at its tick."""
        target = match.tick + ticks
        while self._commands and self._commands[0].tick <= target:
            given = self._commands.popleft()
            match.advance(max(given.tick - match.tick, 0))
            if given.seat in [seat.index for seat in match.seats if seat.player == HUMAN]:
                match.command(given.command)
        match.advance(target - match.tick)


def resume(playback: Playback, today: Content, players: Mapping[int, str] = {}) -> Resumed:
    """Go on from where a playback stands, with today's mods. Raises `Refused`.

    `players` gives some seats to another bot or to a person. Values that `--set` had changed in
    the recorded match stay changed, where today's mods still take them.
    """
    match, recorded = _with_bots(playback), playback.content
    content = with_overrides(today, recorded.overrides)
    changes = tuple(dict.fromkeys(_changes(playback, content)))
    if changes:
        match.swap(content.catalog)
    if changed := {n for n, player in players.items() if match.seats[n].player != player}:
        _seat_bots(match, saving.vacate(match, {seat: players[seat] for seat in changed}))
    earlier = playback.recording.until(playback.tick)
    return Resumed(match, content, earlier, changes, tuple(playback.problems))


def to_host_by(playback: Playback, today: Content) -> Content:
    """Return the content with which to host on from a recording: today's, if it has all its mods.

    One who was a guest may lack them, and then hosts by the data that the recording holds.
    """
    loaded = {mod.id for mod in today.mods if mod.state == "loaded"}
    return today if all(mod.id in loaded for mod in playback.content.mods) else playback.content


def with_overrides(content: Content, overrides: Iterable[Override]) -> Content:
    """Return content with some values changed before its own, if it takes them all."""
    if missing := [override for override in overrides if override not in content.overrides]:
        everything = (*missing, *content.overrides)
        with suppress(Refused, UnknownName):
            return replace(content, catalog=content.overridden(everything), overrides=everything)
    return content


def _with_bots(playback: Playback) -> Match:
    """Return the playback's match, with its bots in the state that they had there."""
    match = playback.match.copy()
    steps = playback.recording.steps[: playback.recording.steps_until(playback.tick)]
    number, snapshot = [(n, s) for n, s in enumerate(steps) if isinstance(s, Snapshot)][-1]
    saved, since = (playback.recording.saved(snapshot) or {}).get("bots"), steps[number + 1 :]
    if since or snapshot.tick < match.tick:
        saved = _bots_after(playback, snapshot, saved, since)
    _seat_bots(match, saved)
    return match


def _bots_after(playback: Playback, snapshot: Snapshot, bots: object, since: list[Step]) -> object:
    """Return the bots' state between two snapshots, by letting them play again from the first.

    It is None, so that they start afresh, if they no longer play as they did.
    """
    try:
        again = playback.match_at(snapshot)
    except saving.SnapshotError:
        return None
    _seat_bots(again, bots)
    for step in since:
        Rerun([step] if isinstance(step, Given) else []).advance(again, step.tick - again.tick)
        if isinstance(step, Reload):
            again.swap(playback.content_at(step.content).catalog)
    again.advance(playback.tick - again.tick)
    is_same = again.state_hash() == playback.match.state_hash()
    return saving.encode(again)["bots"] if is_same else None


def _seat_bots(match: Match, saved: object) -> None:
    try:
        saving.seat_bots(match, saved)
    except saving.SnapshotError as error:
        if saved is None:
            message = f"this match cannot go on: {error}"
            raise Refused(Problem("error", "bad-recording", message)) from None
        _seat_bots(match, None)


def _changes(playback: Playback, content: Content) -> Iterable[str]:
    recorded = playback.recording.contents[playback.content_number].bundle
    code = {mod.id: mod.code_digest for mod in RecordedContent.of(content).bundle.mods}
    for mod in recorded.mods:
        if mod.code_digest != code.get(mod.id, mod.code_digest):
            yield f"{mod.id} code reloaded"
    yield from changes_between(playback.content, content)
