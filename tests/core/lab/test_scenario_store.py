import pytest

from cannonade_core.formats.scenario import Plot
from cannonade_core.lab import scenario_store
from cannonade_core.loading import Loader, Refused
from cannonade_core.sim.content.catalog import UnknownName

DUEL = """\
format = 1
name = "Duel"
mode = "sandbox"
width = 20
depth = 20
requires = []
blue = [
    { building = "wall", x = 1, z = 1, width = 5, depth = 5 },
    { building = "castle", x = 2, z = 2 },
    { building = "cannon", x = 8, z = 3, turns = 1 },
]
red = [
    { building = "castle", x = 2, z = 15 },
]
"""


@pytest.fixture
def duel(tmp_path):
    def write(text=DUEL, encoding="utf-8"):
        (tmp_path / "My Duel.toml").write_bytes(text.encode(encoding))
        return str(tmp_path / "My Duel.toml")

    return write


def test_a_scenario_is_saved_as_a_person_would_write_it(content, duel):
    saved = scenario_store.save(scenario_store.find(duel(), content), content)
    assert saved == scenario_store.folder() / "duel.toml"
    assert saved.read_text() == DUEL


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(content, duel, encoding):
    plain = scenario_store.find(duel(), content)
    assert scenario_store.find(duel(DUEL.replace("\n", "\r\n"), encoding), content) == plain


def test_a_warning_about_a_file_is_passed_on(content, duel):
    warnings = []
    found = scenario_store.find(
        duel(DUEL.replace("Duel", "Duél"), "cp1252"), content, warnings.extend
    )
    assert (found.name, [warning.code for warning in warnings]) == ("Duél", ["encoding"])


@pytest.mark.parametrize(
    "name", ["../up", "a/b\\c", "=SUM(1)", "[red]x", "CON", "..", "城", "é" * 300]
)
def test_any_name_stays_text_and_its_file_stays_in_the_folder(content, duel, name):
    path = scenario_store.save(
        scenario_store.find(duel(), content).model_copy(update={"name": name}), content
    )
    assert path.parent == scenario_store.folder()
    assert path.stem.replace("_", "").isalnum()
    assert path.stem != "con"
    assert scenario_store.find(name, content).name == name


def test_a_bare_name_means_the_users_own_before_a_mods(content, duel):
    own = scenario_store.find(duel(), content).model_copy(update={"name": "Mirror forts"})
    assert scenario_store.find("Mirror forts", content).width == 30
    scenario_store.save(own, content)
    assert scenario_store.find("mirror_forts", content).width == 20
    assert scenario_store.find("base:mirror_forts", content).width == 30


def test_a_name_never_opens_another_scenario(content, duel):
    scenario_store.folder().mkdir(parents=True)
    for stem, width in (("range+1", 21), ("range-1", 22), ("exp_1", 23)):
        text = DUEL.replace("width = 20", f"width = {width}")
        (scenario_store.folder() / f"{stem}.toml").write_text(text)
    assert [scenario_store.find(n, content).width for n in ("range+1", "RANGE-1")] == [21, 22]
    for missing in ("range 1", "exp/1.toml", "exp/1", "mirror-forts"):
        with pytest.raises(UnknownName, match="there is no"):
            scenario_store.find(missing, content)
    with pytest.raises(UnknownName, match="could mean"):
        scenario_store.find("Duel", content)


def test_what_could_not_be_opened_again_is_not_saved(content, duel):
    good = scenario_store.find(duel(), content)
    path = scenario_store.save(good, content)
    guns = tuple(Plot(building="base:cannon22a", x=x, z=9) for x in (1, 2))
    with pytest.raises(Refused, match="would cover"):
        scenario_store.save(good.model_copy(update={"red": guns}), content)
    assert path.read_text() == DUEL


def test_an_unknown_name_gets_a_suggestion_from_both(content, duel):
    scenario_store.save(scenario_store.find(duel(), content), content)
    for wrong, right in (("duell", "duel"), ("mirror_fort", "mirror_forts")):
        with pytest.raises(UnknownName, match=f'did you mean "{right}"'):
            scenario_store.find(wrong, content)


def test_a_scenario_names_its_mods_and_says_so_when_one_is_gone(content, modded, duel):
    twin = Plot(building="trouble:twin", x=9, z=9)
    path = scenario_store.save(
        scenario_store.find(duel(), modded).model_copy(update={"red": (twin,)}), modded
    )
    text = path.read_text()
    assert scenario_store.find("duel", modded).requires == ("trouble",)
    with pytest.raises(Refused, match='"trouble:twin": the mod "trouble" is not loaded'):
        scenario_store.find("duel", content)
    assert path.read_text() == text


@pytest.mark.parametrize(
    ("old", "new", "message", "line"),
    [
        ("requires = []", 'requires = ["fire"]', 'needs the mod "fire"', None),
        ("format = 1", "format = 2", "has format 2", 1),
        ("x = 8, z = 3", "x = 3, z = 3", "would cover (3, 3), where blue's base:castle stands", 10),
        ("z = 15", "z = 18", "off the board of 20 x 20", 13),
        ('"cannon"', '"canon"', 'there is no building "canon"', 10),
        ('"sandbox"', '"ai4"', "a mode of two seats", 3),
    ],
)
def test_a_mistake_is_refused_at_its_line(content, duel, old, new, message, line):
    with pytest.raises(Refused) as refusal:
        scenario_store.find(duel(DUEL.replace(old, new)), content)
    assert message in refusal.value.problems[0].message
    assert refusal.value.problems[0].line == line


def test_a_scenario_may_extend_another(content, duel):
    text = 'extends = "mirror_forts"\nred.append = [{ building = "cannon", x = 1, z = 28 }]'
    assert len(scenario_store.find(duel(text), content).red) == 11


def test_a_mod_may_grow_a_building_out_of_the_base_games_scenarios(tmp_path):
    (tmp_path / "patches/base/buildings").mkdir(parents=True)
    (tmp_path / "mod.toml").write_text('id = "big"\nversion = "1"')
    (tmp_path / "patches/base/buildings/castle.toml").write_text("size = 4")
    content = Loader((tmp_path,), search=False).reload()
    assert {p.severity for p in content.problems if p.code == "does-not-fit"} == {"warning"}
    with pytest.raises(Refused, match="base:castle would cover"):
        scenario_store.find("mirror_forts", content)


def test_a_scenario_of_a_newer_format_is_kept_when_its_name_is_saved_over(content, duel):
    scenario = scenario_store.find(duel(), content)
    path = scenario_store.save(scenario, content)
    path.write_text(newer := DUEL.replace("format = 1", "format = 2"))
    for _ in range(2):
        scenario_store.save(scenario, content)
    assert [copy.read_text() for copy in path.parent.glob("*.bak")] == [newer]
