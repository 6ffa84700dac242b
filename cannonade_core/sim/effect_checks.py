"""The validator's checks of statuses, conditions and selections: names that nothing would fit."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property

from cannonade_core.sim.campaigns.entry import CampaignDef
from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.content.derived import DAMAGE_TAKEN, HEALTH, numbers_of
from cannonade_core.sim.content.entries import BuildingDef, EntityDef, ModeDef, UnitDef
from cannonade_core.sim.content.status import Modifier, StatusDef
from cannonade_core.sim.effects.effect import Effect
from cannonade_core.sim.effects.vocabulary import CounterBounds, Filter
from cannonade_core.sim.maps.entry import MapDef
from cannonade_core.sim.mechanics.behaviour import Behaviour, Role
from cannonade_core.sim.values.definition import Entry
from cannonade_core.sim.values.problem import Objection
from cannonade_core.spelling import suggestion

_CORE_STATISTICS = ("shots", "hits", "castles_lost", "walls_lost", "guns_lost", "buildings_lost")


class EffectChecks:
    """Checks entries against one catalog. What it must know of all entries is gathered once."""

    def __init__(self, catalog: Catalog, effects_of: Callable[[Entry], Iterable[Effect]]) -> None:
        self._catalog, self._effects_of = catalog, effects_of

    def objections(
        self, entry: Entry, parts: Iterable[tuple[str, Filter | CounterBounds]]
    ) -> Iterator[Objection]:
        """What is wrong in an entry that has these `parts`, each with its whole dotted key."""
        if isinstance(entry, StatusDef):
            yield from self._modifiers(entry)
        if isinstance(entry, ModeDef | MapDef):
            for name in entry.counters:
                yield from self._counter(f"counters.{name}", name)
        for label, level in entry.levels.items() if isinstance(entry, CampaignDef) else ():
            for name in level.counters:
                yield from self._counter(f"levels.{label}.counters.{name}", name)
            for name in level.carry:
                yield from self._counter(f"levels.{label}.carry", name)
        for key, part in parts:
            if isinstance(part, Filter):
                yield from self._filter(key, part)
                yield from self._zone(f"{key}.zone", part.zone, entry)
            elif isinstance(part, CounterBounds):
                yield from self._counter(f"{key}.name", part.name)

    def _modifiers(self, status: StatusDef) -> Iterator[Objection]:
        for name, written in status.modifiers.items():
            key = f"modifiers.{name}"
            if isinstance(written, Modifier):
                if name not in self._numbers:
                    hint = suggestion(name, self._numbers, "numbers")
                    yield Objection(key, f'no behaviour has a number "{name}"', hint, "unknown-key")
            elif name not in self._slots:
                hint = suggestion(name, self._slots, "slots")
                yield Objection(key, f'nothing has a slot "{name}"', hint, "unknown-key")
            else:
                for number in sorted(written.keys() - self._slots[name]):
                    hint = suggestion(number, self._slots[name], "numbers")
                    message = f'the slot "{name}" has no number "{number}"'
                    yield Objection(f"{key}.{number}", message, hint, "unknown-key")

    def _filter(self, key: str, to: Filter) -> Iterator[Objection]:
        hint: str | None
        if to.tiles is not None and (to.tags or to.roles):
            hint = "remove tiles, or else tags and roles"
            yield Objection(f"{key}.tiles", "a tile has no tags or roles", hint, "never-runs")
        if to.around == "board" and to.radius is not None:
            hint = 'remove it, or write around = "self"'
            yield Objection(
                f"{key}.radius", "the board has no radius", hint, "no-effect", "warning"
            )
        for field in ("tags", "roles"):
            for word in getattr(to, field):
                if field == "roles" and word in tuple(Role):
                    continue
                known = self._tags if field == "tags" else self._roles
                if word not in known:
                    message = f'nothing has the {field[:-1]} "{word}", so this selects nothing'
                    hint = suggestion(word, known, field)
                    yield Objection(f"{key}.{field}", message, hint, "never-runs", "warning")

    def _zone(self, key: str, name: str | None, entry: Entry) -> Iterator[Objection]:
        """A map must draw the zones that it names. Elsewhere, code may have made one."""
        is_map = isinstance(entry, MapDef)
        maps = [entry] if isinstance(entry, MapDef) else self._catalog.of(MapDef).values()
        known = {zone for drawn in maps for zone in drawn.zone_names} if name else set()
        if name and name not in known:
            hint = suggestion(name, known, "zones") or f'in a legend: 1 = {{ zone = "{name}" }}'
            message = f'{"the map has no" if is_map else "no map has a"} zone "{name}"'
            yield Objection(key, message, hint, "unknown-id", "error" if is_map else "warning")

    def _counter(self, key: str, name: str) -> Iterator[Objection]:
        if name not in self.counters:
            hint = suggestion(name, self.counters, "counters")
            yield Objection(key, f'no effect counts "{name}"', hint, "unknown-id", "warning")

    @cached_property
    def _holders(self) -> list[EntityDef | StatusDef]:
        catalog = self._catalog
        entities = [*catalog.of(BuildingDef).values(), *catalog.of(UnitDef).values()]
        return [*entities, *catalog.of(StatusDef).values()]

    @cached_property
    def _kinds(self) -> Mapping[str, type]:
        return self._catalog.mechanics.get(Behaviour.registry, {})

    @cached_property
    def _numbers(self) -> set[str]:
        return {HEALTH, DAMAGE_TAKEN, *(n for k in self._kinds.values() for n in numbers_of(k))}

    @cached_property
    def _slots(self) -> dict[str, set[str]]:
        """The numbers under each label that a slot has, or could have without a `kind`."""
        labelled = {(full.partition(":")[2], kind) for full, kind in self._kinds.items()}
        labelled |= {(s, type(b)) for each in self._holders for s, b in each.behaviours.items()}
        slots: dict[str, set[str]] = {}
        for label, kind in labelled:
            slots.setdefault(label, set()).update(numbers_of(kind))
        return slots

    @cached_property
    def _tags(self) -> set[str]:
        return {tag for each in self._holders if isinstance(each, EntityDef) for tag in each.tags}

    @cached_property
    def _roles(self) -> set[str]:
        given = {
            role for each in self._holders for b in each.behaviours.values() for role in b.roles
        }
        return set(map(str, (*Role, *given)))

    @cached_property
    def counters(self) -> set[str]:
        """The counters that anything counts."""
        catalog = self._catalog
        names = {*_CORE_STATISTICS}
        for mode in catalog.of(ModeDef).values():
            names.update(mode.rules.statistics)
        for campaign in catalog.of(CampaignDef).values():
            names.update(campaign.upgrades)
        entries: Iterable[Entry] = (e for held in catalog.entries.values() for e in held.values())
        for entry in entries:
            for effect in self._effects_of(entry):
                names.update(effect.counts())
        return names
