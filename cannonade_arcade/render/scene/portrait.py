"""How one building or unit is set up to be looked at alone."""

from math import hypot, sin

from cannonade_arcade.render.camera import FIELD_OF_VIEW
from cannonade_arcade.render.meshes.cache import Form, Kit, Kits
from cannonade_arcade.render.meshes.variants import Casting
from cannonade_arcade.render.scene.model_instance import Figure, Stance
from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.content.entries import BuildingDef, UnitDef
from cannonade_core.sim.values.space import Point


def sitter(kits: Kits, catalog: Catalog, id: str, seat: int | None) -> tuple[Kit, Form, Stance]:
    """A building or a unit by its full id, or else a model. What is unknown looks plain."""
    building = catalog.of(BuildingDef).get(id)
    entity = building or catalog.of(UnitDef).get(id)
    casting = Casting(kits, catalog)
    kit = casting.kit(entity.model if entity else id)
    form, _ = casting.cast(kit, seat, (0, 0))
    return kit, form, Stance((0, 0, 0), building.size if building else 1, seat)


def framing(figure: Figure) -> tuple[Point, float]:
    """The point to look at, and the distance from which the figure just fills the picture."""
    x, y, z = figure.mesh.vertices["position"].T * figure.scale
    low, high = float(y.min(initial=0)), float(y.max(initial=0))
    centre = (low + high) / 2
    radius = hypot(float((x * x + z * z + (y - centre) ** 2).max(initial=0)) ** 0.5, 0.1)
    place = figure.stance.place
    return (place[0], centre, place[2]), radius / sin(FIELD_OF_VIEW / 2)
