from dataclasses import replace

import pytest

from cannonade_core.api import BuildingDef, Catalog
from cannonade_core.loading import Loader
from cannonade_core.loading.validate.readings import Reading
from cannonade_core.sim.maps import checks as map_checks

WALL, GUN, OTHER = (BuildingDef(name=name) for name in ("Wall", "Gun", "Other"))


@pytest.mark.parametrize(
    ("read", "later", "holds"),
    [
        (lambda held: held["wall"], {"wall": WALL, "gun": OTHER, "new": OTHER}, True),
        (lambda held: held["wall"], {"wall": OTHER, "gun": GUN}, False),
        (lambda held: held["wall"], {"gun": GUN}, False),
        (lambda held: "new" in held, {"wall": WALL, "gun": GUN, "new": OTHER}, False),
        (list, {"wall": OTHER, "gun": OTHER}, True),
        (list, {"gun": GUN, "wall": WALL}, False),
        (len, {"wall": WALL}, False),
        (lambda held: list(held.values()), {"wall": WALL, "gun": OTHER}, False),
    ],
)
def test_findings_hold_until_something_that_was_read_changes(read, later, holds):
    catalog = Catalog({"buildings": {"wall": WALL, "gun": GUN}})
    reading = Reading(catalog, "given")
    read(reading.catalog.of(BuildingDef))
    reading.end([])
    assert reading.holds_for(replace(catalog, entries={"buildings": later}), "given") is holds
    assert not reading.holds_for(catalog, "other")
    assert not reading.holds_for(replace(catalog, settings={"mod": {"size": 2}}), "given")


def test_maps_are_laid_out_again_when_a_building_on_them_changes(tmp_path):
    def unplayable_after(file, text):
        (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / file).write_text(text, encoding="utf-8")
        return "cannot-start" in {problem.code for problem in loader.reload().problems}

    loader = Loader([tmp_path], search=False)
    assert not unplayable_after("mod.toml", 'id = "m"\nversion = "1"')
    assert not unplayable_after("patches/base/buildings/castle.toml", "size = 3")
    assert unplayable_after("patches/base/buildings/castle.toml", "size = 4")
    assert unplayable_after("buildings/gun.toml", 'extends = "cannon"')
    assert not unplayable_after("patches/base/buildings/castle.toml", "size = 3")


def test_a_saved_map_alone_is_laid_out_again(tmp_path, monkeypatch):
    (tmp_path / "mod.toml").write_text('id = "m"\nversion = "1"', encoding="utf-8")
    file = tmp_path / "maps/mine.toml"
    file.parent.mkdir()
    file.write_text('extends = "fords"', encoding="utf-8")
    loader, laid_out, plan_for = Loader([tmp_path], search=False), [], map_checks.plan_for
    assert not loader.reload().problems

    def noting(drawn, *rest):
        laid_out.append(drawn.id)
        return plan_for(drawn, *rest)

    monkeypatch.setattr(map_checks, "plan_for", noting)
    file.write_text('extends = "lake"', encoding="utf-8")
    assert not loader.reload().problems
    assert laid_out == ["m:mine"]
    file.write_text('extends = "lake"\nmodes = ["ai4"]', encoding="utf-8")
    assert [problem.code for problem in loader.reload().problems] == ["cannot-start"]
