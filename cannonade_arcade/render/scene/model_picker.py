"""Which model, look and variant a thing gets. The choices follow from the seed and the tile."""

from hashlib import blake2b
from math import radians
from struct import pack, unpack

from cannonade_arcade.render.meshes.cache import PLAIN_BUILDING, Appearance, MeshCache, ModelMeshes
from cannonade_arcade.render.scene.model_instance import Pose
from cannonade_core.api import Catalog, Tile, UnknownName
from cannonade_core.frontend import ModelDef, ThemeDef


class ModelPicker:
    """Finds a model's meshes, and picks its look, variant and scatter from a seed of its own."""

    def __init__(
        self, mesh_cache: MeshCache, catalog: Catalog, theme: ThemeDef, seed: int = 0
    ) -> None:
        self._mesh_cache = mesh_cache
        self.catalog, self.theme = catalog, theme
        self.seed = seed % 2**32
        mesh_cache.keep_only(catalog.of(ModelDef))

    def meshes(self, model: str | None, plain: ModelDef = PLAIN_BUILDING) -> ModelMeshes:
        """Return the meshes of a model, by full id or bare name, or else those of `plain`.

        They are those of the theme's stand-in, if it has one, and in the theme's colours.
        """
        try:
            found = self.catalog.get(ModelDef, model) if model else plain
        except UnknownName:
            found = plain
        if stand_in := self.theme.models.get(found.id):
            found = self.catalog.of(ModelDef).get(stand_in, found)
        return self._mesh_cache.of(found, self.theme.colours)

    def pick(
        self, meshes: ModelMeshes, seat: int | None, tile: Tile, size: int = 1
    ) -> tuple[Appearance, Pose]:
        """Return how a model looks and stands, whole and alone, on the square at `tile`."""
        digest = blake2b(pack("<Iqq", self.seed, *tile), digest_size=12).digest()
        pick, *rolls = unpack("<H5h", digest)
        turn, scale, x, z, shade = (roll / 2**15 for roll in rolls)
        scatter = meshes.model.scatter
        dealt = self.seed + (-1 if seat is None else seat)
        appearance = Appearance(
            meshes.looks[dealt % len(meshes.looks)] if meshes.looks else "",
            meshes.variants[pick % len(meshes.variants)] if meshes.variants else "",
        )
        place = (
            tile[0] + size / 2 + x * scatter.shift,
            0.0,
            tile[1] + size / 2 + z * scatter.shift,
        )
        yaw = radians(turn * scatter.turn)
        pose = Pose(place, size * (1 + scale * scatter.scale), seat, yaw)
        pose.shade = 1 + shade * scatter.shade
        return appearance, pose
