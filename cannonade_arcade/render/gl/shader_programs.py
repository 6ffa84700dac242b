"""The shaders, and the textures that every picture shares."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from importlib.resources import files
from typing import Literal

from arcade.gl import Context, Program

from cannonade_arcade.render.gl.draw_list import DOME_BANDS, DOME_SIDES, Decal, ParticleKind
from cannonade_arcade.render.gl.vertex_batch import DEBRIS_GRAVITY, DEBRIS_SECONDS
from cannonade_arcade.render.meshes.primitives import MATERIALS, MOTIONS, TUMBLING
from cannonade_arcade.render.team_colours import TEAM_COLOURS, emblem_sheet
from cannonade_arcade.render.terrain.noise import grain
from cannonade_arcade.render.terrain.relief import TERRACES
from cannonade_core.frontend import ThemeDef

FRAME_BINDING, THEME_BINDING = 3, 4
"""Arcade and pyglet keep their own matrices at binding 0."""


class TextureUnit(IntEnum):
    """The texture unit of each sampler, by its name in the shaders."""

    POSES = 1
    SHADOW_MAP = 2
    SHORE_MAP = 3
    PAVING_MAP = 4
    SOFT_MAP = 5
    NOISE = 6
    EMBLEMS = 7
    COLOUR_MAP = 8
    EMISSION_MAP = 9
    RELIEF_MAP = 10
    GROUND_IMAGE = 11
    PAVING_IMAGE = 12
    SHORE_IMAGE = 13
    WATER_IMAGE = 14


ModelPass = Literal["solid", "outline", "shadow"]


class Programs:
    """Every shader program, compiled and linked, and the noise and emblem textures."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._for_models: dict[tuple[ModelPass, bool, bool], Program] = {}
        self.weather = self._link("weather", "speck")
        self.glint = self._link("glint", "speck")
        self.particle = self._link("particle", "particle")
        self.ribbon = self._link("ribbon", "ribbon")
        self.decal = self._link("decal", "decal")
        self.dome = self._link("dome", "dome")
        self.surf = self._link("surf", "surf")
        self.noise = context.texture((256, 256), data=grain().tobytes())
        sheet = emblem_sheet()
        self.emblems = context.texture(sheet.size, components=1, data=sheet.tobytes())
        self.emblems.build_mipmaps(max_level=3)
        self.emblems.filter = (context.LINEAR_MIPMAP_LINEAR, context.LINEAR)

    def link_ground(self, switches: Iterable[str]) -> Program:
        """Return a new program for the ground, with some of its shader's switches on."""
        defines = "".join(f"#define {switch}\n" for switch in sorted(switches))
        return self._link("ground", "ground", ["light"], defines)

    def for_models(self, name: ModelPass, textured: bool, draft: bool) -> Program:
        """Return the program for one pass over models. It is linked when it is first needed."""
        if (key := (name, textured, draft)) not in self._for_models:
            includes = ["light"] * (name == "solid") + ["surface"] * textured
            switches = f"#define PASS {name.upper()}\n#define TEXTURED {textured:d}\n"
            switches += "#define DRAFT\n" * draft
            self._for_models[key] = self._link("solid", name, includes, switches)
        return self._for_models[key]

    def _link(
        self, vertex: str, fragment: str, includes: Sequence[str] = (), switches: str = ""
    ) -> Program:
        prelude = f"#version 330\n{_constants()}{switches}{_source('frame')}"
        program = self._context.program(
            vertex_shader=prelude + _source(f"{vertex}.vert"),
            fragment_shader=prelude + "".join(map(_source, [*includes, f"{fragment}.frag"])),
        )
        program["Frame"] = FRAME_BINDING
        program.set_uniform_safe("Theme", THEME_BINDING)
        for unit in TextureUnit:
            program.set_uniform_safe(unit.name.lower(), unit.value)
        return program


def _source(name: str) -> str:
    return (files(__package__) / "shaders" / f"{name}.glsl").read_text(encoding="utf-8")


def _constants() -> str:
    """The numbers that Python and the shaders must agree on."""
    constants: dict[str, float] = {
        "SOLID": 0,
        "OUTLINE": 1,
        "SHADOW": 2,
        "EMBLEMS": len(TEAM_COLOURS) + 1.0,
        "MOTION_TUMBLING": TUMBLING,
        "DEBRIS_SECONDS": DEBRIS_SECONDS,
        "DEBRIS_GRAVITY": DEBRIS_GRAVITY,
        "TERRACES": TERRACES,
        "MOST_WEATHERS": ThemeDef.most_weathers,
        "DOME_SIDES": DOME_SIDES,
        "DOME_BANDS": DOME_BANDS,
        **{f"MATERIAL_{name.upper()}": number for number, name in enumerate(MATERIALS)},
        **{f"MOTION_{name.upper()}": number for number, name in enumerate(MOTIONS)},
        **{f"KIND_{kind.name}": kind.value for kind in ParticleKind},
        **{f"DECAL_{decal.name}": decal.value for decal in Decal},
    }
    return "".join(f"#define {name} {value}\n" for name, value in constants.items())
