"""What a guest sees while its prediction is corrected, behind a slow link."""

import runpy
from collections import Counter
from pathlib import Path

import pytest

from cannonade_core.api import Command, Role, Setup
from cannonade_core.loading import Loader

Table = runpy.run_path(str(Path(__file__).parents[3] / "benchmarks" / "lagging.py"))["Table"]


@pytest.fixture
def seated(window, _only_renderer):
    """Gives a table, its guest and the guest's scene."""
    from cannonade_arcade.render import SceneView

    closing = []

    def seated(bot):
        content = Loader(search=False).reload()
        rules = {"ready_seconds": 0, "wall_seconds": 7, "gun_seconds": 4}
        table = Table(content, Setup("duel", 3, ("human", "knight"), rules=rules))
        guest = table.join(content, delay=0.4, jitter=0.15, bot=bot)
        table.start()
        view = SceneView(_only_renderer, guest.session.match, decorations=False)
        closing.extend((table, view))
        return table, guest, view

    yield seated
    for each in closing:
        each.close()


def frame(table, guest, view):
    table.frame()
    view.match, events, table.events[guest] = guest.session.match, table.events[guest], []
    view.update(table.frame_seconds, events, guest.session.fraction)


def test_models_and_trails_outlast_every_correction(seated, monkeypatch):
    from cannonade_arcade.render.scene.model_instance import ModelInstance

    table, guest, view = seated("knight")
    scene, drops = view.match_scene, Counter()
    monkeypatch.setattr(ModelInstance, "drop", lambda self, time: drops.update([self.pose.place]))
    frame(table, guest, view)
    standing, flying, seen = {}, {}, Counter()
    for _ in range(18 * 30):
        frame(table, guest, view)
        match, instances = view.match, scene.entity_models.instances
        assert view.match_scene is scene
        assert instances.keys() == {entity.id for entity in match.entities}
        before, standing = standing, {e.tile: (e.id, instances[e.id]) for e in match.entities}
        for tile in before.keys() & standing.keys():
            assert before[tile][1] is standing[tile][1]
            seen["renumbered walls"] += before[tile][0] != standing[tile][0]
        for tile in standing.keys() - before.keys() if before else ():
            assert drops.pop(standing[tile][1].pose.place) == 1
        assert not drops
        in_flight = scene.projectiles._in_flight
        before, flying = (
            flying,
            {(s.start, s.end): (s.id, in_flight[s.id]) for s in match.shots.values()},
        )
        for course in before.keys() & flying.keys():
            assert before[course][1] is flying[course][1]
            seen["renumbered shots"] += before[course][0] != flying[course][0]
    assert seen["renumbered walls"] and seen["renumbered shots"]


def test_a_refused_piece_goes_in_a_puff_of_dust(seated, monkeypatch):
    table, guest, view = seated(None)
    for _ in range(60):
        frame(table, guest, view)
    match, scene = view.match, view.match_scene
    tiles = ((x, z) for x in range(match.board.width) for z in range(match.board.depth))
    free = (Command(0, "place", tile) for tile in tiles if match.board.walls[tile] < 0)
    before = len(match.entities.owned_by(0, Role.SEALS))
    guest.session.command(next(command for command in free if match.judge(command) is None))
    placed = len(match.entities.owned_by(0, Role.SEALS)) - before
    table.host.session.paused = True
    frame(table, guest, view)
    puffs = []
    monkeypatch.setattr(scene.event_effects.particles, "burst", lambda *how, **_: puffs.append(how))
    for _ in range(30):
        frame(table, guest, view)
    own = [i for i in scene.entity_models.instances.values() if i.pose.seat == 0]
    assert len(own) == len(view.match.entities.owned_by(0))
    assert len(view.match.entities.owned_by(0, Role.SEALS)) == before
    assert [how[0] for how in puffs].count("dust") >= placed > 0
