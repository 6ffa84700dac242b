"""Who hears a class of event is kept, and worked out again when that may have changed."""

import pytest

from cannonade_core.api import Behaviour, Fired, Landed


@pytest.fixture(params=[True, False], ids=["watched", "unwatched"])
def field(request, workshop):
    heard = []

    class Ear(Behaviour):
        hears = (Landed,)

        def on_event(self, entity, match, event):
            heard.append(type(event))

    class OwnEar(Behaviour):
        hears_own = (Fired,)

        def on_event(self, entity, match, event):
            heard.append(type(event))

    workshop.register(ear=Ear, own_ear=OwnEar)
    workshop.write("buildings/ear.toml", 'name = "Ear"\n[behaviours.ear]')
    workshop.write("buildings/gun.toml", 'name = "Gun"\n[behaviours.cannon]')
    arena = workshop.lay_out("g.....", {"g": "gun"})
    arena.match.screen.is_watched = request.param

    def shoot():
        heard.clear()
        arena.fire("g", (4, 0))
        arena.run(5)
        return heard

    return arena, shoot


def test_a_listener_hears_from_when_it_comes_until_it_goes(field):
    arena, shoot = field
    assert shoot() == []
    ear = arena.match.spawn("ear", 0, arena.tile((2, 0)))
    assert shoot() == [Landed]
    arena.match.remove(ear)
    assert shoot() == []


def test_an_entity_hears_once_a_status_lends_it_a_listener(field, workshop):
    workshop.write("statuses/alert.toml", 'name = "Alert"\n[behaviours.own_ear]')
    arena, shoot = field
    is_watched = arena.match.screen.is_watched
    arena.reload()
    arena.match.screen.is_watched = is_watched
    assert shoot() == []
    arena.match.apply_status(arena["g"], "alert")
    assert shoot() == [Fired]


def test_an_entity_hears_once_a_reload_gives_it_a_listener(field, workshop):
    arena, shoot = field
    assert shoot() == []
    workshop.write("buildings/gun.toml", 'name = "Gun"\n[behaviours.cannon]\n[behaviours.ear]')
    arena.reload()
    assert shoot() == [Landed]
