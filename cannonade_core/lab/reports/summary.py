"""The results of a study, for people and for scripts."""

from collections.abc import Mapping
from dataclasses import asdict

from cannonade_core.formats.scenario import SIDES
from cannonade_core.lab.experiment import DRAW, Tally
from cannonade_core.lab.reports.provenance import provenance
from cannonade_core.lab.study import Study
from cannonade_core.lab.win_share import Share
from cannonade_core.lab.workers.games import Faults
from cannonade_core.lab.workers.repeats import RepeatCheck
from cannonade_core.loading import Content
from cannonade_core.loading.wording import spelt
from cannonade_core.sim.values.text import Text

Table = list[list[str]]


def document(study: Study) -> dict[str, object]:
    """Return what `--format json` prints."""
    experiment, variations = study.experiment, study.variations
    found: dict[str, object] = {
        "scenario": experiment.scenario.name,
        "seed": experiment.seeds[0],
        "runs": len(experiment.seeds),
        "set": study.fixed,
        "results": [_result(study, tally) for tally in study.tallies],
        "game_seconds": round(sum(tally.seconds for tally in study.tallies), 2),
        "complete": study.complete,
        **run_document(variations.content, study.fixed, study.faults, study.repeats),
    }
    if variations.search:
        crossing = study.crossing
        found["balance"] = crossing and asdict(crossing)
    return found


def run_document(
    content: Content, values: Mapping[str, object], faults: Faults, repeats: RepeatCheck
) -> dict[str, object]:
    """Return the JSON keys that say what a run played, and how far it can be relied on."""
    problems = [*faults.seeds, *filter(None, [repeats.problem])]
    return {
        "faulted": faults.games,
        "repeats": repeats.passed,
        **provenance(content, problems, values),
    }


def share_document(share: Share, repeats: RepeatCheck) -> dict[str, float | None]:
    """Return a share and its interval as JSON keys, which are null if it is withheld."""
    if not _is_shown(share, repeats):
        return {"share": None, "low": None, "high": None}
    low, high = share.interval
    return {"share": round(share.mean, 4), "low": round(low, 4), "high": round(high, 4)}


def share_cells(share: Share, repeats: RepeatCheck) -> list[str]:
    """Return a share and its interval as two cells of a table, with dashes if it is withheld."""
    low, high = share.interval
    cells = [f"{share.mean:.1%}", f"{low:.0%} to {high:.0%}"]
    return cells if _is_shown(share, repeats) else ["-", "-"]


def results_table(study: Study) -> Table:
    """Return a row for each point, below a row of headings."""
    lost = ["lost"] if study.faults.games else []
    counted = ["battles", *SIDES, DRAW, *lost]
    table = [[*study.variations.paths, *counted, "blue's share", "95% interval", "mean time"]]
    for tally in study.tallies:
        counts = [tally.battles, *(tally.winners[winner] for winner in (*SIDES, DRAW))]
        counts += [tally.share.lost] if lost else []
        time = f"{tally.seconds / tally.battles:.1f} s" if tally.battles else "-"
        shown = [*map(shown_value, tally.values), *map(str, counts)]
        table.append([*shown, *share_cells(tally.share, study.repeats), time])
    return table


def statistics_table(study: Study, tally: Tally) -> Table:
    """Return each statistic's mean for the two layouts."""
    return [["mean of a battle", *SIDES]] + [
        [label, *(f"{tally.mean(side, name):.1f}" for side in range(len(SIDES)))]
        for name, label in study.statistics.items()
    ]


def shown_value(value: object) -> str:
    """Return a swept value as a table shows it."""
    return value if isinstance(value, str) else spelt(value)


def verdict(study: Study, tally: Tally) -> Text:
    """Return a sentence that says which layout is ahead at one point, or why that is not known."""
    if doubt := study.doubt(tally):
        # Translators: the reason is a fault in a mod, and stays in English.
        return Text("No verdict: {reason}.", reason=doubt)
    if tally.share.could_be_even:
        return Text("Neither layout is shown to be ahead.")
    return Text("{side}'s layout is ahead.", side=Text(_leader(tally.share).capitalize()))


def balance_verdict(study: Study) -> str:
    """Return what a search found, in a sentence or two."""
    search, crossing = study.variations.search, study.crossing
    if search is None or study.search_doubt:
        return f"No verdict: {study.search_doubt}."
    path = study.variations.paths[0]
    if crossing is None:
        ahead = next((t.share for t in study.tallies if t.share.mean != 0.5), None)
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
    leader = next(_leader(t.share) for t in study.tallies if t.values[0] == crossing.low)
    other = SIDES[1 - SIDES.index(leader)]
    return (
        f"{found}\n{leader.capitalize()} wins more often at {spelt(crossing.low)}, "
        f"and {other} at {spelt(crossing.high)} (95% confidence)."
    )


def _result(study: Study, tally: Tally) -> dict[str, object]:
    def mean(total: float) -> float | None:
        return round(total / tally.battles, 2) if tally.battles else None

    is_ahead = not (study.doubt(tally) or tally.share.could_be_even)
    return {
        "values": dict(zip(study.variations.paths, tally.values, strict=True)),
        "battles": tally.battles,
        **{winner: tally.winners[winner] for winner in (*SIDES, DRAW)},
        "faulted": tally.share.lost,
        **share_document(tally.share, study.repeats),
        "ahead": _leader(tally.share) if is_ahead else None,
        "seat_wins": tally.seat_wins,
        "mean_seconds": mean(tally.seconds),
        "statistics": {
            side: {name: mean(totals[name]) for name in study.statistics}
            for side, totals in zip(SIDES, tally.totals, strict=True)
        },
    }


def _is_shown(share: Share, repeats: RepeatCheck) -> bool:
    return share.games > 0 and repeats.passed is not False


def _leader(share: Share) -> str:
    return SIDES[share.mean < 0.5]
