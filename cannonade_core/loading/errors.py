"""The loader's one exception. A load never raises it, but returns problems."""

from cannonade_core.sim.values.problem import Problem


class Refused(Exception):
    """Something asked of the loader was not done, and nothing was changed."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(p.message + (f" ({p.hint})" if p.hint else "") for p in self.problems)
