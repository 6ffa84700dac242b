"""The Conquest rule set. The work of each part of it is in a module of its own."""

from collections.abc import Iterable

from cannonade_conquest import hud, marks, outcome, scoring
from cannonade_conquest.ground import held_ground, reach_of, remember_rings
from cannonade_conquest.maps import fitting
from cannonade_conquest.parameters import ConquestParameters
from cannonade_conquest.phases import battle, check, placing, rescue, sequence
from cannonade_core.api import (
    NOBODY,
    Activity,
    BuildingDef,
    Catalog,
    Command,
    Control,
    Hud,
    MapPlan,
    Mark,
    Mask,
    Match,
    ModeDef,
    Objection,
    Owners,
    PieceDef,
    Preview,
    Role,
    Text,
)

_HAND_ACTIONS = ("place", "turn", "discard")
_PRACTICE_ACTIONS = ("step", "win", "lose")
# Statistics that many modes give no way to earn.
_OCCASIONAL = (
    "score",
    "intercepted",
    "absorbed",
    "buildings_lost",
    "castles_lost",
    "castles_taken",
)


class Conquest(ConquestParameters):
    """Wall in castles, place guns, and fight. The last team with a castle wins.

    A subclass can change the game through `on_check`, `decide`, `fighting` and `open_phase`.
    """

    options = {
        "walls": "wall_seconds",
        "guns": "gun_seconds",
        "battle": "battle_seconds",
        "ready": "ready_seconds",
    }
    statistics = {**battle.STATISTICS, "castles_taken": "Castles taken", "score": "Score"}

    def on_check(self, match: Match) -> None:
        """The check: burn what is outside its owner's ground, hand over castles, set the caps."""
        check.run(self, match)

    def decide(self, match: Match) -> None:
        """End the match if it is decided. Seats without a castle are already out."""
        outcome.decide(self, match)

    def fighting(self, match: Match) -> bool:
        """Whether a battle has reason to go on: whether anyone has a gun."""
        guns = match.entities.with_role(Role.FIRES)
        return any(gun.owner is None or not match.seats[gun.owner].out for gun in guns)

    def open_phase(self, match: Match, name: str, round: int) -> None:
        """Begin "walls", "guns" or "battle", with its banner.

        To put a phase of your own first, call `match.begin_phase` and `wake_at` instead. The
        phase that you put off begins when that alarm rings.
        """
        sequence.announce(self, match, name, round)

    def check(self, entry: ModeDef, catalog: Catalog) -> Iterable[Objection]:
        wall = catalog.of(BuildingDef).get(self.wall)
        if wall is not None and (wall.size != 1 or Role.SEALS not in wall.roles):
            message = f"pieces need a block of size 1 that seals, which {wall.id} is not"
            yield Objection("wall", message, "give it [behaviours.wall]", "cannot-start")
        if not any(p.draw_weight and entry.pieces.admits(p) for p in catalog.of(PieceDef).values()):
            message = "the mode has no wall piece to deal"
            yield Objection("", message, "give a piece a draw_weight above 0", "cannot-start")
        if entry.map is None:
            message = "the mode has no map, so nobody would have a castle"
            yield Objection("", message, 'add [map] with kind = "mirrored"', "cannot-start")

    def fit(self, plan: MapPlan, mode: ModeDef, catalog: Catalog) -> None:
        fitting.fit(plan, len(mode.seats), self.caps[0])

    def can_be_won(self, mode: ModeDef) -> bool:
        teams = {seat.team or label for label, seat in mode.seats.items()}
        return len(teams) > 1 or self.scoring.last_round is not None or self.practice

    def start(self, match: Match) -> None:
        state = self.state(match)
        state.seats_behind, state.rescue_rounds, state.time_is_up = [], {}, False
        check.set_caps(self, match, 1)
        remember_rings(match)
        if self.first_phase == sequence.BATTLE:
            self.on_check(match)
        sequence.lead_to(self, match, self.first_phase, 1)

    def on_wake(self, match: Match, alarm: str) -> None:
        if alarm in ("phase", sequence.LULL):
            self._step(match)

    def _step(self, match: Match) -> None:
        phase = match.phase
        if phase.name not in (sequence.WALLS, sequence.GUNS, sequence.BATTLE, sequence.CEASE_FIRE):
            coming = self.state(match).coming_phase or sequence.WALLS
            sequence.announce(self, match, coming, phase.round)
        elif phase.activity == Activity.WAIT and phase.name != sequence.CEASE_FIRE:
            sequence.begin(self, match, phase.name, phase.round)
        elif phase.name == sequence.WALLS:
            rescue.run(self, match)
            if scoring.is_last_round(self, match):
                self._make_check(match)
            else:
                sequence.lead_to(self, match, sequence.GUNS, phase.round)
        elif phase.name == sequence.GUNS:
            self._make_check(match)
        elif phase.name == sequence.BATTLE:
            sequence.cease_fire(self, match)

    def _make_check(self, match: Match) -> None:
        self.on_check(match)
        self.state(match).time_is_up = scoring.is_last_round(self, match)
        self._put_out(match)
        self.state(match).castle_fates = {}
        if match.result is None:
            remember_rings(match)
            sequence.lead_to(self, match, sequence.BATTLE, match.phase.round)

    def settle(self, match: Match) -> None:
        self._put_out(match)
        phase, state = match.phase, self.state(match)
        if match.result is not None:
            return
        if phase.name == sequence.CEASE_FIRE and not match.shots:
            sequence.lead_to(self, match, sequence.WALLS, phase.round + 1)
        elif state.ready_seats and sequence.all_ready(self, match):
            self._step(match)
        elif (lull := self._lull(match)) != state.lull:
            state.lull = lull
            self.wake_at(match, match.after(self.lull_seconds) if lull else None, sequence.LULL)

    def _lull(self, match: Match) -> bool:
        """Whether nothing is left to do in this phase."""
        activity = match.phase.activity
        if self.practice:
            return False
        if activity == Activity.BATTLE:
            return not match.shots and not self.fighting(match)
        return (
            activity == Activity.ARM and self.guns_end_early and not sequence.most_free_parts(match)
        )

    def _put_out(self, match: Match) -> None:
        outcome.put_out(self, match)
        self.decide(match)

    def judge(self, command: Command, match: Match) -> Text | None:
        activity = match.phase.activity
        if command.action in _PRACTICE_ACTIONS and self.practice:
            return None
        if activity == Activity.WAIT:
            return Text("Wait for the next phase")
        if command.action == "ready" and match.phase.name in (sequence.WALLS, sequence.GUNS):
            return None
        if command.action == "fire" and activity == Activity.BATTLE:
            return battle.judge_fire(command, match)
        if command.action in _HAND_ACTIONS and activity != Activity.BATTLE:
            return placing.judge(command, match)
        return super().judge(command, match)

    def perform(self, command: Command, match: Match) -> None:
        if command.action == "fire":
            battle.fire(command, match)
        elif command.action in _HAND_ACTIONS:
            placing.perform(self, command, match)
        elif command.action == "ready":
            sequence.set_ready(self, match, command.seat, command.value != 0)
        elif command.action == "step":
            self._step(match)
        elif command.action in ("win", "lose"):
            lost = command.action == "lose"
            match.finish(
                s.index for s in match.seats if match.hostile(s.index, command.seat) == lost
            )

    def ground(self, match: Match) -> Owners:
        return held_ground(match)

    def free_tiles(self, seat: int, match: Match) -> Mask:
        ground = match.ground()
        free: Mask = match.board.vacant(match.tick) & ((ground == NOBODY) | (ground == seat))
        return free

    def reach(self, seat: int, match: Match) -> Mask:
        return match.cached(("conquest/reach", seat), lambda: reach_of(seat, match))

    def allowance(self, seat: int, match: Match) -> int:
        return max(0, self.state(match).caps[seat] - placing.parts_used(seat, match))

    def controls(self, seat: int, match: Match) -> Iterable[Control]:
        return hud.controls(self, seat, match)

    def preview(self, command: Command, match: Match) -> Preview | None:
        if command.action == "fire":
            return battle.preview_fire(command, match)
        return placing.preview(self, command, match) if command.action == "place" else None

    def hud(self, seat: int | None, match: Match) -> Hud:
        return hud.hud(self, seat, match)

    def show(self, seat: int | None, match: Match) -> Iterable[Mark]:
        return marks.show(self, seat, match)

    def shown_statistics(self, match: Match) -> Iterable[str]:
        counted = {name for seat in match.seats for name, n in seat.statistics.items() if n}
        shown = [name for name in self.statistics if name in counted or name not in _OCCASIONAL]
        return sorted(shown, key=lambda name: name != scoring.SCORE)
