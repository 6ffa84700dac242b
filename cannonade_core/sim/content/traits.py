"""What a match works out once from an entity's definition, since walls come by the thousand."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from cannonade_core.sim.mechanics.behaviour import Behaviour, Role, Weapon
from cannonade_core.sim.mechanics.state import Stored
from cannonade_core.sim.values.events import Enclosed, Event, Opened

if TYPE_CHECKING:
    from cannonade_core.sim.content.entries import EntityDef

# The groups of entities that are neither a role nor a class of event.
UNITS, SHOWING, CONTROLLED, SUPPLY = ("units",), ("showing",), ("controlled",), ("supply",)
WATCHING, ENCLOSABLE, HEARING_OWN = ("watching",), ("enclosable",), ("hearing own",)

_LOSSES = ((Role.CASTLE, "castles_lost"), (Role.SEALS, "walls_lost"), (Role.FIRES, "guns_lost"))


@dataclass(frozen=True, slots=True)
class PlainGun:
    """A building's only weapon, whose `loaded` and `reaches` are the usual ones."""

    weapon: Weapon
    slot: str
    half_size: float
    min_range: float
    max_range: float


@dataclass(frozen=True, slots=True)
class Traits:
    """The facts about a definition that the match asks for most. They last as long as it does."""

    is_unit: bool
    seals: bool
    is_immune: bool
    loss: str
    """The statistic that counts its destruction."""
    groups: tuple[object, ...]
    """The groups in which `Entities` keeps its entities."""
    in_supply: bool
    listens: bool
    """Whether it hears any event, its own or not."""
    hearers: tuple[tuple[Behaviour, str, tuple[type[Event], ...]], ...]
    """The behaviours that have `hears`, each with its slot and those classes."""
    own_events: tuple[type[Event], ...]
    minds_enclosure: bool
    """Whether it hears that something was enclosed or opened."""
    watching: tuple[tuple[str, int], ...]
    """The slots that watch their surroundings, each with its radius."""
    weapons: tuple[Weapon, ...]
    plain_gun: PlainGun | None
    empty_states: dict[str, Stored] | None
    """If no behaviour keeps a state, the states of all its entities. Nothing can write to them."""
    on_attached: tuple[Behaviour, ...]
    """The behaviours that have a method of this name, as have the next three."""
    soak: tuple[Behaviour, ...]
    on_damaged: tuple[Behaviour, ...]
    on_removed: tuple[Behaviour, ...]

    @classmethod
    def of(cls, definition: "EntityDef") -> "Traits":
        """Work them out. Read `definition.traits`, which keeps them."""
        slots, roles = definition.behaviours, definition.roles
        behaviours = slots.values()

        def having(method: str) -> tuple[Behaviour, ...]:
            plain = getattr(Behaviour, method)
            return tuple(b for b in behaviours if getattr(type(b), method) is not plain)

        heard = tuple(kind for behaviour in behaviours for kind in behaviour.hears)
        own = tuple(kind for behaviour in behaviours for kind in behaviour.hears_own)
        radii = [(behaviour.slot, behaviour.watched_radius()) for behaviour in behaviours]
        watching = tuple((slot, radius) for slot, radius in radii if radius is not None)
        flags = {
            UNITS: definition.folder == "units",
            SHOWING: any(behaviour.needs_call("show") for behaviour in behaviours),
            CONTROLLED: any(behaviour.needs_call("controls") for behaviour in behaviours),
            SUPPLY: bool(definition.produces or definition.consumes),
            WATCHING: bool(watching),
            ENCLOSABLE: Enclosed in own or Opened in own,
        }
        flagged = [key for key, has in flags.items() if has]
        weapons = tuple(behaviour for behaviour in behaviours if isinstance(behaviour, Weapon))
        size = getattr(definition, "size", None)
        keeps_state = any(behaviour.State._defaults for behaviour in behaviours)
        return cls(
            is_unit=flags[UNITS],
            seals=Role.SEALS in roles,
            is_immune=Role.IMMUNE in roles,
            loss=next((name for role, name in _LOSSES if role in roles), "buildings_lost"),
            groups=(*roles, *heard, *flagged, *((*HEARING_OWN, kind) for kind in own)),
            in_supply=flags[SUPPLY],
            listens=bool(heard or own),
            hearers=tuple((b, b.slot, b.hears) for b in behaviours if b.hears),
            own_events=own,
            minds_enclosure=flags[ENCLOSABLE] or Enclosed in heard or Opened in heard,
            watching=watching,
            weapons=weapons,
            plain_gun=_plain_gun(weapons[0], size) if size and len(weapons) == 1 else None,
            empty_states=None if keeps_state else {slot: {} for slot in slots},
            on_attached=having("on_attached"),
            soak=having("soak"),
            on_damaged=having("on_damaged"),
            on_removed=having("on_removed"),
        )


def _plain_gun(weapon: Weapon, size: int) -> PlainGun | None:
    kind = type(weapon)
    is_usual = kind.loaded is Weapon.loaded and kind.reaches is Weapon.reaches
    if not (is_usual and "ready_at" in kind.State._defaults):
        return None
    try:
        power = weapon.firepower()
        return PlainGun(weapon, weapon.slot, size / 2, power.min_range, power.max_range)
    except (Exception, SystemExit):
        # The fault is reported when the weapon is asked in the ordinary way.
        return None
