"""Themes as plain data: how the land, the light and the HUD of a match look, and its music.

The defaults are the look of `meadow`, so a theme says only what differs.
"""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import AfterValidator, Field, field_validator
from pydantic_core import PydanticCustomError

from cannonade_core.formats.font import is_font_path
from cannonade_core.formats.image import ImageError, image_size
from cannonade_core.formats.model import PALETTE, Decoration
from cannonade_core.sim.values.definition import Asset, Colour, Definition, Entry, ModelId, SoundId
from cannonade_core.spelling import did_you_mean

_SURFACES = ("ground", "paving", "shore", "water")
_Share = Annotated[float, Field(ge=0, le=1)]


def _check_colour_name(name: str) -> str:
    if name not in PALETTE:
        advice = did_you_mean(name, list(PALETTE)) or f"the names are {', '.join(PALETTE)}"
        raise ValueError(f'"{name}" is not the name of a colour\n{advice}')
    return name


def _brightness(colour: str) -> float:
    red, green, blue = bytes.fromhex(colour[1:])
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255


def _check_light(colour: str) -> str:
    if _brightness(colour) < 0.65:
        raise ValueError(f"{colour} is too dark for the HUD to be read\nchoose a light colour")
    return colour


def _check_dark(colour: str) -> str:
    if _brightness(colour) > 0.45:
        raise ValueError(f"{colour} is too light for the HUD to be read\nchoose a dark colour")
    return colour


# Warnings and problems keep their own colours, which need light paper and a dark frame.
_Light = Annotated[Colour, AfterValidator(_check_light)]
_Dark = Annotated[Colour, AfterValidator(_check_dark)]


def _refusal(code: str, message: str, hint: str) -> PydanticCustomError:
    return PydanticCustomError(code, "{message}", {"message": message, "hint": hint})


def _texture_size(file: Asset) -> tuple[int, int]:
    return image_size(file.read())


class Surface(Definition):
    """What ground, paving, shore and water have in common."""

    texture: Asset | None = Field(
        default=None, description="An image that repeats over it, in place of its colour."
    )
    texture_tiles: float = Field(
        default=4, ge=0.25, le=512, description="How many tiles one copy of the image is wide."
    )

    @field_validator("texture")
    @classmethod
    def _is_an_image(cls, file: Asset | None) -> Asset | None:
        if file is not None:
            try:
                file.parsed(_texture_size)
            except ImageError as error:
                raise _refusal("bad-image", f"{file.path} {error}", error.hint) from None
        return file


class Ground(Surface):
    """The open land."""

    colour: Colour = Field(default="#64a652", description="Most of it.")
    patches: Colour | None = Field(
        default=None, description="Broad patches on it. If absent, a drier shade of `colour`."
    )
    crater: Colour = Field(default="#7a6048", description="The earth that a shell lays bare.")
    relief: float = Field(
        default=1, ge=0, le=3, description="How hilly it is shaded. It is flat to build on."
    )
    ripples: _Share = Field(default=0, description="Ridges that the wind leaves in sand or snow.")
    grid: _Share = Field(default=0.5, description="How plainly the board's tiles show.")


class Paving(Surface):
    """The ground that a seat holds."""

    colour: Colour = Field(default="#d4cfc4", description="The flagstones.")
    team: float = Field(
        default=0.3, ge=0.1, le=1, description="How much of the holder's colour is mixed in."
    )


class Shore(Surface):
    """Where land meets water."""

    colour: Colour = Field(default="#f2dca4", description="The beach.")
    bank: Colour = Field(default="#96704a", description="The faces of banks and cliffs.")


class Water(Surface):
    """Sea, lakes and rivers."""

    colour: Colour = Field(default="#329ac0", description="Open water. The deep is darker.")
    shallows: Colour | None = Field(
        default=None, description="By the shore. If absent, a paler shade of `colour`."
    )
    foam: Colour = Field(default="#f2f9f9", description="Surf, glints and ice.")
    waves: _Share = Field(default=0.5, description="How much surf and glitter it has.")
    ice: _Share = Field(default=0, description="How far floes reach out from the shore.")
    glow: _Share = Field(default=0, description="How much it shines by itself, as lava does.")


class Light(Definition):
    """The sun and the sky."""

    sun: Colour = Field(default="#f7e4bd", description="The light on what faces the sun.")
    sky: Colour = Field(default="#9ba9c5", description="The light from above, and so of shadows.")
    strength: float = Field(default=1, ge=0, le=4, description="Multiplies the sun's light.")
    height: float = Field(
        default=45, ge=15, le=85, description="Degrees from the horizon up to the sun."
    )
    bearing: float = Field(
        default=-65,
        ge=-180,
        le=180,
        description="Where the sun stands: 0 is behind the viewer, -90 left and 90 right.",
    )
    haze: Colour = Field(default="#9cc3c9", description="What the land beyond the board fades to.")
    lamps: _Share = Field(default=0, description="How much warm light lies on what seats hold.")


