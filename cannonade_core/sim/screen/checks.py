"""Checking the cues, marks and other values that mods give the screen, so that it need not."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar, get_args

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic_core import SchemaValidator

from cannonade_core.sim.content.catalog import Catalog, UnknownName
from cannonade_core.sim.mechanics.display import Control, Hud, Preview, Tool
from cannonade_core.sim.screen.key_names import hint_for_button
from cannonade_core.sim.values import cues
from cannonade_core.sim.values.problem import Problem

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match

T = TypeVar("T")

CUES = (cues.Burst, cues.Beam, cues.Recoil, cues.Sound, cues.Notice)

# The marks that come by the dozen in each frame, in which `_mistakes` has nothing to find.
_RIGHT_IF_TYPED = frozenset({cues.Aim, cues.Hide, cues.Ring, cues.Badge, cues.Highlight})
_BOUNDS = {"int": 2**31 - 1, "float": 1e6}
_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")
_ADVICE = {
    **dict.fromkeys(("at", "start", "end", "toward"), "middle(tile) gives the point of a tile"),
    **dict.fromkeys(("text", "label", "title", "reason"), 'give Text("...")'),
    "entity": "give entity.id",
}


def checked(value: T, match: "Match") -> T:
    """A copy of a screen value in plain types. Raises `ValueError` if it could not be shown."""
    kind = type(value)
    name = kind.__name__
    try:
        clean: T = _validator(kind).validate_python((value,))[0]
    except ValidationError as error:
        first = error.errors()[0]
        field = str(first["loc"][1])
        advice = _ADVICE.get(field) or first["msg"].lower()
        raise ValueError(
            f"{name}.{field} cannot be {getattr(value, field)!r:.80}; {advice}"
        ) from None
    for mistake in () if kind in _RIGHT_IF_TYPED else _mistakes(clean, match):
        raise ValueError(f"{name} {mistake}")
    return clean


def name_warning(value: object, match: "Match") -> Problem | None:
    """A warning, the first time that a checked value names an unknown key, model or sound."""
    if isinstance(value, Control):
        kind, name = "buttons", value.button
    elif isinstance(value, cues.Prop):
        kind, name = "models", value.model
    elif isinstance(value, cues.Sound):
        kind, name = "sounds", value.cue
    else:
        return None
    if not name or (kind, name) in match.screen.names:
        return None
    match.screen.names.add((kind, name))
    hint = _hint_if_unknown(kind, name, match.catalog)
    message = f'{type(value).__name__} names "{name:.60}", which is none of the {kind}'
    return Problem("warning", "unknown-name", message, hint) if hint else None


def _hint_if_unknown(kind: str, name: str, catalog: Catalog) -> str | None:
    if kind == "buttons":
        return hint_for_button(name)
    try:
        catalog.find(kind, name)
    except UnknownName as error:
        return str(error).rpartition("; ")[2]
    return None


def _mistakes(value: Any, match: "Match") -> Iterator[str]:
    """What is wrong with a value whose fields are all of their types."""
    seats = [getattr(value, "seat", None)]
    buildings: list[str] = []
    if isinstance(value, Hud):
        seats = [panel.seat for panel in (*value.panels, *value.tally)]
        buildings += value.recipes
    elif isinstance(value, Preview | Tool) and value.building is not None:
        buildings.append(value.building)
    if isinstance(value, Preview) and value.fusion:
        buildings.append(value.fusion.product)
    colour = getattr(value, "colour", None)
    if colour is not None and not _COLOUR.fullmatch(colour):
        yield f'has the colour {colour!r:.40}; write it as "#rrggbb"'
    for field in ("size", "seconds", "width", "radius"):
        if getattr(value, field, 0) < 0:
            yield f"has a {field} below 0"
    for seat in seats:
        if seat is not None and not 0 <= seat < len(match.seats):
            yield f"is for seat {seat}, which is not there"
    for building in buildings:
        try:
            match.catalog.find("buildings", building)
        except UnknownName as error:
            yield f"names a building, but {error}"


def _validator(kind: type) -> SchemaValidator:
    return _usual_validators().get(kind) or _made_validator(kind)


@cache
def _usual_validators() -> Mapping[type, SchemaValidator]:
    """Made together when the first is needed, since each would hold up a frame of a battle."""
    return {kind: _made_validator(kind) for kind in (*CUES, *get_args(cues.Mark))}


@cache
def _made_validator(kind: type) -> SchemaValidator:
    # A mod's subclass is checked, and shown, as the class of ours that it derives from.
    ours = next(
        c for c in kind.__mro__ if is_dataclass(c) and c.__module__.startswith("cannonade_core.")
    )
    config = ConfigDict(revalidate_instances="always", allow_inf_nan=False)
    return SchemaValidator(_bounded(TypeAdapter(tuple[ours], config=config).core_schema))  # type: ignore[valid-type]


def _bounded(schema: Any) -> Any:
    """The schema with every number kept to a size that graphics hardware can work with."""
    if isinstance(schema, list):
        return [_bounded(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    bound = _BOUNDS.get(str(schema.get("type")))
    limits = {"ge": -bound, "le": bound} if bound else {}
    return {key: _bounded(part) for key, part in schema.items()} | limits
