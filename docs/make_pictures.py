"""Makes the pictures of the README and the docs from the running game.

    python docs/make_pictures.py

Without a display, put `xvfb-run -a -s "-screen 0 1280x720x24"` in front.
"""

import os
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from PIL import Image

from cannonade_arcade.app import App
from cannonade_arcade.audio import Audio
from cannonade_arcade.map_editor import open_map_editor
from cannonade_arcade.match.local_game import MatchOptions, launch_match
from cannonade_arcade.match.match_screen import MatchScreen
from cannonade_arcade.match.panels.game_panels import GamePanels
from cannonade_arcade.menu.main_menu import MainMenu
from cannonade_arcade.replays.viewer import open_viewer
from cannonade_arcade.screen import Screen
from cannonade_arcade.settings import Settings
from cannonade_arcade.startup import USUAL, open_window
from cannonade_arcade.ui import Ui, theme
from cannonade_core.api import Activity, Badge, Match, Role, Setup
from cannonade_core.formats.scenario import ScenarioDef
from cannonade_core.loading import Loader
from cannonade_core.sessions.local import LocalSession
from cannonade_core.sessions.playthrough import Playthrough
from cannonade_core.sessions.progress import Progress
from cannonade_core.sessions.recorded import RecordedSession
from cannonade_core.sessions.recordings.playback import Playback
from cannonade_core.sim.campaigns.entry import CampaignDef
from cannonade_core.sim.values.clock import TICKS_PER_SECOND, ticks

PICTURES = Path(__file__).resolve().parent / "pictures"
HONEY = PICTURES.parents[1] / "examples/honey"
DUEL = Setup("duel", players=("baron", "marshal"), map="fords")

PATCH = "mods/rapid/patches/base/buildings/cannon.toml"
GOOD = "health = { multiply = 2 }\n\n[behaviours.cannon]\nreload = 0.5\n"
MISTAKEN = GOOD + "damge = 15\n"


class Editor(Screen):
    """The file that is being saved, in a corner of the running match."""

    overlay = True

    def compose(self, ui: Ui) -> None:
        inside = ui.panel(ui.area.inset(20, 64).cut_left(400).cut_bottom(190), padding=16)
        ui.label(inside.cut_top(24, 8), PATCH, theme.SMALL_STRONG, theme.AMBER)
        for number, line in enumerate(Path(PATCH).read_text("utf-8").splitlines(), 1):
            row = inside.cut_top(25)
            ui.label(row.cut_left(26), str(number), theme.SMALL, theme.FAINT_INK)
            ui.label(row, line, theme.STRONG)


def in_the_thick_of_battle(app: App, setup: Setup, round: int, seeds: int) -> MatchScreen:
    """The busiest moment of several matches, so that retuned bots still give a good picture."""
    matches = (Match(app.catalog, replace(setup, seed=seed)) for seed in range(seeds))
    moments = (moment for match in matches for moment in battle_moments(match, round))
    _, match, seconds = max(moments, key=lambda moment: moment[0])
    match.take_events()
    screen = MatchScreen(app, LocalSession(match), GamePanels())
    app.show(screen)
    play(screen, seconds)
    return screen


def battle_moments(match: Match, round: int) -> Iterator[tuple[int, Match, float]]:
    """How much there is to see, the match as its battle began, and the seconds since."""

    def fighting() -> bool:
        return match.phase.round >= round and match.phase.activity == Activity.BATTLE

    match.advance(1_000_000, until=fighting)
    start = match.copy()
    match.advance(ticks(2.5))
    while not match.result and match.tick < start.tick + ticks(7):
        match.advance(1)
        shots = sum(shot.position(match.tick)[1] > 0.5 for shot in match.shots.values())
        guns = len(match.entities.with_role(Role.FIRES))
        badges = sum(isinstance(mark, Badge) for mark in match.marks())
        yield 2 * shots + guns - 3 * badges, start, (match.tick - start.tick) / TICKS_PER_SECOND


