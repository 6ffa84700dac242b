"""The base class of bots."""

from typing import TYPE_CHECKING

from cannonade_core.sim.mechanics.mechanic import Mechanic, S_co, Stateful
from cannonade_core.sim.mechanics.state import view_of
from cannonade_core.sim.values.space import Tile

if TYPE_CHECKING:
    from cannonade_core.sim.effects.effect import Offer
    from cannonade_core.sim.match import Match
    from cannonade_core.sim.state.random_stream import Stream


class Strategy(Mechanic):
    """A bot. It reads the match, and changes it only through `match.command`.

    Its state and its chance are no part of the match's hash, so that the commands alone replay it.
    """

    registry = "strategies"

    def state(self: Stateful[S_co], seat: int, match: "Match") -> S_co:
        """This bot's `State` in a seat."""
        return view_of(self.State, match.state.bots.states[seat], match.state.scope)

    def random(self, seat: int, match: "Match") -> "Stream":
        """This bot's own random stream, which does not disturb the match's."""
        match.state.scope.require_writable()
        return match.state.bots.streams[seat]

    def start(self, seat: int, match: "Match") -> None:
        """Called once, before the first tick. Slow imports belong here, where no frame waits."""

    def cursor(self, seat: int, match: "Match") -> Tile | None:
        """The tile that this bot is pointing at, for the screen. It must change nothing."""
        return None

    def take_offer(self, seat: int, match: "Match", offer: "Offer") -> str:
        """The label of the choice to take. By default any, at random."""
        return self.random(seat, match).choice(list(offer.choices))

    def act(self, seat: int, match: "Match") -> int | None:
        """Take a turn, and return the ticks until the next one, or None to wait.

        It is also called as each phase begins.
        """
        return None
