"""A player's way through a campaign: which levels are open, and what is carried into each."""

from dataclasses import dataclass

from cannonade_core.sessions.progress import FILE_NAME, LevelRecord, Progress
from cannonade_core.sim.campaigns.entry import PLAYER, CampaignDef, Level
from cannonade_core.sim.campaigns.goals import is_won, stars_earned
from cannonade_core.sim.campaigns.levels import setup_of
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.types import HUMAN, Setup
from cannonade_core.sim.values.conventions import SCORE
from cannonade_core.sim.values.problem import Problem


@dataclass(frozen=True)
class Playthrough:
    """A campaign as it is now, read against the player's progress. Levels go by their labels."""

    campaign: CampaignDef
    progress: Progress

    def record(self, label: str) -> LevelRecord:
        """What the player has done in a level. One that was never won has no stars."""
        return self.progress.campaigns.get(self.campaign.id, {}).get(label, LevelRecord())

    def stars(self, label: str) -> int:
        """The most stars that a win earned, as far as the level still has so many."""
        return min(self.record(label).stars, self.campaign.levels[label].most_stars)

    @property
    def open_levels(self) -> list[str]:
        """All up to the one after the furthest win, so that no update closes a level again."""
        labels = list(self.campaign.levels)
        furthest = max((n + 1 for n, label in enumerate(labels) if self.stars(label)), default=0)
        return labels[: furthest + 1]

    @property
    def current(self) -> str:
        """The first level that is not yet won, or else the last."""
        labels = self.open_levels
        return next((label for label in labels if not self.stars(label)), labels[-1])

    def after(self, label: str) -> str | None:
        """The level that follows one."""
        labels = list(self.campaign.levels)
        return next(iter(labels[labels.index(label) + 1 :]), None)

    def reward(self, label: str) -> str | None:
        """The upgrade that was taken after a level. Without a choice it is the first."""
        rewards, chosen = self.campaign.levels[label].rewards, self.record(label).reward
        return chosen if chosen in rewards else next(iter(rewards), None)

    @property
    def problems(self) -> list[Problem]:
        """A warning for each stored reward that its level does not offer."""
        problems = []
        for label in self.campaign.levels:
            chosen, used = self.record(label).reward, self.reward(label)
            if chosen and used and chosen != used:
                message = f'the level "{label}" has no reward "{chosen}", so you have "{used}"'
                hint = "choose again with Change reward, on the level's page"
                problems.append(Problem("warning", "unknown-id", message, hint, file=FILE_NAME))
        return problems

    def counters(self, label: str) -> dict[str, int]:
        """What the levels before one hand on to it."""
        counters: dict[str, int] = {}
        for earlier, level in self.campaign.levels.items():
            if earlier == label:
                break
            carried = self.record(earlier).carried
            counters |= {name: carried[name] for name in level.carry if name in carried}
            if reward := self.reward(earlier):
                counters[reward] = counters.get(reward, 0) + 1
        return counters

    def setup(self, label: str, seed: int) -> Setup:
        """The set-up of a level."""
        return setup_of(self.campaign, label, seed, self.counters(label))


def is_fair_win(match: Match) -> bool:
    """Whether a person has won a level on its own terms, against the opponents that it names."""
    setup, written = match.setup, [seat.player for seat in match.mode.seats.values()]
    is_changed = setup.rules or setup.teams or setup.map or setup.width or setup.depth
    players = [seat.player for seat in match.seats]
    return is_won(match) and not is_changed and players == [HUMAN, *written[1:]]


def count_win(level: Level, match: Match, progress: Progress) -> None:
    """Add a finished match of a level to the player's progress, if it was won.

    The best stars and the best score stay. The counters are those of the best win.
    """
    setup = match.setup
    if not is_won(match) or setup.campaign is None or setup.level is None:
        return
    record = _record(setup.campaign, setup.level, progress)
    stars = len(stars_earned(level, match))
    score = match.counter(PLAYER, SCORE)
    if stars > record.stars or (stars == record.stars and score >= record.score):
        record.carried = {name: match.counter(PLAYER, name) for name in level.carry}
    record.stars, record.score = max(stars, record.stars), max(score, record.score)


def take_reward(campaign: str, label: str, reward: str, progress: Progress) -> None:
    """Note the upgrade that the player takes after a level, in place of any other."""
    _record(campaign, label, progress).reward = reward


def _record(campaign: str, label: str, progress: Progress) -> LevelRecord:
    return progress.campaigns.setdefault(campaign, {}).setdefault(label, LevelRecord())
