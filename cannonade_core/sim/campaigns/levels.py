"""The mode and the set-up that a level of a campaign is played with."""

from collections.abc import Mapping

from cannonade_core.sim.campaigns.entry import CampaignDef, Level
from cannonade_core.sim.campaigns.overrides import LevelError, overridden
from cannonade_core.sim.content.catalog import Catalog, UnknownName
from cannonade_core.sim.content.entries import ModeDef, SeatDef
from cannonade_core.sim.maps.drawn import map_of
from cannonade_core.sim.maps.entry import MapDef
from cannonade_core.sim.mechanics.types import Setup, SetupError
from cannonade_core.spelling import suggestion


def setup_of(campaign: CampaignDef, label: str, seed: int, counters: Mapping[str, int]) -> Setup:
    """The set-up of a level, in which the player starts with some counters."""
    mode = campaign.levels[label].mode
    return Setup(mode, seed, campaign=campaign.id, level=label, counters=counters)


def level_of(catalog: Catalog, setup: Setup) -> Level | None:
    """The level that a set-up names, if the catalog has it."""
    campaign = catalog.of(CampaignDef).get(setup.campaign or "")
    return campaign.levels.get(setup.level or "") if campaign else None


def campaign_of(catalog: Catalog, setup: Setup) -> CampaignDef:
    """The campaign that a set-up names. Raises `SetupError` unless it has the set-up's level."""
    try:
        campaign = catalog.get(CampaignDef, setup.campaign or "")
    except UnknownName as error:
        raise SetupError(str(error)) from None
    if setup.level not in campaign.levels:
        hint = suggestion(str(setup.level), campaign.levels, "levels")
        raise SetupError("; ".join(filter(None, (f'there is no level "{setup.level}"', hint))))
    if campaign.id != setup.campaign:
        raise SetupError(f'name the campaign by its full id, "{campaign.id}"')
    return campaign


def map_for(level: Level, mode: ModeDef, catalog: Catalog) -> MapDef | None:
    """The drawn map of a level: its own, or else its mode's. Raises `UnknownName`."""
    return map_of(mode, catalog) if level.map is None else catalog.get(MapDef, level.map)


def in_level(mode: ModeDef, campaign: CampaignDef, label: str, catalog: Catalog) -> ModeDef:
    """A mode with what a level and its campaign add, the map aside. Raises `LevelError`."""
    level, mod = campaign.levels[label], campaign.id.partition(":")[0]
    triggers, auras = dict(mode.triggers), dict(mode.auras)
    for source, holder in (("campaign", campaign), ("level", level)):
        triggers |= {f"{source}/{name}": each for name, each in holder.triggers.items()}
        auras |= {f"{source}/{name}": each for name, each in holder.auras.items()}
    changes = {
        "name": level.title(label),
        "description": next((goal.text for goal in level.goals.values()), mode.description),
        "theme": level.theme or mode.theme,
        "rules": overridden(mode.rules, level.rules, mod, catalog),
        "seats": _seats(mode, level),
        "triggers": triggers,
        "auras": auras,
        "counters": {**mode.counters, **level.counters},
    }
    return mode.model_copy(update=changes)


def _seats(mode: ModeDef, level: Level) -> dict[str, SeatDef]:
    seats = dict(mode.seats)
    for label, seat in level.seats.items():
        if label not in seats:
            message, hint = f'{mode.id} has no seat "{label}"', suggestion(label, seats, "seats")
            raise LevelError(f"seats.{label}", "unknown-id", message, hint)
        written = {key: value for key, value in seat if value != getattr(SeatDef(), key)}
        seats[label] = seats[label].model_copy(update=written)
    return seats
