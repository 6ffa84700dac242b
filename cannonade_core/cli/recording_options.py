"""The options that write, resume and replay recordings, shared by the commands that play."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cannonade_core.cli.match_options import (
    CLOCK_OPTIONS,
    MATCH_OPTIONS,
    players_named,
    without_people,
)
from cannonade_core.cli.options import refusals_reported, report
from cannonade_core.cli.output import Failed, WrongCall, check_output, counted, say
from cannonade_core.home import reason_of

if TYPE_CHECKING:
    from cannonade_core.lab.workers.games import Game
    from cannonade_core.loading import Content
    from cannonade_core.sessions.recordings.playback import Playback
    from cannonade_core.sessions.recordings.recorder import Recorder
    from cannonade_core.sessions.recordings.recording import Recording
    from cannonade_core.sessions.recordings.resuming import Resumed

RecordOption = Annotated[
    Path | None,
    typer.Option("--record", metavar="FILE", dir_okay=False, help="Write a .cannonade recording."),
]
RecordAllOption = Annotated[
    Path | None,
    typer.Option("--record", metavar="DIR", file_okay=False, help="Write a recording of each."),
]
ResumeOption = Annotated[
    Path | None,
    typer.Option("--resume", metavar="FILE", help="Go on from a recording, with today's mods."),
]
AtOption = Annotated[
    float | None,
    typer.Option("--at", metavar="SECONDS", help="Where in the recording.  [default: its end]"),
]

_SET_UP_OPTIONS = (*MATCH_OPTIONS, *CLOCK_OPTIONS, "scenario")


def refuse_given(context: typer.Context, beside: str, *more: str) -> None:
    """Raise `WrongCall` if an option sets up a new match, or is one of some `more` parameters."""
    for parameter in context.command.params:
        source = context.get_parameter_source(parameter.name or "")
        if parameter.name in (*_SET_UP_OPTIONS, *more) and source and source.name != "DEFAULT":
            raise WrongCall(f"{parameter.opts[0]} cannot go with {beside}")
    if context.args:
        raise WrongCall(f"{context.args[0]} cannot go with {beside}")


def check_options(record: Path | None, resume: Path | None, at: float | None) -> None:
    """Raise `WrongCall` for what can be refused before anything is loaded."""
    from cannonade_core.sessions.recordings.writing import SUFFIX

    if at is not None and resume is None:
        raise WrongCall("--at needs --resume FILE")
    if record:
        check_output(record, SUFFIX)


def open_playback(file: Path, local: "Content", seconds: float | None) -> "Playback":
    """Return a recording's playback at a time, or at its end. What stops that ends the command."""
    from cannonade_core.sessions.recordings.playback import Playback
    from cannonade_core.sessions.recordings.reading import read
    from cannonade_core.sim.values.clock import TICKS_PER_SECOND, ticks

    with refusals_reported():
        recording = read(file)
        # The margin lets a length that was printed with two decimals be given back.
        length = recording.end / TICKS_PER_SECOND
        if seconds is not None and not 0 <= seconds <= length + 0.01:
            report(filter(None, [recording.damage]))
            raise WrongCall(f"--at takes seconds from 0 to {length:.2f} here, not {seconds:g}")
        return Playback(recording, local, recording.end if seconds is None else ticks(seconds))


def resume_from(
    file: Path,
    seconds: float | None,
    today: "Content",
    players: str | None,
    *,
    people: bool,
    hosting: bool = False,
) -> "Resumed":
    """Resume a recording as the options ask, and say what has changed since.

    Without `people`, the stand-in bot takes each person's seat. For `hosting`, see `to_host_by`.
    """
    from dataclasses import replace

    from cannonade_core.sessions.recordings.resuming import resume, to_host_by

    playback = open_playback(file, today, seconds)
    seated = [seat.player for seat in playback.match.seats]
    names = players_named(today, players)
    if len(names) > len(seated):
        raise WrongCall(f"{len(names)} players were named, but the match seats {len(seated)}")
    seated[: len(names)] = names
    if not people:
        setup = replace(playback.match.setup, players=tuple(seated))
        seated = list(without_people(playback.match.catalog, setup).players)
    with refusals_reported():
        resumed = resume(
            playback, to_host_by(playback, today) if hosting else today, dict(enumerate(seated))
        )
    for change in resumed.changes:
        say(f"Changed since it was recorded: {change}", err=True)
    return resumed


def write_to(recorder: "Recorder", file: Path) -> None:
    """Have a recorder write a file, and say where one that was there is kept. Raises `Failed`."""
    with _writing(file):
        _tell_kept(file, recorder.write_to(file))


@contextmanager
def recording_games(
    folder: Path | None, content: "Content"
) -> Iterator[Callable[[str, "Game"], None] | None]:
    """Yield a function that writes a batch's game into a folder, or None if there is no folder.

    It raises `Failed`. The files are numbered in the order of the calls.
    """
    from cannonade_core.loading.wording import as_id
    from cannonade_core.sessions.recordings.writing import SUFFIX, write

    if folder is None:
        yield None
        return
    with _writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    written = 0

    def add(name: str, game: "Game") -> None:
        nonlocal written
        file = folder / f"{written + 1}_{as_id(name)[:100]}{SUFFIX}"
        with _writing(file):
            _tell_kept(file, write(file, _played_again(content, game)))
        written += 1

    yield add
    say(f"Wrote {counted(written, 'recording')} in {folder}", err=True)


def _played_again(content: "Content", game: "Game") -> "Recording":
    """A game has the same outcome in any process, so no worker need send its recording back."""
    from cannonade_core.sessions.recordings.recorder import Recorder
    from cannonade_core.sessions.recordings.resuming import with_overrides
    from cannonade_core.sim.match import Match
    from cannonade_core.sim.replay import play_out

    content = with_overrides(content, game.overrides)
    match = Match(content.catalog, game.setup)
    recorder = Recorder(content, match)

    def after_tick() -> None:
        recorder.follow(match)
        recorder.work()

    play_out(match, game.max_rounds, after_tick=after_tick)
    return recorder.close(match)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise Failed(f"{path} cannot be written: {reason_of(error)}") from None


def _tell_kept(file: Path, kept: Path | None) -> None:
    if kept:
        say(f"The earlier {file} is kept as {kept}", err=True)
