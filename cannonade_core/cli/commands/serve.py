"""`cannonade serve`: host one match without a window."""

import secrets
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from cannonade_core.cli import match_options as shared
from cannonade_core.cli import recording_options as recordings
from cannonade_core.cli.match_result import present, values_set
from cannonade_core.cli.network_options import address_from, frames, network_errors_reported
from cannonade_core.cli.options import (
    Format,
    FormatOption,
    ModsOption,
    TrustOption,
    make_loader,
    report,
)
from cannonade_core.cli.output import WrongCall, print_json, say

if TYPE_CHECKING:
    from cannonade_core.loading import Loader, Watcher
    from cannonade_core.sessions.network.host.room import HostRoom
    from cannonade_core.sessions.network.host.session import HostSession
    from cannonade_core.sessions.network.wire.sockets import Listener

REMOTE = "remote"
# How long guests are given to take the last steps and go.
_FRAMES_TO_PART = 180


def register(app: typer.Typer) -> None:
    """Add the command."""
    app.command("serve", context_settings=shared.RULE_OPTIONS)(serve)


def serve(
    context: typer.Context,
    mode: shared.ModeOption = None,
    map: shared.MapOption = None,
    players: Annotated[
        str | None,
        typer.Option(metavar="A,B", help='A bot or "remote" for each seat, from the first.'),
    ] = None,
    listen: Annotated[
        str | None,
        typer.Option(
            metavar="HOST:PORT",
            help="0.0.0.0:7777 opens it to other machines; port 0 is any.  [default: 127.0.0.1:0]",
        ),
    ] = None,
    public: Annotated[
        str | None,
        typer.Option(metavar="HOST:PORT", help="The address for the invite, behind a router."),
    ] = None,
    relay: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Meet guests at a relay, and do not listen."),
    ] = None,
    seed: shared.SeedOption = None,
    walls: shared.WallsOption = None,
    guns: shared.GunsOption = None,
    battle: shared.BattleOption = None,
    ready: shared.ReadyOption = None,
    size: shared.SizeOption = None,
    width: shared.WidthOption = None,
    timescale: Annotated[
        float, typer.Option(min=0.1, max=100, help="Game seconds in a real second.")
    ] = 1,
    max_rounds: Annotated[
        int, typer.Option("--max-rounds", min=1, help="Stop after so many rounds.")
    ] = 30,
    record: recordings.RecordOption = None,
    resume: recordings.ResumeOption = None,
    at: recordings.AtOption = None,
    sets: shared.SetOption = None,
    mods: ModsOption = None,
    trust: TrustOption = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Host a match without a window. It starts once its seats are taken, and takes saves live."""
    from cannonade_core.loading import Watcher
    from cannonade_core.sessions.network.host.room import HostRoom
    from cannonade_core.sim.mechanics.types import HUMAN

    if relay and (listen or public):
        raise WrongCall("--relay takes the place of --listen and --public: give one way in")
    recordings.check_options(record, resume, at)
    loader = make_loader(mods, trust)
    content = shared.whole(loader.reload())
    content = shared.changes_from(content, sets, loader).in_content(content)
    seated = players and ",".join(HUMAN if p.strip() == REMOTE else p for p in players.split(","))
    earlier = None
    if resume:
        recordings.refuse_given(context, "--resume")
        resumed = recordings.resume_from(resume, at, content, seated, people=True, hosting=True)
        match, earlier, is_own = (
            resumed.match,
            resumed.earlier,
            resumed.content.mods == content.mods,
        )
        content = resumed.content
    else:
        seed = secrets.randbelow(1_000_000) if seed is None else seed
        options = {**context.params, "players": seated, "seed": seed}
        setup = shared.setup_from(content, options, context.args)
        match, is_own = shared.start_match(content.catalog, setup), True
    setup = replace(match.setup, players=tuple(seat.player for seat in match.seats))
    room = HostRoom(_listener(listen, public, relay), content, setup)
    try:
        with Watcher(loader) as watcher:
            _announce(room, format)
            for _ in frames():
                room.pump()
                if is_own:
                    _take_saves(room, loader, watcher)
                if room.why_not_start(need_marks=False) is None:
                    break
            if room.content is not content:
                match.swap(room.content.catalog)
            session = room.start(match, earlier, timescale)
            session.last_round = max_rounds
            if record:
                recordings.write_to(session.recorder, record)
            _play(room, session, loader, watcher if is_own else None)
    finally:
        room.close()
    rounds = min(session.match.phase.round, max_rounds)
    present(session.match, room.content, values_set(room.content), rounds, session.problems, format)


def _listener(listen: str | None, public: str | None, relay: str | None) -> "Listener":
    from cannonade_core.sessions.network.wire.sockets import LOOPBACK, PortListener, RelayListener

    with network_errors_reported():
        if relay:
            return RelayListener(address_from("--relay", relay))
        address = address_from("--listen", listen or f"{LOOPBACK}:0")
        return PortListener(address, address_from("--public", public) if public else None)


def _announce(room: "HostRoom", format: Format) -> None:
    files = {mod.id: sorted(mod.files) for mod in room.shared.list.mods}
    if format == Format.JSON:
        print_json({"invite": str(room.invite), "files": files})
        return
    say(f"Invite: {room.invite}")
    say("Guests who lack them are sent: " + ", ".join(f"{m} ({len(f)})" for m, f in files.items()))
    say("--format json lists each file.")


def _take_saves(room: "HostRoom", loader: "Loader", watcher: "Watcher") -> None:
    if watcher.changed():
        known, content = room.content.problems, loader.reload()
        report(problem for problem in content.problems if problem not in known)
        for change in content.changes:
            say(change, err=True)
        room.offer(content)


def _play(
    room: "HostRoom", session: "HostSession", loader: "Loader", watcher: "Watcher | None"
) -> None:
    for seconds in frames():
        session.advance(seconds)
        session.take_events()
        if watcher is not None:
            _take_saves(room, loader, watcher)
        if not session.is_running or session.match.held:
            break
    room.end_match()
    for _ in islice(frames(), _FRAMES_TO_PART):
        room.pump()
        if len(room.lobby.members) == 1:
            break
