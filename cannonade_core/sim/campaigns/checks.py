"""The validator's findings on a campaign: levels that cannot start, or have no way to end."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from cannonade_core.sim.campaigns.entry import CampaignDef, Level
from cannonade_core.sim.campaigns.levels import in_level, map_for
from cannonade_core.sim.campaigns.overrides import LevelError
from cannonade_core.sim.content.catalog import BASE, Catalog
from cannonade_core.sim.content.entries import ModeDef
from cannonade_core.sim.content.walk import parts_of
from cannonade_core.sim.effects.effect import Effect
from cannonade_core.sim.effects.vocabulary import Conditions, Filter
from cannonade_core.sim.maps.checks import misfit
from cannonade_core.sim.maps.drawn import on_map
from cannonade_core.sim.maps.entry import MapDef
from cannonade_core.sim.mechanics.behaviour import Behaviour
from cannonade_core.sim.values.problem import Finding, Objection
from cannonade_core.spelling import suggestion

_UNPLAYABLE, _ENDLESS = "cannot-start", "no-ending"
_PARTS_OF_A_MATCH = ("buildings", "units", "statuses", "projectiles")

_Misfits = dict[tuple[str, ...], Finding | None]


def findings_by_level(
    campaign: CampaignDef, catalog: Catalog, counted: Collection[str]
) -> list[Iterator[Finding]]:
    """What is wrong with each level, found as it is read. `counted` has the counters in use."""
    misfits: _Misfits = {}
    return [_findings(campaign, label, catalog, counted, misfits) for label in campaign.levels]


def _findings(
    campaign: CampaignDef, label: str, catalog: Catalog, counted: Collection[str], misfits: _Misfits
) -> Iterator[Finding]:
    names = _names(campaign.levels[label], campaign)
    for each in (*names, *_play(campaign, label, catalog, counted, misfits)):
        key = ".".join(filter(None, ("levels", label, each.field)))
        finding = Finding(
            campaign.folder, campaign.id, key, each.code, each.message, each.hint, each.severity
        )
        # Only a mod's change of a building or a mode can spoil base's, and may be meant.
        is_ours = campaign.id.startswith(f"{BASE}:")
        yield replace(finding, severity="warning") if is_ours else finding


def _names(level: Level, campaign: CampaignDef) -> Iterator[Objection]:
    hint: str | None
    for name in level.rewards:
        if name not in campaign.upgrades:
            hint = suggestion(name, campaign.upgrades, "upgrades") or f"add [upgrades.{name}]"
            yield Objection("rewards", f'the campaign has no upgrade "{name}"', hint, "unknown-id")
    earlier: list[str] = []
    for label, goal in level.goals.items():
        if goal.after is not None and goal.after not in earlier:
            hint = suggestion(goal.after, earlier, "goals") or "write that goal first"
            message = f'no goal "{goal.after}" with a `when` comes before this one'
            yield Objection(f"goals.{label}.after", message, hint, "unknown-id")
        earlier += [label] if goal.when else []
    for key, when in parts_of(level, (Conditions,)):
        if key.startswith(("goals.", "stars.")) and when.chance is not None:
            hint = "let a trigger draw the chance and count, and test that counter"
            yield Objection(f"{key}.chance", "goals and stars draw no chance", hint)


def _play(
    campaign: CampaignDef, label: str, catalog: Catalog, counted: Collection[str], misfits: _Misfits
) -> Iterator[Objection]:
    level = campaign.levels[label]
    mode = catalog.of(ModeDef).get(level.mode)
    if mode is None or (level.map and level.map not in catalog.of(MapDef)):
        return
    drawn = map_for(level, mode, catalog)
    try:
        mode = in_level(on_map(mode, drawn, catalog) if drawn else mode, campaign, label, catalog)
    except LevelError as error:
        yield Objection(error.key, error.message, error.hint, error.code)
        return
    if drawn and (unfit := _misfit(level, drawn, mode, catalog, misfits)):
        yield Objection("map" if level.map else "mode", unfit.message, unfit.hint, _UNPLAYABLE)
        return
    for mechanic in filter(None, (mode.rules, mode.map)):
        for found in mechanic.check(mode, catalog):
            if found.severity == "error":
                key = f"rules.{found.field}" if found.field in level.rules else "mode"
                yield Objection(key, found.message, found.hint, _UNPLAYABLE)
    for key, behaviour in _own_behaviours(level):
        for found in behaviour.check(mode, catalog):
            if found.field == "seat":
                yield replace(found, field=f"{key}.seat")
    for key, to in parts_of(level, (Filter,)):
        if drawn and to.zone and to.zone not in drawn.zone_names:
            hint = suggestion(to.zone, drawn.zone_names, "zones")
            yield Objection(
                f"{key}.zone", f'{drawn.id} has no zone "{to.zone}"', hint, "unknown-id"
            )
    unmet = [] if mode.rules.can_be_won(mode) else list(_unmet_goals(level, counted))
    # Last, since it reads the whole mod, and so any save would have the campaign checked again.
    if unmet and not _has_win(mode, campaign, catalog):
        yield from unmet


def _misfit(
    level: Level, drawn: MapDef, mode: ModeDef, catalog: Catalog, misfits: _Misfits
) -> Finding | None:
    """Lay a map out once for all levels with the same rules and seats: a large one is slow."""
    key = drawn.id, level.mode, repr(level.rules), repr(level.seats)
    if key not in misfits:
        misfits[key] = misfit(drawn, mode, catalog)
    return misfits[key]


def _own_behaviours(level: Level) -> Iterator[tuple[str, Behaviour]]:
    yield from ((f"triggers.{label}", each) for label, each in level.triggers.items())
    yield from ((f"auras.{label}", each) for label, each in level.auras.items())


def _has_win(mode: ModeDef, campaign: CampaignDef, catalog: Catalog) -> bool:
    """Whether the mode has a `win`, or something in the campaign's own mod that may be in play."""
    prefix = campaign.id.partition(":")[0] + ":"
    held = (catalog.entries.get(folder, {}) for folder in _PARTS_OF_A_MATCH)
    own = [each[name] for each in held for name in each if name.startswith(prefix)]
    return any(effect.wins for entry in (mode, *own) for _, effect in parts_of(entry, (Effect,)))


def _unmet_goals(level: Level, counted: Collection[str]) -> Iterator[Objection]:
    """Why the goals cannot win a level that nothing else wins."""
    opening = "the level has no way to be won: its rules never end in a win"
    if not level.goals:
        hint = "add a goal with a `when`, or a trigger with effects.win"
        yield Objection("", f"{opening}, and it has no goals", hint, _ENDLESS)
    for label, goal in level.goals.items():
        wanted = goal.when.counter if goal.when else None
        if goal.when is None:
            hint = "say when it is met, such as when.round = { at_least = 5 }"
            yield Objection(f"goals.{label}", f"{opening}, nor can this goal", hint, _ENDLESS)
        elif wanted and wanted.name not in counted and not wanted.fits(0):
            message = f'{opening}, and nothing counts "{wanted.name}"'
            hint = suggestion(wanted.name, counted, "counters") or "count it in a trigger"
            yield Objection(f"goals.{label}.when.counter.name", message, hint, _ENDLESS)
