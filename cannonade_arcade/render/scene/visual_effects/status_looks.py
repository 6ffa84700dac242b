"""Shows statuses on their bearers, as a dye over the model and as particles."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from cannonade_arcade.render.scene.entities import EntityModels
from cannonade_arcade.render.scene.visual_effects.particles import Particles
from cannonade_arcade.render.team_colours import Tint, tint_of
from cannonade_core.api import Catalog, Entity, EntityDef, Match, StatusDef

_BEAT_SECONDS = 0.25
# Beyond so many in one beat, the bearers take turns.
_MOST_BURSTS = 24
# A status's particles are the lasting, smaller kin of the cues of the same names.
_STYLES: Mapping[str, str] = MappingProxyType(
    {"smoke": "wisp", "fire": "flicker", "sparkle": "glint", "dust": "mote", "splash": "drip"}
)


@dataclass(frozen=True, slots=True)
class StatusLook:
    """How an entity's statuses show. `statuses` has each of them once, with its stacks."""

    statuses: tuple[tuple[StatusDef, int], ...]
    dye: Tint | None
    particles: tuple[tuple[str, Tint | None], ...]

    @classmethod
    def of(cls, ids: tuple[str, ...], catalog: Catalog) -> "StatusLook":
        """The look of some statuses, given once for each stack. Their tints are mixed."""
        known = catalog.of(StatusDef)
        statuses = tuple((known[id], ids.count(id)) for id in dict.fromkeys(ids) if id in known)
        tints = {status.id: tint_of(status.tint) for status, _ in statuses if status.tint}
        dye = None
        if tints:
            red, green, blue = (sum(c) / len(tints) for c in zip(*tints.values(), strict=True))
            dye = red, green, blue
        particles = tuple(
            (_STYLES[status.particles], tints.get(status.id))
            for status, _ in statuses
            if status.particles
        )
        return cls(statuses, dye, particles)


class StatusLooks:
    """Follows the entities that have statuses. `bearers` holds them with their looks, by id."""

    def __init__(self, entity_models: EntityModels, particles: Particles) -> None:
        self._models, self._particles = entity_models, particles
        self.bearers: dict[int, tuple[Entity, StatusLook]] = {}
        self._looks: dict[int, tuple[EntityDef, StatusLook]] = {}
        self._next_beat, self._turn = 0.0, 0

    def follow(self, match: Match, now: float) -> None:
        """Dye the bearers, undye those that are free again, and keep up the particles."""
        if not (match.state.effects.stacks or self.bearers):
            return
        instances, before, known = self._models.instances, self.bearers, self._looks
        self.bearers, self._looks = {}, {}
        for entity in [entity for entity in match.entities if entity.stacks]:
            # Entities with equal statuses share one derived definition.
            key = id(entity.definition)
            if key not in known:
                known[key] = entity.definition, StatusLook.of(entity.statuses, match.catalog)
            _, look = self._looks[key] = known[key]
            if instance := instances.get(entity.id):
                self.bearers[entity.id] = entity, look
                instance.dye(look.dye)
        for instance in filter(None, map(instances.get, before.keys() - self.bearers.keys())):
            instance.dye(None)
        if now >= self._next_beat:
            self._next_beat = now + _BEAT_SECONDS
            self._emit()

    def _emit(self) -> None:
        sources = [(id, look) for id, (_, look) in self.bearers.items() if look.particles]
        for _ in range(min(len(sources), _MOST_BURSTS)):
            self._turn = (self._turn + 1) % len(sources)
            id, look = sources[self._turn]
            instance = self._models.instances[id]
            x, top, z = instance.top
            for style, tint in look.particles:
                self._particles.burst(style, (x, top * 0.75, z), instance.pose.size**0.7, tint)
