"""The window of `cannonade join`. The command is the core's, since a bot joins without one."""

from pathlib import Path

from cannonade_arcade.cli.launch import Launch
from cannonade_core.frontend import Invite


def join(
    invite: Invite, *, watch: bool, name: str | None, mods: list[Path] | None, trust: bool
) -> None:
    """Open the window, and call the host at once."""
    with Launch(mods, trust).window() as app:
        from cannonade_arcade.online.join_screen import JoinScreen

        app.to_menu()
        app.push(JoinScreen(app, invite, name, watch=watch))
        app.run()
