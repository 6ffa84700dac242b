import pytest

from cannonade_core.lab.errors import BadCall
from cannonade_core.lab.values import parsing


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("0.5:3:0.5", [0.5, 1, 1.5, 2, 2.5, 3]),
        ("0.1:0.3:0.1", [0.1, 0.2, 0.3]),
        ("3:1:-1", [3, 2, 1]),
        ("1:4:2", [1, 3]),
        ("10, 20,.5,10,", [10, 20, 0.5]),
        ("1e-2", [0.01]),
        ('flat,base:shell,true,"a,b",[1,2]', ["flat", "base:shell", True, "a,b", [1, 2]]),
    ],
)
def test_a_sweep_is_a_range_with_both_ends_or_a_list(text, values):
    assert parsing.sweep_values(text) == values


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("3:1:1", "did you mean 1:3:1?"),
        ("1:3:0", "the step"),
        ("1:3", "from:to:step"),
        ("1..3", "from:to:step"),
        ("10-80", "from:to:step"),
        ("0,5:3:0,5", "with a point"),
        ("1:1e9:1", "the limit is 2,000"),
        (",", "no values"),
    ],
)
def test_a_wrong_range_gets_a_suggestion(text, advice):
    with pytest.raises(BadCall) as error:
        parsing.sweep_values(text)
    assert advice in str(error.value)
