"""`cannonade join`: enter a host's room, in the window or with a bot and no window."""

from importlib.metadata import entry_points
from typing import TYPE_CHECKING, Annotated

import typer

from cannonade_core.cli.match_result import present, values_set
from cannonade_core.cli.network_options import frames, invite_from
from cannonade_core.cli.options import (
    Format,
    FormatOption,
    ModsOption,
    TrustOption,
    find_entry,
    load_content,
)
from cannonade_core.cli.output import Failed, WrongCall

if TYPE_CHECKING:
    from cannonade_core.loading import Content
    from cannonade_core.sessions.network.wire.invite import Invite

_WINDOWS = "cannonade.frontends.join"


def register(app: typer.Typer) -> None:
    """Add the command."""
    app.command("join")(join)


def join(
    invite: Annotated[str, typer.Argument(help='From the host. It begins with "cannonade:".')],
    watch: Annotated[bool, typer.Option("--watch", help="Take no seat.")] = False,
    bot: Annotated[
        str | None, typer.Option(metavar="ID", help="Let this bot play, with no window.")
    ] = None,
    name: Annotated[str | None, typer.Option(help="What the others see you as.")] = None,
    mods: ModsOption = None,
    trust: TrustOption = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Join a match that somebody hosts. Their data mods come with it; Python never does."""
    parsed = invite_from(invite)
    if bot is None:
        for window in entry_points(group=_WINDOWS):
            window.load()(parsed, watch=watch, name=name, mods=mods, trust=trust)
            return
        raise Failed("no front-end with a window is installed", "join with --bot")
    if watch:
        raise WrongCall("--bot plays, and --watch does not: give one of them")
    local = load_content(mods, trust)
    _play(parsed, local, find_entry(local, "bots", bot), name, format)


def _play(invite: "Invite", local: "Content", bot: str, name: str | None, format: Format) -> None:
    from cannonade_core.sessions.network.guest.remote_bot import RemoteBot
    from cannonade_core.sessions.network.guest.room import GuestRoom
    from cannonade_core.sim.content.entries import BotDef

    entry = local.catalog.get(BotDef, bot)
    room, player = GuestRoom(invite, local, name or entry.name), None
    try:
        for seconds in frames():
            session = room.session
            if session is None:
                room.pump()
                room.stay_ready()
            else:
                player = player or RemoteBot(session, entry.strategy)
                session.advance(seconds)
                session.take_events()
            if room.is_match_over or room.status == "ended":
                break
        is_over, reason = room.is_match_over, room.reason
    finally:
        room.close()
    if room.session is None or not is_over:
        raise Failed(str(reason))
    match, content = room.session.confirmed, room.session.content
    problems = [*room.session.problems, *(player.problems if player else ())]
    rounds = room.session.recorder.recording().rounds_played(match)
    present(match, content, values_set(content), rounds, problems, format)
