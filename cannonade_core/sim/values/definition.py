"""The frozen, strictly typed base classes of TOML tables, and the types of their fields."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Annotated, Any, ClassVar, TypeVar, cast

from pydantic import BaseModel, ConfigDict, Field, GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from cannonade_core.sim.values.problem import Problem

T = TypeVar("T")

_SCALARS = frozenset({"int", "float", "bool", "str"})


class Definition(BaseModel):
    """A TOML table. Its fields are the keys, and their descriptions are the manual."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: type[BaseModel], handler: GetCoreSchemaHandler, /
    ) -> CoreSchema:
        schema = handler(source)
        _refuse_coercion(handler.resolve_ref_schema(schema))
        return schema


def _refuse_coercion(schema: object) -> None:
    """Make scalars strict. Pydantic's own strict mode would also refuse a list for a tuple."""
    if isinstance(schema, dict):
        kind = schema.get("type")
        if isinstance(kind, str) and kind in _SCALARS:
            schema.setdefault("strict", True)
        for key, value in schema.items():
            is_nested = type(value) in (dict, list, tuple)
            if is_nested and not (isinstance(kind, str) and key in ("default", "metadata")):
                _refuse_coercion(value)
    elif isinstance(schema, list | tuple):
        for value in schema:
            _refuse_coercion(value)


@dataclass(frozen=True)
class Ref:
    """Marks a string as the id of an entry: `Annotated[str, Ref("buildings")]`.

    The loader checks the name and makes it a full id, as seen from the mod that wrote it (for a
    default, the mod that declares the field). Words in `also` stay as they are. If the reference
    is `optional`, an unknown name is a warning and stays as it is too.
    """

    kind: str
    also: tuple[str, ...] = ()
    optional: bool = False


BuildingId = Annotated[str, Ref("buildings")]
UnitId = Annotated[str, Ref("units")]
ProjectileId = Annotated[str, Ref("projectiles")]
PieceId = Annotated[str, Ref("pieces")]
StatusId = Annotated[str, Ref("statuses")]
ModelId = Annotated[str, Ref("models")]
ThemeId = Annotated[str, Ref("themes")]
SoundId = Annotated[str, Ref("sounds", optional=True)]
Colour = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]


@dataclass(frozen=True)
class Cosmetic:
    """Marks a field that never changes an outcome: `Annotated[str, Cosmetic()]`.

    It is left out of `Match.state_hash`, as models, sounds and colours are.
    """


@dataclass(frozen=True)
class Translatable:
    """Marks a string that `cannonade translate` collects: `Annotated[str, Translatable()]`.

    The `name` and `description` of an entry need no mark. Show the value as `Text(value)`.
    """


PlayerText = Annotated[str, Translatable(), Cosmetic()]
"""Words for players: they can be translated, and never change an outcome."""


@dataclass(frozen=True)
class DefaultKind:
    """Marks slots whose label is free, and gives the kind of those that have no `kind`."""

    kind: str


Address = tuple[str, ...]
"""Where a table lies in the content: a folder, an entry's full id, and the keys down to it."""


@dataclass(frozen=True)
class Origin:
    """Where a slot was written. `place` puts a problem at its file and line."""

    address: Address
    place: Callable[[Problem], Problem] = field(compare=False, repr=False)

    def problem(self, code: str, message: str, hint: str | None) -> Problem:
        """An error at the slot's line."""
        return self.place(Problem("error", code, message, hint))


@dataclass(frozen=True)
class Asset:
    """A file inside a mod. In TOML it is a path from the mod's root, with forward slashes."""

    path: str
    digest: str
    read: Callable[[], bytes] = field(compare=False, repr=False)
    _: KW_ONLY
    linked: tuple["Asset", ...] = field(default=(), compare=False, repr=False)
    """Internal: the files that it names, such as a mesh's textures. `digest` covers them."""
    _results: dict[object, Any] = field(default_factory=dict, init=False, compare=False, repr=False)

    def parsed(self, parse: Callable[["Asset"], T]) -> T:
        """Internal: `parse(self)`, which is worked out only once for each function."""
        if parse not in self._results:
            self._results[parse] = parse(self)
        return cast(T, self._results[parse])

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type, handler: object) -> CoreSchema:
        return core_schema.json_or_python_schema(
            json_schema=core_schema.str_schema(),
            python_schema=core_schema.is_instance_schema(cls),
            serialization=core_schema.plain_serializer_function_ser_schema(lambda a: a.path),
        )


YIELDED_FOLDERS = frozenset({"campaigns", "effects", "maps", "statuses", "themes"})
"""Folders that plugins could register before the game had them. A plugin that does so keeps the
folder, for itself and the mods that declare it."""


def is_built_in(kind: type) -> bool:
    """Whether a kind of entry is the game's own, and no plugin's."""
    return kind.__module__.partition(".")[0] == __name__.partition(".")[0]


class Entry(Definition):
    """A whole file of a mod, such as a building.

    `extends`, `abstract` and `renamed_from` are used up by the loader and are no fields.
    """

    folder: ClassVar[str]
    """The folder of a mod that holds entries of this kind. It is also the kind's name."""

    id: str = Field(default="", description="The full id, `mod:name`. The file's name sets it.")
    tags: tuple[str, ...] = Field(
        default=(), description="Words by which modes and patches select the entry."
    )
    extra: Mapping[str, Mapping[str, Any]] = Field(
        default_factory=dict, description="Free tables, `[extra.<mod>]`, for other mods to read."
    )
