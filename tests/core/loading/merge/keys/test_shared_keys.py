def test_siblings_are_built_as_each_would_be_alone(mods):
    child = 'extends = "cannon"\nhealth.add = {n}\nbehaviours.cannon.damage = {n}'
    mods.add("m", {f"buildings/g{n}.toml": child.format(n=n) for n in range(1, 5)})
    content = mods.clean()
    first, last = (content.explain("buildings", name) for name in ("g1", "g4"))
    assert list(first.sources) == list(last.sources)
    assert first.sources["behaviours.cannon.reload"] == last.sources["behaviours.cannon.reload"]
    gun = mods.buildings["m:g4"].behaviours["cannon"]
    assert (mods.buildings["m:g4"].health, gun.damage, gun.projectile) == (44, 4, "base:shell")
    mods.write("m/patches/base/buildings/cannon.toml", "behaviours.cannon.reload = 7")
    mods.clean()
    assert {mods.buildings[f"m:g{n}"].behaviours["cannon"].reload for n in range(1, 5)} == {7}


def test_a_reload_can_be_done_in_steps(mods):
    mods.add("m", {f"buildings/g{n}.toml": 'extends = "cannon"' for n in range(110)})
    mods.clean()
    mods.write("m/patches/base/buildings/cannon.toml", "health = 7")
    task, steps = mods.loader.begin_reload(), 0
    while not task.advance(0):
        steps += 1
    assert steps > 110
    assert task.result.catalog.entries["buildings"]["m:g109"].health == 7
    assert task.result.changes[-1] == "12 more entries were built again"
