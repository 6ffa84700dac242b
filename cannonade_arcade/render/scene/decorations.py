"""Trees, bushes and boulders. They block nothing, and give way to whatever happens on a tile."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from cannonade_arcade.render.gl.draw_list import DrawList
from cannonade_arcade.render.meshes.cache import ModelMeshes
from cannonade_arcade.render.meshes.transforms import Floats, Mask
from cannonade_arcade.render.scene.model_instance import ModelInstance
from cannonade_arcade.render.scene.model_picker import ModelPicker
from cannonade_arcade.render.terrain.ground_maps import GroundMaps
from cannonade_arcade.render.terrain.noise import blotches
from cannonade_arcade.render.terrain.shoreline import MARGIN
from cannonade_core.api import Tile
from cannonade_core.frontend import ModelDef

_MOST = 3000
_TALL = 0.3


class Species(NamedTuple):
    """A model that grows by itself, where, and how commonly."""

    meshes: ModelMeshes
    habitat: str
    weight: float


class Decorations:
    """Grows the species of a picker's theme, on the tiles that are not `taken`."""

    def __init__(
        self, draw_list: DrawList, ground: GroundMaps, picker: ModelPicker, taken: Mask
    ) -> None:
        self._ground = ground
        self.instances: dict[Tile, ModelInstance] = {}
        self._standing: Mask = np.zeros(ground.size, np.bool_)
        self._species, self._density = species(picker), picker.theme.density
        random = np.random.default_rng([picker.seed, 2])
        chances = {
            habitat: chance * getattr(self._density, habitat)
            for habitat, chance in _habitats(ground, random).items()
        }
        thinning = min(1.0, _MOST / max(sum(float(c.sum()) for c in chances.values()), 1))
        free = ~np.pad(taken, MARGIN) & ~ground.shore.cliffs
        for habitat, chance in chances.items():
            growing = free & (random.random(free.shape) < chance * thinning)
            free &= ~growing
            picks = random.random(free.shape)
            natives = [each for each in self._species if each.habitat == habitat]
            bounds = np.cumsum([each.weight for each in natives])
            for x, z in np.argwhere(growing).tolist() if natives else ():
                meshes = natives[int(np.searchsorted(bounds, picks[x, z] * bounds[-1]))].meshes
                self._plant(draw_list, picker, meshes, (x - MARGIN, z - MARGIN))

    def suit(self, picker: ModelPicker) -> bool:
        """Return whether a picker would grow the same."""
        return (self._species, self._density) == (species(picker), picker.theme.density)

    def give_way(self, taken: Mask) -> list[ModelInstance]:
        """Clear the tiles that are `taken`, as `fell` does."""
        x, z = (self._standing & taken).nonzero()
        return self.fell(zip(x.tolist(), z.tolist(), strict=True))

    def fell(self, tiles: Iterable[Tile]) -> list[ModelInstance]:
        """Remove what grows on some tiles, and return what was tall enough to be seen falling."""
        felled = []
        for tile in tiles:
            if instance := self.instances.pop(tile, None):
                instance.remove()
                felled.append(instance)
                if self._on_board(tile):
                    self._standing[tile] = False
                if not (self._on_board(tile) and self._ground.decks[tile]):
                    self._ground.crowd(tile, 1, 0)
        return [instance for instance in felled if instance.top[1] > _TALL]

    def _plant(
        self, draw_list: DrawList, picker: ModelPicker, meshes: ModelMeshes, tile: Tile
    ) -> None:
        instance = self.instances[tile] = ModelInstance(
            draw_list, meshes, *picker.pick(meshes, None, tile)
        )
        if instance.top[1] > _TALL:
            self._ground.crowd(tile, 1, min(0.2 + 0.2 * instance.top[1], 0.5))
        if self._on_board(tile):
            self._standing[tile] = True

    def _on_board(self, tile: Tile) -> bool:
        return 0 <= tile[0] < self._ground.size[0] and 0 <= tile[1] < self._ground.size[1]


def species(picker: ModelPicker) -> list[Species]:
    """Return what grows in a picker's theme."""
    wild = picker.catalog.of(ModelDef).values() if picker.theme.wild else ()
    growing = [(model.id, model.decoration) for model in wild if model.decoration]
    growing += [(growth.model, growth) for growth in picker.theme.decorations.values()]
    return [Species(picker.meshes(model), how.habitat, how.weight) for model, how in growing]


def _habitats(ground: GroundMaps, random: np.random.Generator) -> dict[str, Floats]:
    """The chance of each habitat on each tile. Woods crowd the rim, and leave the field open."""
    inland = ground.shore.inland
    x, z = (np.arange(cells) - MARGIN for cells in inland.shape)
    x, z = x[:, None], z[None, :]
    within = np.minimum(
        np.minimum(x, ground.size[0] - 1 - x), np.minimum(z, ground.size[1] - 1 - z)
    )
    thicket = blotches(random, inland.shape, 1.8)
    forest = np.interp(
        thicket + np.interp(within, (-MARGIN, -3), (-1, 0)), (-0.6, 0.4), (0.01, 0.7)
    )
    # On the board a dense grove would look like an obstacle, and in front it would hide a row.
    copse = np.interp(thicket, (1.2, 2), (0.004, 0.16)) + (within == 0) * forest * 0.2
    open_ground = (within >= 0) | ((z < 0) & (z > -3))
    dry = (inland > 0.6) & (within > -MARGIN + 1)
    return {
        "wood": np.where(dry, np.where(open_ground, copse, forest), 0.0),
        "shore": (np.abs(inland - 0.1) < 0.35) * (within > -MARGIN + 1) * 0.17,
        "meadow": np.where(dry & (inland > 1), np.where(within > -6, 0.2, 0.05), 0.0),
    }
