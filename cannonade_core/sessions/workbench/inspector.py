"""All that is known of an entity, a shot or the rules: state, alarms, values and their lines."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from cannonade_core.loading import Content, Source
from cannonade_core.loading.reload.diff import as_plain
from cannonade_core.loading.wording import dotted, spelt
from cannonade_core.sim.actions import timers
from cannonade_core.sim.content.catalog import UnknownName
from cannonade_core.sim.content.derived import base_of
from cannonade_core.sim.content.status import StatusDef
from cannonade_core.sim.match import Match
from cannonade_core.sim.state.entity import Entity
from cannonade_core.sim.state.shot import Shot
from cannonade_core.sim.values import alarms
from cannonade_core.sim.values.clock import TICKS_PER_SECOND
from cannonade_core.sim.values.definition import Entry
from cannonade_core.sim.values.grids import Terrain
from cannonade_core.sim.values.space import Tile
from cannonade_core.sim.values.term import Term
from cannonade_core.sim.values.text import Text

_LONGEST, _MOST_KEPT = 400, 32
_STAGES = {alarms.STEP: "step", alarms.ARRIVAL: "arrival"}


class Fact(NamedTuple):
    """A name and its value, spelt as in code or in a file.

    A value from data has the `sources` that made it, the last word last, or else a `remark`.
    """

    name: str
    value: str
    sources: tuple[Source, ...] = ()
    remark: Text | None = None


class Section(NamedTuple):
    """Facts under a title."""

    title: Text
    facts: list[Fact]


class Inspector:
    """Describes things in a match that plays by `content`. Empty sections are left out."""

    def __init__(self, content: Content) -> None:
        self.content = content
        self._kept: dict[int, tuple[Entry, list[Section]]] = {}

    def of_entity(self, entity: Entity, match: Match) -> list[Section]:
        """Describe a building or a unit."""
        own = {
            "health": f"{entity.health} / {entity.definition.health}",
            "owner": entity.owner,
            "tile": entity.tile,
            "storeys": entity.storeys or None,
            "lacks": entity.lacks,
            "stunned": _wait(entity.stunned_until, match)
            if entity.stunned_until > match.tick
            else None,
            "loan": entity.loan and _left(entity.loan.term, match),
        }
        state = [Fact(name, str(value)) for name, value in own.items() if value is not None]
        stacks = [Fact(stack.status, _left(stack.term, match)) for stack in entity.stacks]
        statuses = match.catalog.of(StatusDef)
        lent = [statuses[name] for name in dict.fromkeys(entity.statuses) if name in statuses]
        return _filled(
            Section(Text("State"), [*state, *_states(entity, match)]),
            Section(Text("Statuses"), stacks),
            Section(Text("Alarms"), _alarms(match, entity.id)),
            *self._values(base_of(entity.definition), entity.definition),
            *(section for status in lent for section in self._values(status, status, status.id)),
        )

    def of_shot(self, shot: Shot, match: Match) -> list[Section]:
        """Describe a shot in the air."""
        own = {name: getattr(shot, name) for name in ("owner", "source", "damage", "target")}
        return _filled(
            Section(Text("State"), _facts(own | shot._state)),
            Section(Text("Alarms"), _alarms(match, shot.id)),
            *self._values(shot.definition, shot.definition),
        )

    def of_rules(self, match: Match, tile: Tile | None) -> list[Section]:
        """Describe a tile, the rule set, the seats with their bots, and the mode."""
        sections = []
        if tile is not None and tile in match.board:
            terrain = Terrain(match.board.terrain.item(tile)).name.lower()
            holder = match.ground().item(tile)
            held = [Fact("ground", f"seat {holder}")] * (holder >= 0)
            sections.append(Section(Text("Tile"), [Fact(str(tile), terrain), *held]))
        phase = {"phase": match.phase.name, "round": match.phase.round}
        sections.append(Section(Text("State"), _facts(phase | match.state.rule_state)))
        sections.append(Section(Text("Alarms"), _alarms(match, alarms.RULES)))
        for seat in match.seats:
            own = {"player": seat.player, "hand": seat.hand and seat.hand.id, **seat.statistics}
            facts = _facts(own | match.state.bots.states.get(seat.index, {}))
            if bearer := match.entities.get(-seat.index - 1):
                facts += [*_states(bearer, match), *_alarms(match, bearer.id)]
            sections.append(Section(Text(seat.name), facts))
        return _filled(*sections, *self._values(match.mode, match.mode))

    def _values(self, base: Entry, now: Entry, prefix: str = "") -> list[Section]:
        """An entry's values by table. `now` is what statuses have made of it."""
        if id(now) not in self._kept:
            if len(self._kept) >= _MOST_KEPT:
                self._kept.clear()
            self._kept[id(now)] = now, list(self._tables(base, now, prefix))
        return self._kept[id(now)][1]

    def _tables(self, base: Entry, now: Entry, prefix: str) -> Iterator[Section]:
        try:
            plain, sources = self.content.explain(base.folder, base.id)
        except UnknownName:  # A reload has removed it, and the match keeps the last version.
            plain, sources = as_plain(base), {}
        written, modified = dict(_leaves(plain)), dict(_leaves(as_plain(now)))
        tables: dict[tuple[str, ...], list[Fact]] = {}
        for key, value in _leaves(as_plain(base)):
            fact = Fact(dotted(key[2:] or key[-1:]), spelt(value), sources.get(dotted(key), ()))
            if modified.get(key, value) != value:
                fact = fact._replace(value=f"{spelt(modified[key])} (from {fact.value})")
            if written.get(key) != value:
                fact = fact._replace(sources=(), remark=Text("set for this match"))
            elif not fact.sources:
                fact = fact._replace(remark=Text("default"))
            if key != ("id",):
                tables.setdefault(key[:-1][:2], []).append(fact)
        # The behaviours' numbers are what one most often looks for, and defaults least often.
        for table in sorted(
            tables, key=lambda table: table[:1] not in [("behaviours",), ("rules",)]
        ):
            name = " ".join(filter(None, [prefix, f"[{dotted(table)}]" * bool(table)])) or base.id
            facts = sorted(tables[table], key=lambda fact: not fact.sources)
            yield Section(Text("{name}", name=name), facts)


