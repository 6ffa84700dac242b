from pydantic import Field

from cannonade_core.api import Arc, ProjectileKind, middle, ticks


class Bouncing(ProjectileKind):
    """Hits its target, and skips on in the same direction."""

    bounces: int = Field(default=2, ge=0, description="How often it skips.")
    stride: int = Field(default=2, ge=1, description="Tiles from one landing to the next.")

    class State(ProjectileKind.State):
        done: int = 0

    def on_arrival(self, shot, match):
        match.land(shot)
        state = self.state(shot)
        if state.done < self.bounces:
            state.done += 1
            dx, dz = shot.end[0] - shot.start[0], shot.end[2] - shot.start[2]
            longer = max(abs(dx), abs(dz), 1)
            x, z = shot.target
            tile = x + round(self.stride * dx / longer), z + round(self.stride * dz / longer)
            if tile in match.board:
                match.fly(shot, middle(tile), Arc(ticks(0.4), height=1), target=tile)
