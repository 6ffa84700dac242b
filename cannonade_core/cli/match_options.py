"""The options that set up a match, shared by every command that plays one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cannonade_core.cli.options import find_entry, make_loader, refusals_reported, report
from cannonade_core.cli.output import Failed, WrongCall, complain
from cannonade_core.sim.values.conventions import STAND_IN
from cannonade_core.spelling import closest

if TYPE_CHECKING:
    from cannonade_core.lab.values.changes import Changes
    from cannonade_core.loading import Content, Loader
    from cannonade_core.sessions.progress import Progress
    from cannonade_core.sim.content.catalog import Catalog
    from cannonade_core.sim.content.entries import ModeDef
    from cannonade_core.sim.match import Match
    from cannonade_core.sim.mechanics.types import Setup

RULE_OPTIONS = {"allow_extra_args": True, "ignore_unknown_options": True}
"""The `context_settings` that leave a rule set's own options in `context.args`."""

MATCH_OPTIONS = ("campaign", "level", "map", "mode", "seed", "size", "width")
"""The options that choose a new match in any mode."""

CLOCK_OPTIONS = ("walls", "guns", "battle", "ready")
"""The rule sets' own options that `--help` lists too."""

ModeOption = Annotated[
    str | None,
    typer.Option("--mode", help="See `cannonade list modes`. Default: the menu's first."),
]
MapOption = Annotated[
    str | None,
    typer.Option("--map", metavar="ID", help="See `cannonade list maps`. Default: the mode's own."),
]
CampaignOption = Annotated[
    str | None,
    typer.Option("--campaign", metavar="ID", help="See `cannonade list campaigns`."),
]
LevelOption = Annotated[
    str | None,
    typer.Option("--level", metavar="N", help="Its level, from 1 or by label. Default: the next."),
]
PlayersOption = Annotated[
    str | None,
    typer.Option(
        "--players", metavar="A,B", help='A bot or "human" for each seat, from the first.'
    ),
]
SeedOption = Annotated[int | None, typer.Option("--seed", help="Decides the map and the draws.")]
SizeOption = Annotated[
    int | None, typer.Option("--size", metavar="TILES", help="The board's depth.")
]
WidthOption = Annotated[int | None, typer.Option("--width", metavar="TILES", help="Its width.")]
WallsOption = Annotated[
    float | None, typer.Option("--walls", metavar="SECONDS", help="The wall phase.")
]
GunsOption = Annotated[
    float | None, typer.Option("--guns", metavar="SECONDS", help="The cannon phase.")
]
BattleOption = Annotated[
    float | None, typer.Option("--battle", metavar="SECONDS", help="The battle.")
]
ReadyOption = Annotated[
    float | None,
    typer.Option("--ready", metavar="SECONDS", help="The banner before each phase; 0 for none."),
]
SetOption = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="PATH=VALUE",
        help='Change a value first, as in cannon.reload=1.5; ";" joins several.',
    ),
]


def load_whole(mods: Iterable[Path] | None, trust: bool) -> "Content":
    """Load the content for a command that gives a result.

    Raises `Failed` unless every mod named with `--mods` is in play, whole.
    """
    return whole(make_loader(mods, trust).reload())


def whole(content: "Content") -> "Content":
    """Print a load's problems, and raise `Failed` unless every mod that was named is in play."""
    report(content.problems)
    if content.named_faults:
        report(fault for fault in content.named_faults if fault not in content.problems)
        raise Failed("nothing was played: what --mods names is not in play, or only in part")
    return content


def changes_from(
    content: "Content", sets: Sequence[str] | None, reloaded_by: "Loader | None" = None
) -> "Changes":
    """Return the content's catalog with the values of `--set`. Raises `WrongCall`.

    Give the content's loader as `reloaded_by` to have the values in its later loads too.
    """
    from cannonade_core.lab.values.changes import Reapplier, apply, parse_sets

    with refusing_wrong_calls():
        assignments = parse_sets(sets or ())
        if reloaded_by and assignments:
            reloaded_by.adjust = Reapplier(assignments)
        return apply(content, assignments)


def check_changes(changes: "Changes", asked: "Setup", played: "Setup | None" = None) -> None:
    """Refuse a value of `--set` that an option replaces, and warn of one that is not in play.

    `played` is the set-up with its stand-ins, if it has any.
    """
    from cannonade_core.lab.values import relevance

    with refusing_wrong_calls():
        relevance.refuse_replaced(changes, asked)
    warn_of_unused({path.id for path in relevance.unused(changes, played or asked)}, "match")


def warn_of_unused(ids: Iterable[str], where: str) -> None:
    """Warn that values were changed in entries that take no part."""
    for full_id in sorted(ids):
        complain(f"{full_id} is not in this {where}", severity="warning")


@contextmanager
def refusing_wrong_calls() -> Iterator[None]:
    """Turn a refused name, value or set-up into a message and an exit status."""
    from cannonade_core.lab.errors import BadCall
    from cannonade_core.sim.content.catalog import UnknownName
    from cannonade_core.sim.mechanics.types import SetupError

    try:
        with refusals_reported():
            yield
    except (BadCall, SetupError, UnknownName) as error:
        raise WrongCall(str(error)) from None


