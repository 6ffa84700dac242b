"""The keys of a file that instruct the loader, such as `extends` and `select`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from pydantic import Field

from cannonade_core.loading.files.index import is_patch
from cannonade_core.loading.files.toml_document import Document
from cannonade_core.loading.merge.keys.layers import HEADING_KEYS, Layer
from cannonade_core.loading.merge.keys.merger import Merger
from cannonade_core.loading.merge.substitution import ModSettings, Substitution
from cannonade_core.loading.schema.field_types import Shapes
from cannonade_core.loading.wording import Key
from cannonade_core.sim.values.definition import Definition
from cannonade_core.sim.values.problem import Problem


class EntryHeading(Definition):
    """Keys that every kind of entry takes."""

    extends: str | None = Field(
        default=None, description="The entry of the same kind that this one starts from."
    )
    abstract: bool = Field(
        default=False,
        description="Makes it a template only: others extend it, and it is not in play.",
    )
    renamed_from: str | tuple[str, ...] = Field(
        default=(), description="Its former names, so that other mods and saved scenarios find it."
    )


class Select(Definition):
    """Which entries a patch changes."""

    kind: str = Field(description='Their folder, such as "buildings".')
    tags: tuple[str, ...] = Field(default=(), description="Only those that have all of these tags.")


class PatchHeading(Definition):
    """Keys that only a patch takes."""

    select: Select | None = Field(
        default=None, description="In a file directly in patches/: the entries to change."
    )
    delete: bool = Field(default=False, description="Removes the whole entry.")


@dataclass(frozen=True)
class EntrySource:
    """A file split into its directives and its `body`, the values of the entry.

    It `restarts` if the whole body is under `[replace]`. `uses` has the setting at each key that
    names one.
    """

    body: dict[str, Any]
    problems: Sequence[Problem]
    uses: Mapping[Key, str]
    extends: str | None = None
    abstract: bool = False
    renamed_from: tuple[str, ...] = ()
    select: Select | None = None
    deletes: bool = False
    restarts: bool = False


def split(document: Document, shapes: Shapes, settings: ModSettings) -> EntrySource:
    """Put in the settings' values, validate the directives, and separate them from the body."""
    model = PatchHeading if is_patch(document) else EntryHeading
    substitution = Substitution(document, settings)
    body, problems = substitution.data, substitution.problems
    for key in ("id", *(HEADING_KEYS if is_patch(document) else PatchHeading.model_fields)):
        if body.pop(key, None) is not None:
            problems.append(document.problem("unknown-key", *_why_not(key), key=(key,)))
    written = {key: body.pop(key) for key in model.model_fields if key in body}
    merger = Merger(shapes)
    heading = merger.model(model, [Layer(written, document, ())], "this file") if written else None
    problems += [mistake.problem() for mistake in merger.trace.mistakes]
    restarts = body.keys() == {"replace"} and isinstance(body["replace"], dict)
    body = body["replace"] if restarts else body
    source = partial(EntrySource, body, problems, substitution.uses, restarts=restarts)
    if isinstance(heading, EntryHeading):
        old = heading.renamed_from
        return source(heading.extends, heading.abstract, (old,) if isinstance(old, str) else old)
    if not isinstance(heading, PatchHeading):
        return source()
    if heading.delete and body:
        message = "a patch that deletes its target can hold nothing else"
        problems.append(document.problem("bad-operator", message, key=(next(iter(body)),)))
    return source(select=heading.select, deletes=heading.delete)


def _why_not(key: str) -> tuple[str, str]:
    if key == "id":
        return 'an entry has no "id"', "the file's name is the id"
    if key in HEADING_KEYS:
        return f'a patch cannot change "{key}"', "write an entry of your own"
    return f'only a patch has "{key}"', "move the file to patches/"
