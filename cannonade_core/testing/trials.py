"""Setting up a conformance match for each building, unit, bot and mode of a mod."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

from cannonade_core.api import (
    BotDef,
    BuildingDef,
    Catalog,
    EntityDef,
    ModeDef,
    Role,
    Setup,
    UnitDef,
)
from cannonade_core.cli.match_options import first_mode, without_people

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
    checked = False
    for subject, arena, seconds in _trials(workshop, f"{mod}:"):
        checked = True
        try:
            arena.check_conformance(seconds)
        except pytest.fail.Exception as failure:
            raise pytest.fail.Exception(f"{subject}: {failure}") from None
    if not checked:
        pytest.fail(f'no building, unit, bot or mode is of a mod "{mod}"; is it added?')


def _trials(workshop: "Workshop", prefix: str) -> Iterator[tuple[str, "Arena", float]]:
    catalog = workshop.load()
    for entity in (*catalog.of(BuildingDef).values(), *catalog.of(UnitDef).values()):
        if entity.id.startswith(prefix):
            yield entity.id, _skirmish(workshop, catalog, entity), _SKIRMISH_SECONDS
    for bot in catalog.of(BotDef).values():
        if bot.id.startswith(prefix):
            mode = first_mode(catalog)
            players = (bot.id,) * len(mode.seats)
            yield bot.id, _short_match(workshop, mode, players), _MATCH_SECONDS
    for mode in catalog.of(ModeDef).values():
        if mode.id.startswith(prefix):
            players = without_people(catalog, Setup(mode.id)).players
            yield mode.id, _short_match(workshop, mode, players), _MATCH_SECONDS


def _short_match(workshop: "Workshop", mode: ModeDef, players: tuple[str, ...]) -> "Arena":
    options = mode.rules.options
    rules = {options[name]: seconds for name, seconds in _SHORT_PHASES.items() if name in options}
    return workshop.start(mode.id, players=players, rules=rules)


def _skirmish(workshop: "Workshop", catalog: Catalog, subject: EntityDef) -> "Arena":
    """Two sides, each with the subject, its supplies, guns and a wall, firing at will."""
    buildings = list(catalog.of(BuildingDef).values())
    guns = [b for b in buildings if Role.FIRES in b.roles and not b.consumes]
    line: list[EntityDef] = [*sorted(guns, key=lambda gun: gun.size)[:1] * 2, subject]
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
    return workshop.lay_out("\n".join(board), legend, rules={"at_will": True})
