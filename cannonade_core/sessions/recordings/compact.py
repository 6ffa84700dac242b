"""The form in which a snapshot holds what `saving.encode` gave. It packs to under half the size."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import Any

# A layer that is longer than this as text is stored once, since most never change.
_LONGEST_INLINE = 400


def compacted(saved: dict[str, Any], number_of: Callable[[str], int]) -> dict[str, Any]:
    """Return the compact form. `number_of` stores a grid, and returns its number."""
    state, board = saved["state"], saved["state"]["board"]
    layers = {
        name: number_of(text) if len(text) > _LONGEST_INLINE else text
        for name, text in board["layers"].items()
    }
    changed = {"board": {**board, "layers": layers}, "entities": _as_columns(state["entities"])}
    return {**saved, "state": {**state, **changed}}


def expanded(saved: Any, grids: Sequence[str]) -> Any:
    """Undo `compacted`, in place. Damaged data gives None, which `saving.restore` refuses."""
    try:
        state = saved["state"]
        layers = state["board"]["layers"]
        layers |= {name: grids[number] for name, number in layers.items() if type(number) is int}
        state["entities"] = _as_rows(state["entities"])
    except (LookupError, TypeError, AttributeError, ValueError, OverflowError, StopIteration):
        return None
    return saved


def _as_columns(rows: list[dict[str, Any]]) -> dict[str, Any]:
    """Gather the values of each key. Ids and tiles become small steps from the entity before."""
    shapes: dict[tuple[str, ...], int] = {}
    numbers = [shapes.setdefault(tuple(row), len(shapes)) for row in rows]
    keys = dict.fromkeys(key for shape in shapes for key in shape)
    columns = {key: [row[key] for row in rows if key in row] for key in keys}
    ids, tiles = columns.pop("id", []), columns.pop("tile", [])
    places = {"id": ids, "x": [tile[0] for tile in tiles], "z": [tile[1] for tile in tiles]}
    steps = {key: [b - a for a, b in pairwise([0, *values])] for key, values in places.items()}
    return {"shapes": list(shapes), "rows": numbers, "columns": columns, "steps": steps}


def _as_rows(table: Any) -> list[dict[str, Any]]:
    shapes, columns = table["shapes"], {key: iter(each) for key, each in table["columns"].items()}
    if not all(shapes):
        raise ValueError("rows without keys would take memory that no column accounts for")
    ids, xs, zs = (accumulate(map(int, table["steps"][key])) for key in ("id", "x", "z"))
    columns |= {"id": ids, "tile": map(list, zip(xs, zs, strict=False))}
    return [{key: next(columns[key]) for key in shapes[number]} for number in table["rows"]]
