"""`cannonade sim`: one match without a window."""

import json
from collections.abc import Iterable
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cannonade_core.cli import match_options as shared
from cannonade_core.cli import recording_options as recordings
from cannonade_core.cli.match_result import present, values_set
from cannonade_core.cli.options import (
    Format,
    FormatOption,
    ModsOption,
    TrustOption,
    refusals_reported,
)
from cannonade_core.cli.output import WrongCall, say

if TYPE_CHECKING:
    from cannonade_core.loading import Content
    from cannonade_core.sim.values.events import Event

_LATEST = 1_000_000


def register(app: typer.Typer) -> None:
    """Add the command."""
    app.command("sim", context_settings=shared.RULE_OPTIONS)(sim)


def sim(
    context: typer.Context,
    mode: shared.ModeOption = None,
    map: shared.MapOption = None,
    campaign: shared.CampaignOption = None,
    level: shared.LevelOption = None,
    players: shared.PlayersOption = None,
    seed: shared.SeedOption = 0,
    walls: shared.WallsOption = None,
    guns: shared.GunsOption = None,
    battle: shared.BattleOption = None,
    ready: shared.ReadyOption = None,
    size: shared.SizeOption = None,
    width: shared.WidthOption = None,
    max_rounds: Annotated[
        int, typer.Option("--max-rounds", min=1, help="Stop after so many rounds.")
    ] = 30,
    until: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="Stop after so much game time.")
    ] = None,
    events: Annotated[
        bool, typer.Option("--events", help="First print every event, as a line of JSON each.")
    ] = False,
    record: recordings.RecordOption = None,
    resume: recordings.ResumeOption = None,
    at: recordings.AtOption = None,
    replay: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Play a recording, and say whether that is exact."),
    ] = None,
    sets: shared.SetOption = None,
    mods: ModsOption = None,
    trust: TrustOption = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Play one match without a window, with a bot in each person's seat."""
    from cannonade_core.sessions.recordings.recorder import Recorder
    from cannonade_core.sim.replay import play_out
    from cannonade_core.sim.values.clock import ticks

    if until is not None and not 0 <= until <= _LATEST:
        raise WrongCall(f"--until takes seconds from 0 to {_LATEST:,}, not {until:g}")
    last_tick = None if until is None else ticks(until)
    if replay:
        others = ("players", "sets", "max_rounds", "record", "resume", "at")
        recordings.refuse_given(context, "--replay", *others)
        _replay(replay, shared.load_whole(mods, trust), last_tick, events, format)
        return
    recordings.check_options(record, resume, at)
    content = shared.load_whole(mods, trust)
    changes = shared.changes_from(content, sets)
    values, earlier, problems = changes.as_json(), None, []
    if resume:
        recordings.refuse_given(context, "--resume")
        today = changes.in_content(content)
        resumed = recordings.resume_from(resume, at, today, players, people=False)
        match, in_play, earlier = resumed.match, resumed.content, resumed.earlier
        content, values, problems = in_play, values_set(in_play), [*resumed.problems]
    else:
        in_play = changes.in_content(content)
        setup = shared.setup_from(in_play, context.params, context.args)
        match = shared.start_match(changes.catalog, shared.without_people(changes.catalog, setup))
        shared.check_changes(changes, setup, match.setup)
    recorder = Recorder(in_play, match, earlier) if record else None
    if recorder and record:
        recordings.write_to(recorder, record)

    def after_tick() -> None:
        if events:
            _print_events(match.take_events(), match.tick)
        if recorder:
            recorder.follow(match)
            recorder.work()

    after_tick()
    play_out(match, max_rounds, until_tick=last_tick, after_tick=after_tick)
    after_tick()
    if recorder:
        recorder.close(match)
        problems += [replace(problem, severity="error") for problem in recorder.problems]
    rounds = min(match.phase.round, max_rounds)
    present(match, content, values, rounds, [*problems, *match.problems], format)


def _replay(file: Path, local: "Content", last: int | None, events: bool, format: Format) -> None:
    playback = recordings.open_playback(file, local, 0)

    def after_tick() -> None:
        happened = playback.take_events()
        _print_events(happened if events else (), playback.match.tick)

    with refusals_reported():
        playback.advance(
            (playback.recording.end if last is None else last) - playback.tick, after_tick
        )
    match, content = playback.match, playback.content
    values, rounds = values_set(content), playback.recording.rounds_played(match)
    present(match, content, values, rounds, playback.problems, format, playback.exact)


def _print_events(events: Iterable["Event"], tick: int) -> None:
    for event in events:
        say(_as_line(event, tick))


def _as_line(event: "Event", tick: int) -> str:
    """The two keys that every line has come first, and no field of the event replaces them."""
    common = {"tick": tick, "event": type(event).__name__}
    own = {field.name: getattr(event, field.name) for field in fields(event)}
    return json.dumps({**common, **own, **common}, default=_plain, skipkeys=True)


def _plain(value: object) -> object:
    """What JSON holds for a value that it has no type for."""
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    if isinstance(value, set | frozenset):
        return sorted(value, key=str)
    return value.tolist() if hasattr(value, "tolist") else str(value)
