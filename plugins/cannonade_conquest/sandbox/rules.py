"""The sandbox's rule set: one battle between two layouts, and the tools that draw them."""

from collections.abc import Iterable

from pydantic import Field

from cannonade_conquest.castle import wall_in
from cannonade_conquest.ground import held_ground
from cannonade_conquest.phases import battle
from cannonade_conquest.sandbox import tools
from cannonade_core.api import (
    Activity,
    BuildingDef,
    BuildingId,
    Command,
    Control,
    Hud,
    Match,
    Owners,
    Preview,
    Role,
    RuleSet,
    Sound,
    SoundId,
    Text,
    Tool,
)


class Sandbox(RuleSet):
    """A battle with no building phase, check, reach or cap. A side without a castle has lost."""

    options = {"limit": "limit_seconds"}
    statistics = battle.STATISTICS

    wall: BuildingId = Field(default="wall", description="The block that rings a new castle.")
    castle: BuildingId = Field(default="castle", description="What each side has on a new board.")
    limit_seconds: float = Field(
        default=180, gt=0, le=3600, description="When the battle ends as a draw."
    )
    editing: bool = Field(
        default=False, description="Set by the editor: the tools work, and there is no battle."
    )
    sound: SoundId = Field(default="horn", description="The battle begins.")

    class State(RuleSet.State):
        turns: int = 0

    def start(self, match: Match) -> None:
        if match.setup.layout is None and match.mode.map is None:
            self._give_castles(match)
        if self.editing:
            match.begin_phase("editing", Activity.WAIT, 1, None)
            return
        match.begin_phase("battle", Activity.BATTLE, 1, match.after(self.limit_seconds))
        self.wake_at(match, match.phase.ends)
        match.emit(Sound(self.sound))

    def settle(self, match: Match) -> None:
        if self.editing:
            return
        holders = match.entities.owners(Role.CASTLE)
        if len(holders) < len(match.seats):
            fallen = [seat for seat in match.seats if seat.index not in holders]
            alone = Text("{name} has no castle", name=Text(fallen[0].name))
            winners = [seat.index for seat in match.seats if seat.index in holders]
            match.finish(winners, alone if winners else Text("No castle is left"))
        elif (ends := match.phase.ends) is not None and match.tick >= ends:
            match.finish((), Text("Time is up"))
        elif not (match.shots or _can_go_on(match)):
            match.finish((), Text("No gun can fire"))

    def judge(self, command: Command, match: Match) -> Text | None:
        if self.editing and command.action == "turn":
            return None
        if self.editing and command.action in tools.ACTIONS:
            return tools.judge(command, match)
        if not self.editing and command.action == "fire":
            return battle.judge_fire(command, match)
        return super().judge(command, match)

    def perform(self, command: Command, match: Match) -> None:
        if command.action == "fire":
            battle.fire(command, match)
            return
        state = self.state(match)
        if command.action == "turn":
            state.turns = (state.turns + 1) % 4
        else:
            tools.perform(command, match, self.wall, state.turns)

    def ground(self, match: Match) -> Owners:
        return held_ground(match)

    def tools(self, match: Match) -> Iterable[Tool]:
        return tools.tools(match)

    def controls(self, seat: int, match: Match) -> Iterable[Control]:
        if not self.editing:
            return [Control("primary", "fire", Text("Fire"))]
        return [Control("discard", "erase", Text("Erase")), Control("r", "turn", Text("Turn"))]

    def preview(self, command: Command, match: Match) -> Preview | None:
        if command.action == "fire":
            return battle.preview_fire(command, match)
        return tools.preview(command, match, self.state(match).turns)

    def hud(self, seat: int | None, match: Match) -> Hud:
        return Hud(Text("Editing" if self.editing else "Battle"), match.phase.ends)

    def _give_castles(self, match: Match) -> None:
        size, (width, depth) = match.catalog.get(BuildingDef, self.castle).size, match.board.shape
        near = max(1, depth // 4 - size // 2 - 1)
        for seat, z in zip(match.seats, (near, depth - size - near), strict=False):
            if match.fits(self.castle, corner := ((width - size) // 2, z)):
                wall_in(match, match.spawn(self.castle, seat.index, corner), self.wall)


def _can_go_on(match: Match) -> bool:
    """Whether a gun, a unit or a building's effects could still decide the battle."""
    # A stunned gun will fire again, so only supply counts here.
    for gun in match.entities.with_role(Role.FIRES):
        if not gun.lacks:
            return True
    if match.entities.units():
        return True
    standing = {id(entity.definition): entity.definition for entity in match.entities}
    behaviours = (each for entry in standing.values() for each in entry.behaviours.values())
    return any(any(behaviour.influences(match.catalog)) for behaviour in behaviours)
