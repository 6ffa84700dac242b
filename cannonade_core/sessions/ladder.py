"""The ladder: the bots that a player beats one after another, in each mode that seats them."""

from collections.abc import Sequence
from dataclasses import dataclass

from cannonade_core.sessions.progress import Progress
from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.content.entries import BotDef, ModeDef
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.types import HUMAN, Seat, Setup
from cannonade_core.sim.setup import seats_of
from cannonade_core.sim.values.conventions import LADDER


@dataclass(frozen=True)
class Ladder:
    """The rungs of a mode, weakest first."""

    mode: str
    rungs: tuple[BotDef, ...]

    @classmethod
    def of(cls, catalog: Catalog, mode: ModeDef) -> "Ladder | None":
        """A mode has a ladder if, as it is written, it sets people against bots of the ladder."""
        bots = (bot for bot in catalog.of(BotDef).values() if LADDER in bot.tags)
        ladder = cls(mode.id, tuple(sorted(bots, key=lambda bot: (bot.order, bot.id))))
        return None if ladder.rung_of(seats_of(catalog, mode, Setup(mode.id))) is None else ladder

    def rung_of(self, seats: Sequence[Seat]) -> int | None:
        """The rung that a seating is played at: that of the people's weakest opponent."""
        ids = [bot.id for bot in self.rungs]
        players = [seat.player for seat in _opponents(seats)]
        return min(map(ids.index, players)) if players and set(players) <= set(ids) else None

    def climbed(self, progress: Progress) -> int:
        """How many rungs lie below the player: all up to the strongest bot that was beaten."""
        wins = progress.wins.get(self.mode, {})
        return max((n + 1 for n, bot in enumerate(self.rungs) if wins.get(bot.id)), default=0)

    def players_at(self, rung: int, seats: Sequence[Seat]) -> tuple[str, ...]:
        """The players of a seating, with no opponent below a rung, or below the top one."""
        rung = min(rung, len(self.rungs) - 1)
        weaker = {bot.id for bot in self.rungs[:rung]}
        raised = {seat.index for seat in _opponents(seats) if seat.player in weaker}
        return tuple(self.rungs[rung].id if s.index in raised else s.player for s in seats)

    def rung_won(self, match: Match) -> int | None:
        """The rung that the people of a finished match have beaten, if they have."""
        winners = match.result.winners if match.result else ()
        won = {match.seats[seat].team for seat in winners} == _teams_of_people(match.seats)
        return self.rung_of(match.seats) if won else None

    def count_win(self, rung: int, progress: Progress) -> None:
        """Add a win at a rung to the player's progress."""
        wins, bot = progress.wins.setdefault(self.mode, {}), self.rungs[rung].id
        wins[bot] = wins.get(bot, 0) + 1


def _teams_of_people(seats: Sequence[Seat]) -> set[int]:
    return {seat.team for seat in seats if seat.player == HUMAN}


def _opponents(seats: Sequence[Seat]) -> list[Seat]:
    """The seats against the people. There are none unless all people are on one team."""
    teams = _teams_of_people(seats)
    return [seat for seat in seats if seat.team not in teams] if len(teams) == 1 else []
