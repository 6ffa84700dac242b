"""One entry, from its line of ancestors and the patches on each of them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from cannonade_core.loading import limits
from cannonade_core.loading.files.index import Address, EntryFile, PatchFile
from cannonade_core.loading.files.toml_document import Document
from cannonade_core.loading.merge.directives import Sheet, split
from cannonade_core.loading.merge.field_types import Items, Plain
from cannonade_core.loading.merge.layers import Mistake, Step
from cannonade_core.loading.merge.merger import Fold
from cannonade_core.loading.merge.resolver import Answer, Names, Question
from cannonade_core.loading.plugins.load_guard import Guard
from cannonade_core.loading.plugins.registry import PATCHES, Registry
from cannonade_core.loading.wording import Key, singular
from cannonade_core.sim.values.definition import Asset, Entry
from cannonade_core.sim.values.problem import Problem

_NEVER_INHERITED = ("recipes", "draw_weight", "parked")
_DECLARES_CONTENT = {"file", "layers"}


class Stack(NamedTuple):
    """The files that make an entry, first to last. The first `inherited` are its ancestors'."""

    address: Address
    files: tuple[Document, ...]
    inherited: int
    selects: tuple[Document, ...]

    def without(self, patch: Document) -> "Stack":
        """The same stack, less one patch."""
        files, selects = (
            tuple(d for d in each if d is not patch) for each in (self.files, self.selects)
        )
        return Stack(
            self.address, files, self.inherited - (patch in self.files[: self.inherited]), selects
        )


class Lineage(NamedTuple):
    """An entry's ancestors, nearest first. If it is not `whole`, the first one was not reached."""

    ancestors: tuple[Address, ...] = ()
    whole: bool = True
    mistake: Mistake | None = None
    """What is wrong with this entry's own `extends`."""


@dataclass(eq=False)
class Built:
    """The outcome of folding a stack. `entry` is None after an error, and for a template."""

    model: type[Entry]
    entry: Entry | None = None
    is_abstract: bool = False
    deleted_by: Document | None = None
    patches: Sequence[Document] = ()
    mistakes: Sequence[Mistake] = ()
    trail: Mapping[Key, Sequence[Step]] = field(default_factory=dict)
    asked: Mapping[Question, Answer] = field(default_factory=dict)
    references: Sequence[tuple[Key, str, str]] = ()
    overwritten: Sequence[tuple[Key, Step, Step]] = ()

    @cached_property
    def errors(self) -> list[Mistake]:
        """The mistakes that keep the entry out."""
        return [mistake for mistake in self.mistakes if mistake.severity == "error"]

    @cached_property
    def assets(self) -> dict[tuple[str, str], Asset]:
        """The assets that it uses, by mod and path."""
        asked = self.asked.items()
        return {(q.mod, a.id): a.target for q, a in asked if isinstance(a.target, Asset)}


class Plan:
    """Some entries, and the patches to put on them."""

    def __init__(self, entries: Mapping[Address, EntryFile], patches: Iterable[PatchFile]) -> None:
        self.entries = entries
        self.patches = list(patches)
        self.by_target: dict[Address | None, list[Document]] = {}
        for document, target in self.patches:
            self.by_target.setdefault(target, []).append(document)


@dataclass
class Memory:
    """What a builder leaves for the next, so that a reload folds only what has changed."""

    built: dict[Stack, Built] = field(default_factory=dict)
    sheets: dict[Document, Sheet] = field(default_factory=dict)


