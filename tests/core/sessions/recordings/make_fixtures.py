"""Writes a recording of each rule set, and what became of it, into the present format's folder.

Run it for a format that is not yet released. A released format's files are never written again:
they show that every later release opens them.
"""

import json
from dataclasses import replace
from pathlib import Path

from cannonade_core.api import Match, ModeDef, Setup
from cannonade_core.cli.match_options import without_people
from cannonade_core.formats.scenario import ScenarioDef
from cannonade_core.lab.experiment import Battle, Experiment
from cannonade_core.loading import Override, load
from cannonade_core.sessions.recorded import RecordedSession
from cannonade_core.sessions.recordings import limits
from cannonade_core.sessions.recordings.resuming import with_overrides
from cannonade_core.sessions.recordings.writing import SUFFIX, pack

LONGEST_SECONDS = 900


def setups(catalog):
    """Yield set-ups for every rule set that has a mode, the small ones first."""
    for scenario in catalog.of(ScenarioDef).values():
        yield Experiment(catalog, scenario).game(Battle(1)).setup
    for mode in sorted(catalog.of(ModeDef).values(), key=lambda mode: mode.width * mode.depth):
        for seed in range(6):
            setup = without_people(catalog, Setup(mode.id, seed))
            yield replace(setup, players=("base:squire", *setup.players[1:]))


def main():
    content = load(search=False)
    reloaded = with_overrides(content, [Override("buildings", "base:cannon", "health", 41)])
    folder, results = Path(__file__).with_name(f"format_{limits.FORMAT}"), {}
    folder.mkdir(exist_ok=True)
    for setup in setups(content.catalog):
        name = content.catalog.get(ModeDef, setup.mode).rules.kind.partition(":")[2]
        if name in results:
            continue
        session = RecordedSession(Match(content.catalog, setup), content)
        for second in range(LONGEST_SECONDS):
            if session.match.result:
                break
            session.advance(1)
            if second == 5:
                session.offer(reloaded)
        match = session.match
        if match.result and match.result.winners and match.tick > 600:
            (folder / f"{name}{SUFFIX}").write_bytes(pack(session.recorder.close(match)))
            statistics = [seat.statistics for seat in match.seats]
            results[name] = {
                "ticks": match.tick,
                "winners": match.result.winners,
                "statistics": statistics,
            }
    (folder / "results.json").write_text(json.dumps(results, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
