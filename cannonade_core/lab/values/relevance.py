"""Finding the changed values that cannot affect a match."""

from collections.abc import Iterator, Mapping

from pydantic import BaseModel

from cannonade_core.lab.errors import BadCall
from cannonade_core.lab.values.changes import Changes
from cannonade_core.lab.values.paths import ValuePath
from cannonade_core.sim.campaigns.entry import CampaignDef
from cannonade_core.sim.campaigns.levels import level_of
from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.content.entries import (
    BotDef,
    BuildingDef,
    ModeDef,
    PieceDef,
    ProjectileDef,
    UnitDef,
)
from cannonade_core.sim.content.status import StatusDef
from cannonade_core.sim.maps.entry import MapDef
from cannonade_core.sim.mechanics.types import Setup
from cannonade_core.sim.setup import drawn_map_of, mode_of

# Code may look up entries of other kinds without any data naming them.
_NAMED_BY_DATA = (
    BuildingDef.folder,
    UnitDef.folder,
    ProjectileDef.folder,
    PieceDef.folder,
    StatusDef.folder,
)
_CHOSEN_BY_SETUP = (ModeDef.folder, BotDef.folder, MapDef.folder, "scenarios")
# These name what an entry is made from or lets in, which need not be on the board.
_NOT_FOLLOWED = ("id", "recipes", "buildings", "pieces")


def refuse_replaced(changes: Changes, setup: Setup) -> None:
    """Raise `BadCall` for a value that the set-up replaces with one of its own."""
    for path in changes.values:
        if cause := _replaced_by(path, changes.catalog, setup):
            raise BadCall(f"{path.written} would have no effect: {cause}")


def unused(changes: Changes, setup: Setup) -> list[ValuePath]:
    """Return the paths into entries that take no part in a match."""
    kinds = (*_NAMED_BY_DATA, *_CHOSEN_BY_SETUP)
    paths = [path for path in changes.values if path.kind in kinds]
    used = _entries_used(changes.catalog, setup) if paths else set()
    return [path for path in paths if (path.kind, path.id) not in used]


def _replaced_by(path: ValuePath, catalog: Catalog, setup: Setup) -> str | None:
    mode, key = catalog.get(ModeDef, setup.mode), path.key.split(".")
    if (path.kind, path.id) == (ModeDef.folder, mode.id):
        seated = dict(zip(mode.seats, setup.players, strict=False))
        match key:
            case ["width" | "depth" as side] if getattr(setup, side) is not None:
                return f"the scenario or an option gives the board's {side}"
            case ["width" | "depth" as side] if drawn_map_of(catalog, setup):
                return f"the map gives the board's {side}"
            case ["map", name, *_] if setup.map and name not in ("castle", "wall", "yard"):
                return "--map takes the place of the mode's own"
            case ["map", *_] if setup.layout is not None:
                return "the scenario takes the place of the map"
            case ["rules", name, *_] if name in setup.rules:
                option = next((o for o, field in mode.rules.options.items() if field == name), name)
                return f"--{option} replaces it"
            case ["rules", name] if (level := level_of(catalog, setup)) and name in level.rules:
                return "the level's rules replace it"
            case ["seats", label, "player"] if label in seated:
                is_same = seated[label] == mode.seats[label].player
                return None if is_same else "an option gives that seat its player"
    if path.kind == BotDef.folder and key[0] == "strategy":
        seats = zip(setup.players, setup.tactics, strict=False)
        tactics = [own for player, own in seats if player == path.id]
        if tactics and all(key[1] in own for own in tactics):
            return f"--{key[1]} replaces it"
    return None


def _entries_used(catalog: Catalog, setup: Setup) -> set[tuple[str, str]]:
    """The mode, the bots, what stands or may be built, and all that those name in turn."""
    mode = catalog.get(ModeDef, setup.mode)
    usual = [seat.player for seat in mode.seats.values()]
    players = (*setup.players, *usual[len(setup.players) :])
    pending = [(ModeDef.folder, mode.id), *((BotDef.folder, player) for player in players)]
    if drawn := drawn_map_of(catalog, setup):
        pending.append((MapDef.folder, drawn.id))
    if setup.campaign is not None:
        pending.append((CampaignDef.folder, setup.campaign))
        named = _texts([mode_of(catalog, setup).rules])
        pending += [(kind, text) for text in named for kind in _NAMED_BY_DATA]
    if setup.layout is not None:
        pending += {
            ((UnitDef if p.is_unit else BuildingDef).folder, p.building) for p in setup.layout
        }
    else:
        buildings, pieces = catalog.of(BuildingDef).values(), catalog.of(PieceDef).values()
        pending += [(b.folder, b.id) for b in buildings if mode.buildings.admits(b)]
        pending += [(p.folder, p.id) for p in pieces if mode.pieces.admits(p)]
    used = set()
    while pending:
        kind, name = address = pending.pop()
        if address not in used and name in catalog.entries.get(kind, {}):
            used.add(address)
            fields = catalog.entries[kind][name]
            named = _texts([value for key, value in fields if key not in _NOT_FOLLOWED])
            pending += [(other, text) for text in named for other in _NAMED_BY_DATA]
    return used


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, BaseModel | Mapping):
        yield from _texts(list(dict(value).values()))
    elif isinstance(value, list | tuple | frozenset):
        for item in value:
            yield from _texts(item)
