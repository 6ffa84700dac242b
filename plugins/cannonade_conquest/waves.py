"""Conquest against waves of ships."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Annotated

import numpy as np
from pydantic import Field

from cannonade_conquest import outcome, scoring
from cannonade_conquest.maps.generators import Mirrored
from cannonade_conquest.parameters import Points
from cannonade_conquest.rules import Conquest
from cannonade_core.api import (
    Catalog,
    Entity,
    Event,
    Hud,
    MapPlan,
    Match,
    Misfit,
    ModeDef,
    Notice,
    Objection,
    Panel,
    Reading,
    Removed,
    Role,
    Sound,
    SoundId,
    Terrain,
    Text,
    Tile,
    UnitDef,
    UnitId,
)
from cannonade_core.unstable import zone_layer

Count = Annotated[int, Field(ge=0, le=1000)]

_ARRIVAL = "arrival"
# No more arrive while so many invaders are on the board, however long an endless match lasts.
_MOST_AT_ONCE = 1000
_MOST_IN_A_WAVE = 1000


class Waves(Conquest):
    """Conquest against ships. Every unit that nobody owns is an invader, and must be destroyed."""

    hears = (Removed,)
    statistics = {**Conquest.statistics, "waves_beaten": "Waves beaten", "sunk": "Invaders beaten"}

    ship: UnitId = Field(default="ship", description="The unit that attacks.")
    waves: tuple[Count, ...] = Field(
        default=(3, 5, 7), min_length=1, description="The ships of each wave."
    )
    escorts: Mapping[UnitId, tuple[Count, ...]] = Field(
        default={}, description="Other units, and how many of each sail with each wave."
    )
    relentless: bool = Field(
        default=False,
        description="Whether a wave comes at every battle. If not, it waits for the last to sink.",
    )
    arrival_seconds: float = Field(
        default=0, ge=0, le=3600, description="A wave comes one by one, over so much of a battle."
    )
    sea_zone: str = Field(
        default="offing", description="Ships appear in this zone if the map has it, or anywhere."
    )
    endless: bool = Field(
        default=False,
        description="Whether the last wave comes again and again. Seats of several teams then "
        "fight each other too.",
    )
    growth: float = Field(
        default=0, ge=0, le=10, description="Each time, it is larger by this share of its size."
    )
    bounty: Points = Field(
        default=0, description="The score for destroying an invader, for each point of its health."
    )
    wave_sound: SoundId = Field(default="wave", description="A wave arrives.")

    class State(Conquest.State):
        wave: int = 0
        coming: list[str] = []
        """The units that have still to arrive, the next one last."""
        seconds_apart: float = 0.0

    def check(self, entry: ModeDef, catalog: Catalog) -> Iterable[Objection]:
        yield from super().check(entry, catalog)
        if type(entry.map) is Mirrored and not entry.map.has_water:
            hint = 'use the map kind = "coast", or give this one a river'
            yield Objection("", "ships need water, and the map has none", hint, "cannot-start")

    def fit(self, plan: MapPlan, mode: ModeDef, catalog: Catalog) -> None:
        super().fit(plan, mode, catalog)
        if not (plan.terrain == Terrain.WATER).any():
            message = Text("ships need water, and the map has none")
            raise Misfit(message, None, 'draw some with "~"')

    def can_be_won(self, mode: ModeDef) -> bool:
        return not self.endless or self.practice or _has_rivals(mode)

    def on_check(self, match: Match) -> None:
        super().on_check(match)
        state = self.state(match)
        is_due = self.relentless or not self.fighting(match)
        if not is_due or not (self.endless or state.wave < len(self.waves)):
            return
        fleet, sea = self._fleet(state.wave), self._sea(match)
        state.wave += 1
        if not fleet:
            return
        if self.arrival_seconds:
            state.coming = [*match.random("conquest/waves").shuffled(fleet), *state.coming]
            state.seconds_apart = self.arrival_seconds / max(1, len(state.coming))
            self.wake_at(match, match.after(self.ready_seconds) + 1, _ARRIVAL)
        else:
            self._put_to_sea(fleet, sea, match)
        match.emit(Sound(self.wave_sound))
        counted = Text("Wave {n} of {all}", n=state.wave, all=len(self.waves))
        match.emit(Notice(Text("Wave {n}", n=state.wave) if self.endless else counted))

    def on_wake(self, match: Match, alarm: str) -> None:
        state = self.state(match)
        if alarm != _ARRIVAL:
            super().on_wake(match, alarm)
        elif state.coming:
            self._put_to_sea([state.coming.pop()], self._sea(match), match)
            if state.coming:
                self.wake_at(match, match.after(state.seconds_apart) + 1, _ARRIVAL)

    def on_event(self, match: Match, event: Event) -> None:
        if not isinstance(event, Removed) or event.owner is not None:
            return
        unit = match.catalog.of(UnitDef).get(event.definition)
        if unit is not None and event.cause == "destroyed":
            match.count(event.attacker, "sunk")
            match.count(event.attacker, scoring.SCORE, self.bounty * unit.health)

    def decide(self, match: Match) -> None:
        state = self.state(match)
        if all(seat.out for seat in match.seats):
            match.finish((), outcome.fate(self, 0, match))
            return
        is_clear = not self.fighting(match)
        for seat in match.seats if is_clear and state.wave else ():
            match.set_counter(seat.index, "waves_beaten", state.wave)
        if self.endless and _has_rivals(match.mode):
            super().decide(match)
        elif is_clear and state.wave >= len(self.waves) and not self.endless:
            match.finish(range(len(match.seats)), Text("The last wave is sunk"))
        elif state.time_is_up:
            match.finish((), Text("The last round is over, and ships are left"))

    def fighting(self, match: Match) -> bool:
        has_rivals = self.endless and _has_rivals(match.mode)
        is_invaded = bool(self.state(match).coming or _invaders(match))
        return is_invaded or (has_rivals and super().fighting(match))

    def hud(self, seat: int | None, match: Match) -> Hud:
        hud, state = super().hud(seat, match), self.state(match)
        wave = Text("{n} / {all}", n=state.wave, all=len(self.waves))
        if not any(self.waves) and not self.escorts:
            return hud
        invaders = _invaders(match)
        ashore = sum(match.board.terrain.item(unit.tile) != Terrain.WATER for unit in invaders)
        more = [
            Reading(Text("Wave"), Text("{n}", n=state.wave) if self.endless else wave),
            Reading(Text("Ships"), Text("{n}", n=len(invaders) - ashore + len(state.coming))),
            *[Reading(Text("Ashore"), Text("{n}", n=ashore), "warning")] * bool(ashore),
        ]
        last = self.scoring.last_round
        if last is not None and state.wave >= len(self.waves) and not self.endless:
            left = Text("{n}", n=max(0, last - match.phase.round))
            more.append(Reading(Text("Battles left"), left, "warning"))
        return replace(hud, panels=tuple(Panel(p.seat, (*p.readings, *more)) for p in hud.panels))

    def _fleet(self, wave: int) -> list[str]:
        """The units of a wave, counted from 0."""
        listed = min(wave, len(self.waves) - 1)
        scale, fleet = 1 + self.growth * (wave - listed), list[str]()
        for unit, counts in ((self.ship, self.waves), *self.escorts.items()):
            if listed < len(counts):
                fleet += [unit] * min(int(counts[listed] * scale + 0.5), _MOST_IN_A_WAVE)
        return fleet

    def _sea(self, match: Match) -> list[Tile]:
        """The tiles on which ships may appear."""
        water = match.board.terrain == Terrain.WATER
        offing = water & (match.board.layer(zone_layer(self.sea_zone)) > 0)
        if not water.any():
            raise ValueError('ships need a map with water, such as kind = "coast"')
        return [(x, z) for x, z in np.argwhere(offing if offing.any() else water).tolist()]

    def _put_to_sea(self, fleet: list[str], sea: list[Tile], match: Match) -> None:
        """Those for which there is no room stay away."""
        taken = {unit.tile for unit in match.entities.units()}
        free = match.random("conquest/waves").shuffled([tile for tile in sea if tile not in taken])
        for unit, tile in zip(fleet[: max(0, _MOST_AT_ONCE - len(taken))], free, strict=False):
            match.spawn_unit(unit, None, tile)


def _has_rivals(mode: ModeDef) -> bool:
    return len({seat.team or label for label, seat in mode.seats.items()}) > 1


def _invaders(match: Match) -> list[Entity]:
    return [
        unit
        for unit in match.entities.units()
        if unit.owner is None and Role.IMMUNE not in unit.roles
    ]
