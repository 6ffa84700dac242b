"""The lab's speed on each shipped scenario, its gain from a second core, its memory, its fairness.

python benchmarks/lab.py [speed] [cores] [memory] [fairness]
"""

import sys
import time
from collections.abc import Callable

import psutil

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


def main() -> None:
    parts = {"speed": speed, "cores": two_cores, "memory": memory, "fairness": fairness}
    if not set(sys.argv[1:]) <= set(parts):
        sys.exit(__doc__)
    content = Loader(search=False).reload()
    for name in sys.argv[1:] or parts:
        parts[name](content)


if __name__ == "__main__":
    main()
