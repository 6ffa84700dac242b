"""The rules of a game: phases, what may go where, what seals, who fires and who wins."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from cannonade_core.sim.mechanics.display import Control, Hud, Preview, Tool
from cannonade_core.sim.mechanics.map_plan import MapPlan
from cannonade_core.sim.mechanics.mechanic import Mechanic, S_co, Stateful
from cannonade_core.sim.mechanics.state import view_of
from cannonade_core.sim.mechanics.types import Command
from cannonade_core.sim.values.alarms import RULES, WAKE
from cannonade_core.sim.values.cues import Mark
from cannonade_core.sim.values.events import Event
from cannonade_core.sim.values.grids import NOBODY, Mask, Owners
from cannonade_core.sim.values.space import Tile
from cannonade_core.sim.values.text import Text

if TYPE_CHECKING:
    from cannonade_core.sim.content.catalog import Catalog
    from cannonade_core.sim.content.entries import ModeDef
    from cannonade_core.sim.match import Match
    from cannonade_core.sim.state.entity import Entity

PRIZES = "prizes"
"""The board's layer in which a rule set tells bots the points for enclosing each tile."""


@dataclass(frozen=True, slots=True)
class Sealing:
    """What stops the flood from the board's edge, and whether it slips through corners."""

    blockers: Mask
    diagonal: bool


class RuleSet(Mechanic):
    """The rules of a game. A mode gives it its numbers.

    `start`, `on_wake`, `on_event`, `perform` and `settle` change the match. Every other method
    answers a question, for a player, a bot or the match itself, and must change nothing.
    """

    registry = "rulesets"

    options: ClassVar[Mapping[str, str]] = {}
    """Command-line options and the parameters that they set: `{"walls": "wall_seconds"}`."""
    statistics: ClassVar[Mapping[str, str]] = {"shots": "Shots", "hits": "Hits"}
    """The counts that the end screen and the lab show, and their labels."""
    hears: ClassVar[tuple[type[Event], ...]] = ()
    """The events that `on_event` gets."""
    pausable: ClassVar[bool] = True
    captures_mouse: ClassVar[bool] = False
    water_seals: ClassVar[bool] = False
    """If so, no sea is drawn round the board, where it would look as if it sealed."""

    def state(self: Stateful[S_co], match: "Match") -> S_co:
        """This rule set's `State` in a match."""
        return view_of(self.State, match.state.rule_state, match.state.scope)

    def wake_at(self, match: "Match", tick: int | None, alarm: str = "phase") -> None:
        """Have `on_wake` called at a tick. It replaces the alarm of that name; None clears it."""
        match.state.set_alarm((WAKE, RULES, str(alarm)), tick)

    def fit(self, plan: MapPlan, mode: "ModeDef", catalog: "Catalog") -> None:
        """Change a drawn map's plan to suit these rules, or raise `Misfit` if nothing would.

        Players are offered drawn maps only under rules that have this method.
        """

    def can_be_won(self, mode: "ModeDef") -> bool:
        """Whether these rules can end in a win by themselves. If not, a level needs goals."""
        return True

    def start(self, match: "Match") -> None:
        """Called once the map is laid out. Begin the first phase here."""

    def on_wake(self, match: "Match", alarm: str) -> None:
        """Called at the tick asked for with `wake_at`."""

    def on_event(self, match: "Match", event: Event) -> None:
        """Called for each event of a class in `hears`."""

    def judge(self, command: Command, match: "Match") -> Text | None:
        """Why a command is refused, in words for a player, or None if it is allowed."""
        return Text("That cannot be done now")

    def perform(self, command: Command, match: "Match") -> None:
        """Carry out a command that `judge` allowed."""

    def settle(self, match: "Match") -> None:
        """Called after all that is due in a tick, and after each command. Decide who is out."""

    def ground(self, match: "Match") -> Owners:
        """The seat that holds each tile. Ask `match.ground()`, which keeps the answer."""
        return np.full(match.board.shape, NOBODY, np.int8)

    def sealing(self, seat: int, match: "Match") -> Sealing:
        """Return the tiles that count as a seat's walls when looking for closed rings."""
        return Sealing(match.board.walls == seat, diagonal=True)

    def free_tiles(self, seat: int, match: "Match") -> Mask:
        """The tiles that a seat's piece may cover."""
        return match.board.vacant(match.tick)

    def reach(self, seat: int, match: "Match") -> Mask:
        """The tiles of which a seat's placement must cover at least one."""
        return np.ones(match.board.shape, np.bool_)

    def allowance(self, seat: int, match: "Match") -> int:
        """The parts that a seat may still spend on buildings."""
        return 0

    def gun_for(self, seat: int, match: "Match", tile: Tile | None) -> "Entity | None":
        """The gun that a shot would come from: by default the oldest that is able."""
        return match.oldest_ready_gun(seat, tile)

    def controls(self, seat: int, match: "Match") -> Iterable[Control]:
        """What a seat's buttons do now."""
        return ()

    def preview(self, command: Command, match: "Match") -> Preview | None:
        """The ghost for a command that is not yet given. Take its reason from `judge`."""
        return None

    def hud(self, seat: int | None, match: "Match") -> Hud:
        """What to write round the board for a seat, or for an onlooker."""
        return Hud(Text(match.phase.name.capitalize()), match.phase.ends)

    def show(self, seat: int | None, match: "Match") -> Iterable[Mark]:
        """The marks to draw for a seat, or for an onlooker."""
        return ()

    def shown_statistics(self, match: "Match") -> Iterable[str]:
        """The keys of `statistics` that apply to this match, for its end screen."""
        return tuple(self.statistics)

    def tools(self, match: "Match") -> Iterable[Tool]:
        """The sandbox's palette, for a rule set that can be edited in it."""
        return ()
