"""The results of a study, for people and for scripts."""

from dataclasses import asdict

from cannonade_core.formats.scenario import SIDES
from cannonade_core.lab.experiment import DRAW, Tally
from cannonade_core.lab.games import Faults
from cannonade_core.lab.study import Study
from cannonade_core.lab.win_share import Share
from cannonade_core.loading import as_json
from cannonade_core.loading.wording import spelt

Table = list[list[str]]


def document(study: Study) -> dict[str, object]:
    """What `--format json` prints."""
    experiment, variations = study.experiment, study.variations
    found: dict[str, object] = {
        "scenario": experiment.scenario.name,
        "seed": experiment.seeds[0],
        "runs": len(experiment.seeds),
        "set": {path.written: value for path, value in variations.fixed},
        "results": [_result(study, tally) for tally in study.tallies],
        "game_seconds": round(sum(tally.seconds for tally in study.tallies), 2),
        "complete": study.complete,
        **faults_document(study.faults),
    }
    if variations.search:
        crossing = study.crossing
        found["balance"] = crossing and asdict(crossing)
    return found


def faults_document(faults: Faults) -> dict[str, object]:
    return {"faulted": faults.games, "problems": list(map(as_json, faults.seeds))}


def share_document(share: Share) -> dict[str, float]:
    low, high = share.interval
    return {"share": round(share.mean, 4), "low": round(low, 4), "high": round(high, 4)}


def _result(study: Study, tally: Tally) -> dict[str, object]:
    written = [path.written for path in study.variations.paths]
    means = {
        side: {name: round(tally.mean(n, name), 2) for name in study.experiment.statistics}
        for n, side in enumerate(SIDES)
    }
    return {
        "values": dict(zip(written, tally.values, strict=True)),
        "battles": tally.battles,
        **{winner: tally.winners[winner] for winner in (*SIDES, DRAW)},
        **share_document(tally.share),
        "seat_wins": tally.seat_wins,
        "mean_seconds": round(tally.seconds / max(tally.battles, 1), 2),
        "statistics": means,
    }


def results_table(study: Study) -> Table:
    swept = [path.written for path in study.variations.paths]
    table = [[*swept, "battles", *SIDES, DRAW, "blue's share", "95% interval", "mean time"]]
    for tally in study.tallies:
        counts = [tally.battles, *(tally.winners[winner] for winner in (*SIDES, DRAW))]
        time = f"{tally.seconds / tally.battles:.1f} s" if tally.battles else "-"
        shown = [*map(shown_value, tally.values), *map(str, counts)]
        table.append([*shown, *share_cells(tally.share), time])
    return table


def statistics_table(study: Study, tally: Tally) -> Table:
    return [["mean of a battle", *SIDES]] + [
        [label, *(f"{tally.mean(side, name):.1f}" for side in range(len(SIDES)))]
        for name, label in study.experiment.statistics.items()
    ]


def share_cells(share: Share) -> list[str]:
    low, high = share.interval
    return [f"{share.mean:.1%}", f"{low:.0%} to {high:.0%}"] if share.games else ["-", "-"]


def shown_value(value: object) -> str:
    return value if isinstance(value, str) else spelt(value)


def verdict(share: Share) -> str:
    """What one tally shows, in a sentence."""
    if share.could_be_even:
        return "Neither layout is shown to be ahead."
    return f"{_leader(share).capitalize()}'s layout is ahead."


def balance_verdict(study: Study) -> str:
    """What a search found, in a sentence or two."""
    search, crossing = study.variations.search, study.crossing
    shares = [tally.share for tally in study.tallies if tally.battles]
    if search is None or not shares:
        return ""
    path = study.variations.paths[0].written
    if crossing is None:
        ahead = next((share for share in shares if share.mean != 0.5), None)
        why = "the layouts are even at every value played."
        if ahead:
            why = f"{_leader(ahead)}'s layout is never behind. Try a wider range."
        span = f"from {spelt(search.low)} to {spelt(search.high)}"
        return f"The share does not cross 50% as {path} goes {span}: {why}"
    below, above = spelt(crossing.below), spelt(crossing.above)
    found = (
        f"The share crosses 50% at {path} = {spelt(crossing.value)} (between {below} and {above})."
    )
    if crossing.low is None or crossing.high is None:
        return f"{found} That may be luck: try more --runs, or a wider range."
    return f"{found} The lead is sure at {spelt(crossing.low)} and at {spelt(crossing.high)}."


def _leader(share: Share) -> str:
    return SIDES[share.mean < 0.5]
