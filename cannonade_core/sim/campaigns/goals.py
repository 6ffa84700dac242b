"""A level in play: meeting its goals, ending it, and the stars that it earns."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cannonade_core.sim.campaigns.entry import MOST_STARS, PLAYER, Goal, Level
from cannonade_core.sim.campaigns.levels import level_of
from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.effects.cause import Cause, Subject
from cannonade_core.sim.effects.search import Search
from cannonade_core.sim.effects.vocabulary import Conditions
from cannonade_core.sim.effects.wording import conditions_in_words
from cannonade_core.sim.values.cues import Notice
from cannonade_core.sim.values.text import Text

if TYPE_CHECKING:
    from cannonade_core.sim.match import Match


@dataclass(frozen=True)
class ShownGoal:
    """A goal as the HUD shows it. `progress` is such as "2 / 5"."""

    text: Text
    met: bool
    progress: Text | None = None
    hint: Text | None = None


def settle(match: "Match") -> None:
    """Note the goals that are now met, and end the level if it is won or its player is out."""
    level = level_of(match.catalog, match.setup)
    if level is None or match.result is not None:
        return
    team = [seat for seat in match.seats if seat.team == match.seats[PLAYER].team]
    if all(seat.out for seat in team):
        match.finish(seat.index for seat in match.seats if not seat.out)
        return
    for label, goal in level.goals.items():
        if goal.when and _is_open(label, goal, match) and _holds(goal.when, match):
            match.set_counter(None, _counter(label), 1)
            met = Text("Done: {goal}", goal=Text(goal.text))
            match.emit(Notice(met, seat=PLAYER, tone="good"))
    if level.goals and all(match.counter(None, _counter(label)) for label in level.goals):
        match.finish((seat.index for seat in team), Text("Every goal is met"))


def is_won(match: "Match") -> bool:
    """Whether the level's player has won."""
    return match.result is not None and PLAYER in match.result.winners


def shown_goals(match: "Match") -> list[ShownGoal]:
    """The goals of the match's level. Only the next one has its hint."""
    level, shown = level_of(match.catalog, match.setup), list[ShownGoal]()
    for label, goal in level.goals.items() if level else ():
        met = bool(match.counter(None, _counter(label))) or (is_won(match) and not goal.when)
        is_next = not met and all(each.met for each in shown)
        hint = Text(goal.hint) if is_next and goal.hint else None
        shown.append(ShownGoal(Text(goal.text), met, None if met else _progress(goal, match), hint))
    return shown


def star_texts(level: Level, catalog: Catalog) -> Mapping[str, Text]:
    """What earns each star, by its label. The label of the star for winning is empty."""
    texts = {"": Text("Win the level")} if len(level.stars) < MOST_STARS else {}
    for label, star in level.stars.items():
        words = Text(star.text) if star.text else conditions_in_words(star.when, None, catalog)
        texts[label] = words or Text("Win the level")
    return texts


def stars_earned(level: Level, match: "Match") -> list[str]:
    """The labels of the stars that a match earned, as in `star_texts`. Any win has one."""
    if not is_won(match):
        return []
    earned = [label for label, star in level.stars.items() if _holds(star.when, match)]
    return ["", *earned] if len(level.stars) < MOST_STARS or not earned else earned


def _counter(label: str) -> str:
    """A name that no data can count, since it has a slash."""
    return f"goal/{label}"


def _is_open(label: str, goal: Goal, match: "Match") -> bool:
    is_due = goal.after is None or match.counter(None, _counter(goal.after))
    return bool(is_due) and not match.counter(None, _counter(label))


def _holds(when: Conditions, match: "Match") -> bool:
    return Search(Cause(Subject(None, PLAYER, None)), match, dry=True).passes(when, None)


def _progress(goal: Goal, match: "Match") -> Text | None:
    wanted = goal.when.counter if goal.when else None
    if wanted is None or (wanted.at_least or 0) < 2:
        return None
    value = match.counter(PLAYER, wanted.name)
    return Text("{value} / {goal}", value=value, goal=wanted.at_least or 0)
