import re
import subprocess
import sys

import pytest

from cannonade_core.api import Behaviour, Landed, Role, Spawned, Terrain

Failure = pytest.fail.Exception
LEGEND = {"c": "cannon", "h": "cannon22a", "^": "rocks", "s": ("ship", None)}


class Clumsy(Behaviour):
    def on_damaged(self, entity, match, event):
        raise ValueError("dropped it")


@pytest.fixture
def clumsy(workshop):
    workshop.register(clumsy=Clumsy)
    workshop.write("buildings/hut.toml", 'name = "Hut"\nhealth = 99\n[behaviours.clumsy]')
    return workshop.lay_out("c . . B", {"c": "cannon", "b": "hut"})


def test_the_plugin_imports_nothing_of_the_game_until_it_is_used():
    code = "import sys, cannonade_core.testing; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"numpy", "pydantic", "cannonade_core.sim"}.isdisjoint(modules)


def test_a_drawing_is_read_as_seen_on_screen_and_drawn_back(workshop):
    board = """
        ~ s ~ H H
        % ^ _ H H
        c # . C .
    """
    arena = workshop.lay_out(board, LEGEND)
    places = [(arena[symbol].tile, arena[symbol].owner) for symbol in "c#%CH^s"]
    assert places == [
        *[((0, 0), 0), ((1, 0), 0), ((0, 1), 1), ((3, 0), 1), ((3, 1), 1)],
        *[((1, 1), None), ((1, 2), None)],
    ]
    assert arena.match.board.terrain[2, 1] == Terrain.HOLE
    assert len(arena.events(Spawned)) == 7
    arena.assert_board(board)


@pytest.mark.parametrize(
    ("board", "legend", "message"),
    [
        ("..\n.", {}, "one length"),
        ("x", {}, 'legend has no "x"'),
        ("h h", LEGEND, "must fill 2 x 2"),
        ("c", {"c": "canon"}, 'did you mean "cannon"'),
        (" ", {}, "no rows"),
    ],
)
def test_a_mistake_in_a_drawing_is_named(workshop, board, legend, message):
    with pytest.raises(Failure, match=message):
        workshop.lay_out(board, legend)


def test_a_shot_lands_as_time_runs(workshop):
    arena = workshop.lay_out("c . . % %", LEGEND)
    arena.command(0, "fire", "%")
    arena.run(1)
    assert [event.tile for event in arena.events(Landed)] == [(3, 0)]
    assert not arena["%"].alive
    arena.assert_board("c . . . %")
    with pytest.raises(Failure, match=r"(?s)c \. \. \. %.*and not.*c \. \. % %"):
        arena.assert_board("c..%%")


def test_what_cannot_be_done_fails_the_test(workshop):
    arena = workshop.lay_out("c . . 1", LEGEND)
    arena.fire("c", "1")
    with pytest.raises(Failure, match="refused: No gun"):
        arena.command(0, "fire", "1")
    with pytest.raises(Failure, match="not a loaded"):
        arena.fire("c", "1")
    with pytest.raises(Failure, match="1 s passed"):
        arena.run_until(lambda: arena.refusal(0, "fire", "1") is None, within=1)
    with pytest.raises(Failure, match="nothing is on"):
        arena["1"]


def test_a_mode_brings_its_rules_and_no_bot_unasked(workshop):
    board = "kkk.KKK\n" * 3
    arena = workshop.lay_out(board, {"k": "castle"}, mode="ai2", rules={"ready_seconds": 0})
    arena.run(5)
    assert arena.match.phase.name == "walls"
    assert not arena.match.entities.with_role(Role.SEALS)


def test_an_error_in_a_mod_fails_the_test_with_its_line(workshop):
    workshop.write("buildings/hut.toml", 'name = "Hut"\nhelth = 1')
    assert [problem.code for problem in workshop.problems()] == ["unknown-key"]
    with pytest.raises(Failure, match=r"hut\.toml:2:1"):
        workshop.lay_out(".")


def test_a_fault_fails_the_test_with_its_line(clumsy):
    clumsy.fire("c", "B")
    with pytest.raises(Failure, match=r"test_workshop\.py:\d+:.*dropped it"):
        clumsy.run(1)


