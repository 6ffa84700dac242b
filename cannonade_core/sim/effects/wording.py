"""Selections and conditions in a player's words, for the book."""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import TYPE_CHECKING

from cannonade_core.sim.effects.vocabulary import (
    Bounds,
    Conditions,
    Filter,
    SimpleConditions,
    Targets,
)
from cannonade_core.sim.values.text import Text

if TYPE_CHECKING:
    from cannonade_core.sim.content.catalog import Catalog

_ROLES = {
    "fires": Text("guns"),
    "seals": Text("walls"),
    "castle": Text("castles"),
    "defends": Text("defences"),
    "supplies": Text("suppliers"),
}
_TILES = {"land": Text("land"), "water": Text("water"), "shore": Text("the shore")}
_ACTIVITIES = {
    "wait": Text("between phases"),
    "choose": Text("while castles are chosen"),
    "build": Text("while walls are built"),
    "arm": Text("while guns are placed"),
    "battle": Text("in battle"),
}


def listed(parts: Iterable[Text]) -> Text:
    """Some phrases with commas between them."""
    first, *rest = parts
    return reduce(lambda a, b: Text("{first}, {second}", first=a, second=b), rest, first)


def name_of(folder: str, full_id: str, catalog: "Catalog") -> Text:
    """What players call an entry."""
    return Text(str(getattr(catalog.entries.get(folder, {}).get(full_id), "name", full_id)))


def selection_in_words(to: Filter, catalog: "Catalog", *, tiles: bool = False) -> Text:
    """What a selection finds, as in "enemy guns up to 2 tiles away"."""
    is_one = to.radius is None and to.tiles is None and to.side == "any" and to.zone is None
    if is_one and to.around in ("self", "other", "tile"):
        one = {"self": Text("itself"), "other": Text("the other"), "tile": Text("that spot")}
        return one[to.around]
    things = _things(to, tiles)
    if isinstance(to, Targets) and to.count is not None:
        things = {
            "nearest": Text("the nearest {count} of {things}", count=to.count, things=things),
            "random": Text("any {count} of {things}", count=to.count, things=things),
            "weakest": Text("the weakest {count} of {things}", count=to.count, things=things),
        }[to.pick]
    if to.radius is not None and to.around in ("other", "tile"):
        things = Text("{things} within {radius} of that spot", things=things, radius=to.radius)
    elif to.radius is not None:
        things = Text("{things} within {radius}", things=things, radius=to.radius)
    if to.zone is not None:
        things = Text("{things} in the zone {zone}", things=things, zone=Text(to.zone))
    tests = conditions_in_words(to.when, to.unless, catalog)
    return things if tests is None else Text("{words} ({tests})", words=things, tests=tests)


def _things(to: Filter, tiles: bool) -> Text:
    if to.tiles is not None:
        things = _TILES[to.tiles]
    elif tiles:
        things = Text("the ground")
    elif to.tags:
        things = Text("things of the sort {sort}", sort=listed(map(Text, to.tags)))
    elif to.roles:
        things = _ROLES.get(to.roles[0], Text(to.roles[0]))
    else:
        things = Text("all things") if to.side == "any" else Text("things")
    return {
        "any": things,
        "own": Text("your {things}", things=things),
        "ally": Text("friendly {things}", things=things),
        "enemy": Text("enemy {things}", things=things),
        "neutral": Text("neutral {things}", things=things),
    }[to.side]


def conditions_in_words(
    when: SimpleConditions | None, unless: SimpleConditions | None, catalog: "Catalog"
) -> Text | None:
    """Some conditions, as in "in battle, not if damaged", or None if there are none."""
    parts = list(_tests(when, catalog)) if when else []
    parts += [Text("not {test}", test=test) for test in _tests(unless, catalog)] if unless else []
    return listed(parts) if parts else None


def _tests(tests: SimpleConditions, catalog: "Catalog") -> Iterator[Text]:
    if tests.activity:
        named = (tests.activity,) if isinstance(tests.activity, str) else tests.activity
        options = [_ACTIVITIES[name] for name in named]
        yield reduce(lambda a, b: Text("{first} or {second}", first=a, second=b), options)
    if tests.round is not None:
        yield Text("in round {number}", number=_bounds(tests.round))
    if tests.enclosed is not None:
        yield Text("if walled in") if tests.enclosed else Text("if in the open")
    if tests.health_below == 1:
        yield Text("if damaged")
    elif tests.health_below is not None:
        yield Text("if below {share}% health", share=round(100 * tests.health_below))
    if tests.status is not None:
        status = name_of("statuses", tests.status.id, catalog)
        if tests.status.at_least in (None, 1) and tests.status.at_most is None:
            yield Text("if {status}", status=status)
        else:
            yield Text("at {number} of {status}", number=_bounds(tests.status), status=status)
    if tests.counter is not None:
        name = Text(tests.counter.name.replace("_", " "))
        yield Text("with {number} {counter}", number=_bounds(tests.counter), counter=name)
    if isinstance(tests, Conditions) and tests.there is not None:
        things = selection_in_words(tests.there, catalog)
        yield Text("with {number} of {things}", number=_bounds(tests.there), things=things)
    if tests.chance is not None:
        yield Text("{share}% of the time", share=round(100 * tests.chance))


def _bounds(bounds: Bounds) -> Text:
    least, most = bounds.at_least, bounds.at_most
    if most is None:
        return Text("{least} or more", least=1 if least is None else least)
    if least == most:
        return Text("{value}", value=most)
    if least is None:
        return Text("{most} or less", most=most)
    return Text("{least} to {most}", least=least, most=most)
