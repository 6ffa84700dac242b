"""How far the auras and triggers of a building reach, and what they would act on."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from cannonade_core.sim.content.entries import EntityDef
from cannonade_core.sim.effects.cause import Cause, Subject
from cannonade_core.sim.effects.search import Search
from cannonade_core.sim.effects.vocabulary import Targets
from cannonade_core.sim.faults.guard import expect
from cannonade_core.sim.mechanics.behaviour import Behaviour
from cannonade_core.sim.screen.looking import look

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match


@dataclass(frozen=True, slots=True)
class Reach:
    """So many tiles round a bearer's edge, and the ids of the entities that it selects there."""

    radius: int
    entities: tuple[int, ...]


def reaches(match: "Match", definition: EntityDef, bearer: Subject) -> list[Reach]:
    """Internal: the reach of each behaviour that has one. The bearer need not exist yet."""

    def call() -> list[Reach]:
        found = []
        for behaviour in asked:
            to = expect(behaviour.area_of_effect(), Targets | None, "area_of_effect")
            if to is not None and to.radius is not None:
                search = Search(Cause(bearer, tile=bearer.centre), match, dry=True)
                selected = [] if to.tiles else search.entities(to)
                found.append(Reach(to.radius, tuple(entity.id for entity in selected)))
        return found

    behaviours = definition.behaviours.values()
    asked = [b for b in behaviours if type(b).area_of_effect is not Behaviour.area_of_effect]
    return look(match, f"reach of {definition.id}", call, []) if asked else []
