"""Models as plain data, so that they validate with no window."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Annotated, ClassVar, Literal, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from cannonade_core.formats.meshes import read_mesh
from cannonade_core.formats.meshes.data import MeshFile
from cannonade_core.sim.values.definition import Asset, Colour, Definition, Entry
from cannonade_core.sim.values.problem import Finding
from cannonade_core.spelling import did_you_mean

MAX_SHAPES = 2000
STAGES = 4
"""How many damage stages a model has: one for each quarter of its health."""

PALETTE: Mapping[str, str] = MappingProxyType(
    {
        "cream": "#fff3d9",
        "stone": "#e9dcc3",
        "dark_stone": "#b3a894",
        "rock": "#a3a6ad",
        "dark_rock": "#7d818f",
        "snow": "#f6f9ff",
        "wood": "#b0703e",
        "dark_wood": "#74492e",
        "thatch": "#dba54e",
        "clay": "#c9694a",
        "earth": "#8a6a48",
        "iron": "#4c556b",
        "steel": "#9aa7bd",
        "bronze": "#c9853c",
        "gold": "#f5c04a",
        "black": "#2e2636",
        "grass": "#7fb34e",
        "turf": "#8aa64c",
        "dry_turf": "#b4bd62",
        "leaf": "#62a843",
        "light_leaf": "#8cc24f",
        "pine": "#38905e",
        "fire": "#ff9a2e",
        "magic": "#7fe7ff",
    }
)


def _check_paint(paint: str) -> str:
    if paint == "team" or paint in PALETTE or re.fullmatch(r"#[0-9a-fA-F]{6}", paint):
        return paint
    advice = did_you_mean(paint, ["team", *PALETTE]) or f"the names are {', '.join(PALETTE)}"
    raise ValueError(f'"{paint}" is not "team", "#rrggbb" or the name of a colour\n{advice}')


Paint = Annotated[
    str, AfterValidator(_check_paint), Field(json_schema_extra={"examples": ["team", *PALETTE]})
]
Material = Literal["plain", "brick", "tile", "plank", "metal", "glow", "emblem"]
Motion = Literal["still", "wave", "spin", "roll", "bob"]
_Length = Annotated[float, Field(gt=0, le=64)]
_Offset = Annotated[float, Field(ge=-64, le=64)]
_Degrees = Annotated[float, Field(ge=-360, le=360)]
_Stage = Annotated[int, Field(ge=0, lt=STAGES)]


def plain_name(name: str) -> str:
    """Return a node's or a material's name as the game reads it: `turret` for `Turret.001`."""
    return re.sub(r"[._ ][0-9]+$", "", name).lower()


class Shape(Definition):
    """One solid of a model. Lengths are in tiles: x runs right, y up and z away from the viewer."""

    shape: Literal["box", "cylinder", "cone", "sphere", "prism"] = Field(
        default="box", description="The solid. A prism is a roof whose ridge runs along x."
    )
    size: tuple[_Length, _Length, _Length] = Field(description="Its width, height and depth.")
    at: tuple[_Offset, _Offset, _Offset] = Field(
        default=(0, 0, 0), description="The middle of its base, from the middle of the model's."
    )
    turn: tuple[_Degrees, _Degrees, _Degrees] = Field(
        default=(0, 0, 0),
        description="Degrees about `at`: its top leans toward the viewer (x), then to the right "
        "(z), and then it turns anticlockwise as seen from above (y).",
    )
    along: _Offset = Field(
        default=0, description="Slides it along its own upright axis, as a ring along a barrel."
    )
    taper: float = Field(
        default=1, ge=0, le=16, description="How wide the top of a box or cylinder is, to its base."
    )
    bevel: float = Field(
        default=0, ge=0, le=8, description="Cuts this much off the top edge of a box or cylinder."
    )
    sides: int = Field(
        default=10, ge=3, le=24, description="Facets round a cylinder, cone or sphere."
    )
    rough: float = Field(default=0, ge=0, le=0.5, description="Dents it, as a rock or a bush.")
    mirror: Literal["none", "x", "z", "xz"] = Field(
        default="none", description="Adds copies, mirrored about the middle of the model."
    )
    around: int = Field(
        default=1, ge=1, le=32, description="Repeats it this many times round the model's middle."
    )
    colour: Paint = Field(
        default="stone", description='"team" (the owner\'s), "#rrggbb" or a name such as "iron".'
    )
    shade: float = Field(default=1, ge=0, le=2, description="Darkens or lightens the colour.")
    material: Material = Field(
        default="plain", description="The surface. `emblem` bears the mark of the owner's seat."
    )
    part: str = Field(
        default="",
        description="The moving part that it belongs to, such as `turret`, `barrel` or `flag`.",
    )
    stages: tuple[_Stage, ...] = Field(
        default=(),
        description="Shows it only at these damage stages: 0 is whole, and each quarter of health "
        "lost adds 1.",
    )
    looks: tuple[str, ...] = Field(
        default=(), description="Shows it only in these looks. Each seat is dealt another look."
    )
    variants: tuple[str, ...] = Field(
        default=(), description="Shows it only in these variants. Each tile draws one at random."
    )
    side: Literal["none", "joined", "open", "filled"] = Field(
        default="none",
        description="Write it for the near side, and it is repeated on each side that is `joined` "
        "to a like neighbour, or that is `open`; or for the near right corner, and it is repeated "
        "on each corner that is `filled` by three like neighbours.",
    )
    storey: Literal["every", "ground", "upper", "top"] = Field(
        default="every", description="Which storeys of a stacked building have it."
    )

    @property
    def copies(self) -> int:
        """How many solids it makes on one storey, at most."""
        mirrored = {"none": 1, "x": 2, "z": 2, "xz": 4}[self.mirror]
        return mirrored * self.around * (1 if self.side == "none" else 4)


class Part(Definition):
    """How a named part moves."""

    pivot: tuple[_Offset, _Offset, _Offset] | None = Field(
        default=None,
        description="The point that it turns about. Without one it aims about the model's middle, "
        "and spins or rolls about its own.",
    )
    motion: Motion = Field(
        default="still",
        description="`wave` as a flag whose pole is on its left, `spin` about its upright axis, "
        "`roll` as a windmill's sails, or `bob` up and down.",
    )


class Scatter(Definition):
    """How much one copy of a model may differ from the next."""

    turn: float = Field(default=0, ge=0, le=180, description="Degrees either way.")
    scale: float = Field(default=0, ge=0, le=0.9, description="Share of its size, either way.")
    shift: float = Field(default=0, ge=0, le=0.5, description="Tiles off the middle.")
    shade: float = Field(default=0, ge=0, le=0.5, description="Share of its brightness.")


class Decoration(Definition):
    """Where a model grows by itself. Decoration blocks nothing."""

    habitat: Literal["wood", "meadow", "shore"] = Field(description="The ground that it grows on.")
    weight: float = Field(
        default=1, gt=0, le=1000, description="How common it is among those of its habitat."
    )


class ModelDef(Entry):
    """How a building, unit, projectile or decoration looks. Its front faces the viewer."""

    folder: ClassVar[str] = "models"

    shapes: Mapping[str, Shape] = Field(default={}, description="Its solids, each under a label.")
    file: Asset | None = Field(
        default=None,
        description="A GLB, glTF or OBJ mesh, drawn with the shapes. Its nodes are parts, and a "
        "material named `team` takes the owner's colour.",
    )
    size: float = Field(
        default=1,
        ge=0.001,
        le=1000,
        description="The side of the square that it is drawn for. It is scaled to fit a building. "
        "If unset, a mesh that is far from one tile wide is measured.",
    )
    outline: bool = Field(default=True, description="Whether it has a dark outline.")
    parts: Mapping[str, Part] = Field(
        default={}, description="How its parts move. `flag` waves unless it is listed."
    )
    storey_height: float = Field(
        default=0.6, gt=0, le=16, description="How far each storey stands above the one below."
    )
    scatter: Scatter = Field(default=Scatter(), description="Differences between its copies.")
    decoration: Decoration | None = Field(
        default=None, description="Makes it grow on free ground, as trees do."
    )
    trail: Colour = Field(default="#ffffff", description="The ribbon behind it, as a projectile.")

    @field_validator("shapes")
    @classmethod
    def _within_the_limit(cls, shapes: Mapping[str, Shape]) -> Mapping[str, Shape]:
        count = sum(shape.copies for shape in shapes.values())
        if count > MAX_SHAPES:
            raise ValueError(
                f"a model may have {MAX_SHAPES:,} shapes, copies included; this has {count:,}"
            )
        return shapes

    @field_validator("file")
    @classmethod
    def _is_a_mesh(cls, file: Asset | None) -> Asset | None:
        if file is not None:
            file.parsed(read_mesh)
        return file

    @model_validator(mode="after")
    def _can_be_drawn(self) -> Self:
        if not self.shapes and self.file is None:
            raise ValueError("a model needs [shapes] or a file")
        if self.parts:
            names = self.part_names
            for name in self.parts:
                if name not in names:
                    has = ", ".join(sorted(names)) or "none"
                    raise ValueError(f'[parts] lists "{name}", but the model\'s parts are: {has}')
        return self

    @property
    def mesh(self) -> MeshFile | None:
        """What its `file` holds."""
        return self.file.parsed(read_mesh) if self.file else None

    @cached_property
    def colour_names(self) -> frozenset[str]:
        """The named colours that its shapes use."""
        return frozenset(shape.colour for shape in self.shapes.values()).intersection(PALETTE)

    @property
    def part_names(self) -> frozenset[str]:
        """The names of its parts. A node answers to its own name and to its `plain_name`."""
        nodes = self.mesh.nodes if self.mesh else ()
        parts = (shape.part for shape in self.shapes.values() if shape.part)
        return frozenset({*parts, *nodes, *map(plain_name, nodes)})

    def findings(self) -> Iterator[Finding]:
        """Yield a warning if its file holds something that the game does not draw."""
        if self.file and self.mesh and self.mesh.unsupported:
            message = f"{self.file.path} is drawn without {', '.join(self.mesh.unsupported):.300}"
            hint = "if it looks right in `cannonade preview`, export it without them"
            yield Finding(
                self.folder, self.id, "file", "unsupported-mesh", message, hint, "warning"
            )

    def motion_of(self, part: str) -> Motion:
        """How a part moves by itself."""
        if part in self.parts:
            return self.parts[part].motion
        return "wave" if part == "flag" else "still"
