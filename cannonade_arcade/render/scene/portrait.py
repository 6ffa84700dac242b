"""How one building or unit is set up to be looked at alone."""

from math import hypot, sin

from cannonade_arcade.render.camera import FIELD_OF_VIEW
from cannonade_arcade.render.meshes.cache import Appearance, MeshCache, ModelMeshes
from cannonade_arcade.render.scene.model_instance import ModelInstance, Pose
from cannonade_arcade.render.scene.model_picker import ModelPicker
from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.content.entries import BuildingDef, UnitDef
from cannonade_core.sim.values.space import Point


def lone_model(
    mesh_cache: MeshCache, catalog: Catalog, id: str, seat: int | None
) -> tuple[ModelMeshes, Appearance, Pose]:
    """A building or a unit by its full id, or else a model. What is unknown looks plain."""
    building = catalog.of(BuildingDef).get(id)
    entity = building or catalog.of(UnitDef).get(id)
    picker = ModelPicker(mesh_cache, catalog)
    meshes = picker.meshes(entity.model if entity else id)
    appearance, _ = picker.pick(meshes, seat, (0, 0))
    return meshes, appearance, Pose((0, 0, 0), building.size if building else 1, seat)


def framing(instance: ModelInstance) -> tuple[Point, float]:
    """The point to look at, and the distance from which the figure just fills the picture."""
    x, y, z = instance.mesh.vertices["position"].T * instance.scale
    low, high = float(y.min(initial=0)), float(y.max(initial=0))
    centre = (low + high) / 2
    radius = hypot(float((x * x + z * z + (y - centre) ** 2).max(initial=0)) ** 0.5, 0.1)
    place = instance.pose.place
    return (place[0], centre, place[2]), radius / sin(FIELD_OF_VIEW / 2)
