from dataclasses import replace

from cannonade_core.api import Activity, Match
from cannonade_core.sessions.playthrough import Playthrough
from cannonade_core.sessions.progress import Progress
from cannonade_core.sim import checks, saving
from cannonade_core.sim.campaigns import checks as campaign_checks
from cannonade_core.sim.campaigns.entry import CampaignDef
from cannonade_core.sim.campaigns.goals import shown_goals, stars_earned

HEAD = 'name = "War"\n[levels.one]\nmode = "raid"\n'
GOLD = """
    triggers.mint = { every = 1, effects.count.name = "gold" }
    goals.some = { text = "Some", hint = "Wait", when.counter = { name = "gold", at_least = 2 } }
    goals.less = { text = "Late", after = "some", when.counter = { name = "gold", at_least = 4 } }
    stars.rich.when.counter = { name = "gold", at_least = 99 }
    stars.whole.when.counter = { name = "walls_lost", at_most = 0 }
"""


def start(workshop, text, **changes):
    workshop.write("campaigns/war.toml", HEAD + text)
    catalog = workshop.load()
    campaign = catalog.get(CampaignDef, "war")
    setup = replace(Playthrough(campaign, Progress()).setup("one", 1), **changes)
    return Match(catalog, setup), campaign.levels["one"]


def test_goals_are_met_in_turn_and_the_last_wins_the_level(workshop):
    match, level = start(workshop, GOLD)
    match.advance(45)
    assert [(str(g.progress), str(g.hint)) for g in shown_goals(match)] == [
        ("1 / 2", "Wait"),
        ("1 / 4", "None"),
    ]
    match.advance(30)
    match.set_counter(0, "gold", 0)
    assert ([goal.met for goal in shown_goals(match)], match.result) == ([True, False], None)
    match.advance(300)
    assert (match.result.winners, stars_earned(level, match)) == ((0,), ["", "whole"])


def test_a_level_starts_with_its_counters_and_goes_on_alike_from_a_snapshot(workshop):
    match, _ = start(workshop, GOLD, counters={"gold": 1})
    match.advance(45)
    twin = saving.decode(match.catalog, match.setup, saving.encode(match))
    for each in (match, twin):
        each.advance(300)
    assert (twin.tick, twin.state_hash()) == (90, match.state_hash())


def test_rules_merge_into_the_modes_and_name_the_mods_own_units_first(workshop):
    workshop.write("units/gunship.toml", 'extends = "base:gunship"\nhealth = 7')
    rules = "waves = [1], escorts.gunship = [2], scoring.tile_points = 9, arrival_seconds = 0"
    match, _ = start(workshop, f"rules = {{ {rules} }}")
    assert (match.rules.scoring.tile_points, match.rules.scoring.castle_points) == (9, 40)
    match.advance(9999, until=lambda: match.phase.activity == Activity.BATTLE)
    assert sorted(unit.health for unit in match.entities.units()) == [7, 7, 10]


ENDLESS = "rules.endless = true\n"


MISTAKES = [
    ("rules.wavs = [1]", "unknown-key", '"waves"'),
    ("rules.scoring.last_round = 0", "bad-value", "greater than"),
    ("rules.ready_seconds = { multiply = 2 }", "bad-value", "take no operators"),
    ("rules.escorts.gunshp = [1]", "unknown-id", '"gunship"'),
    ('rules.wall = "castle"', "cannot-start", "size 1"),
    ('seats.red.player = "squire"', "unknown-id", "no seat"),
    ('rewards = ["gold"]', "unknown-id", "[upgrades.gold]"),
    ('goals.a = { text = "A", when.chance = 0.5 }', "bad-value", "no chance"),
    ('goals.a = { text = "A", after = "b" }', "unknown-id", "comes before"),
    ('map = "saltmarsh", goals.a = { text = "A", when.there.zone = "ice" }', "unknown-id", "zone"),
    ("rules.endless = true", "no-ending", "no goals"),
    ('rules.endless = true, goals.a.text = "A"', "no-ending", "say when"),
    (
        'rules.endless = true, goals.a = { text = "A", when.counter.name = "snk" }',
        "no-ending",
        '"sunk"',
    ),
]


def test_a_level_that_cannot_start_or_end_is_shown_at_its_line(workshop):
    levels = [f'levels.l{n} = {{ mode = "raid", {m[0]} }}' for n, m in enumerate(MISTAKES)]
    levels.append('levels.alone = { mode = "duel", map = "gull_cove" }')
    workshop.write("campaigns/war.toml", "\n".join([*levels, 'name = "War"']))
    errors = {each.line: each for each in workshop.problems() if each.severity == "error"}
    for line, (_, code, words) in enumerate([*MISTAKES, ("", "cannot-start", "no castle")], 1):
        assert errors[line].code == code
        assert words in f"{errors[line].message} {errors[line].hint}"


def test_a_trigger_that_wins_is_a_way_to_end(workshop):
    match, _ = start(workshop, ENDLESS + "triggers.rescue = { every = 2, effects.win = {} }")
    match.advance(99)
    assert (workshop.problems(), match.result.winners) == ([], (0,))


def test_each_level_is_checked_by_itself_and_like_ones_share_a_layout(workshop, monkeypatch):
    level = '[levels.{}]\nmode = "raid"\nmap = "gull_cove"\n'
    text = "".join(map(level.format, "abc")) + "rules.wall_seconds = 9"
    workshop.write("campaigns/war.toml", f'name = "War"\n{text}')
    catalog, laid_out = workshop.load(), []
    monkeypatch.setattr(campaign_checks, "misfit", lambda *arguments: laid_out.append(arguments))
    calls = checks.layout_checks(catalog.get(CampaignDef, "war"), catalog, ())
    assert [(call(), len(laid_out)) for call in calls] == [([], 1), ([], 1), ([], 2)]
