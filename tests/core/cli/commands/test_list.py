import pytest


@pytest.mark.parametrize(
    ("kind", "full_id"),
    [
        ("buildings", "base:cannon"),
        ("mode", "base:versus"),
        ("behaviors", "weapons:flak"),
        ("strategy", "bots:knight"),
        ("map-generators", "conquest:mirrored"),
    ],
)
def test_a_kind_is_listed_by_full_ids_however_it_is_spelt(cannonade, kind, full_id):
    assert full_id in [item["id"] for item in cannonade("list --format json", kind).json["items"]]


@pytest.mark.parametrize("line", ["list", "list buldings", "list zzz"])
def test_a_wrong_kind_is_answered_with_a_right_one(cannonade, line):
    ran = cannonade(line)
    assert ran.status == 2
    assert "buildings" in ran.err


def test_a_mods_text_stays_text_on_one_line(cannonade, make_mod):
    make_mod("m", {"buildings/a.toml": r'name = "[bold]A[/red]\n\u001b[2J=1"'})
    (line,) = [line for line in cannonade("list buildings").out.splitlines() if "m:a" in line]
    assert line.split(maxsplit=1) == ["m:a", "[bold]A[/red] ?[2J=1"]


def test_a_broken_entry_is_told_of_and_the_rest_are_listed(cannonade, make_mod):
    make_mod("m", {"buildings/a.toml": "name = 1", "buildings/b.toml": 'name = "B"'})
    ran = cannonade("list buildings")
    assert ran.status == 1
    assert "a.toml:1" in ran.err
    assert ("m:a" in ran.out, "m:b" in ran.out) == (False, True)
