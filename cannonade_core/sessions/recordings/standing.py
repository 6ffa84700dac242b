"""How well each seat is doing, in the numbers that a recording keeps for its graph."""

from cannonade_core.sim.match import Match

STRENGTH = "@strength"
"""The health of all that a seat owns."""
GROUND = "@ground"
"""The tiles that a seat holds."""


def standing(match: Match) -> dict[str, tuple[int, ...]]:
    """Return a number for each seat: its strength, its ground, and each statistic."""
    seats, ground = match.seats, match.ground()
    health = [0] * len(seats)
    for entity in match.entities:
        if entity.owner is not None:
            health[entity.owner] += entity.health
    counted = {
        name: tuple(seat.statistics.get(name, 0) for seat in seats)
        for name in match.rules.statistics
    }
    held = tuple(int((ground == seat.index).sum()) for seat in seats)
    return {STRENGTH: tuple(health), GROUND: held, **counted}
