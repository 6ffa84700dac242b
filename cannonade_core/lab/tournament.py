"""A round robin of bots, on paired seeds with the seats swapped."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from statistics import median_low

from cannonade_core.lab.games import BadCall, Faults, Game, Outcome
from cannonade_core.lab.ratings import Rating, ratings
from cannonade_core.lab.win_share import Share
from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.content.entries import BotDef
from cannonade_core.sim.mechanics.types import Setup
from cannonade_core.sim.setup import mode_of, seats_of


@dataclass(frozen=True)
class Fixture:
    """One game of a pair of players. `seating` has the player in each seat."""

    pair: tuple[int, int]
    seed: int
    seating: tuple[int, ...]


@dataclass
class Pairing:
    """The games between two players. `share` is the first one's."""

    wins: list[int] = field(default_factory=lambda: [0, 0])
    draws: int = 0
    unfinished: int = 0
    share: Share = field(default_factory=Share)
    rounds: Counter[int] = field(default_factory=Counter)

    @property
    def typical_rounds(self) -> int | None:
        """The median length."""
        return median_low(self.rounds.elements()) if self.rounds else None


class Tournament:
    """Says which games to play, and keeps the score. A player is an index into `bots`.

    Raises `UnknownName`, `SetupError` or `BadCall` if it cannot be held.
    """

    def __init__(
        self,
        catalog: Catalog,
        bots: Sequence[str],
        mode: str,
        games: int,
        seed: int = 0,
        max_rounds: int = 30,
    ) -> None:
        if len(bots) < 2:
            raise BadCall(
                "a tournament needs two bots or more; name one twice to have it play itself"
            )
        self.bots = [catalog.find(BotDef.folder, bot) for bot in bots]
        self.mode = mode_of(catalog, Setup(mode))
        self.seats = seats_of(catalog, self.mode, Setup(mode))
        if len({seat.team for seat in self.seats}) < 2:
            raise BadCall(f"the mode {self.mode.id} has no opposing seats, so no bot could win")
        self.pairings = {pair: Pairing() for pair in combinations(range(len(bots)), 2)}
        self.planned = games * len(self.pairings)
        self.seat_wins = [0] * len(self.seats)
        self.ticks = 0
        self.faults = Faults()
        self._games, self._seed, self._max_rounds = games, seed, max_rounds

    def fixtures(self) -> Iterator[Fixture]:
        """Every pair plays a seed before any plays the next, so that a stopped run is fair."""
        for number in range(self._games):
            for pair in self.pairings:
                # With the seats swapped, a bot against itself would only repeat the game.
                alike = self.bots[pair[0]] == self.bots[pair[1]]
                seed = self._seed + (number if alike else number // 2)
                seating = tuple(pair[(seat.team + number) % 2] for seat in self.seats)
                yield Fixture(pair, seed, seating)

    def game(self, fixture: Fixture) -> Game:
        players = tuple(self.bots[player] for player in fixture.seating)
        return Game(Setup(self.mode.id, fixture.seed, players), max_rounds=self._max_rounds)

    def record(self, fixture: Fixture, outcome: Outcome) -> None:
        if outcome.problems:
            self.faults.add(fixture.seed, outcome)
            return
        pairing = self.pairings[fixture.pair]
        self.ticks += outcome.ticks
        pairing.rounds[outcome.rounds] += 1
        winners = {fixture.seating[seat] for seat in outcome.winners or ()}
        if len(winners) == 1:
            side = fixture.pair.index(winners.pop())
            pairing.wins[side] += 1
            pairing.share.add(fixture.seed, 1 - side)
            for seat in outcome.winners or ():
                self.seat_wins[seat] += 1
            return
        pairing.share.add(fixture.seed, 0.5)
        if outcome.winners is None:
            pairing.unfinished += 1
        else:
            pairing.draws += 1

    @property
    def counted(self) -> int:
        return sum(pairing.share.games for pairing in self.pairings.values())

    def wins(self, player: int) -> int:
        return sum(
            p.wins[pair.index(player)] for pair, p in self.pairings.items() if player in pair
        )

    def games_of(self, player: int) -> int:
        return sum(p.share.games for pair, p in self.pairings.items() if player in pair)

    def ratings(self) -> list[Rating]:
        return ratings(len(self.bots), {pair: p.share for pair, p in self.pairings.items()})
