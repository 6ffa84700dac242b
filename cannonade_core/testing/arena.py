"""The `Arena`: a match under test, with shortcuts to drive it and assert on it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

import pytest

from cannonade_core.api import (
    Activity,
    Catalog,
    Command,
    Entity,
    Event,
    Hand,
    Match,
    Problem,
    Setup,
    Tile,
    UnknownName,
    ticks,
)
from cannonade_core.sim.maps.drawing import rows_of
from cannonade_core.sim.skipping import to_next_phase
from cannonade_core.testing import conformance
from cannonade_core.testing.drawing import DrawnBoard

if TYPE_CHECKING:
    from cannonade_core.testing.fixture import Workshop

__tracebackhide__ = True

E = TypeVar("E", bound=Event)

Place = str | Tile | Entity

_MOST_PHASES = 30


class Arena:
    """A match under test, from `Workshop.lay_out` or `Workshop.start`.

    A fault in a mod's code fails the test, unless it comes inside `Workshop.faults()`. Wherever a
    place is asked for, give a tile, an entity or a symbol of the drawing.
    """

    def __init__(
        self,
        workshop: "Workshop",
        setup: Setup,
        drawing: DrawnBoard | None,
        furnish: Callable[[Catalog], Catalog],
    ) -> None:
        self._workshop, self._drawing, self._furnish = workshop, drawing, furnish
        self.match = Match(furnish(workshop.load()), setup)
        """The match itself. Mods hear of a change that a test makes at the arena's next call."""
        self._events: list[Event] = []
        self._told: list[Problem] = []
        corners = drawing.corners if drawing else {}
        self._drawn = {tile: self.match.entity_at(tile) for tile in corners}

    def __getitem__(self, place: str | Tile) -> Entity:
        """The entity on a tile now, or the first that was drawn as a symbol, even if it is gone."""
        self._settle()
        tile = self.tile(place)
        entity = self._drawn.get(tile) if isinstance(place, str) else None
        return entity or self.match.entity_at(tile) or pytest.fail(f"nothing is on {tile}")

    def tile(self, place: Place) -> Tile:
        """The tile of a place. For a symbol, the first: lowest row, then leftmost."""
        if not isinstance(place, str):
            return place.tile if isinstance(place, Entity) else place
        found = self._drawing.picture.tiles(place) if self._drawing and len(place) == 1 else []
        return next(iter(found), None) or pytest.fail(f'the drawing has no "{place}"')

    def run(self, seconds: float) -> None:
        """Let time pass."""
        self.step(ticks(seconds))

    def step(self, ticks: int = 1) -> None:
        """Let ticks pass. There are 30 in a second."""
        self.match.advance(ticks, until=self._collect)
        self._settle()

    def next_phase(self, name: str | None = None) -> None:
        """Run until players act in another phase, or in the next of a name. Fails if none comes.

        A phase without a clock is ended as a player would end it. Banners are passed over.
        """
        passed: list[str] = []
        while len(passed) < _MOST_PHASES and not self.match.result and to_next_phase(self.match):
            self._settle()
            phase = self.match.phase
            if phase.activity != Activity.WAIT and name in (None, phase.name):
                return
            passed.append(phase.name)
        self._settle()
        wanted = "other phase" if name is None else f'phase "{name}"'
        came = f", only {', '.join(dict.fromkeys(passed))}" if passed else ""
        pytest.fail(f"no {wanted} came{came}{'; the match is over' * bool(self.match.result)}")

    def deal(self, seat: int, name: str, turns: int = 0) -> None:
        """Swap what a seat holds for a chosen piece, or building if it is placing those."""
        catalog, held = self.match.catalog, self.match.seats[seat].hand
        if held is None:
            pytest.fail(f'seat {seat} places nothing in the phase "{self.match.phase.name}"')
        try:
            self.match.seats[seat].hand = Hand(
                held.kind, catalog.find(f"{held.kind}s", name), turns
            )
        except UnknownName as error:
            raise pytest.fail.Exception(f"seat {seat} is placing {held.kind}s: {error}") from None

    def run_until(self, condition: Callable[[], object], within: float = 600) -> None:
        """Run to the first tick at which a condition holds. Fails after `within` seconds."""
        match, end = self.match, self.match.after(within)
        while not condition():
            if match.tick >= end or match.result or match.held:
                why = f"{within:g} s passed" if match.tick >= end else "the match stopped"
                pytest.fail(f"{why}, and the condition never held")
            match.advance(1)
            self._settle()

    def command(
        self, seat: int, action: str, place: Place | None = None, value: int | str | None = None
    ) -> None:
        """Give a command as a player would. Fails if it is refused."""
        reason = self.match.command(self._command(seat, action, place, value))
        self._settle()
        if reason is not None:
            pytest.fail(f'"{action}" was refused: {reason}')

    def refusal(
        self, seat: int, action: str, place: Place | None = None, value: int | str | None = None
    ) -> str | None:
        """Why a command would be refused, in the words that a player sees, or None."""
        reason = self.match.judge(self._command(seat, action, place, value))
        self._settle()
        return None if reason is None else str(reason)

    def fire(self, gun: Place, target: Place) -> None:
        """Fire a certain gun, whatever the rules say. Fails unless it can."""
        entity = gun if isinstance(gun, Entity) else self[gun]
        fired = self.match.fire(entity, self.tile(target))
        self._settle()
        if not fired:
            pytest.fail(f"{entity.definition.id} is not a loaded and working gun in range")

    def events(self, kind: type[E]) -> list[E]:
        """The events and cues of a class since the match began. `Event` gives them all."""
        self._settle()
        return [event for event in self._events if isinstance(event, kind)]

    def draw(self) -> str:
        """The drawn tiles as they are now. What the legend has no symbol for is `?`."""
        if self._drawing is None:
            pytest.fail("only a board from lay_out() can be drawn")
        return self._drawing.of(self.match)

    def assert_board(self, expected: str) -> None:
        """Fail, showing both boards, unless `draw()` gives this. Spaces do not count."""
        self._settle()
        now, wanted = self.draw(), "\n".join(map(" ".join, rows_of(expected)))
        if now != wanted:
            pytest.fail(f"at tick {self.match.tick} the board is\n\n{now}\n\nand not\n\n{wanted}")

    def reload(self) -> None:
        """Take the mods as they are now, in mid-match, as a save in an editor does."""
        self._settle()
        self._told = []
        self.match.swap(self._furnish(self._workshop.load()))
        self._settle()

    def check_conformance(self, seconds: float = 30) -> None:
        """Fail unless the seconds to come play alike however they are run.

        They are run from the same seed twice, in copies, while being drawn, across a reload
        of all code, and from their commands alone. The arena stays as it is.
        """
        self._settle()
        with self._workshop._imported_afresh() as catalog:
            self._check_against(catalog, seconds)

    def _check_against(self, reloaded: Catalog, seconds: float) -> None:
        conformance.check(self.match, self._furnish(reloaded), ticks(seconds), self._workshop._tell)

    def _command(
        self, seat: int, action: str, place: Place | None, value: int | str | None
    ) -> Command:
        return Command(seat, action, None if place is None else self.tile(place), value)

    def _collect(self) -> None:
        self._events += self.match.take_events()

    def _settle(self) -> None:
        self.match.advance(0)
        self._collect()
        new = [problem for problem in self.match.problems if problem not in self._told]
        self._told += new
        self._workshop._tell(new)