def play(screen: MatchScreen, seconds: float) -> None:
    for _ in range(ticks(seconds)):
        screen.update(1 / TICKS_PER_SECOND)


def write(path: str, text: str) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, "utf-8")


def save(picture: Image.Image, name: str) -> None:
    """With a palette, which makes a file a third of the size."""
    picture = picture.resize(USUAL, Image.Resampling.LANCZOS)
    palette = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3)
    PICTURES.mkdir(exist_ok=True)
    picture.quantize(palette=palette, dither=Image.Dither.NONE).save(PICTURES / name, optimize=True)
    print(PICTURES / name)


def picture_the_campaign(app: App) -> None:
    playthrough = Playthrough(app.catalog.get(CampaignDef, "coast"), Progress())
    setup = replace(playthrough.setup("leviathan", 0), players=("knight",))
    in_the_thick_of_battle(app, setup, round=3, seeds=3)
    save(app.picture(), "campaign.png")


def picture_the_viewer(app: App) -> None:
    match = Match(app.catalog, replace(DUEL, seed=2, map="oasis"))
    session = RecordedSession(match, app.content)
    while not match.result:
        session.advance(1)
    playback = Playback(session.recorder.close(match), app.content)
    battles = (s for s in playback.recording.snapshots if s.activity == Activity.BATTLE)
    viewer = open_viewer(app, playback)
    app.show(viewer)
    viewer.panels.seek(next(s.tick for s in battles if s.round == 6))
    play(viewer, 4)
    save(app.picture(), "replay.png")


def picture_the_workbench(app: App) -> None:
    write("mods/mortar/mod.toml", 'id = "mortar"\nversion = "1.0.0"\n')
    scenario = app.catalog.get(ScenarioDef, "heavy_vs_cannons")
    layout = scenario.layout(app.catalog)
    setup = Setup(scenario.mode, 1, (), scenario.width, scenario.depth, layout=layout)
    screen = launch_match(app, MatchOptions(setup, kept=False))
    screen.loop_from_here(10)
    for damage in (6, 14):
        play(screen, 0.6)
        write("mods/mortar/patches/base/buildings/cannon.toml", f"behaviours.cannon.{damage = }")
        app.mods.reload(asked=False)
    play(screen, 4.4)
    app.notifications.update(60)
    save(app.picture(), "workbench.png")


def make_pictures() -> None:
    write("mods/rapid/mod.toml", 'id = "rapid"\nversion = "1.0.0"\n')
    window, settings = open_window(USUAL), Settings(quality="high")
    app = App(window, Loader(), MainMenu, settings=settings, audio=Audio(lambda: None))
    picture_the_campaign(app)
    picture_the_viewer(app)
    open_map_editor(app, "pass")
    app.top.update(0.1)
    save(app.picture(), "editor.png")
    screen = in_the_thick_of_battle(app, DUEL, round=5, seeds=8)
    save(app.picture(), "game.png")

    for text in (GOOD, MISTAKEN):
        write(PATCH, text)
        app.mods.reload(asked=False)
        play(screen, 0.3)
    guns = screen.match.entities.owned_by(0, Role.FIRES)
    x, z = guns[0].centre
    screen.view.camera.look_at(x - 2, z + 3, 2.2)
    screen.view.camera.settle()
    app.push(Editor(app))
    save(app.picture(), "reload.png")
    shutil.rmtree("mods/rapid")
    app.mods.reload(asked=False)
    picture_the_workbench(app)
    shutil.rmtree("mods/mortar")
    shutil.copytree(HONEY, "mods/honey")
    app.mods.reload(asked=False)
    in_the_thick_of_battle(app, Setup("honey_war", players=("queen", "queen")), round=2, seeds=3)
    app.notifications.update(60)
    save(app.picture(), "honey.png")
    app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CANNONADE_HOME"] = str(Path(folder, "home"))
        os.chdir(folder)
        make_pictures()
        os.chdir(PICTURES)  # Windows cannot delete the current folder.
