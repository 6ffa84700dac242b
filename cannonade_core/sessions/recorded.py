"""A local match that is recorded as it goes."""

from collections.abc import Sequence

from cannonade_core.loading import Content
from cannonade_core.sessions.local import LocalSession
from cannonade_core.sessions.recordings.recorder import Recorder
from cannonade_core.sessions.recordings.recording import Recording
from cannonade_core.sessions.recordings.resuming import with_overrides
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.types import Command
from cannonade_core.sim.supervisor import Supervisor
from cannonade_core.sim.values.problem import Problem
from cannonade_core.sim.values.text import Text


class RecordedSession(LocalSession):
    """A local session with a `recorder`. `content` is what the match plays by.

    The recording is in memory until `recorder.write_to` names a file. It goes on from `earlier`.
    """

    def __init__(
        self,
        match: Match,
        content: Content,
        earlier: Recording | None = None,
        seats: Sequence[int] | None = None,
        timescale: float = 1.0,
    ) -> None:
        super().__init__(match, seats, timescale)
        self.content, self._overrides = content, content.overrides
        self.recorder = Recorder(content, match, earlier)

    @property
    def problems(self) -> Sequence[Problem]:
        return [*self.match.problems, *self.recorder.problems]

    def advance(self, seconds: float) -> float:
        passed = super().advance(seconds)
        self.recorder.follow(self.match)
        self.recorder.work()
        return passed

    def command(self, command: Command) -> Text | None:
        refusal = super().command(command)
        self.recorder.follow(self.match)
        return refusal

    def offer(self, content: Content) -> None:
        # A resumed match has the values of the `--set` that it began with.
        self.content = with_overrides(content, self._overrides)
        was_held = self.match.held
        self.recorder.reload(self.match, self.content)
        super().offer(self.content)
        if was_held and not self.match.held:
            self.recorder.jump(self.match)

    def go_on_from(self, match: Match) -> None:
        """Replace the match by one that plays by `content`: a rewound one, or the same one changed.

        The recording forgets all that came after its tick.
        """
        self._supervisor = Supervisor(match)
        self.recorder.jump(match)

    def close(self) -> None:
        self.recorder.close(self.match)