class Builder:
    """Builds entries for one load."""

    def __init__(self, registry: Registry, names: Names, guard: Guard, earlier: Memory) -> None:
        self.registry = registry
        self.names = names
        self.guard = guard
        self.memory = Memory()
        self._earlier = earlier

    def finish(self) -> Memory:
        """Let go of the load before, and give what the next one should remember."""
        self._earlier = Memory()
        return self.memory

    def sheet(self, document: Document) -> Sheet:
        """A file without its heading."""
        sheet = self.memory.sheets.get(document)
        if sheet is None:
            sheet = self._earlier.sheets.get(document)
            sheet = sheet or split(document, is_patch(document), self.registry.shapes)
            self.memory.sheets[document] = sheet
        return sheet

    def lineage(self, address: Address, plan: Plan) -> Lineage:
        """Follow `extends` as far as it goes."""
        own = plan.entries[address].document
        line = [address]
        remark = None
        while True:
            document = plan.entries[line[-1]].document
            sheet = self.sheet(document)
            if sheet.extends is None:
                whole = document.data is not None and not sheet.problems
                break
            answer = self.names.answer(
                Question(address.kind, sheet.extends, document.mod, line[-1].id)
            )
            remark = answer.remark if document is own else remark
            parent, whole = Address(address.kind, answer.id), False
            if parent == address and address == min(line):
                ring = " -> ".join(member.id for member in (*line, address))
                return _cut(line, own, "cycle", f"these entries extend each other: {ring}")
            if parent not in plan.entries or parent in line:
                if document is own and not answer.id and remark:
                    return _cut(line, own, *remark)
                break
            if len(line) > limits.EXTENDS_DEPTH:
                message = f"extends may go at most {limits.EXTENDS_DEPTH} entries deep"
                return _cut(line, own, "extends-too-deep", message)
            line.append(parent)
        mistake = remark and Mistake(("extends",), *remark, _extends(own), True, "warning")
        return Lineage(tuple(line[1:]), whole, mistake)

    def stack(self, address: Address, ancestors: Sequence[Address], plan: Plan) -> Stack:
        """The finished parent, then the entry's own file, then each patch in load order."""
        files: list[Document] = []
        for member in (*reversed(ancestors), address):
            inherited = len(files)
            document, beside = plan.entries[member]
            if beside and _DECLARES_CONTENT.isdisjoint(document.data or ()):
                files.append(beside)
            files += (document, *plan.by_target.get(member, ()))
        return Stack(address, tuple(files), inherited, tuple(plan.by_target.get(None, ())))

    def build(self, stack: Stack) -> Built:
        """Fold a stack, unless the same files and the same names have been folded before."""
        built = self.memory.built.get(stack) or self._earlier.built.get(stack)
        is_current = (
            built is not None
            and built.model is self.registry.kinds[stack.address.kind]
            and self.names.still_means(built.asked)
        )
        if built is None or not is_current:
            built = self.fold(stack)
        self.memory.built[stack] = built
        return built

    def fold(self, stack: Stack, last: Sequence[Step] = ()) -> Built:
        """Fold a stack, and then the steps `last`."""
        kind, full_id = stack.address
        built = Built(self.registry.kinds[kind])
        own = stack.files[stack.inherited :]
        built.is_abstract = any(self.sheet(document).abstract for document in own)
        steps = self._steps(stack.files, stack.inherited)
        selects = [] if built.is_abstract else list(self._selecting(stack, steps))
        steps = (
            [*self._steps((*stack.files, *selects), stack.inherited), *last]
            if selects or last
            else steps
        )
        built.patches = [*filter(is_patch, stack.files), *selects]
        built.deleted_by = next((d for d in (*own, *selects) if self.sheet(d).deletes), None)
        if built.deleted_by:
            return built
        fold = Fold(self.registry.shapes, self.names)
        notes, noun = fold.notes, f"the {singular(kind)}"
        entry = self.guard.call(
            lambda: fold.model(built.model, steps, noun, id=full_id), f"validating {full_id}"
        )
        if isinstance(entry, Problem):
            notes.mistakes.append(Mistake((), entry.code, entry.message, None, steps, fault=entry))
        elif not built.is_abstract:
            built.entry = entry
        built.mistakes = [m for m in notes.mistakes if not built.is_abstract or stands_alone(m)]
        built.trail, built.asked = notes.trail, notes.asked
        built.references, built.overwritten = notes.references, notes.overwritten
        return built

    def _steps(self, files: Sequence[Document], inherited: int) -> list[Step]:
        steps: list[Step] = []
        for index, document in enumerate(files):
            sheet = self.sheet(document)
            body = sheet.body
            if index < inherited:
                body = {key: value for key, value in body.items() if key not in _NEVER_INHERITED}
            if sheet.restarts:
                steps = [Step(body, document, ("replace",))]
            else:
                steps.append(Step(body, document, (), amends=bool(steps)))
        return steps

    def _selecting(self, stack: Stack, steps: Sequence[Step]) -> Iterator[Document]:
        selects = [(document, self.sheet(document).select) for document in stack.selects]
        if selects := [(d, s) for d, s in selects if s and s.kind == stack.address.kind]:
            said = [step.into("tags") for step in steps if "tags" in step.value]
            tags = Fold(self.registry.shapes).value(Items((Plain(str),)), said, ("tags",), None)
            has = tags if isinstance(tags, list) else []
            yield from (d for d, s in selects if s and all(tag in has for tag in s.tags))


def is_patch(document: Document) -> bool:
    """Whether a file is a patch."""
    return document.path.lower().startswith(f"{PATCHES}/")


def stands_alone(mistake: Mistake) -> bool:
    """Whether a mistake is one in a part of an entry too, which need not be complete."""
    is_about_a_table = mistake.code != "unknown-key" and mistake.steps[-1].is_table
    return mistake.code == "unknown-kind" or not (
        is_about_a_table or mistake.code in ("missing-key", "no-value")
    )


def _extends(document: Document) -> list[Step]:
    return [Step(None, document, ("extends",))]


def _cut(
    line: Sequence[Address], own: Document, code: str, message: str, hint: str | None = None
) -> Lineage:
    mistake = Mistake(("extends",), code, message, hint, _extends(own), at_value=True)
    return Lineage(tuple(line[1:]), False, mistake)
