from cannonade_core.api import Activity, BuildingDef, Command, Match, Setup, UnitDef
from cannonade_core.sessions.recordings.playback import Playback
from cannonade_core.sessions.recordings.reading import read
from cannonade_core.sessions.workbench.session import WorkbenchSession

WALL = (9, 12)
GUN = 'extends = "cannon"\nbehaviours.cannon.damage = {}'


def fire_at_the_wall(session, run):
    run(session, 30)
    assert session.command(Command(0, "fire", WALL)) is None
    run(session, 90)


def finish_takes(session):
    while not all(take.done for take in session.loop.takes):
        session.advance(0)


def assert_plays_exactly(session, file):
    session.close()
    playback = Playback(read(file), session.content)
    playback.advance(playback.recording.end)
    assert (playback.exact, playback.problems) == (True, [])
    assert playback.match.state_hash() == session.match.state_hash()
    return playback.recording


def test_looking_and_stepping_change_nothing(plain, duel, run):
    opened, closed = duel(plain), duel(plain, opened=False)
    opened.paused = True
    for _ in range(100):
        opened.step()
    assert opened.match.state_hash() == run(closed, 100).match.state_hash()
    assert not closed.log.lines
    closed.open_workbench()
    assert len(closed.log.lines) > 3
    assert list(closed.log.lines) == [line for line in opened.log.lines if line.tick]


def test_a_rewind_keeps_the_present_until_the_match_goes_on(plain, duel, run):
    session = duel(plain)
    at_two = run(session, 60).match.state_hash()
    at_five = run(session, 90).match.state_hash()
    session.paused = True
    session.seek(59)
    session.step()
    session.advance(1)
    assert (session.match.state_hash(), session.present.tick) == (at_two, 150)
    session.seek(999)
    assert session.match.state_hash() == at_five
    session.seek(60)
    session.paused = False
    assert run(session, 30).present.tick == 90
    assert max(line.tick for line in session.log.lines) <= 90
    assert run(session, 60).match.state_hash() == at_five


def test_a_loop_gives_the_commands_again_under_each_save(mod, duel, run, tmp_path):
    session = duel(mod.save({"buildings/gun.toml": GUN.format(3)}), "mine:gun")
    session.recorder.write_to(file := tmp_path / "a.cannonade")
    fire_at_the_wall(session, run)
    first = session.match.state_hash()
    session.start_loop(120)
    assert (session.match.tick, session.seats) == (0, ())
    assert run(session, 120).match.state_hash() == first
    session.advance(1)
    assert session.match.tick == 30

    session.offer(mod.save({"buildings/gun.toml": GUN.format(10)}))
    assert session.match.tick == 0
    finish_takes(session)
    before, now = session.loop.takes
    assert "damage 3 -> 10" in now.changes[0]
    assert (before.losses[-1][1], now.losses[-1][1]) == (3, 10)
    assert session.loop.differences == ((), (WALL,))
    assert run(session, 120).match.entity_at(WALL) is None

    session.offer(mod.save({"buildings/gun.toml": GUN.format(3)}))
    session.seek(120)
    assert session.match.state_hash() == first
    assert_plays_exactly(session, file)


def test_an_edit_in_a_loop_is_made_at_its_start(plain, duel, run):
    session = duel(plain)
    fire_at_the_wall(session, run)
    session.start_loop(120)
    run(session, 120).erase(WALL)
    finish_takes(session)
    assert session.match.entity_at(WALL) is None
    assert [take.losses[-1][1] for take in session.loop.takes] == [10, 0]


def test_a_loop_begins_no_earlier_than_the_last_edit(plain, duel, run):
    session = run(duel(plain), 45)
    session.place(plain.catalog.get(BuildingDef, "cannon"), 0, (8, 2))
    run(session, 30).start_loop(120)
    assert (session.loop.begins, session.loop.ends) == (45, 165)
    assert session.match.entity_at((8, 2))


def test_an_edited_match_plays_from_its_recording_and_does_not_count(plain, run, tmp_path):
    session = WorkbenchSession(Match(plain.catalog, Setup("base:practice", 1)), plain)
    session.recorder.write_to(file := tmp_path / "a.cannonade")
    session.recorder.note("counts", True)
    session.open_workbench()
    cannon = plain.catalog.get(BuildingDef, "cannon")
    castle = session.match.entities.with_role("castle")[0]
    assert str(session.place(cannon, 0, castle.tile)) == "It does not fit there"
    assert session.skip_to(Activity.BATTLE) and session.match.phase.activity == Activity.BATTLE
    assert session.place(plain.catalog.get(UnitDef, "ship"), None, (0, 0)) is None
    run(session, 30)
    assert assert_plays_exactly(session, file).notes["counts"] is False
    assert len(session.match.entities.units()) == 1


def test_a_jump_to_a_phase_that_never_comes_changes_nothing(plain, duel, run):
    session = run(duel(plain), 30)
    before = session.match.state_hash()
    assert not session.skip_to(Activity.BUILD)
    assert session.match.state_hash() == before


def test_the_log_says_why_a_trigger_did_not_run(mod, duel, run):
    gun = """
        extends = "cannon"
        [behaviours.trigger]
        every = 1
        cooldown = 1.5
        effects.heal = { amount = 1 }
        [behaviours.never]
        kind = "trigger"
        on = "fired"
        when.round.at_least = 5
        effects.heal = { amount = 1 }
    """
    session = duel(mod.save({"buildings/gun.toml": gun}), "mine:gun")
    fire_at_the_wall(session, run)
    lines = [(line.tick, line.title, line.details) for line in session.log.lines]
    assert (30, "trigger", "gun#2 runs heal") in lines
    assert (30, "never", "gun#2 did not run, because of when.round") in lines
    assert (60, "trigger", "gun#2 did not run: its cooldown lasts to tick 75") in lines
    assert (30, "Fired", "gun#2 tile=(9, 12)") in lines
    assert "Traced" not in {type(event).__name__ for event in session.take_events()}


def test_a_fault_in_a_loop_stays_listed_until_it_is_mended(mod, duel, run):
    code = """
        from cannonade_core.api import Behaviour, hookimpl

        class Odd(Behaviour):
            def on_attached(self, entity, match):
                self.wake_at(entity, match, 50)

            def on_wake(self, entity, match):
                assert {}

        @hookimpl
        def cannonade_behaviours():
            return dict(odd=Odd)
    """
    files = {"buildings/gun.toml": 'extends = "cannon"\n[behaviours.odd]'}
    session = duel(mod.save({**files, "__init__.py": code.format(False)}), "mine:gun")
    run(session, 60).start_loop(60)
    finish_takes(session)
    assert session.match.tick == 0 and [problem.line for problem in session.problems] == [9]
    session.offer(mod.save({"__init__.py": code.format(True)}))
    finish_takes(session)
    assert not run(session, 60).problems
