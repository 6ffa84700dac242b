"""The lab's speed on each shipped scenario, its gain from a second core, its memory, its fairness.

python benchmarks/lab.py [speed] [cores] [memory] [fairness] [--beside PATH_OR_REVISION]

With --beside it only compares the speed with that of another checkout or git revision, whose own
copy of this script runs in turn with this one, on the same seeds. A revision needs git and uv.
The exit status is then 1 if a scenario is not twice as fast.
"""

import argparse
import re
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import harmonic_mean

import psutil
from speed import python_of, report

from cannonade_core.formats.scenario import ScenarioDef
from cannonade_core.lab.experiment import Experiment, Row, Tally
from cannonade_core.lab.reports.csv_log import CsvLog
from cannonade_core.lab.study import Study
from cannonade_core.lab.values.variations import Variations
from cannonade_core.lab.win_share import Share
from cannonade_core.lab.workers.dispatch import cores, open_pool
from cannonade_core.loading import Content, Loader

FIRST_SEED = 10_001


def experiment(content: Content, scenario: str, seeds: int) -> Experiment:
    chosen = content.catalog.get(ScenarioDef, scenario)
    return Experiment(content.catalog, chosen, seeds=range(FIRST_SEED, FIRST_SEED + seeds))


def run(content: Content, asked: Experiment, jobs: int, keep: Callable[[Row], object]) -> Tally:
    study = Study(asked, Variations(content))
    with open_pool(content, jobs) as workers:
        for _ in study.run(workers, keep):
            pass
    assert not study.faults.games, study.faults
    return study.tallies[0]


def family() -> list[psutil.Process]:
    return [psutil.Process(), *psutil.Process().children(recursive=True)]


def cpu_seconds() -> float:
    return sum(sum(process.cpu_times()[:2]) for process in family())


def speed(content: Content) -> None:
    """All processor time, the worker's and this process's, once the worker has loaded."""
    with open_pool(content, 1) as workers:
        workers.submit([]).result()
        for scenario in content.catalog.of(ScenarioDef):
            study = Study(experiment(content, scenario, 200), Variations(content))
            began = cpu_seconds()
            for _ in study.run(workers):
                pass
            tally, used = study.tallies[0], cpu_seconds() - began
            print(
                f"{scenario}: {tally.seconds / used:,.0f} game s per CPU s; "
                f"{used / tally.battles * 1000:.1f} ms for a battle of "
                f"{tally.seconds / tally.battles:.0f} s"
            )


def two_cores(content: Content) -> None:
    """By the wall clock, with the workers' start, so it needs an idle machine."""
    walls = []
    for jobs in (1, 2):
        began = time.perf_counter()
        run(content, experiment(content, "mirror_forts", 1000), jobs, lambda row: None)
        walls.append(time.perf_counter() - began)
    print(
        f"2,000 battles: {walls[0]:.1f} s with one job, {walls[1]:.1f} s with two: "
        f"{walls[0] / walls[1]:.2f}x, on {cores()} cores"
    )


def memory(content: Content) -> None:
    asked, sizes = experiment(content, "heavy_vs_cannons", 5000), []
    log = CsvLog((), asked.statistics)

    def keep(row: Row) -> None:
        log.add(row)
        if row.battle.swapped and (row.battle.seed - FIRST_SEED + 1) % 500 == 0:
            sizes.append(sum(process.memory_info().rss for process in family()) / 2**20)

    run(content, asked, 1, keep)
    log.close()
    print(
        f"memory of the lab and its worker: {sizes[0]:.1f} MB after 1,000 battles, "
        f"{sizes[-1]:.1f} MB after 10,000"
    )


def fairness(content: Content) -> None:
    near = Share()

    def keep(row: Row) -> None:
        near_side = "red" if row.battle.swapped else "blue"
        near.add(row.battle.seed, 0.5 if row.winner == "draw" else row.winner == near_side)

    tally = run(content, experiment(content, "mirror_forts", 500), cores(), keep)
    low, high = near.interval
    print(
        f"mirror_forts, 500 seeds: blue's layout {tally.share.mean:.1%}, the near seat "
        f"{near.mean:.1%} ({low:.1%} to {high:.1%}), "
        f"draws {tally.winners['draw'] / tally.battles:.1%}"
    )


def figures_of(python: str | Path, checkout: Path) -> dict[str, tuple[float, int]]:
    """By scenario, the speed and the battles' mean seconds, as a checkout's copy of this prints."""
    command = [python, checkout / "benchmarks" / "lab.py", "speed"]
    printed = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    rows = re.findall(r"^(\S+): ([\d,]+) game s.* of (\d+) s$", printed, re.MULTILINE)
    return {name: (float(speed.replace(",", "")), int(seconds)) for name, speed, seconds in rows}


def compare(other: str, rounds: int) -> bool:
    here = Path(__file__).absolute().parents[1]
    with python_of(other) as python:
        runs = [
            (figures_of(sys.executable, here), figures_of(python, python.parents[2]))
            for _ in range(rounds)
        ]
    met = []
    for name in filter(runs[0][1].__contains__, runs[0][0]):
        ours, theirs = (harmonic_mean(run[side][name][0] for run in runs) for side in (0, 1))
        print(f"{name}: battles of {runs[0][0][name][1]} and {runs[0][1][name][1]} game s")
        label = f"  {ours:.0f} and {theirs:.0f} game s a CPU s"
        met.append(report(label, ours / theirs, "times", "2 or more", ours >= 2 * theirs))
    return bool(met) and all(met)


def main() -> int:
    parts = {"speed": speed, "cores": two_cores, "memory": memory, "fairness": fairness}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="|".join(parts), help="all, if none is named")
    parser.add_argument("--beside", metavar="PATH_OR_REVISION", help="compare with this version")
    parser.add_argument("--rounds", type=int, default=5, help="runs of each side, with --beside")
    options = parser.parse_args()
    if not set(options.parts) <= set(parts):
        parser.error(f"name some of {', '.join(parts)}")
    if options.beside:
        return 0 if compare(options.beside, max(1, options.rounds)) else 1
    content = Loader(search=False).reload()
    for name in options.parts or parts:
        parts[name](content)
    return 0


if __name__ == "__main__":
    sys.exit(main())
