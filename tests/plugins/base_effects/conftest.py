from textwrap import dedent

import pytest


@pytest.fixture
def write(workshop):
    """Write an entry that is named after its file."""

    def write(path, text=""):
        name = path.rpartition("/")[2].capitalize()
        workshop.write(f"{path}.toml", f'name = "{name}"\n' + dedent(text))

    write("buildings/rig")
    write("units/soldier")
    return write


@pytest.fixture
def rig(write):
    """Write the building `rig`, which has one trigger."""

    def rig(trigger, health=100):
        write("buildings/rig", f"health = {health}\n[behaviours.trigger]\n" + dedent(trigger))

    return rig
