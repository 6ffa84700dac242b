"""Which activity is on, or is about to begin."""

from cannonade_core.api import Activity, Phase


class ActivityForecast:
    """Guesses the next activity, so that the camera and the cursors get ready during a banner.

    A rule set does not say what follows a wait, so it goes by what followed that wait last time,
    or else by the phase of the same name.
    """

    def __init__(self) -> None:
        self.activity = Activity.WAIT
        self._played = ""
        self._named: dict[str, Activity] = {}
        self._wait: str | None = None
        self._followed: dict[tuple[str, str], Activity] = {}

    def follow(self, phase: Phase) -> None:
        """Call it in each frame, with the match's phase."""
        if phase.activity == Activity.WAIT:
            self._wait = phase.name
            guess = self._named.get(phase.name, self.activity)
            self.activity = self._followed.get((self._played, phase.name), guess)
            return
        self._named[phase.name] = phase.activity
        if self._wait is not None:
            self._followed[self._played, self._wait] = phase.activity
        self.activity, self._played, self._wait = phase.activity, phase.name, None
