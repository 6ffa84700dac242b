"""Setting up a conformance match for each thing that a mod defines."""

import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

from cannonade_core.api import (
    BotDef,
    BuildingDef,
    Catalog,
    Effect,
    EntityDef,
    ModeDef,
    Role,
    Setup,
    StatusDef,
)
from cannonade_core.cli.match_options import first_mode, without_people
from cannonade_core.sim.checks import mechanics_in
from cannonade_core.sim.values.definition import Address
from cannonade_core.testing.stimuli import Stimuli

if TYPE_CHECKING:
    from cannonade_core.testing.arena import Arena
    from cannonade_core.testing.fixture import Workshop

__tracebackhide__ = True

_SKIRMISH_SECONDS = 20
_MATCH_SECONDS = 50
# Where a rule set has these options, so that a whole round fits in.
_SHORT_PHASES = {"walls": 20, "guns": 8, "battle": 12}
_MOST_SUPPLIERS = 8


def check_mod(workshop: "Workshop", mod: str) -> None:
    """Check the conformance of all that a mod defines. Fails if that is nothing."""
    trials = list(_trials(workshop, f"{mod}:"))
    if not trials:
        pytest.fail(
            f'no building, unit, effect, status, bot or mode is of a mod "{mod}"; is it added?'
        )
    with workshop._imported_afresh() as reloaded:
        for subject, arena, seconds in trials:
            try:
                arena._check_against(reloaded, seconds)
            except pytest.fail.Exception as failure:
                raise pytest.fail.Exception(f"{subject}: {failure}") from None


def _trials(workshop: "Workshop", prefix: str) -> Iterator[tuple[str, "Arena", float]]:
    catalog = workshop.load()
    for name, subject, stimuli in _skirmishes(catalog, prefix):
        yield name, _skirmish(workshop, catalog, subject, stimuli), _SKIRMISH_SECONDS
    for bot in catalog.of(BotDef).values():
        if bot.id.startswith(prefix):
            mode = first_mode(catalog)
            players = (bot.id,) * len(mode.seats)
            yield bot.id, _short_match(workshop, mode, players), _MATCH_SECONDS
    for mode in catalog.of(ModeDef).values():
        if mode.id.startswith(prefix):
            players = without_people(catalog, Setup(mode.id)).players
            yield mode.id, _short_match(workshop, mode, players), _MATCH_SECONDS


def _skirmishes(catalog: Catalog, prefix: str) -> Iterator[tuple[str, EntityDef, Stimuli]]:
    """A name, a subject and its stimuli for each entity, status and effect of a mod."""
    gun = _smallest_gun(catalog)
    untried = {id for id in catalog.mechanics.get(Effect.registry, ()) if id.startswith(prefix)}
    for entry in (entry for entries in catalog.entries.values() for entry in entries.values()):
        is_own = entry.id.startswith(prefix)
        tables: dict[Address, None] = {}
        for _, effect in mechanics_in(entry):
            is_wanted = isinstance(effect, Effect) and (is_own or effect.kind.startswith(prefix))
            if is_wanted and effect.slot_origin is not None:
                tables[effect.slot_origin.address[:-1]] = None
                untried.discard(effect.kind)
        if tables or (is_own and isinstance(entry, EntityDef | StatusDef)):
            subject = entry if isinstance(entry, EntityDef) else gun
            statuses = (entry.id,) if isinstance(entry, StatusDef) else ()
            stimuli = Stimuli(bearer=subject.id, statuses=statuses, tables=tuple(tables))
            yield entry.id, subject, stimuli
    for kind in sorted(untried):
        fields = catalog.mechanics[Effect.registry][kind].model_fields
        if needed := [name for name, field in fields.items() if field.is_required()]:
            message = f"the effect {kind} is not checked: it needs {needed[0]}, and no file uses it"
            warnings.warn(message, stacklevel=1)
        else:
            yield kind, gun, Stimuli(bearer=gun.id, kinds=(kind,))


def _smallest_gun(catalog: Catalog) -> BuildingDef:
    guns = (b for b in catalog.of(BuildingDef).values() if Role.FIRES in b.roles and not b.consumes)
    return min(guns, key=lambda gun: gun.size)


def _short_match(workshop: "Workshop", mode: ModeDef, players: tuple[str, ...]) -> "Arena":
    options = mode.rules.options
    rules = {options[name]: seconds for name, seconds in _SHORT_PHASES.items() if name in options}
    return workshop.start(mode.id, players=players, rules=rules)


def _skirmish(
    workshop: "Workshop", catalog: Catalog, subject: EntityDef, stimuli: Stimuli
) -> "Arena":
    """Two sides, each with the subject, its supplies, guns and a wall, firing at will."""
    buildings = list(catalog.of(BuildingDef).values())
    line: list[EntityDef] = [*[_smallest_gun(catalog)] * 2, subject]
    for resource, amount in subject.consumes.items():
        makers = [b for b in buildings if b.produces.get(resource) and not b.consumes]
        if best := max(makers, key=lambda maker: maker.produces[resource], default=None):
            line += [best] * min(_MOST_SUPPLIERS, -(-amount // best.produces[resource]))
    letters = {entity.id: chr(ord("a") + number) for number, entity in enumerate(line)}
    sizes = [getattr(entity, "size", 1) for entity in line]
    camp = [
        "".join(
            (letters[entity.id] if row < size else ".") * size + "."
            for entity, size in zip(line, sizes, strict=True)
        )
        for row in range(max(sizes))
    ]
    width = len(camp[0])
    enemy = [row.upper() for row in reversed(camp)]
    board = [*enemy, "%" * width, *["." * width] * 3, "#" * width, *camp]
    legend = {letter: entity for entity, letter in letters.items()}
    return workshop.lay_out("\n".join(board), legend, rules={"at_will": True, "stimuli": stimuli})
