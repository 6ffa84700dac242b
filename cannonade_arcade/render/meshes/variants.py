"""Which model, look and variant a thing gets. The choices follow from the seed and the tile."""

from hashlib import blake2b
from math import radians
from struct import pack, unpack

from cannonade_arcade.render.meshes.cache import PLAIN_BUILDING, Form, Kit, Kits
from cannonade_arcade.render.scene.model_instance import Stance
from cannonade_core.formats.model import ModelDef
from cannonade_core.sim.content.catalog import Catalog, UnknownName
from cannonade_core.sim.values.space import Tile


class Casting:
    """Decoration's own stream of chance: it never touches the match's."""

    def __init__(self, kits: Kits, catalog: Catalog, seed: int = 0) -> None:
        self._kits = kits
        self.catalog = catalog
        self.seed = seed % 2**32
        kits.keep_only(catalog.of(ModelDef))

    def kit(self, model: str | None, plain: ModelDef = PLAIN_BUILDING) -> Kit:
        """The kit of a model, by full id or bare name, or else of a plain one."""
        try:
            return self._kits.of(self.catalog.get(ModelDef, model) if model else plain)
        except UnknownName:
            return self._kits.of(plain)

    def cast(self, kit: Kit, seat: int | None, tile: Tile, size: int = 1) -> tuple[Form, Stance]:
        """How a model stands, whole and alone, on the square with a corner at `tile`."""
        digest = blake2b(pack("<Iqq", self.seed, *tile), digest_size=12).digest()
        pick, *rolls = unpack("<H5h", digest)
        turn, scale, x, z, shade = (roll / 2**15 for roll in rolls)
        scatter = kit.model.scatter
        dealt = self.seed + (-1 if seat is None else seat)
        form = Form(
            kit.looks[dealt % len(kit.looks)] if kit.looks else "",
            kit.variants[pick % len(kit.variants)] if kit.variants else "",
        )
        place = (
            tile[0] + size / 2 + x * scatter.shift,
            0.0,
            tile[1] + size / 2 + z * scatter.shift,
        )
        yaw = radians(turn * scatter.turn)
        stance = Stance(place, size * (1 + scale * scatter.scale), seat, yaw)
        stance.shade = 1 + shade * scatter.shade
        return form, stance