class Cover(Definition):
    """What settles on the models that nobody owns, such as snow."""

    colour: Colour = Field(default="#f6f9ff", description="Its colour.")
    amount: _Share = Field(default=0, description="0 is none, and 1 covers even steep roofs.")


class Weather(Definition):
    """Specks in the air, such as snow, rain, dust or fireflies."""

    colour: Colour = Field(default="#ffffff", description="A speck's colour.")
    amount: int = Field(default=300, ge=0, le=2000, description="How many are over the board.")
    size: float = Field(default=0.12, ge=0.01, le=1, description="A speck's width, in tiles.")
    opacity: _Share = Field(default=0.8, description="1 hides what is behind it.")
    fall: float = Field(default=1.5, ge=-30, le=30, description="Tiles a second downward.")
    wind: float = Field(default=0.5, ge=-30, le=30, description="Tiles a second to the right.")
    sway: float = Field(default=0.3, ge=0, le=3, description="How far it wanders, in tiles.")
    streak: float = Field(
        default=1, ge=1, le=40, description="How many times longer than wide, along its way."
    )
    glow: bool = Field(default=False, description="Whether it shines and twinkles.")


class Growth(Decoration):
    """A model that grows by itself in a theme."""

    model: ModelId = Field(description="What grows.")


class Density(Definition):
    """Multiplies how much decoration grows in each habitat."""

    wood: float = Field(default=1, ge=0, le=4, description="Round the board, and in copses.")
    meadow: float = Field(default=1, ge=0, le=4, description="On open ground.")
    shore: float = Field(default=1, ge=0, le=4, description="At the water's edge.")


class Hud(Definition):
    """The colours and the font of the interface during a match. What is absent stays the game's."""

    paper: _Light | None = Field(default=None, description="Cards and pages: a light colour.")
    ink: _Dark | None = Field(default=None, description="Text on paper: a dark colour.")
    frame: _Dark | None = Field(default=None, description="Bars and plates: a dark colour.")
    text: _Light | None = Field(default=None, description="Text on those: a light colour.")
    trim: Colour | None = Field(default=None, description="Rims and ornaments.")
    accent: _Dark | None = Field(default=None, description="Banners and titles: a dark colour.")
    font: Asset | None = Field(default=None, description="A font file in a `fonts/` folder.")

    @field_validator("font")
    @classmethod
    def _is_among_the_fonts(cls, file: Asset | None) -> Asset | None:
        # Fonts are opened with the translations, so those of a recording or a host never are.
        if file is not None and not is_font_path(file.path):
            hint = 'put it in the folder fonts, and write font = "fonts/name.ttf"'
            raise _refusal("bad-font", f"{file.path} is no .ttf, .otf or .ttc file in fonts/", hint)
        return file


class Music(Definition):
    """Sounds that play in place of the game's music. What is absent stays the game's."""

    build: SoundId | None = Field(default=None, description="While building.")
    battle: SoundId | None = Field(default=None, description="During a battle.")
    win: SoundId | None = Field(default=None, description="After a victory.")
    loss: SoundId | None = Field(default=None, description="After a defeat.")


class ThemeDef(Entry):
    """How a match looks and what music it has. A theme never changes an outcome."""

    folder: ClassVar[str] = "themes"
    most_weathers: ClassVar[int] = 4

    name: str = Field(default="Plain", min_length=1, description="What players call it.")
    order: int = Field(default=100, description="Its place in the set-up screen, lowest first.")
    ground: Ground = Field(default=Ground(), description="The open land.")
    paving: Paving = Field(default=Paving(), description="The ground that a seat holds.")
    shore: Shore = Field(default=Shore(), description="Where land meets water.")
    water: Water = Field(default=Water(), description="Sea, lakes and rivers.")
    light: Light = Field(default=Light(), description="The sun and the sky.")
    cover: Cover = Field(default=Cover(), description="What settles on ownerless models.")
    weather: Mapping[str, Weather] = Field(
        default={},
        max_length=most_weathers,
        description="Specks in the air, each kind under a label.",
    )
    decorations: Mapping[str, Growth] = Field(
        default={}, max_length=64, description="What grows here, each under a label."
    )
    wild: bool = Field(
        default=True, description="Whether models with a `[decoration]` table grow here too."
    )
    density: Density = Field(default=Density(), description="How much grows in each habitat.")
    models: Mapping[ModelId, ModelId] = Field(
        default={}, description='Models that stand in for others: `oak = "palm"`.'
    )
    colours: Mapping[Annotated[str, AfterValidator(_check_colour_name)], Colour] = Field(
        default={}, description='New values for the named colours: `leaf = "#cc9900"`.'
    )
    hud: Hud = Field(default=Hud(), description="The interface during a match.")
    music: Music = Field(default=Music(), description="What plays in place of the game's music.")

    @property
    def textures(self) -> dict[str, Asset]:
        """The image of each surface that has one."""
        return {name: file for name in _SURFACES if (file := getattr(self, name).texture)}
