"""What a rule set shows, checked, so that a wrong value in it is a mod's fault and not a crash."""

from operator import index

from cannonade_arcade.ui.theme import ON_OAK
from cannonade_core.api import Command, Control, Fusion, Hud, Match, Panel, Preview, Reading, Text
from cannonade_core.frontend import ask, expect


def readable_hud(match: Match, seat: int | None) -> Hud:
    hud = match.hud(seat)
    plain = Hud(Text(match.phase.name), match.phase.ends)
    return ask(match, "checked hud", lambda: _checked(hud, len(match.seats)), plain)


def readable_controls(match: Match, seat: int) -> list[Control]:
    controls = match.controls(seat)

    def checked() -> list[Control]:
        for control in controls:
            expect(control.button, str, "controls")
        return controls

    return ask(match, "checked controls", checked, [])


def readable_preview(match: Match, command: Command) -> Preview | None:
    ghost = match.preview(command)

    def checked() -> Preview | None:
        if ghost:
            expect(ghost.fusion, Fusion | None, "preview")
            for tile in ghost.tiles:
                index(expect(tile, tuple | list, "preview")[1])
        return ghost

    return ask(match, "checked preview", checked, None)


def _checked(hud: Hud, seats: int) -> Hud:
    if hud.ends is not None:
        index(hud.ends)
    for panel in (*hud.panels, *hud.tally):
        if not 0 <= index(expect(panel, Panel, "hud").seat) < seats:
            raise ValueError(f"hud() gave a panel for seat {panel.seat}, which is not there")
        for reading in panel.readings[:]:
            if expect(reading, Reading, "hud").tone not in ON_OAK:
                raise ValueError(f"a tone is one of {', '.join(ON_OAK)}, not {reading.tone!r}")
    return hud
