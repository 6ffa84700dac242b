from unittest import mock

import pytest

from cannonade_core.loading import Task


@pytest.mark.parametrize(("objects", "freezes"), [(1000, False), (100_000, True)])
def test_only_a_large_reload_is_hidden_from_the_collector(objects, freezes):
    def steps():
        yield
        return [[] for _ in range(objects)]

    task = Task(steps())
    with mock.patch("gc.freeze") as freeze:
        while not task.advance_a_frame():
            pass
    assert len(task.result) == objects
    assert freeze.called is task.has_frozen is freezes
