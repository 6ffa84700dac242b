from itertools import count
from types import SimpleNamespace

import pytest

from cannonade_core.lab.workers import cluster


def monitor_of(monkeypatch, status, threads):
    """Four seconds pass between two checks, and each finds the next of `threads`."""
    monkeypatch.setattr(cluster, "time", SimpleNamespace(monotonic=count(0, 4).__next__))
    return cluster._Monitor(SimpleNamespace(status=status, nthreads=iter(threads).__next__))


def test_a_scheduler_that_is_gone_ends_the_wait(monkeypatch):
    with pytest.raises(ConnectionError):
        monitor_of(monkeypatch, "connecting", []).check()


def test_a_worker_is_given_time_to_restart_but_is_not_awaited_for_ever(monkeypatch):
    monitor = monitor_of(monkeypatch, "running", [{}, {}, {"worker": 1}, {}, {}, {}, {}])
    for _ in range(6):
        monitor.check()
    with pytest.raises(cluster._NoWorkers):
        monitor.check()
