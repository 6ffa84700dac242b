"""The strategies that a bot file can name: dormant, squire, knight and warlord."""

from itertools import takewhile

from pydantic import Field

from cannonade_bots.base import (
    Accuracy,
    Besieges,
    BuildInterval,
    Claims,
    FireInterval,
    Joins,
    RingBot,
    Targets,
)
from cannonade_bots.phases.battle_phase import BattleTurn
from cannonade_bots.phases.gun_phase import GunTurn
from cannonade_bots.phases.influences import press_a_key, worths_of_choices
from cannonade_bots.phases.wall_phase import WallTurn
from cannonade_bots.planner.holdings import castles_at_stake
from cannonade_bots.warlord.battle_phase import WarlordBattleTurn
from cannonade_bots.warlord.wall_phase import WarlordWallTurn
from cannonade_core.api import (
    Activity,
    Command,
    Hand,
    Match,
    Offer,
    Role,
    Strategy,
    Tile,
    steps,
    ticks,
)

# It starts each phase after up to this many ticks, so that no seat is always first.
_REACTION = 8
# With a key to press, it sleeps no longer than this between two shots.
_KEYS_GLANCE = 60


class Dormant(Strategy):
    """Does nothing."""

    targets: Targets = Field(default="auto", description="Accepted, and without effect.")


class Knight(RingBot):
    """Closes the cheapest ring round its castles, arms them, and takes more."""

    def act(self, seat: int, match: Match) -> int | None:
        phase = match.phase
        if phase.activity is Activity.WAIT:
            return None
        if self.state(seat, match).phase != (phase.activity, phase.round):
            self._begin_phase(seat, match)
            return self.random(seat, match).integer(1, _REACTION)
        if match.entities.with_controls() and press_a_key(seat, match):
            return ticks(self.fire_interval)
        if phase.activity is Activity.BATTLE:
            wait = self.fight(seat, match)
            if wait > _KEYS_GLANCE and any(match.entity_controls(seat)):
                return min(wait, max(_KEYS_GLANCE, ticks(self.fire_interval)))
            return wait
        if phase.activity is Activity.CHOOSE:
            self._choose(seat, match)
            return None
        hand = match.seats[seat].hand
        if hand is None:
            return ticks(self.build_interval)
        if hand.ready_at > match.tick:
            return hand.ready_at - match.tick
        return self.build(seat, match) if hand.kind == "piece" else self.arm(seat, match, hand)

    def take_offer(self, seat: int, match: Match, offer: Offer) -> str:
        return self.random(seat, match).weighted(
            list(offer.choices), worths_of_choices(offer, match)
        )

    def cursor(self, seat: int, match: Match) -> Tile | None:
        """Where it last acted in this phase, and soon after that, where it plans to act next."""
        phase, state = match.phase, self.state(seat, match)
        recent = takewhile(lambda entry: entry[0] >= phase.began, reversed(match.log))
        tick, tile = next(((t, c.tile) for t, c in recent if c.seat == seat and c.tile), (0, None))
        if tile is None or phase.activity is Activity.WAIT:
            return None
        fighting = phase.activity is Activity.BATTLE
        if 2 * (match.tick - tick) < ticks(self.fire_interval if fighting else self.build_interval):
            return tile
        if fighting:
            wall = match.entities.get(state.planned_shots[-1] if state.planned_shots else None)
            return wall.tile if wall else tile
        gaps = [(x, z) for x, z in state.gaps if not match.entities.at((x, z))]
        return min(gaps, key=lambda gap: steps(gap, tile), default=tile)

    def build(self, seat: int, match: Match) -> int:
        """Use the wall piece in hand, and return the ticks until the next turn."""
        return WallTurn(self, seat, match).act()

    def arm(self, seat: int, match: Match, hand: Hand) -> int:
        """Use the building in hand, and return the ticks until the next turn."""
        return GunTurn(self, seat, match, hand).act()

    def fight(self, seat: int, match: Match) -> int:
        """Fire if a gun is ready, and return the ticks until the next turn."""
        return BattleTurn.take(self, seat, match)

    def _begin_phase(self, seat: int, match: Match) -> None:
        phase, state = match.phase, self.state(seat, match)
        state.phase = (phase.activity.value, phase.round)
        state.goal, state.gaps, state.rings, state.shelved = "", [], {}, []
        state.careful, state.misses, state.parts = False, 0, None
        state.strategic_targets, state.volley, state.thwarted = None, [], {}
        state.planned_shots, state.ready = [], False
        if phase.activity is Activity.BATTLE:
            state.castles = castles_at_stake(match)
        state.built |= phase.activity is Activity.BUILD

    def _choose(self, seat: int, match: Match) -> None:
        castles = self.random(seat, match).shuffled(match.entities.with_role(Role.CASTLE))
        for castle in castles:
            if match.command(Command(seat, "choose", castle.tile)) is None:
                return


class Squire(Knight):
    """A slow and imprecise knight that aims at walls."""

    build_interval: BuildInterval = 2
    fire_interval: FireInterval = 2
    accuracy: Accuracy = 0.5
    targets: Targets = "walls"
    claims: Claims = 1
    joins: Joins = False
    besieges: Besieges = False


class Warlord(Knight):
    """No quicker than a knight, but it counts its shells and plans for the next piece."""

    def build(self, seat: int, match: Match) -> int:
        return WarlordWallTurn(self, seat, match).act()

    def fight(self, seat: int, match: Match) -> int:
        return WarlordBattleTurn.take(self, seat, match)
