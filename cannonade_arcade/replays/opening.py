"""Turning a recording into a screen: the viewer, or a live match."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from cannonade_arcade.app import App
from cannonade_arcade.match.local_game import MatchOptions, launch_resumed
from cannonade_core.api import Text
from cannonade_core.frontend import COUNTS, Playback, Refused, read_recording, resume


def continue_from(app: App, path: Path) -> None:
    """Resume a file's match at its end, or stay and say why that cannot be."""
    with refusal_told(app, Text("{name} cannot be resumed", name=path.name)):
        with app.loading(Text("Cannonade")) as progress:
            progress(0.1, Text("Reading the recording"))
            recording = read_recording(path)
            resumed = resume(Playback(recording, app.content, recording.end), app.content)
        options = MatchOptions(recording.setup, counts=recording.notes.get(COUNTS) is True)
        launch_resumed(app, resumed, options, instead_of=path)


def host_on_from(app: App, path: Path) -> None:
    """Ask how to host a file's match from its end, or stay and say why that cannot be."""
    from cannonade_arcade.online.host_screen import host_on  # It brings the cryptography.

    with refusal_told(app, Text("{name} cannot be resumed", name=path.name)):
        host_on(app, read_recording(path))


def play_on(app: App, playback: Playback, players: Mapping[int, str]) -> None:
    """Go on from a playback with other players. A win then earns no progress."""
    with refusal_told(app, Text("The match cannot go on from here")):
        resumed = resume(playback, app.content, players)
        launch_resumed(app, resumed, MatchOptions(playback.recording.setup))


@contextmanager
def refusal_told(app: App, title: Text) -> Iterator[None]:
    """Turn a `Refused` from the block into a message."""
    try:
        yield
    except Refused as refusal:
        app.notifications.say_error(title, refusal)
