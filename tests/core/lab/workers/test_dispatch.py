"""Real processes, here and on a cluster on this machine."""

import threading

import pytest

from cannonade_core.lab import scenario_store
from cannonade_core.lab.experiment import Battle, Experiment, Row
from cannonade_core.lab.study import Study
from cannonade_core.lab.values.variations import Variations
from cannonade_core.lab.workers.dispatch import open_pool
from cannonade_core.lab.workers.games import Outcome
from cannonade_core.lab.workers.process_pool import ProcessPool
from cannonade_core.loading import Refused
from cannonade_core.sim.replay import play_out

SWEEP = "flak22.salvo_interval=1,2"


def run(content, workers, scenario, *, sets=(), sweeps=()):
    variations = Variations(content, sets, sweeps)
    experiment = Experiment(
        content.catalog, scenario_store.find(scenario, content), seeds=range(1, 4)
    )
    study, rows = Study(experiment, variations), []
    for _ in study.run(workers, rows.append):
        pass
    return study, rows


@pytest.fixture(scope="module")
def expected(modded):
    """The sweep, played one battle after another in this process."""
    variations = Variations(modded, (), [SWEEP])
    scenario = scenario_store.find("flak_vs_cannons", modded)
    rows = []
    for values in variations.grid:
        changes = variations.at(values)
        experiment = Experiment(changes.catalog, scenario, seeds=range(1, 4))
        for battle in experiment.battles(values, changes.overrides):
            match = experiment.start(battle)
            play_out(match)
            rows.append(Row.of(battle, Outcome.of(match, 30, 0)))
    assert len({row.seconds for row in rows}) > 4
    return rows


@pytest.fixture(scope="module")
def cluster():
    import distributed

    here = "127.0.0.1"
    with distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=2,
        processes=True,
        host=here,
        dashboard_address=f"{here}:0",
        worker_dashboard_address=f"{here}:0",
        scheduler_kwargs={"dashboard": False},
    ) as local:
        yield local.scheduler_address


def test_several_jobs_give_the_rows_of_one_process(modded, expected):
    with open_pool(modded, 2) as workers:
        assert run(modded, workers, "flak_vs_cannons", sweeps=[SWEEP])[1] == expected


def test_a_cluster_gets_the_mods_data_and_gives_the_same_rows(
    modded, trouble_mod, expected, cluster
):
    patch = trouble_mod / "patches/base/buildings/cannon.toml"
    # What the worker has on disk must play no part.
    patch.write_text("health = 1")
    try:
        with open_pool(modded, cluster=cluster) as workers:
            assert run(modded, workers, "flak_vs_cannons", sweeps=[SWEEP])[1] == expected
    finally:
        patch.unlink()


def test_a_clusters_worker_with_other_code_is_refused(modded, trouble_mod, cluster):
    code = trouble_mod / "__init__.py"
    before = code.read_text()
    code.write_text(before + "\nPOWER = 2\n")
    try:
        with pytest.raises(Refused) as refusal, open_pool(modded, cluster=cluster):
            pytest.fail("it was hired")
    finally:
        code.write_text(before)
    (problem,) = refusal.value.problems
    assert problem.code == "code-differs"
    assert "tcp://127.0.0.1:" in problem.message
    assert '"trouble"' in problem.message


def test_a_battle_that_fails_crashes_or_hangs_is_reported_and_not_counted(modded):
    sweep = "cannon22a.trouble=raise,crash,hang,print"
    variations = Variations(modded, (), [sweep])
    scenario = scenario_store.find("heavy_vs_cannons", modded)
    experiment = Experiment(modded.catalog, scenario, seeds=range(1, 4), swap=False)
    study, rows = Study(experiment, variations), []
    with open_pool(modded, 1, patience=2) as workers:
        list(study.run(workers, rows.append))
    assert [tally.battles for tally in study.tallies] == [2, 2, 2, 3]
    assert [row.battle.seed for row in rows] == [1, 3, 1, 3, 1, 3, 1, 2, 3]
    fault, crash, hang = study.faults.seeds
    assert (fault.code, crash.code, hang.code) == ("mod-fault", "worker-crash", "worker-hung")
    assert "exit status 7" in crash.message
    assert (hang.file.endswith("__init__.py"), hang.line) == (True, 21)
    assert set(study.faults.seeds.values()) == {2}


def test_closing_a_pool_ends_a_battle_that_would_never_end(modded):
    variations = Variations(modded, ["cannon22a.trouble=hang"])
    experiment = Experiment(modded.catalog, scenario_store.find("heavy_vs_cannons", modded))
    endless = experiment.game(Battle(2, overrides=variations.at().overrides))
    pool = ProcessPool(modded.bundle(), patience=600)
    pool.play([])
    threading.Timer(0.2, pool.close).start()
    with pytest.raises(Refused, match="stopped"):
        pool.play([endless, endless])
