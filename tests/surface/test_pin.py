import runpy
from pathlib import Path

import pytest

PIN = runpy.run_path(str(Path(__file__).with_name("pin.py")))


def test_all_that_was_promised_is_there_and_all_that_is_public_is_promised():
    pinned, surface = PIN["pinned"](), PIN["surface"]()
    assert not sorted(pinned - surface), "mods rely on these: bring them back, or see pin.py --help"
    assert not sorted(surface - pinned), "to promise these for good: python tests/surface/pin.py"


@pytest.mark.parametrize(
    ("changed", "allowed"),
    [
        ("f(a: int, b: int=1, d: int=0, *, c: str='') -> int", True),
        ("f(a: int, b: int=1, *, e: int=0, c: str='') -> int", True),
        ("f(a: int, d: int=0, b: int=1, *, c: str='') -> int", False),
        ("f(a: int, b: int=1, *, c: str='', e: int) -> int", False),
        ("f(z: int, b: int=1, *, c: str='') -> int", False),
        ("f(a: int, b: int=2, *, c: str='') -> int", False),
        ("f(a: int, b: int=1) -> int", False),
        ("f(a: int, b: int=1, *, c: str='') -> str", False),
    ],
)
def test_a_signature_may_gain_optional_arguments_and_nothing_else(changed, allowed):
    lines = PIN["signature_lines"]
    assert (
        set(lines("f(a: int, b: int=1, *, c: str='') -> int")) <= set(lines(changed))
    ) == allowed


def test_a_promise_goes_only_if_it_is_broken_named_and_in_the_changelog():
    old, new = {"api.aim()", "api.aim_at()", "api.fire()"}, {"api.fire()", "api.point()"}
    assert PIN["updated"](old, new, [], "") == old | new
    assert PIN["updated"](old, new, ["aim"], "`aim` is `point`") == new | {"api.aim_at()"}
    with pytest.raises(ValueError, match="must name aim"):
        PIN["updated"](old, new, ["aim"], "`aim_at` is gone")
    with pytest.raises(ValueError, match="no broken promise"):
        PIN["updated"](old, new, ["fire"], "`fire` is gone")
