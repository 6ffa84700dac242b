"""The strategies, from the weakest up."""

from importlib import import_module

from pydantic import Field

from cannonade_bots.arming import Armourer
from cannonade_bots.gunnery import Gunner
from cannonade_bots.manner import Manner, Targets
from cannonade_bots.masonry import Mason
from cannonade_bots.warlord.architect import Architect
from cannonade_bots.warlord.marksman import Marksman
from cannonade_core.api import Activity, Command, Entity, Hand, Match, Role, Strategy, ticks

# It starts each phase after up to this many ticks, so that no seat is always first.
_REACTION = 8


class Dormant(Strategy):
    """Does nothing."""

    targets: Targets = Field(default="auto", description="It has no effect.")


class Knight(Manner):
    """Closes the cheapest ring round its castles, arms them, and takes more."""

    def start(self, seat: int, match: Match) -> None:
        # Too slow to leave to the first ring, in mid-frame.
        import_module("scipy.sparse.csgraph")

    def act(self, seat: int, match: Match) -> int | None:
        phase, state = match.phase, self.state(seat, match)
        if phase.activity is Activity.WAIT:
            return None
        if state.phase != (phase.activity.value, phase.round):
            state.phase = (phase.activity.value, phase.round)
            state.goal, state.gaps, state.drafts, state.shelved = "", [], {}, []
            state.careful, state.misses = False, 0
            state.errands, state.volley, state.thwarted = None, [], {}
            state.built |= phase.activity is Activity.BUILD
            return self.random(seat, match).integer(1, _REACTION)
        if phase.activity is Activity.BATTLE:
            return self.fight(seat, match)
        if phase.activity is Activity.CHOOSE:
            return self._choose(seat, match)
        hand = match.seats[seat].hand
        if hand is None:
            return ticks(self.build_interval)
        if hand.ready_at > match.tick:
            return hand.ready_at - match.tick
        return self.build(seat, match) if hand.kind == "piece" else self.arm(seat, match, hand)

    def build(self, seat: int, match: Match) -> int:
        """Use the wall piece in hand, and return the ticks until the next turn."""
        return Mason(self, seat, match).act()

    def arm(self, seat: int, match: Match, hand: Hand) -> int:
        """Use the building in hand, and return the ticks until the next turn."""
        return Armourer(self, seat, match, hand).act()

    def fight(self, seat: int, match: Match) -> int:
        """Fire if a gun is ready, and return the ticks until the next turn."""
        return Gunner(self, seat, match).act()

    def _choose(self, seat: int, match: Match) -> None:
        castles = self.random(seat, match).shuffled(match.entities.with_role(Role.CASTLE))
        allowed = [c for c in castles if match.judge(Command(seat, "choose", c.tile)) is None]
        if allowed:
            match.command(Command(seat, "choose", self._home(allowed).tile))

    def _home(self, castles: list[Entity]) -> Entity:
        return castles[0]


class Squire(Knight):
    """A slow and imprecise knight that aims at walls."""

    build_interval: float = Field(
        default=2, gt=0, le=60, description="Seconds between two placements or discards."
    )
    fire_interval: float = Field(default=1.5, gt=0, le=60, description="Seconds between two shots.")
    accuracy: float = Field(
        default=0.5,
        ge=0,
        le=1,
        description="The share of its shots that go where it means them to.",
    )
    targets: Targets = Field(
        default="walls", description="What it shoots at. With none of that kind left, walls."
    )


class Warlord(Knight):
    """A knight that thinks ahead."""

    def build(self, seat: int, match: Match) -> int:
        return Architect(self, seat, match).act()

    def fight(self, seat: int, match: Match) -> int:
        return Marksman(self, seat, match).act()
