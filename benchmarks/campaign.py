"""How hard and how long the levels of a campaign are, for a weak bot and a strong one.

    uv run benchmarks/campaign.py [--campaign coast] [--seeds 40] [--bots squire,warlord] [LEVEL...]

A level starts with the first of each earlier level's rewards. "Repairs" is the share of the rounds
after the first that begin with walls lost since the one before.
"""

import argparse
import time
from dataclasses import dataclass, replace
from statistics import mean, median

from cannonade_core.api import TICKS_PER_SECOND, Activity, Catalog, Match
from cannonade_core.loading import Loader
from cannonade_core.sessions.playthrough import Playthrough
from cannonade_core.sessions.progress import Progress
from cannonade_core.sim.campaigns.entry import CampaignDef
from cannonade_core.sim.campaigns.goals import stars_earned

_LONGEST = 30 * 60 * TICKS_PER_SECOND


@dataclass(frozen=True)
class Game:
    """How one match of a level went."""

    stars: int
    minutes: float
    repairs: list[bool]
    walls_lost: int


def play(catalog: Catalog, campaign: CampaignDef, label: str, bot: str, seed: int) -> Game:
    """Play a level to its end."""
    match = Match(
        catalog, replace(Playthrough(campaign, Progress()).setup(label, seed), players=(bot,))
    )
    lost, repairs = 0, []
    while match.result is None and not match.held and match.tick < _LONGEST:
        phase = match.phase
        match.advance(_LONGEST - match.tick, until=lambda: match.phase is not phase)  # noqa: B023
        if match.phase.activity == Activity.BUILD and match.phase.round > 1:
            before, lost = lost, match.counter(0, "walls_lost")
            repairs.append(lost > before)
    if match.problems or match.result is None:
        raise SystemExit(f"{label}, {bot}, seed {seed} did not end well: {match.problems}")
    stars = len(stars_earned(campaign.levels[label], match))
    return Game(stars, match.tick / TICKS_PER_SECOND / 60, repairs, match.counter(0, "walls_lost"))


def row(games: list[Game]) -> str:
    """The figures of one bot on one level."""
    won = [game for game in games if game.stars]
    minutes = sorted(game.minutes for game in won or games)
    repairs = [each for game in games for each in game.repairs]
    return (
        f"{len(won) / len(games):6.0%}{mean([game.stars for game in won] or [0]):7.1f}"
        f"{median(minutes):9.1f} ({minutes[0]:.1f} to {minutes[-1]:4.1f})"
        f"{mean(repairs or [0]):9.0%}{mean(game.walls_lost for game in games):12.0f}"
    )


def main() -> None:
    """Print a line for each level and bot. Minutes are those of the wins, if there are any."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*")
    parser.add_argument("--campaign", default="coast")
    parser.add_argument("--seeds", type=int, default=40)
    parser.add_argument("--bots", default="squire,warlord")
    arguments = parser.parse_args()
    catalog = Loader().reload().catalog
    campaign = catalog.get(CampaignDef, arguments.campaign)
    print(f"{'level':12}{'bot':10}  wins  stars  minutes (range)        repairs  walls lost")
    for label in arguments.levels or campaign.levels:
        for bot in arguments.bots.split(","):
            games = [play(catalog, campaign, label, bot, seed) for seed in range(arguments.seeds)]
            print(f"{label:12}{bot:10}{row(games)}", flush=True)
    print(f"{time.process_time():.0f} s of processor time")


if __name__ == "__main__":
    main()