def test_a_fault_can_be_expected_and_must_then_come(workshop, clumsy):
    with pytest.raises(Failure, match="none came"), workshop.faults():
        clumsy.run(1)
    with workshop.faults() as faults:
        clumsy.match.damage(clumsy["B"], 1)
    assert [fault.code for fault in faults] == ["mod-fault"]


def test_a_hook_can_be_written_in_the_test(workshop):
    def cannonade_damage(damage):
        return damage * 2

    workshop.register(cannonade_damage)
    arena = workshop.lay_out("#")
    arena.match.damage(arena["#"], 2)
    assert arena["#"].health == 6


def test_a_reload_takes_what_was_written_since(workshop):
    arena = workshop.lay_out("c", LEGEND)
    workshop.write("patches/base/buildings/cannon.toml", "health = 77")
    arena.reload()
    assert arena["c"].health == 77


def test_the_players_own_mods_play_no_part(workshop, tmp_path, monkeypatch):
    (tmp_path / "mods/m/patches/base/buildings").mkdir(parents=True)
    (tmp_path / "mods/m/mod.toml").write_text('id = "m"\nversion = "1"')
    (tmp_path / "mods/m/patches/base/buildings/wall.toml").write_text("health = 77")
    monkeypatch.setenv("CANNONADE_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    workshop.write("README.md", "This makes it load anew.")
    assert workshop.lay_out("#")["#"].health == 10
    workshop.add("mods/m")
    assert workshop.lay_out("#")["#"].health == 77


def test_an_arena_steps_ticks_and_goes_from_phase_to_phase(workshop):
    arena = workshop.start("practice")
    arena.step(7)
    assert arena.match.tick == 7
    arena.next_phase("battle")
    assert (arena.match.phase.activity, arena.match.phase.round) == ("battle", 1)
    arena.next_phase()
    assert (arena.match.phase.activity, arena.match.phase.round) == ("build", 2)
    with pytest.raises(pytest.fail.Exception, match='no phase "wals" came, only guns, battle'):
        arena.next_phase("wals")


def test_an_arena_runs_a_phase_with_a_clock_to_its_end(workshop):
    arena = workshop.start("versus", players=["human", "human"])
    arena.next_phase("walls")
    ends = arena.match.phase.ends
    arena.next_phase()
    assert arena.match.phase.name == "guns"
    assert arena.match.phase.began >= ends


def test_an_arena_deals_a_chosen_piece(workshop):
    workshop.write("pieces/dash.toml", 'extends = "four"')
    arena = workshop.start("practice")
    arena.next_phase("walls")
    arena.deal(0, "dash", turns=1)
    assert (arena.match.seats[0].hand.id, arena.match.seats[0].hand.turns) == ("test:dash", 1)
    with pytest.raises(pytest.fail.Exception, match=r'placing pieces: .*"cannon"'):
        arena.deal(0, "cannon")


def test_a_fault_fails_a_test_with_the_calls_of_the_mod_and_its_state(workshop):
    workshop.write(
        "__init__.py",
        """
        from cannonade_core.api import Behaviour, hookimpl

        def count_down(state, n):
            if n:
                return count_down(state, n - 1)
            raise ValueError(state)

        class Odd(Behaviour):
            class State(Behaviour.State):
                seen: list[int] = [1]

            def on_attached(self, entity, match):
                count_down(self.state(entity), 50)

        @hookimpl
        def cannonade_behaviours():
            return {"odd": Odd}
        """,
    )
    workshop.write("buildings/odd.toml", 'name = "Odd"\nhealth = 1\n[behaviours.odd]')
    with pytest.raises(pytest.fail.Exception) as failure:
        workshop.lay_out("o", {"o": "odd"})
    text = str(failure.value)
    assert "ValueError: Odd.State(seen=[1])" in text
    assert re.findall(r"^  (in|called by) (\S+), .*__init__.py:(\d+)$", text, re.MULTILINE) == [
        ("in", "count_down", "6"),
        ("called by", "count_down", "5"),
        ("called by", "Odd.on_attached", "13"),
    ]