def _filled(*sections: Section) -> list[Section]:
    return [section for section in sections if section.facts]


def _facts(values: Mapping[str, object], prefix: str = "") -> list[Fact]:
    return [Fact(f"{prefix}{name}", repr(value)[:_LONGEST]) for name, value in values.items()]


def _states(entity: Entity, match: Match) -> Iterable[Fact]:
    for slot, stored in entity._states.items():
        if (entity.definition.id, slot) in match.state.off:
            yield Fact(slot, "off after a fault")
        yield from _facts(stored, f"{slot.rpartition(':')[2]}.")


def _alarms(match: Match, whose: int) -> list[Fact]:
    """Entities and shots share their ids, but the timers of tiles and offers count apart."""
    return [
        Fact(name or _STAGES[stage], _wait(tick, match))
        for tick, (stage, owner, name) in match.state.schedule.pending()
        if owner == whose
        and stage != alarms.EFFECTS
        and (stage != alarms.TIMER or name not in (timers.TILE, timers.OFFER))
    ]


def _wait(tick: int, match: Match) -> str:
    return f"{(tick - match.tick) / TICKS_PER_SECOND:.2f} s, to tick {tick}"


def _left(term: Term, match: Match) -> str:
    if term.round is not None:
        return f"to {term.phase} of round {term.round}"
    return "until it is cleared" if term.ends is None else _wait(term.ends, match)


def _leaves(
    table: Mapping[str, object], within: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], object]]:
    for name, value in table.items():
        if isinstance(value, Mapping):
            yield from _leaves(value, (*within, name))
        elif value is not None:
            yield (*within, name), value
