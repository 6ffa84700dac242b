"""Walls are copied and encoded by a quicker way, which must give what the general one does."""

from dataclasses import fields

import pytest

from cannonade_core.api import Entities, Entity
from cannonade_core.sim.state.codec import Context, codec_for


@pytest.fixture
def match(workshop):
    arena = workshop.lay_out("wwwwc", {"w": "wall", "c": "cannon"})
    arena[1, 0].storeys = 2
    arena.match.transfer(arena[2, 0], 1, seconds=5)
    return arena.match


@pytest.mark.parametrize("canonical", [True, False])
def test_each_entity_is_encoded_as_it_would_be_alone(match, canonical):
    context = Context(match.state.scope, canonical=canonical)
    alone = [codec_for(Entity).encoded(entity, context) for entity in match.entities]
    assert codec_for(Entities).encoded(match.entities, context) == alone


def test_a_copy_has_every_field_and_checks_changes_for_its_own_match(match):
    twin = match.copy()
    for old, new in zip(match.entities, twin.entities, strict=True):
        assert new is not old and type(new) is Entity and new._scope is twin.state.scope
        assert all(getattr(new, f.name) == getattr(old, f.name) for f in fields(Entity))
