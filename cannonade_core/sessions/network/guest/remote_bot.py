"""A bot of this machine that plays a guest's seat."""

from cannonade_core.sessions.network.guest.session import GuestSession
from cannonade_core.sim import bot_runner
from cannonade_core.sim.mechanics.strategy import Strategy
from cannonade_core.sim.mechanics.types import Phase
from cannonade_core.sim.values.alarms import TIMER, WAKE
from cannonade_core.sim.values.problem import Problem


class RemoteBot:
    """Gives a strategy its turns on a session's prediction, and sends its commands to the host.

    The prediction is replaced whenever it was wrong, so the bot's memory is kept here.
    """

    def __init__(self, session: GuestSession, strategy: Strategy) -> None:
        self.problems: list[Problem] = []
        self._session, self._strategies = session, dict.fromkeys(session.seats, strategy)
        self._state = bot_runner.fresh_state(self._strategies, session.match.setup.seed)
        self._phase: Phase | None = None
        session.after_prediction = self._take_turn

    def _take_turn(self) -> None:
        match, schedule = self._session.match, self._state.schedule
        if self._session.why_no_commands() is not None or match.result is not None:
            return
        is_first = self._phase is None
        for seat in self._strategies:
            if match.phase != self._phase:
                schedule.set((WAKE, seat, ""), match.tick)
            if match.offer(seat) is not None:
                schedule.set((TIMER, seat, "offer"), match.tick)
        self._phase, due = match.phase, schedule.next_tick()
        if due is None or due > match.tick:
            return
        logged, known = len(match.log), len(match.problems)
        match.strategies, match.state.bots = dict(self._strategies), self._state
        try:
            if is_first:
                match.guard.enter(lambda: bot_runner.start(match), None)
            match.guard.enter(lambda: bot_runner.take_turns(match), None)
        finally:
            bot_runner.dismiss(match)
        self.problems += [p for p in match.problems[known:] if p not in self.problems]
        for _, command in match.log[logged:]:
            self._session.pass_on(command)
