"""Sets one model up to be looked at alone, for a thumbnail or the preview."""

from math import hypot, sin

from cannonade_arcade.render.camera import FIELD_OF_VIEW
from cannonade_arcade.render.meshes.cache import Appearance, ModelMeshes
from cannonade_arcade.render.scene.model_instance import ModelInstance, Pose
from cannonade_arcade.render.scene.model_picker import ModelPicker
from cannonade_core.api import BuildingDef, Point, UnitDef


def lone_model(
    picker: ModelPicker, id: str, seat: int | None, kind: str | None = None
) -> tuple[ModelMeshes, Appearance, Pose]:
    """Return how a building, a unit or a model looks, by its full id and, if known, its folder."""
    catalog = picker.catalog
    building = catalog.of(BuildingDef).get(id) if kind in (None, BuildingDef.folder) else None
    entity = building or (catalog.of(UnitDef).get(id) if kind in (None, UnitDef.folder) else None)
    meshes = picker.meshes(entity.model if entity else id)
    appearance, _ = picker.pick(meshes, seat, (0, 0))
    return meshes, appearance, Pose((0, 0, 0), building.size if building else 1, seat)


def framing(instance: ModelInstance) -> tuple[Point, float]:
    """Return the point to look at, and the distance at which an instance fills the picture."""
    x, y, z = instance.mesh.vertices["position"].T * instance.scale
    low, high = float(y.min(initial=0)), float(y.max(initial=0))
    centre = (low + high) / 2
    radius = hypot(float((x * x + z * z + (y - centre) ** 2).max(initial=0)) ** 0.5, 0.1)
    place = instance.pose.place
    return (place[0], place[1] + centre, place[2]), radius / sin(FIELD_OF_VIEW / 2)
