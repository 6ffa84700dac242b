from pydantic import Field

from cannonade_core.api import Activity, Behaviour, Control, Notice, Text, hookimpl


class Bugle(Behaviour):
    """Lets its owner stun the enemy building under the cursor, with the G key."""

    stun: float = Field(default=3, gt=0, description="Seconds for which the target stands idle.")
    rest: float = Field(default=10, gt=0, description="Seconds between two calls.")

    class State(Behaviour.State):
        ready_at: int = 0

    def controls(self, entity, match):
        if match.phase.activity == Activity.BATTLE:
            yield Control("g", "bugle/blow", Text("Bugle"))

    def judge(self, entity, match, command):
        target = match.entities.at(command.tile)
        if target is None or not match.is_enemy(entity.owner, target):
            return Text("Point at an enemy")
        return Text("Out of breath") if match.tick < self.state(entity).ready_at else None

    def perform(self, entity, match, command):
        self.state(entity).ready_at = match.after(self.rest)
        match.stun(match.entities.at(command.tile), self.stun)
        match.emit(Notice(Text("Toot"), entity.position(match.tick, 1)))


@hookimpl
def cannonade_behaviours():
    return {"bugle": Bugle}
