from pathlib import Path

from cannonade_core.api import Command
from cannonade_core.sessions.workbench.inspector import Inspector


def by_title(sections):
    return {str(title): {fact.name: fact for fact in facts} for title, facts in sections}


def test_it_gives_state_statuses_alarms_and_the_line_of_each_value(mod, duel, run):
    content = mod.save(
        {
            "buildings/gun.toml": 'extends = "cannon"\n\n[behaviours.cannon]\nreload = 3',
            "statuses/slow.toml": 'name = "Slow"\nseconds = 4\nmodifiers.reload = { times = 2 }',
        }
    )
    session, inspector = duel(content, "mine:gun"), Inspector(content)
    match, gun = session.match, session.match.entity_at((6, 2))
    match.apply_status(gun, "mine:slow")
    session.command(Command(0, "fire", (9, 12)))
    run(session, 3)

    facts = by_title(inspector.of_entity(gun, match))
    reload = facts["[behaviours.cannon]"]["reload"]
    assert reload.value == "6 (from 3)"
    assert (Path(reload.sources[-1].file).name, reload.sources[-1].line) == ("gun.toml", 4)
    assert facts["Statuses"]["mine:slow"].value == "3.90 s, to tick 120"
    assert facts["Alarms"]["statuses"].value == "3.90 s, to tick 120"
    assert "180" in [fact.value for fact in facts["State"].values()]
    assert facts["mine:slow"]["seconds"].sources[-1].line == 2

    shot = next(shot for shot in match.shots.values() if shot.owner == 0)
    assert by_title(inspector.of_shot(shot, match))["Alarms"]["arrival"].value.endswith(
        f"tick {shot.due}"
    )
    rules = by_title(inspector.of_rules(match, (0, 0)))
    assert rules["Tile"]["(0, 0)"].value == "land"
    assert rules["[rules]"]["limit_seconds"].sources
    assert str(rules["base:sandbox"]["width"].remark) == "set for this match"
