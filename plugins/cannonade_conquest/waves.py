"""Conquest against waves of ships."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

import numpy as np
from pydantic import Field

from cannonade_conquest import outcome
from cannonade_conquest.maps import Mirrored
from cannonade_conquest.rules import Conquest
from cannonade_core.api import (
    Catalog,
    Entity,
    Hud,
    MapPlan,
    Match,
    Misfit,
    ModeDef,
    Notice,
    Objection,
    Panel,
    Reading,
    Role,
    Sound,
    SoundId,
    Terrain,
    Text,
    UnitId,
)


class Waves(Conquest):
    """Conquest against ships. A wave comes at the battle after the last one sank."""

    ship: UnitId = Field(default="ship", description="The unit that attacks.")
    waves: tuple[Annotated[int, Field(ge=1, le=1000)], ...] = Field(
        default=(3, 5, 7), min_length=1, description="The ships of each wave."
    )
    wave_sound: SoundId = Field(default="wave", description="A wave arrives.")

    class State(Conquest.State):
        wave: int = 0

    def check(self, entry: ModeDef, catalog: Catalog) -> Iterable[Objection]:
        yield from super().check(entry, catalog)
        if type(entry.map) is Mirrored and not entry.map.has_water:
            hint = 'use the map kind = "coast", or give this one a river'
            yield Objection("", "ships need water, and the map has none", hint, "cannot-start")

    def fit(self, plan: MapPlan, mode: ModeDef, catalog: Catalog) -> None:
        super().fit(plan, mode, catalog)
        if not (plan.terrain == Terrain.WATER).any():
            raise Misfit("ships need water, and the map has none", None, 'draw some with "~"')

    def on_check(self, match: Match) -> None:
        super().on_check(match)
        state = self.state(match)
        if _ships(match) or state.wave >= len(self.waves):
            return
        sea = np.argwhere(match.board.terrain == Terrain.WATER).tolist()
        if not sea:
            raise ValueError('ships need a map with water, such as kind = "coast"')
        for x, z in match.random("conquest/waves").shuffled(sea)[: self.waves[state.wave]]:
            match.spawn_unit(self.ship, None, (x, z))
        state.wave += 1
        match.emit(Sound(self.wave_sound))
        match.emit(Notice(Text("Wave {n} of {all}", n=state.wave, all=len(self.waves))))

    def decide(self, match: Match) -> None:
        if all(seat.out for seat in match.seats):
            match.finish((), outcome.fate(self, 0, match))
        elif self.state(match).wave >= len(self.waves) and not _ships(match):
            match.finish(range(len(match.seats)), Text("The last wave is sunk"))
        elif self.state(match).time_is_up:
            match.finish((), Text("The last round is over, and ships are left"))

    def fighting(self, match: Match) -> bool:
        return bool(_ships(match))

    def hud(self, seat: int | None, match: Match) -> Hud:
        hud = super().hud(seat, match)
        wave = Text("{n} / {all}", n=self.state(match).wave, all=len(self.waves))
        ships = Text("{n}", n=len(_ships(match)))
        more = (Reading(Text("Wave"), wave), Reading(Text("Ships"), ships))
        return replace(hud, panels=tuple(Panel(p.seat, p.readings + more) for p in hud.panels))


def _ships(match: Match) -> list[Entity]:
    return [
        unit
        for unit in match.entities.units()
        if unit.owner is None and Role.IMMUNE not in unit.roles
    ]
