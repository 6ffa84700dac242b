"""What a fold learns on its way: its mistakes, and the steps and names behind each value."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from cannonade_core.loading.files.toml_document import Severity
from cannonade_core.loading.merge.layers import (
    Mistake,
    Step,
    flaw_of,
    steps_at,
)
from cannonade_core.loading.merge.resolver import Answer, Names, Question
from cannonade_core.loading.wording import Key, dotted, spelt

UNSET: Any = object()
MOST_MISTAKES = 100


class Enough(Exception):
    """So many mistakes that the file is something else, and each would cost a suggestion."""


class Notes:
    """Those of one entry. Without `names`, it can refer to nothing."""

    def __init__(self, names: Names | None) -> None:
        self.names = names
        self.mistakes: list[Mistake] = []
        self.trail: dict[Key, Sequence[Step]] = {}
        self.asked: dict[Question, Answer] = {}
        self.references: list[tuple[Key, str, str]] = []
        self.overwritten: list[tuple[Key, Step, Step]] = []
        self.tables: dict[Key, type[BaseModel]] = {}

    def live(self, steps: Sequence[Step], key: Key) -> Sequence[Step]:
        """The steps that still count, after those that replace or delete."""
        if len(steps) == 1 and not steps[0].is_operator:
            return steps
        live: list[Step] = []
        for step in steps:
            if step.is_operator and (flaw := flaw_of(step.value)):
                self.complain(key, "bad-operator", *flaw[1:], [step.into(flaw[0])])
            elif step.replaces or (step.is_table and live and not live[-1].is_table):
                self.overwritten += [(key, earlier, step) for earlier in live]
                if not step.is_operator:
                    live = [step]
                elif "replace" in step.value:
                    live = [*self.live([step.into("replace")._replace(amends=False)], key)]
                else:
                    live = []
            else:
                live.append(step)
        return live

    def ask(
        self, kind: str, step: Step, key: Key, *, optional: bool = False, at_value: bool = True
    ) -> Answer | None:
        """What a name means in the file that wrote it."""
        assert self.names
        if not isinstance(step.value, str):
            message = f"{dotted(key)} must be text in quotes, not {spelt(step.value)}"
            self.complain(key, "wrong-type", message, None, [step], at_value=True)
            return None
        question = Question(kind, step.value, step.document.mod)
        answer = self.asked[question] = self.names.answer(question)
        if answer.remark and (step.document.file is not None or not (answer.id or optional)):
            severity: Severity = "warning" if answer.id or optional else "error"
            steps = [step] if step.document.file else steps_at(self.trail, key[:-1])
            self.complain(key, *answer.remark, steps, at_value=at_value, severity=severity)
        return answer if answer.id else None

    def complain(
        self,
        key: Key,
        code: str,
        message: str,
        hint: str | None,
        steps: Sequence[Step],
        *,
        at_value: bool = False,
        severity: Severity = "error",
    ) -> Any:
        """Note a mistake, and give `UNSET` for its value. Raises `Enough`."""
        self.mistakes.append(Mistake(key, code, message, hint, steps, at_value, severity))
        if len(self.mistakes) >= MOST_MISTAKES and self.tables:
            raise Enough
        return UNSET
