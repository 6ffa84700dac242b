"""Selections and conditions in a player's words, for the book."""

from collections.abc import Iterator
from functools import reduce
from typing import TYPE_CHECKING

from cannonade_core.sim.effects.vocabulary import (
    Bounds,
    Conditions,
    CounterTest,
    Filter,
    Per,
    SimpleConditions,
    Targets,
)
from cannonade_core.sim.values.text import Text, key_in_words

if TYPE_CHECKING:
    from cannonade_core.sim.content.catalog import Catalog

# Translators: what an effect acts on, as in "deals 5 damage to enemy guns".
_ROLES = {
    "fires": Text.in_context("book", "guns"),
    "seals": Text.in_context("book", "walls"),
    "castle": Text.in_context("book", "castles"),
    "defends": Text.in_context("book", "defences"),
    "supplies": Text.in_context("book", "suppliers"),
    "unit": Text.in_context("book", "units"),
}
# Translators: what an effect acts on, as in "floods land within 2 tiles".
_TILES = {
    "land": Text.in_context("book", "land"),
    "water": Text.in_context("book", "water"),
    "shore": Text.in_context("book", "shore"),
}
# Translators: a condition in the book, shown in brackets.
_ACTIVITIES = {
    "wait": Text("between phases"),
    "choose": Text("while castles are chosen"),
    "build": Text("while walls are built"),
    "arm": Text("while guns are placed"),
    "battle": Text("in battle"),
}


def name_of(folder: str, full_id: str, catalog: "Catalog") -> Text:
    """What players call an entry."""
    return Text(str(getattr(catalog.entries.get(folder, {}).get(full_id), "name", full_id)))


# Translators: what an effect acts on, in the book. {things} is a phrase such as "enemy guns".
def selection_in_words(to: Filter, catalog: "Catalog", *, tiles: bool = False) -> Text:
    """What a selection finds, as in "enemy guns within 2 tiles"."""
    is_one = to.radius is None and to.tiles is None and to.side == "any" and to.zone is None
    if is_one and to.around in ("self", "other", "tile"):
        one = {
            "self": Text.in_context("book", "itself"),
            "other": Text.in_context("book", "the other"),
            "tile": Text.in_context("book", "that spot"),
        }
        return one[to.around]
    things = _things(to, tiles)
    if isinstance(to, Targets) and to.count is not None:
        things = _picked(to.pick, to.count).with_arguments(things=things)
    if to.radius is not None and to.around in ("other", "tile"):
        things = Text.plural(
            "{things} within {n} tile of that spot",
            "{things} within {n} tiles of that spot",
            n=to.radius,
            things=things,
        )
    elif to.radius is not None:
        things = Text.plural(
            "{things} within {n} tile", "{things} within {n} tiles", n=to.radius, things=things
        )
    if to.zone is not None:
        things = Text(
            "{things} in the zone {zone}", things=things, zone=Text(key_in_words(to.zone))
        )
    tests = conditions_in_words(to.when, to.unless, catalog)
    return things if tests is None else Text("{words} ({tests})", words=things, tests=tests)


# Translators: in the book. {things} is a phrase such as "enemy guns".
def _picked(pick: str, n: int) -> Text:
    return {
        "nearest": Text.plural("the nearest of {things}", "the nearest {n} of {things}", n),
        "random": Text.plural("any one of {things}", "any {n} of {things}", n),
        "weakest": Text.plural("the weakest of {things}", "the weakest {n} of {things}", n),
    }[pick]


# Translators: what an effect acts on, in the book. {things} is a noun such as "guns". If an
# adjective cannot agree with every noun, write "{things} of the enemy". Add an article if needed.
def _things(to: Filter, tiles: bool) -> Text:
    if to.tiles is not None:
        things = _TILES[to.tiles]
    elif tiles:
        things = Text.in_context("book", "ground")
    elif to.tags:
        things = Text(
            "things of the sort {sort}",
            sort=Text.listed(Text(key_in_words(tag)) for tag in to.tags),
        )
    elif to.roles:
        things = _ROLES.get(to.roles[0], Text(to.roles[0]))
    else:
        things = (
            Text.in_context("book", "all things")
            if to.side == "any"
            else Text.in_context("book", "things")
        )
    return {
        "any": Text.in_context("book: of any side", "{things}", things=things),
        "own": Text("your {things}", things=things),
        "ally": Text("friendly {things}", things=things),
        "enemy": Text("enemy {things}", things=things),
        "neutral": Text("neutral {things}", things=things),
    }[to.side]


# Translators: {test} is a condition such as "if damaged" or "in battle".
def conditions_in_words(
    when: SimpleConditions | None, unless: SimpleConditions | None, catalog: "Catalog"
) -> Text | None:
    """Some conditions, as in "in battle, not if damaged", or None if there are none."""
    parts = list(_tests(when, catalog)) if when else []
    parts += [Text("not {test}", test=test) for test in _tests(unless, catalog)] if unless else []
    return Text.listed(parts) if parts else None


# Translators: a condition in the book, shown in brackets. {number} is a phrase such as "2 or more",
# and {status} a name such as "Chilled".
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
        yield from _counter_tests(tests.counter)
    if isinstance(tests, Conditions) and tests.there is not None:
        things = selection_in_words(tests.there, catalog)
        yield Text("with {number} of {things}", number=_bounds(tests.there), things=things)
    if tests.chance is not None:
        yield Text("{share}% of the time", share=round(100 * tests.chance))


# Translators: a condition in the book, shown in brackets. {counter} is a name such as "gold".
def _counter_tests(test: CounterTest) -> Iterator[Text]:
    name = Text(key_in_words(test.name))
    if test.rank is None or test.at_least is not None or test.at_most is not None:
        yield Text("with {number} {counter}", number=_bounds(test), counter=name)
    if test.rank == "first":
        yield Text("if first in {counter}", counter=name)
    elif test.rank == "last":
        yield Text("if last in {counter}", counter=name)


# Translators: in the book. {words} is what an effect does, such as "gives 1 gold", and {things} a
# name such as "gold" or "Poison", or a phrase such as "your guns".
def per_in_words(words: Text, per: Per | None, catalog: "Catalog") -> Text:
    """What an effect does, and by what its amount is multiplied."""
    counted: Bounds
    if per and per.status is not None:
        counted, things = per.status, name_of("statuses", per.status.id, catalog)
    elif per and per.counter is not None:
        counted, things = per.counter, Text(key_in_words(per.counter.name))
    elif per and per.there is not None:
        counted, things = per.there, selection_in_words(per.there, catalog)
    else:
        return words
    if per.there is None:
        form = Text.plural("{words} per {things}", "{words} per {n} {things}", per.each)
    else:
        form = Text.plural("{words} for each of {things}", "{words} per {n} of {things}", per.each)
    words = form.with_arguments(words=words, things=things)
    if counted.at_least is None and counted.at_most is None:
        return words
    return Text("{words} (counting {number})", words=words, number=_bounds(counted))


# Translators: how many, in a condition such as "in round 2 or more".
def _bounds(bounds: Bounds) -> Text:
    least, most = bounds.at_least, bounds.at_most
    if most is None:
        return Text("{least} or more", least=1 if least is None else least)
    if least == most:
        return Text("{value}", value=most)
    if least is None:
        return Text("{most} or less", most=most)
    return Text("{least} to {most}", least=least, most=most)
