"""Running a match on to its next phase, for the workbench and for tests."""

from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.types import HUMAN, Command
from cannonade_core.sim.values.clock import ticks

# The buttons by which a person ends a phase that has no clock.
_ENDING_BUTTONS = ("enter", "ready")
# Long enough for the last shots to land, where a phase waits for those.
_PATIENCE = ticks(60)


def to_next_phase(match: Match) -> bool:
    """Let the present phase run out, while the bots play. Says whether another began.

    A phase that has no clock is ended by the people's own button, if they have one.
    """
    phase = match.phase
    if phase.ends is None:
        for seat in match.seats:
            controls = match.controls(seat.index) if seat.player == HUMAN else ()
            ending = next((each for each in controls if each.button in _ENDING_BUTTONS), None)
            if ending and match.phase is phase:
                match.command(Command(seat.index, ending.action, None, ending.value))
    if match.phase is phase:
        left = max((phase.ends or 0) - match.tick, 0)
        match.advance(left + _PATIENCE, until=lambda: match.phase is not phase)
    return match.phase is not phase