def setup_from(
    content: "Content",
    options: Mapping[str, Any],
    extra: Sequence[str],
    progress: "Progress | None" = None,
) -> "Setup":
    """Return the set-up that a command line asks for. Raises `WrongCall`.

    `options` are the command's parameters, and `extra` holds the words that Typer did not know.
    A level starts with what the player's `progress` carries on.
    """
    from dataclasses import replace

    from cannonade_core.sim.content.entries import ModeDef
    from cannonade_core.sim.mechanics.types import Setup

    mode, map, campaign = options["mode"], options["map"], options.get("campaign")
    modes = content.catalog.of(ModeDef)
    chosen = (
        first_mode(content.catalog) if mode is None else modes[find_entry(content, "modes", mode)]
    )
    own = {"campaign": campaign, "level": options.get("level")}
    # A rule set's own option of either name wins in its modes.
    taken = [n for n in own if n in chosen.rules.options and (mode or campaign is None)]
    extra = [*extra, *(f"--{n}={value}" for n in taken if (value := own.pop(n)) is not None)]
    usual = _level_setup(content, own.get("campaign"), own.get("level"), progress)
    if usual and (mode or map):
        raise WrongCall(f"--{'mode' if mode else 'map'} cannot go with --campaign")
    chosen = modes[usual.mode] if usual else chosen
    seated = tuple(players_named(content, options["players"]))
    given = {name: options[name] for name in CLOCK_OPTIONS if options[name] is not None}
    rules = _rules(chosen, {**given, **_parsed(extra)})
    drawn = None if map is None else find_entry(content, "maps", map)
    usual = usual or Setup(chosen.id)
    seed, width, depth = options["seed"], options["width"], options["size"]
    return replace(
        usual, seed=seed, players=seated, width=width, depth=depth, rules=rules, map=drawn
    )


def players_named(content: "Content", players: str | None) -> list[str]:
    """Return "human" or a bot's full id for each name in `--players`. Raises `WrongCall`."""
    from cannonade_core.sim.mechanics.types import HUMAN

    names = [name.strip() for name in players.split(",")] if players is not None else []
    return [name if name == HUMAN else find_entry(content, "bots", name) for name in names]


def _level_setup(
    content: "Content", campaign: str | None, level: str | None, progress: "Progress | None"
) -> "Setup | None":
    from cannonade_core.sessions.playthrough import Playthrough
    from cannonade_core.sessions.progress import Progress
    from cannonade_core.sim.campaigns.entry import CampaignDef

    if campaign is None:
        if level is not None:
            raise WrongCall("--level needs --campaign ID", "see `cannonade list campaigns`")
        return None
    with refusing_wrong_calls():
        chosen = content.catalog.get(CampaignDef, find_entry(content, "campaigns", campaign))
    playthrough = Playthrough(chosen, progress or Progress())
    report(playthrough.problems)
    numbered = {str(number): label for number, label in enumerate(chosen.levels, 1)}
    label = playthrough.current if level is None else numbered.get(level, level)
    if label not in chosen.levels:
        known = ", ".join(f"{number} {name}" for number, name in numbered.items())
        raise WrongCall(f'{chosen.id} has no level "{level}"', f"its levels: {known}")
    return playthrough.setup(label, 0)


def first_mode(catalog: "Catalog") -> "ModeDef":
    """Return the mode at the top of the menu."""
    from cannonade_core.sim.content.entries import ModeDef

    listed = [mode for mode in catalog.of(ModeDef).values() if mode.listed]
    if not listed:
        raise Failed("no mode is loaded", "run `cannonade validate` to see why")
    return min(listed, key=lambda mode: (mode.order, mode.id))


def without_people(catalog: "Catalog", setup: "Setup") -> "Setup":
    """Return the same set-up with the stand-in bot in every person's seat."""
    from dataclasses import replace

    from cannonade_core.sim.mechanics.types import HUMAN, Setup
    from cannonade_core.sim.setup import mode_of, stand_in_of

    with refusing_wrong_calls():
        mode = mode_of(catalog, Setup(setup.mode, campaign=setup.campaign, level=setup.level))
    usual = [seat.player for seat in mode.seats.values()]
    players = [*setup.players, *usual[len(setup.players) :]]
    stand_in = stand_in_of(catalog)
    if HUMAN in players and stand_in is None:
        raise WrongCall(
            f'no bot has the tag "{STAND_IN}"', "name a bot for each seat with --players"
        )
    return replace(setup, players=tuple(str(stand_in) if p == HUMAN else p for p in players))


def start_match(catalog: "Catalog", setup: "Setup") -> "Match":
    """Set a match up. Raises `WrongCall` if it cannot be."""
    from cannonade_core.sim.content.entries import ModeDef
    from cannonade_core.sim.match import Match
    from cannonade_core.sim.mechanics.types import SetupError

    try:
        return Match(catalog, setup)
    except SetupError as error:
        message = str(error)
    for option, field in catalog.get(ModeDef, setup.mode).rules.options.items():
        if message.startswith(f"{field} of "):
            message = f"--{option}: {message.partition(': ')[2]}"
    raise WrongCall(message)


def _parsed(words: Sequence[str]) -> dict[str, object]:
    """`--name=value`, `--name value` and a bare `--name`, which is true."""
    options: dict[str, object] = {}
    left = list(words)
    while left:
        word = left.pop(0)
        if not word.startswith("--"):
            raise WrongCall(f'unexpected argument "{word}"', "see --help for the options")
        name, equals, value = word[2:].partition("=")
        if not equals:
            value = left.pop(0) if left and not left[0].startswith("--") else "true"
        options[name] = _value(value)
    return options


def _value(text: str) -> object:
    for number in (int, float):
        with suppress(ValueError):
            return number(text)
    return {"true": True, "false": False}.get(text, text)


def _rules(mode: "ModeDef", given: Mapping[str, object]) -> dict[str, object]:
    options = mode.rules.options
    for name in given:
        if name not in options:
            close = closest(name, [*options, *MATCH_OPTIONS, "players", "set"])
            known = ", ".join(f"--{option}" for option in options) or "none"
            hint = f"did you mean --{close}?" if close else f"its rule set's options: {known}"
            raise WrongCall(f"there is no option --{name} in the mode {mode.id}", hint)
    return {options[name]: value for name, value in given.items()}
