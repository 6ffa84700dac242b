"""A theme in GL: the shaders' block `Theme`, and the textures of the ground."""

from colorsys import hsv_to_rgb, rgb_to_hsv
from itertools import accumulate

import numpy as np
from arcade.gl import Context, Texture2D

from cannonade_arcade.render.gl.shader_programs import THEME_BINDING, TextureUnit
from cannonade_arcade.render.team_colours import tint_of
from cannonade_core.api import Asset, Problem
from cannonade_core.frontend import ImageError, ThemeDef, decode_image

_Rgb = tuple[float, float, float]
_LARGEST_TEXTURE = 2048
_YELLOW = 1 / 6


class ThemeUniforms:
    """Keeps GL in step with the theme in use. `switches` are for the ground's shader."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._block = context.buffer(data=_packed(ThemeDef()), usage="dynamic")
        self._theme: ThemeDef | None = None
        self._loaded: dict[Asset, Texture2D | ImageError] = {}
        self.switches: frozenset[str] = frozenset()
        self._textured: dict[TextureUnit, Texture2D] = {}
        self.problems: list[Problem] = []
        self.specks = 0

    def use(self, theme: ThemeDef) -> None:
        """Upload what differs from the theme before, and bind it all."""
        if theme is not self._theme:
            self._theme = theme
            self._block.write(_packed(theme))
            self.specks = sum(weather.amount for weather in theme.weather.values())
            self._load_textures(theme)
            images = [unit.name for unit in self._textured]
            self.switches = frozenset(images + ["ICE"] * bool(theme.water.ice))
        self._block.bind_to_uniform_block(THEME_BINDING)
        for unit, texture in self._textured.items():
            texture.use(unit)

    def _load_textures(self, theme: ThemeDef) -> None:
        files = theme.textures
        self._loaded = {file: self._loaded.get(file) or self._load(file) for file in files.values()}
        self._textured, self.problems = {}, []
        for surface, file in files.items():
            loaded = self._loaded[file]
            if isinstance(loaded, ImageError):
                message = f"{file.path}, the {surface} of the theme {theme.id}, {loaded}"
                mod = theme.id.partition(":")[0]
                self.problems.append(Problem("error", "bad-image", message, loaded.hint, mod))
            else:
                self._textured[TextureUnit[f"{surface.upper()}_IMAGE"]] = loaded

    def _load(self, file: Asset) -> Texture2D | ImageError:
        try:
            image = decode_image(file.read(), _LARGEST_TEXTURE)
        # Validation decodes no pixels, so it misses some damage to them.
        except ImageError as error:
            return error
        texture = self._context.texture(image.size, data=image.tobytes())
        texture.build_mipmaps()
        texture.filter = (self._context.LINEAR_MIPMAP_NEAREST, self._context.LINEAR)
        return texture


def _packed(theme: ThemeDef) -> bytes:
    """The block `Theme` of frame.glsl. Its colours are squared, as the shaders add light."""
    ground, paving, shore, water = theme.ground, theme.paving, theme.shore, theme.water
    light = theme.light
    patches = tint_of(ground.patches) if ground.patches else _lighter(ground.colour, 0.07, 1, 0.35)
    shallows = (
        tint_of(water.shallows) if water.shallows else _lighter(water.colour, 0.055, 0.7, 0.3)
    )
    rows: list[tuple[_Rgb, float]] = [
        (_times(tint_of(light.sun), light.strength**0.5), light.lamps),
        (tint_of(light.sky), ground.relief),
        (tint_of(light.haze), ground.ripples),
        (tint_of(ground.colour), 1 / ground.texture_tiles),
        (patches, ground.grid),
        (tint_of(ground.crater), paving.team),
        (tint_of(paving.colour), 1 / paving.texture_tiles),
        (tint_of(shore.colour), 1 / shore.texture_tiles),
        (tint_of(shore.bank), water.waves),
        (tint_of(water.colour), 1 / water.texture_tiles),
        (shallows, water.ice),
        (_times(_lighter(water.colour, -0.025, 1.03, 0), 0.9), water.glow),
        (tint_of(water.foam), 0),
        (tint_of(theme.cover.colour), theme.cover.amount),
    ]
    block = np.zeros((len(rows) + 3 * theme.most_weathers, 4), np.float32)
    block[: len(rows)] = [(*np.square(colour), number) for colour, number in rows]
    weathers = theme.weather.values()
    ends = accumulate(each.amount for each in weathers)
    for slot, each, end in zip(block[len(rows) :].reshape(-1, 3, 4), weathers, ends, strict=False):
        slot[:] = (
            (*tint_of(each.colour), each.opacity),
            (each.wind, each.fall, each.sway, each.glow),
            (each.size, each.streak, end, 0),
        )
    return block.tobytes()


def _lighter(colour: str, turn: float, saturation: float, lift: float) -> _Rgb:
    """A shade as a painter would mix it: its hue turns toward yellow as it gets lighter."""
    hue, strength, value = rgb_to_hsv(*tint_of(colour))
    way = (_YELLOW - hue + 0.5) % 1 - 0.5
    hue += min(turn, abs(way) / 2) * (1 if way > 0 else -1)
    return hsv_to_rgb(hue % 1, min(strength * saturation, 1), value + (1 - value) * lift)


def _times(colour: _Rgb, factor: float) -> _Rgb:
    return colour[0] * factor, colour[1] * factor, colour[2] * factor
