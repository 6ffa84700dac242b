"""The rule set, which hands each question to the file that knows the answer."""

from collections.abc import Iterable

from cannonade_conquest import battle, check, hud, phases, placing
from cannonade_conquest.ground import held_ground, reach_of
from cannonade_conquest.parameters import ConquestParameters
from cannonade_core.api import (
    NOBODY,
    Activity,
    BuildingDef,
    Catalog,
    Command,
    Control,
    Hud,
    Mark,
    Mask,
    Match,
    ModeDef,
    Notice,
    Objection,
    Owners,
    PieceDef,
    Preview,
    Role,
    Sound,
    Text,
)

_HAND_ACTIONS = ("place", "turn", "discard")
_PRACTICE_ACTIONS = ("step", "win", "lose")


class Conquest(ConquestParameters):
    """Wall in castles, place guns, and fight. The last team with a castle wins.

    A subclass can change the game through `on_check`, `decide` and `fighting`.
    """

    options = {
        "walls": "wall_seconds",
        "guns": "gun_seconds",
        "battle": "battle_seconds",
        "ready": "ready_seconds",
    }
    statistics = {**battle.STATISTICS, "castles_taken": "Castles taken"}

    def on_check(self, match: Match) -> None:
        """The check: burn what is outside its owner's ground, hand over castles, set the caps."""
        check.run(self, match)

    def decide(self, match: Match) -> None:
        """End the match if it is decided. Seats without a castle are already out."""
        left = {seat.team for seat in match.seats if not seat.out}
        if not left:
            match.finish((), Text("No castle is left"))
        elif len(left) == 1 and any(seat.team not in left for seat in match.seats):
            winners = [seat.index for seat in match.seats if seat.team in left]
            match.finish(winners, Text("Only one side has a castle left"))

    def fighting(self, match: Match) -> bool:
        """Whether a battle has reason to go on: whether anyone has a gun."""
        guns = match.entities.with_role(Role.FIRES)
        return any(gun.owner is None or not match.seats[gun.owner].out for gun in guns)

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

    def start(self, match: Match) -> None:
        check.set_caps(self, match)
        phases.announce(self, match, phases.WALLS, 1)

    def on_wake(self, match: Match, alarm: str) -> None:
        if alarm in ("phase", phases.LULL):
            self._step(match)

    def _step(self, match: Match) -> None:
        phase = match.phase
        if phase.activity == Activity.WAIT and phase.name != phases.CEASE_FIRE:
            phases.begin(self, match, phase.name, phase.round)
        elif phase.name == phases.WALLS:
            phases.announce(self, match, phases.GUNS, phase.round)
        elif phase.name == phases.GUNS:
            self.on_check(match)
            self._put_out(match)
            if match.result is None:
                phases.announce(self, match, phases.BATTLE, phase.round)
        elif phase.name == phases.BATTLE:
            phases.cease_fire(self, match)

    def settle(self, match: Match) -> None:
        self._put_out(match)
        phase, state = match.phase, self.state(match)
        if match.result is not None:
            return
        if phase.name == phases.CEASE_FIRE and not match.shots:
            phases.announce(self, match, phases.WALLS, phase.round + 1)
        elif (lull := self._lull(match)) != state.lull:
            state.lull = lull
            self.wake_at(match, match.after(self.lull_seconds) if lull else None, phases.LULL)

    def _lull(self, match: Match) -> bool:
        """Whether nothing is left to do in this phase."""
        activity = match.phase.activity
        if self.practice:
            return False
        if activity == Activity.BATTLE:
            return not match.shots and not self.fighting(match)
        return (
            activity == Activity.ARM and self.guns_end_early and not phases.most_free_parts(match)
        )

    def _put_out(self, match: Match) -> None:
        holders = {castle.owner for castle in match.entities.with_role(Role.CASTLE)}
        for seat in match.seats:
            if not seat.out and seat.index not in holders:
                match.eliminate(seat.index)
                match.emit(Sound(self.sounds.out))
                match.emit(Notice(Text("{name} is out", name=seat.name), tone="bad"))
        self.decide(match)

    def judge(self, command: Command, match: Match) -> Text | None:
        activity = match.phase.activity
        if command.action in _PRACTICE_ACTIONS and self.practice:
            return None
        if activity == Activity.WAIT:
            return Text("Wait for the next phase")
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
        return hud.controls(self, match)

    def preview(self, command: Command, match: Match) -> Preview | None:
        if command.action == "fire":
            return battle.preview_fire(command, match)
        return placing.preview(self, command, match) if command.action == "place" else None

    def hud(self, seat: int | None, match: Match) -> Hud:
        return hud.hud(self, seat, match)

    def show(self, seat: int | None, match: Match) -> Iterable[Mark]:
        return hud.marks(seat, match)
