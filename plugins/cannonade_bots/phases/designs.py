"""What a bot can build from the buildings that it is dealt, and what each is good for."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from cannonade_bots.phases.influences import extra_harm
from cannonade_core.api import (
    BuildingDef,
    EntityDef,
    Firepower,
    Layout,
    Match,
    ProjectileDef,
    Role,
    Tile,
)

ANY = "*"


@dataclass(frozen=True, slots=True)
class Design:
    """A building, the parts that it takes, and its layouts. One that is dealt has one step."""

    product: BuildingDef
    layouts: tuple[Layout, ...]
    parts: int


def draw_chances(match: Match) -> dict[str, float]:
    """The chance of being dealt each building. Rules that ignore the weights deal plain guns."""
    return match.cached("bots/draws", lambda: _draw_chances(match), stamp=match.stock)


def _draw_chances(match: Match) -> dict[str, float]:
    stock = match.stock.buildings.values()
    weights = {b.id: round(1000 * b.draw_weight) for b in stock if b.draw_weight >= 0.001}
    weights = weights or {b.id: 1 for b in stock if Role.FIRES in b.roles and not b.recipes}
    whole = sum(weights.values())
    return {building: weight / whole for building, weight in weights.items()}


def designs(match: Match, dealt: Iterable[str]) -> list[Design]:
    """All that is of use and can be made from these buildings."""
    names = tuple(dealt)
    return match.cached("bots/designs", lambda: _designs(match, names), stamp=(match.stock, names))


def _designs(match: Match, dealt: Iterable[str]) -> list[Design]:
    parts = {name: match.catalog.get(BuildingDef, name) for name in dealt}
    costs = {name: building.cost for name, building in parts.items()}
    ingredients = [costs[name] for name in costs if name in match.stock.ingredients]
    if ingredients:
        costs[ANY] = max(ingredients)
    found = [Design(b, (((b.id, (0, 0)),),), b.cost) for b in parts.values() if _useful(b, match)]
    for product, recipe in match.stock.recipes:
        layouts = tuple(
            layout
            for layout in recipe.layouts(product)
            if layout and all(name in costs for name, _ in layout)
        )
        if layouts and _useful(product, match):
            made_of = sum(costs[name] for name, _ in layouts[0])
            found.append(Design(product, layouts, max(made_of, product.parts or 0)))
    return found


def plot_side(match: Match) -> int:
    """The side of the square that a gun commonly takes, or 0 if none are dealt."""
    sizes = [match.stock.buildings[name].size for name in draw_chances(match)]
    return max(*sizes, 2 if match.stock.recipes else 1) if sizes else 0


def weapons(definition: EntityDef) -> list[Firepower]:
    """The numbers of each weapon that something has."""
    return [weapon.firepower() for weapon in definition.traits.weapons]


def does_harm(gun: EntityDef, match: Match) -> bool:
    """Whether a gun's shots do damage, or harm in another way."""
    for weapon in gun.traits.weapons:
        power = weapon.firepower()
        if power.damage or extra_harm(gun, power, match) > 0:
            return True
    return False


def damage_rate(definition: EntityDef, match: Match) -> float:
    """Its harm a second. A weapon that does none has some other use, and counts for a little."""
    rate = 0.0
    for power in weapons(definition):
        rate += max(power.damage + extra_harm(definition, power, match), 5) / max(power.reload, 0.1)
    return rate


def shot_rate(definition: EntityDef) -> float:
    """Its shots a second."""
    return sum([1 / max(power.reload, 0.1) for power in weapons(definition)])


def slowdown(definition: EntityDef) -> float:
    """What a hit multiplies a gun's reload by."""
    return max([1.0, *(power.slowdown for power in weapons(definition))])


def uses_supply(match: Match) -> bool:
    """Whether anything in play makes or needs a resource."""
    buildings = match.stock.buildings.values()
    return match.cached(
        "bots/supply", lambda: any(b.consumes or b.produces for b in buildings), stamp=match.stock
    )


def balance(buildings: Iterable[EntityDef]) -> Mapping[str, int]:
    """What these buildings produce of each resource, less what they consume."""
    pool = Counter[str]()
    for building in buildings:
        if building.produces or building.consumes:
            pool.update(building.produces)
            pool.subtract(building.consumes)
    return pool


def blast(gun: EntityDef, match: Match) -> tuple[Tile, ...]:
    """The tiles that a gun's shot hits, as offsets from its target."""
    fired = next((power.projectile for power in weapons(gun)), None)
    kind = match.catalog.of(ProjectileDef).get(fired or "")
    return ((0, 0),) if kind is None else kind.flight.blast(kind) or ((0, 0),)


def _useful(building: BuildingDef, match: Match) -> bool:
    """A block that does nothing is only good as an ingredient."""
    return bool(building.behaviours or building.produces) or (
        building.id not in match.stock.ingredients
    )
