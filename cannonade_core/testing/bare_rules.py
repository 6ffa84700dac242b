"""The rules of a drawn board that names no mode."""

from cannonade_core.api import Activity, Command, Match, ModeDef, Role, RuleSet, Text
from cannonade_core.sim.content.entries import SeatDef
from cannonade_core.testing.stimuli import Stimuli

_VOLLEY_SECONDS = 0.5
_STIMULUS_SECONDS = 6


class BareRules(RuleSet):
    """One battle that never ends, and in which nothing burns. Its one command is "fire".

    With `at_will`, every gun keeps firing at enemies picked by chance, and the `stimuli` are set
    off now and then.
    """

    at_will: bool = False
    stimuli: Stimuli = Stimuli()

    def start(self, match: Match) -> None:
        match.begin_phase("battle", Activity.BATTLE, 1, None)
        if self.at_will:
            self.wake_at(match, match.after(_VOLLEY_SECONDS))
            self.wake_at(match, match.after(_STIMULUS_SECONDS / 2), "stimuli")

    def on_wake(self, match: Match, alarm: str) -> None:
        if alarm == "stimuli":
            self.stimuli.set_off(match)
            self.wake_at(match, match.after(_STIMULUS_SECONDS), alarm)
            return
        for gun in match.entities.with_role(Role.FIRES):
            enemies = [e for e in match.entities if match.hostile(gun.owner, e.owner)]
            if targets := [e.tile for e in enemies if match.can_fire(gun, e.tile)]:
                match.fire(gun, match.random("testing/aim").choice(targets))
        self.wake_at(match, match.after(_VOLLEY_SECONDS))

    def judge(self, command: Command, match: Match) -> Text | None:
        if command.action != "fire" or command.tile is None or command.tile not in match.board:
            return Text('Without a mode, the only command is "fire", at a tile of the board')
        able = self.gun_for(command.seat, match, command.tile)
        return None if able else Text("No gun is loaded, working and in range")

    def perform(self, command: Command, match: Match) -> None:
        gun = self.gun_for(command.seat, match, command.tile)
        if gun and command.tile:
            match.fire(gun, command.tile)


def bare_mode(seats: int) -> ModeDef:
    """A mode of these rules, in which each seat is a team of its own."""
    table = {f"seat_{number}": SeatDef() for number in range(seats)}
    return ModeDef.model_construct(id="testing:bare", name="Bare", rules=BareRules(), seats=table)
