import zipfile

from cannonade_core.api import Match, Setup
from cannonade_core.formats.locale.po_file import read_catalog
from cannonade_core.loading import load

GUN = """
extends = "cannon"
name = "Frost gun"
consumes.ice_block = 1
behaviours.trigger = { on = "fired", effects.say.text = "Brr" }
"""
CODE = """
from cannonade_core.api import Behaviour, PlayerText, Text, hookimpl

class Boast(Behaviour):
    "It boasts."
    proud_motto: PlayerText = "Ha"

    # Translators: over a gun.
    def words(self, n):
        return Text.plural("{n} hit", "{n} hits", n), Text(f"{n} left"), Text("A" if n else "B")

@hookimpl
def cannonade_behaviours():
    return {"boast": Boast}
"""


def messages(mod):
    catalog = read_catalog((mod / "locale/de.po").read_bytes(), "de")
    return {message.id: message for message in catalog if message.id}


def fill(mod, english, german):
    path = mod / "locale/de.po"
    text = path.read_text("utf-8")
    path.write_text(
        text.replace(f'"{english}"\nmsgstr ""', f'"{english}"\nmsgstr "{german}"'), "utf-8"
    )


def test_it_finds_the_text_of_data_and_code_and_not_what_is_inherited(cannonade, make_mod):
    files = {"buildings/gun.toml": GUN + 'behaviours.boast.proud_motto = "Ho"', "__init__.py": CODE}
    mod = make_mod("frost", files, 'name = "Frost"\nsettings.deep_cold.default = true')
    ran = cannonade(f"translate {mod} --language DE --trust")
    assert ran.status == 0 and "untranslatable" in ran.err
    found = messages(mod)
    assert set(found) == {
        *("Frost", "Deep cold", "Frost gun", "Ice block", "ice block", "Brr", "Trigger", "Boast"),
        "fired",
        *("Ho", "Ha", "Proud motto", "It boasts.", ("{n} hit", "{n} hits"), "A", "B"),
    }
    assert found["A"].auto_comments == ["over a gun."]


def test_updating_loses_no_translation(cannonade, make_mod):
    make_mod("frost", {"buildings/gun.toml": GUN})
    mod = make_mod("deutsch", manifest='name = "German"')
    assert cannonade(f"translate {mod} --language de --of frost").status == 0
    fill(mod, "Frost gun", "Frostkanone")
    cannonade(f"translate {mod} --language de")
    assert messages(mod)["Frost gun"].string == "Frostkanone" and "German" in messages(mod)
    make_mod("frost", {"buildings/gun.toml": GUN.replace("Frost gun", "Ice gun")})
    cannonade(f"translate {mod} --language de --of frost")
    assert "Frost gun" not in messages(mod)
    make_mod("frost", {"buildings/gun.toml": GUN})
    cannonade(f"translate {mod} --language de --of frost")
    assert messages(mod)["Frost gun"].string == "Frostkanone" and "Ice gun" not in messages(mod)


def test_a_file_that_cannot_be_read_is_left_alone(cannonade, make_mod):
    mod = make_mod("frost", {"locale/de.po": 'msgid "a"\nmsgstr "b'})
    ran = cannonade(f"translate {mod} --language de")
    assert ran.status == 1 and "de.po:2" in ran.err
    assert (mod / "locale/de.po").read_text() == 'msgid "a"\nmsgstr "b'


def test_check_lists_what_is_missing_and_pack_ships_the_file(cannonade, make_mod):
    mod = make_mod("frost", manifest='name = "Frost"')
    ran = cannonade(f"translate {mod} --language de --check")
    assert ran.status == 1 and "'Frost'" in ran.out and not (mod / "locale").exists()
    cannonade(f"translate {mod} --language de")
    fill(mod, "Frost", "Kälte")
    assert cannonade(f"translate {mod} --language de --check").status == 0
    assert "locale/de.po" in zipfile.ZipFile(cannonade(f"pack {mod}").out.strip()).namelist()


def test_a_translation_changes_no_match(cannonade, make_mod):
    mod = make_mod("deutsch", {"locale/de.po": 'msgid "Cannon"\nmsgstr "Kanone"'})
    plain, german = load(search=False), load([mod], search=False)
    assert german.locales.language("de")[0].messages[None, "Cannon"].forms == ("Kanone",)
    assert len({Match(c.catalog, Setup("versus")).state_hash() for c in (plain, german)}) == 1
