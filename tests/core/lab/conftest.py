from textwrap import dedent

import pytest

from cannonade_core.loading import Loader

# A gun whose `trouble` strikes in the battles of one seed.
TROUBLE = """
    import itertools, os

    from cannonade_core.api import Behaviour, hookimpl


    class Trouble(Behaviour):
        trouble: str = "none"

        def on_attached(self, entity, match):
            self.wake_at(entity, match, 2)

        def on_wake(self, entity, match):
            if match.setup.seed != 2:
                return
            if self.trouble == "raise":
                raise ValueError("a bad day")
            if self.trouble == "crash":
                os._exit(7)
            if self.trouble == "hang":
                sum(itertools.repeat(0))
            print("{ this is no message")


    @hookimpl
    def cannonade_behaviours():
        return {"trouble": Trouble}
"""


@pytest.fixture(scope="module")
def content():
    return Loader(search=False).reload()


@pytest.fixture(scope="module")
def trouble_mod(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mods") / "trouble"
    files = {
        "mod.toml": 'id = "trouble"\nversion = "1"',
        "__init__.py": TROUBLE,
        "patches/base/buildings/cannon22a.toml": "[behaviours.trouble]",
        "buildings/twin.toml": """
            name = "Twin"
            [behaviours.left]
            kind = "cannon"
            [behaviours.right]
            kind = "cannon"
        """,
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(dedent(text), encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def modded(trouble_mod):
    content = Loader((trouble_mod,), trust=True, search=False).reload()
    assert content.ok, content.problems
    return content
