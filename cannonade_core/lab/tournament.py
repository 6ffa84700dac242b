"""A round robin of bots, on paired seeds with the seats swapped."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, islice
from statistics import median_low

from cannonade_core.lab.errors import BadCall
from cannonade_core.lab.ratings import Rating, ratings
from cannonade_core.lab.values import relevance
from cannonade_core.lab.values.changes import Changes
from cannonade_core.lab.win_share import Share
from cannonade_core.lab.workers.dispatch import Workers
from cannonade_core.lab.workers.games import Faults, Game, Outcome
from cannonade_core.lab.workers.repeats import RepeatCheck
from cannonade_core.loading import Content
from cannonade_core.sim.content.entries import BotDef
from cannonade_core.sim.maps.checks import misfit
from cannonade_core.sim.maps.entry import MapDef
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
        """The median number of rounds, or None if there are no games."""
        return median_low(self.rounds.elements()) if self.rounds else None


class Tournament:
    """Plays every pair of bots, and keeps the score. A player is an index into `bots`.

    Raises `UnknownName`, `SetupError` or `BadCall` if it cannot be held.
    """

    def __init__(
        self,
        content: Content,
        changes: Changes,
        bots: Sequence[str],
        mode: str,
        games: int,
        seed: int = 0,
        max_rounds: int = 30,
        map: str | None = None,
    ) -> None:
        if len(bots) < 2:
            raise BadCall(
                "a tournament needs two bots or more; name one twice to have it play itself"
            )
        self.content, self.changes, catalog = content, changes, changes.catalog
        self.bots = [catalog.find(BotDef.folder, bot) for bot in bots]
        self.map = None if map is None else catalog.get(MapDef, map).id
        self.mode = mode_of(catalog, Setup(mode, map=self.map))
        if self.map and (unfit := misfit(catalog.get(MapDef, self.map), self.mode, catalog)):
            raise BadCall(unfit.message)
        self.seats = seats_of(catalog, self.mode, Setup(mode))
        if len({seat.team for seat in self.seats}) < 2:
            raise BadCall(f"the mode {self.mode.id} has no opposing seats, so no bot could win")
        self.pairings = {pair: Pairing() for pair in combinations(range(len(bots)), 2)}
        self.planned = games * len(self.pairings)
        self.seat_wins = [0] * len(self.seats)
        self.ticks = 0
        self.faults = Faults()
        self._games, self._seed, self._max_rounds = games, seed, max_rounds
        self.repeats = RepeatCheck(content)
        self.complete = False
        self.on_game: Callable[[str, Game], object] | None = None
        """Called with a name and the game, for each game that is counted."""
        setups = [self.game(f).setup for f in islice(self.fixtures(), 2 * len(self.pairings))]
        unused = set(changes.values)
        for setup in setups:
            relevance.refuse_replaced(changes, setup)
            unused.intersection_update(relevance.unused(changes, setup))
        self.unused = sorted({path.id for path in unused})
        """The ids of entries that are changed but take no part, which is probably a mistake."""

    def run(self, workers: Workers, wait: float = 0.2) -> Iterator[None]:
        """Play the games, and yield after each, or when none has come for `wait` seconds.

        Raises `BadCall` if the first shows that bots cannot decide a game of this mode.
        """
        for result in workers.play(self.fixtures(), self.game, wait):
            if result is not None:
                if not self.played:
                    self._refuse_unwinnable(result[1])
                self.record(*result)
            yield
        yield from self.repeats.run(workers, wait)
        self.complete = True

    def fixtures(self) -> Iterator[Fixture]:
        """Yield the games seed by seed, so that a run that is stopped is still fair."""
        for number in range(self._games):
            for pair in self.pairings:
                # With the seats swapped, a bot against itself would only repeat the game.
                alike = self.bots[pair[0]] == self.bots[pair[1]]
                seed = self._seed + (number if alike else number // 2)
                seating = tuple(pair[(seat.team + number) % 2] for seat in self.seats)
                yield Fixture(pair, seed, seating)

    def game(self, fixture: Fixture) -> Game:
        """Return what a worker needs to play a fixture."""
        players = tuple(self.bots[player] for player in fixture.seating)
        setup = Setup(self.mode.id, fixture.seed, players, map=self.map)
        return Game(setup, self.changes.overrides, self._max_rounds)

    def record(self, fixture: Fixture, outcome: Outcome) -> None:
        """Add a game to the score."""
        pairing = self.pairings[fixture.pair]
        if outcome.problems:
            self.faults.add(fixture.seed, outcome)
            pairing.share.add_lost(fixture.seed)
            return
        self.repeats.add(game := self.game(fixture), outcome)
        if self.on_game:
            names = " ".join(bot.partition(":")[2] for bot in game.setup.players)
            self.on_game(f"{names} seed {fixture.seed}", game)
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
    def played(self) -> int:
        """The number of games so far, with those lost to a fault."""
        return self.counted + self.faults.games

    @property
    def unfinished(self) -> int:
        """The number of games that outlasted the last round."""
        return sum(pairing.unfinished for pairing in self.pairings.values())

    @property
    def counted(self) -> int:
        """The number of games that had no fault."""
        return sum(pairing.share.games for pairing in self.pairings.values())

    def wins(self, player: int) -> int:
        """Return the number of games that a player won."""
        return sum(
            p.wins[pair.index(player)] for pair, p in self.pairings.items() if player in pair
        )

    def games_of(self, player: int) -> int:
        """Return the number of a player's games that were counted."""
        return sum(p.share.games for pair, p in self.pairings.items() if player in pair)

    @property
    def doubt(self) -> str | None:
        """Why the bots cannot be rated, or None if they can."""
        shares = [pairing.share for pairing in self.pairings.values()]
        if any(share.lost_could_decide for share in shares):
            return "the games that were lost to faults could overturn them"
        if not all(share.games for share in shares):
            return "not every pair has played"
        if self.unfinished == self.counted:
            return "no game was finished; try more --max-rounds"
        return self.repeats.doubt

    def ratings(self) -> list[Rating] | None:
        """Return each player's rating, or None if there is a `doubt`."""
        shares = {pair: pairing.share for pair, pairing in self.pairings.items()}
        return None if self.doubt else ratings(len(self.bots), shares)

    def _refuse_unwinnable(self, first: Outcome) -> None:
        if not first.problems and (first.stalled or not first.ticks):
            why = "it waits in a phase that has no clock" if first.stalled else "it ends at once"
            raise BadCall(f"bots cannot win a game of the mode {self.mode.id}: {why}")
