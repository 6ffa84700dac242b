"""Cues, marks and the like mean nothing to a match, so only a window would notice a bad one."""

from collections.abc import Iterable
from functools import cache
from typing import Any, get_type_hints

import pytest
from pydantic import ConfigDict, TypeAdapter, ValidationError

from cannonade_core.sim.mechanics import display
from cannonade_core.sim.values import cues

__tracebackhide__ = True

_ADVICE = {
    "at": "; middle(tile) gives the point of a tile",
    "entity": "; give entity.id",
    "text": '; give Text("...")',
    "label": '; give Text("...")',
}


def check_values(signals: Iterable[Any]) -> None:
    """Fail if a field of something that is meant for the front-end is not of its type."""
    for signal in signals:
        kind: type = type(signal)
        if kind.__module__ in (cues.__name__, display.__name__):
            for name, adapter in _adapters(kind).items():
                value = getattr(signal, name)
                try:
                    adapter.validate_python(value)
                except ValidationError as error:
                    advice = _ADVICE.get(name, f": {error.errors()[0]['msg']}")
                    wrong = f"{kind.__name__}.{name} cannot be {value!r}{advice}"
                    raise pytest.fail.Exception(wrong) from None


@cache
def _adapters(kind: type) -> dict[str, TypeAdapter[Any]]:
    config = ConfigDict(arbitrary_types_allowed=True, allow_inf_nan=False)
    return {name: TypeAdapter(hint, config=config) for name, hint in get_type_hints(kind).items()}
