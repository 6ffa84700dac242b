"""The kinds of entry that the simulation reads."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Annotated

from pydantic import Field, field_validator

from cannonade_core.sim.content.status import StatusDef
from cannonade_core.sim.content.traits import Traits
from cannonade_core.sim.effects.effect import Effect, Effects
from cannonade_core.sim.effects.vocabulary import LARGEST_COUNT, CounterName
from cannonade_core.sim.mechanics.behaviour import Behaviour, Role
from cannonade_core.sim.mechanics.map_generator import MapGenerator
from cannonade_core.sim.mechanics.recipe import Recipe
from cannonade_core.sim.mechanics.rule_set import RuleSet
from cannonade_core.sim.mechanics.shot import ProjectileKind
from cannonade_core.sim.mechanics.strategy import Strategy
from cannonade_core.sim.mechanics.types import HUMAN
from cannonade_core.sim.values.definition import (
    BuildingId,
    DefaultKind,
    Definition,
    Entry,
    ModelId,
    PieceId,
    PlayerText,
    Ref,
    SoundId,
    ThemeId,
    Translatable,
)
from cannonade_core.sim.values.space import Tile, turned
from cannonade_core.sim.values.text import LabelKey, TranslatableKey, key_in_words

SMALLEST_BOARD, LARGEST_BOARD = 16, 512

Resource = Annotated[LabelKey, TranslatableKey(key_in_words)]
Amount = Annotated[int, Field(ge=0, le=1_000_000)]
Offset = Annotated[int, Field(ge=-8, le=8)]


class EntitySounds(Definition):
    """The sounds of a building or a unit."""

    destroyed: SoundId | None = Field(default=None, description="When it is shot to pieces.")


class EntityDef(Entry):
    """What buildings and units have in common."""

    name: str = Field(min_length=1, description="What players call it.")
    description: str = Field(default="", description="A sentence for the book and tooltips.")
    health: int = Field(default=10, ge=1, le=1_000_000, description="The damage that destroys it.")
    model: ModelId | None = Field(default=None, description="Its look; a plain one if absent.")
    sounds: EntitySounds = Field(default=EntitySounds(), description="Its sounds.")
    consumes: Mapping[Resource, Amount] = Field(
        default_factory=dict,
        description="Resources that it needs, by name. Left short, it stands idle.",
    )
    produces: Mapping[Resource, Amount] = Field(
        default_factory=dict, description="Resources that it adds to its owner's pool, by name."
    )
    behaviours: Mapping[LabelKey, Behaviour] = Field(
        default_factory=dict,
        description="What it does. A slot's label is its kind, unless it has `kind`.",
    )

    @cached_property
    def roles(self) -> frozenset[str]:
        """The roles that its behaviours give it."""
        roles = {str(role) for behaviour in self.behaviours.values() for role in behaviour.roles}
        if any(self.produces.values()):
            roles.add(Role.SUPPLIES.value)
        if isinstance(self, UnitDef):
            roles.add(Role.UNIT.value)
        return frozenset(roles)

    @cached_property
    def traits(self) -> Traits:
        """Internal: what a match asks of it most often."""
        return Traits.of(self)


class BuildingDef(EntityDef):
    """An entity that fills a square of tiles."""

    folder = "buildings"

    size: int = Field(default=1, ge=1, le=8, description="The side of its square, in tiles.")
    parts: int | None = Field(
        default=None,
        ge=0,
        le=1000,
        description="Its cost against the cap. If absent, what it was fused from, or size squared.",
    )
    draw_weight: float = Field(
        default=0, ge=0, le=1e6, description="How often it is dealt; 0 is never."
    )
    parked: bool = Field(
        default=False,
        description="Keeps it out of draws, recipes and palettes, unless a mode unparks it.",
    )
    recipes: Mapping[str, Recipe] = Field(
        default_factory=dict,
        description="How it is made. A slot's label is its kind, unless it has `kind`.",
    )

    @property
    def cost(self) -> int:
        """The parts that it takes when placed as it is."""
        return self.size * self.size if self.parts is None else self.parts


class UnitDef(EntityDef):
    """An entity that moves, and fills no tile."""

    folder = "units"


class ProjectileSounds(Definition):
    """The sounds of a landing."""

    hit: SoundId | None = Field(default=None, description="On a building or a unit.")
    ground: SoundId | None = Field(default=None, description="On open ground.")
    water: SoundId | None = Field(default=None, description="On water.")


class ProjectileDef(Entry):
    """Something that a weapon fires. The weapon gives it its damage."""

    folder = "projectiles"

    name: str = Field(min_length=1, description="What players call it.")
    model: ModelId | None = Field(default=None, description="Its look; a plain one if absent.")
    sounds: ProjectileSounds = Field(default=ProjectileSounds(), description="Its sounds.")
    splash_range: int = Field(
        default=0, ge=0, le=16, description="It also hits the tiles this far round its target."
    )
    burn: float = Field(
        default=0, ge=0, le=3600, description="Seconds for which those tiles cannot be built on."
    )
    stun: float = Field(
        default=0, ge=0, le=3600, description="Seconds for which a gun that it hits is silent."
    )
    interceptable: bool = Field(default=True, description="Whether defences can stop it.")
    flight: ProjectileKind = Field(description="How it flies: a `kind` and its parameters.")
    effects: Effects = Field(
        default={}, description="What it does where it lands, after the damage."
    )


class PieceDef(Entry):
    """A shape of wall blocks."""

    folder = "pieces"

    cells: tuple[tuple[Offset, Offset], ...] = Field(
        min_length=1, max_length=64, description="[x, z] of each block; [0, 0] is under the cursor."
    )
    draw_weight: float = Field(
        default=0, ge=0, le=1e6, description="How often it is dealt; 0 is never."
    )

    @field_validator("cells")
    @classmethod
    def _distinct(cls, cells: tuple[tuple[int, int], ...]) -> tuple[tuple[int, int], ...]:
        if len(set(cells)) < len(cells):
            raise ValueError("a cell is listed twice")
        return cells

    def tiles(self, tile: Tile, turns: int = 0) -> tuple[Tile, ...]:
        """The tiles that it covers when turned, and held over a tile."""
        return tuple((tile[0] + x, tile[1] + z) for x, z in turned(self.cells, turns))


class BotDef(Entry):
    """An opponent: a strategy and its parameters."""

    folder = "bots"

    name: str = Field(min_length=1, description="What players call it.")
    description: str = Field(default="", description="A sentence for the menu.")
    order: int = Field(default=100, description="Its place in the menu, lowest first.")
    strategy: Strategy = Field(description="How it plays: a `kind` and its parameters.")


class SeatDef(Definition):
    """A seat of a mode."""

    name: Annotated[str | None, Translatable()] = Field(
        default=None, description="What it is called; its label if absent."
    )
    player: Annotated[str, Ref("bots", also=(HUMAN,))] = Field(
        default=HUMAN, description='Who sits there unless the player chooses: a bot, or "human".'
    )
    team: int | None = Field(
        default=None, ge=1, le=64, description="Seats of one team are allies. If absent, alone."
    )


class Selection(Definition):
    """Which entries are in play. With neither ids nor tags, all are."""

    ids: tuple[str, ...] = ()
    tags: tuple[str, ...] = Field(default=(), description="Those with any of these tags.")
    without: tuple[str, ...] = ()

    def admits(self, entry: Entry) -> bool:
        """Whether it selects an entry, parking aside."""
        if entry.id in self.without:
            return False
        return not (self.ids or self.tags) or entry.id in self.ids or _tagged(entry, self.tags)


class PieceSelection(Selection):
    """Which pieces are in play. With neither ids nor tags, all are."""

    ids: tuple[PieceId, ...] = Field(default=(), description="These pieces.")
    without: tuple[PieceId, ...] = Field(default=(), description="But not these.")


class BuildingSelection(Selection):
    """Which buildings are in play. With neither ids nor tags, all that are not parked are."""

    ids: tuple[BuildingId, ...] = Field(default=(), description="These, even if parked.")
    without: tuple[BuildingId, ...] = Field(default=(), description="But not these.")
    unpark: tuple[BuildingId, ...] = Field(default=(), description="Parked ones to let in.")
    unpark_tags: tuple[str, ...] = Field(
        default=(), description="Lets in the parked ones with any of these tags."
    )

    def admits(self, entry: Entry) -> bool:
        """Whether it selects a building."""
        if not super().admits(entry):
            return False
        if not (isinstance(entry, BuildingDef) and entry.parked):
            return True
        return entry.id in self.ids + self.unpark or _tagged(entry, self.unpark_tags)


def _tagged(entry: Entry, tags: Iterable[str]) -> bool:
    return not set(tags).isdisjoint(entry.tags)


Triggers = Mapping[str, Annotated[Behaviour, DefaultKind("base_effects:trigger")]]
Auras = Mapping[str, Annotated[Behaviour, DefaultKind("base_effects:aura")]]


class CounterDef(Definition):
    """How a mode shows a counter."""

    name: PlayerText = Field(min_length=1, max_length=40, description="What players call it.")
    goal: int | None = Field(
        default=None, ge=1, le=LARGEST_COUNT, description="Shown after the value, as in 3 / 10."
    )
    shared: bool = Field(default=False, description="It is nobody's counter, and not each seat's.")
    hud: bool = Field(default=True, description="Whether the HUD shows it.")
    end_screen: bool = Field(default=True, description="Whether the end screen shows it.")


class ModeDef(Entry):
    """A way to play: a rule set with its numbers, a map, seats, and what is in play."""

    folder = "modes"

    name: str = Field(min_length=1, description="What the menu calls it.")
    description: str = Field(default="", description="A sentence for the menu.")
    order: int = Field(default=100, description="Its place in the menu, lowest first.")
    listed: bool = Field(default=True, description="Whether the menu offers it.")
    group: PlayerText = Field(
        default="", max_length=60, description="The heading that it stands under in the menu."
    )
    width: int = Field(default=52, ge=SMALLEST_BOARD, le=LARGEST_BOARD, description="Tiles in x.")
    depth: int = Field(default=34, ge=SMALLEST_BOARD, le=LARGEST_BOARD, description="Tiles in z.")
    rules: RuleSet = Field(description="The rule set: a `kind` and its parameters.")
    map: MapGenerator | None = Field(
        default=None, description="The map generator: a `kind` and its parameters."
    )
    theme: ThemeId | None = Field(
        default=None, description="How it looks, unless its map or the player names another theme."
    )
    seats: Mapping[LabelKey, SeatDef] = Field(
        min_length=1, max_length=8, description="The seats, in order from 0."
    )
    buildings: BuildingSelection = Field(
        default=BuildingSelection(), description="Which buildings are in play."
    )
    pieces: PieceSelection = Field(
        default=PieceSelection(), description="Which wall pieces are in play."
    )
    triggers: Triggers = Field(
        default={}, max_length=256, description="Triggers of the whole match, by any label."
    )
    auras: Auras = Field(
        default={}, max_length=256, description="Auras of the whole match, by any label."
    )
    counters: Mapping[CounterName, CounterDef] = Field(
        default={}, max_length=8, description="The counters that players see, by name."
    )


ENTRY_KINDS: tuple[type[Entry], ...] = (
    BuildingDef,
    UnitDef,
    ProjectileDef,
    StatusDef,
    PieceDef,
    BotDef,
    ModeDef,
)
MECHANIC_KINDS = (Behaviour, Effect, ProjectileKind, Recipe, Strategy, RuleSet, MapGenerator)
