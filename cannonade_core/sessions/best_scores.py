"""The table of best scores that a mode with the tag `best_scores` keeps."""

from datetime import datetime

from cannonade_core.sessions.progress import BestScore, Progress
from cannonade_core.sim.match import Match
from cannonade_core.sim.mechanics.types import HUMAN, Setup
from cannonade_core.sim.values.conventions import BEST_SCORES, SCORE

PLACES = 5


def score_of(match: Match) -> BestScore | None:
    """The line that a finished match earns: a person's score, on the mode's own terms."""
    setup, score = match.setup, match.counter(0, SCORE)
    is_usual = setup == Setup(setup.mode, setup.seed, setup.players)
    if BEST_SCORES not in match.mode.tags or not is_usual or match.seats[0].player != HUMAN:
        return None
    today = datetime.now().astimezone().date().isoformat()
    line = BestScore(score=score, rounds=match.phase.round, date=today)
    return line if score > 0 else None


def best_scores(mode: str, progress: Progress) -> list[BestScore]:
    """A mode's table, best first. Of equals the older is first."""
    return sorted(progress.scores.get(mode, ()), key=lambda line: -line.score)[:PLACES]


def enter_score(mode: str, line: BestScore, progress: Progress) -> None:
    """Put a line in a mode's table, if it is good enough."""
    progress.scores.setdefault(mode, []).append(line)
    progress.scores[mode] = best_scores(mode, progress)
