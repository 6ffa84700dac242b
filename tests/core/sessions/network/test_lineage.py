from cannonade_core.api import Setup
from cannonade_core.sessions.network.host.lineage import still_needed


def test_only_the_last_content_with_a_thing_is_needed_however_many_saves_follow(plain, host_mod):
    huts = [host_mod({"buildings/hut.toml": f'name = "Hut"\nhealth = {n}'}) for n in (1, 2)]
    wider = host_mod({"patches/base/modes/duel.toml": "width = 60"})
    setup = Setup("base:duel")
    assert still_needed([plain, *huts], setup) == [2]
    assert still_needed([*[plain] * 40, *huts, *[plain] * 40], setup) == [41, 81]
    assert still_needed([plain, *huts, wider], setup) == [0, 3]
