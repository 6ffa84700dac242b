"""The search for the file that brings an error."""

import pytest

from cannonade_core.loading.validate.blame import first_culprit


@pytest.mark.parametrize("culprit", [None, 0, 1, 500, 995, 996, 999])
def test_the_culprit_is_found_in_few_trials(culprit):
    trials = []

    def trial(count):
        trials.append(count)
        return {"error"} if culprit is None or count > culprit else set()

    assert first_culprit("error", 1000, trial) == culprit
    assert len(trials) <= 15


def test_a_break_that_a_later_file_mends_is_not_blamed():
    assert first_culprit("error", 3, lambda count: {"error"} if count % 2 else set()) == 2
