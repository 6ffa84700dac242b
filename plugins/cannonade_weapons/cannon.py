"""The cannon."""

from collections.abc import Iterable
from functools import lru_cache
from math import sqrt
from typing import Literal

from pydantic import Field

from cannonade_core.api import (
    Aim,
    Arc,
    Catalog,
    Entity,
    Firepower,
    Mark,
    Match,
    Recoil,
    Sound,
    Text,
    Tile,
    distance,
    middle,
    ticks,
)
from cannonade_weapons.launcher import Launcher

_LONGEST_RELOAD = 86_400.0

# A frozen dataclass is slow to make, and one kept on the cannon would outlast a `model_copy`.
_shared_firepower = lru_cache(maxsize=256, typed=True)(Firepower)


class Cannon(Launcher):
    """Lobs a projectile at a tile. Each hit that it survives slows its reload."""

    needs_parts = ("barrel",)

    slowdown: float = Field(
        default=1.5, ge=1, le=100, description="Multiplies `reload` for each hit survived."
    )
    gravity: float = Field(
        default=7.5, ge=0.1, le=1000, description="Tiles a second squared; more is a faster flight."
    )
    arc: Literal["flat", "steep"] = Field(
        default="flat", description="A steep shot is slow, and comes down from above."
    )

    class State(Launcher.State):
        target: tuple[int, int] | None = None

    def book_lines(self, catalog: Catalog) -> Iterable[Text]:
        yield from super().book_lines(catalog)
        if self.arc == "steep":
            yield Text("Its shots are slow, and come down from above.")
        if self.slowdown > 1:
            yield Text("Each hit on it makes its reload {n:g} times as long.", n=self.slowdown)

    def firepower(self) -> Firepower:
        return _shared_firepower(
            self.damage, self.reload, self.min_range, self.max_range, self.projectile, self.slowdown
        )

    def fire(self, entity: Entity, match: Match, tile: Tile) -> None:
        now = match.tick
        here = entity.position(now)
        arc = self.flight(distance(here, middle(tile)))
        match.launch(self.projectile, entity, tile, self.damage, arc)
        seconds = self.reload
        # Not `**`, whose last digit differs between platforms.
        for _ in range(entity.hits):
            seconds = min(seconds * self.slowdown, _LONGEST_RELOAD)
        state = self.state(entity)
        state.begin_reload(now, seconds)
        state.target = tile
        if Recoil not in match.entities.ignored:
            match.emit(Recoil(entity.id))
        if Sound not in match.entities.ignored:
            match.emit(Sound(self.sound, here))

    def flight(self, away: float) -> Arc:
        """The arc to a target so many tiles away, at the muzzle speed that gives `max_range`."""
        return _arc(away, self.max_range, self.gravity, self.arc == "steep")

    def show(self, entity: Entity, match: Match) -> Iterable[Mark]:
        yield from super().show(entity, match)
        target = self.state(entity).target
        if target is not None:
            yield Aim(entity.id, middle(target))


# The same guns fire at the same tiles all through a battle.
@lru_cache(maxsize=256)
def _arc(away: float, max_range: float, gravity: float, is_steep: bool) -> Arc:
    share = min(1.0, away / max_range)
    slant = sqrt(1 - share * share)
    lift = 1 + slant if is_steep else 1 - slant
    seconds = 2 * sqrt(max_range / gravity) * sqrt(lift / 2)
    return Arc(max(1, ticks(seconds)), gravity * seconds * seconds / 8)
