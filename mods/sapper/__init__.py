"""A bot that keeps the knight's building, and fights its own way with the planner's help."""

from cannonade_bots import Knight, cheapest_breach
from cannonade_core.api import Command, Match, Role, Strategy, Tile, hookimpl, ticks


class Sapper(Knight):
    """Opens every enemy ring at its weakest, and only then fights as the knight does."""

    def fight(self, seat: int, match: Match) -> int:
        if match.rules.gun_for(seat, match, None):
            doomed = {shot.target for shot in match.shots.values()}
            for wall in self.weak_spots(seat, match):
                if wall not in doomed and match.command(Command(seat, "fire", wall)) is None:
                    return ticks(self.fire_interval)
        return super().fight(seat, match)

    def weak_spots(self, seat: int, match: Match) -> list[Tile]:
        """The walls of the enemy ring that takes fewest shots to open."""
        castles = self.random(seat, match).shuffled(match.entities.with_role(Role.CASTLE))
        breaches = (
            cheapest_breach(castle.owner, match, castle.tiles)
            for castle in castles
            if castle.owner is not None and match.hostile(seat, castle.owner)
        )
        return min(filter(None, breaches), key=len, default=[])


@hookimpl
def cannonade_strategies() -> dict[str, type[Strategy]]:
    return {"sapper": Sapper}
