import runpy
from pathlib import Path

import pytest

PIN = runpy.run_path(str(Path(__file__).with_name("pin.py")))


def test_all_that_was_promised_is_there_and_all_that_is_public_is_promised():
    pinned, surface = PIN["pinned"](), PIN["surface"]()
    assert not sorted(pinned - surface), "mods and scripts rely on these: bring them back"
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
