"""The shaders, and the textures that every picture shares."""

from enum import IntEnum
from importlib.resources import files

from arcade.gl import Context, Program

from cannonade_arcade.render.gl.draw_list import DOME_BANDS, DOME_SIDES, Decal, ParticleKind
from cannonade_arcade.render.gl.vertex_batch import DEBRIS_GRAVITY, DEBRIS_SECONDS
from cannonade_arcade.render.meshes.primitives import MATERIALS, MOTIONS, TUMBLING
from cannonade_arcade.render.team_colours import TEAM_COLOURS, emblem_sheet
from cannonade_arcade.render.terrain.shoreline import grain

FRAME_BINDING = 3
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


class Programs:
    """Every shader program, compiled and linked, and the noise and emblem textures."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.solid = self._link("solid", "solid", lit=True)
        self.outline = self._link("solid", "outline", "OUTLINE")
        self.shadow = self._link("solid", "shadow", "SHADOW")
        self.ground = self._link("ground", "ground", lit=True)
        self.particle = self._link("particle", "particle")
        self.ribbon = self._link("ribbon", "ribbon")
        self.decal = self._link("decal", "decal")
        self.dome = self._link("dome", "dome")
        self.waves = self._link("waves", "waves")
        self.noise = context.texture((256, 256), data=grain().tobytes())
        sheet = emblem_sheet()
        self.emblems = context.texture(sheet.size, components=1, data=sheet.tobytes())
        self.emblems.build_mipmaps(max_level=3)
        self.emblems.filter = (context.LINEAR_MIPMAP_LINEAR, context.LINEAR)

    def _link(
        self, vertex: str, fragment: str, stage: str = "COLOUR", lit: bool = False
    ) -> Program:
        prelude = f"#version 330\n{_constants()}#define PASS {stage}\n{_source('frame')}"
        light = _source("light") if lit else ""
        program = self._context.program(
            vertex_shader=prelude + _source(f"{vertex}.vert"),
            fragment_shader=prelude + light + _source(f"{fragment}.frag"),
        )
        program["Frame"] = FRAME_BINDING
        for unit in TextureUnit:
            program.set_uniform_safe(unit.name.lower(), unit.value)
        return program


def _source(name: str) -> str:
    return (files(__package__) / "shaders" / f"{name}.glsl").read_text(encoding="utf-8")


def _constants() -> str:
    """The numbers that Python and the shaders must agree on."""
    constants: dict[str, float] = {
        "COLOUR": 0,
        "OUTLINE": 1,
        "SHADOW": 2,
        "EMBLEMS": len(TEAM_COLOURS) + 1.0,
        "MOTION_TUMBLING": TUMBLING,
        "DEBRIS_SECONDS": DEBRIS_SECONDS,
        "DEBRIS_GRAVITY": DEBRIS_GRAVITY,
        "DOME_SIDES": DOME_SIDES,
        "DOME_BANDS": DOME_BANDS,
        **{f"MATERIAL_{name.upper()}": number for number, name in enumerate(MATERIALS)},
        **{f"MOTION_{name.upper()}": number for number, name in enumerate(MOTIONS)},
        **{f"KIND_{kind.name}": kind.value for kind in ParticleKind},
        **{f"DECAL_{decal.name}": decal.value for decal in Decal},
    }
    return "".join(f"#define {name} {value}\n" for name, value in constants.items())
