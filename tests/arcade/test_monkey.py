"""Random clicks and keys on every screen. MONKEY_STEPS=20000 makes it a long run."""

import os
import random

import pytest

STEPS = int(os.environ.get("MONKEY_STEPS", "250"))
KEYS = [
    *"wasdxyzcbqerfmk1234",
    *["up", "down", "left", "right", "enter", "space", "tab", "shift+tab", "escape"] * 2,
    *["backspace", "delete", "period", "equal", "minus", "f2", "f5", "ctrl+z", "ctrl+y"],
]
BUTTONS = ["a", "b", "x", "start", "back", "up", "down", "left", "right", "leftshoulder"]
# These would leave the window, or start processes that outlast the test.
SPARED = ("Quit", "Full screen", "Quality", "Open folder", "Open my mods folder", "Run")


@pytest.mark.parametrize("start", ["menu", "Settings", "Mods", "Sandbox", "practice", "classic"])
def test_nothing_that_is_pressed_makes_the_game_fail(game, start, monkeypatch):
    rolls, pad, app = random.Random(start), game.plug_in(), game.app
    monkeypatch.setattr("cannonade_arcade.seeds.random", rolls)
    register = app.ui.widget
    monkeypatch.setattr(app.ui, "widget", lambda c, *a: c.label not in SPARED and register(c, *a))

    def begin():
        app.show(type(menu)(app, backdrop=False))
        game.wait(0)
        if start.istitle():
            game.click(start)
        elif start != "menu":
            game.play(start, *["human"] * rolls.randint(1, 2))

    def anywhere():
        return rolls.uniform(-20, app.ui.area.width + 20), rolls.uniform(-20, 740)

    def a_control():
        controls = app.laid_out().focus.widgets
        return rolls.choice(controls).rect.centre if controls else anywhere()

    moves = [
        lambda: game.click(a_control()),
        lambda: game.click(a_control()),
        lambda: game.click(anywhere(), rolls.choice(["left", "left", "right"])),
        lambda: game.drag(anywhere(), anywhere(), button=rolls.choice(["left", "middle", "right"])),
        lambda: game.wheel(anywhere(), rolls.uniform(-4, 4)),
        lambda: game.press(rolls.choice(KEYS)),
        lambda: game.press(rolls.choice(KEYS)),
        lambda: game.hold(rolls.choice(["up", "left", "d", "space"])),
        lambda: game.type(rolls.choice(["7", "é", "../", "{0}", "城"])),
        lambda: pad.tap(rolls.choice(BUTTONS)),
        lambda: game.wait(rolls.choice([0.02, 0.3, 2]), step=2),
        lambda: rolls.random() < 0.2 and game.send("on_deactivate"),
    ]
    menu, seen = game.screen, set()
    for step in range(STEPS):
        if step % 125 == 0:
            begin()
        rolls.choice(moves)()
        game.wait(0.02)
        seen.add(type(game.screen))
        if step % 125 == 124:
            game.picture()
    assert len(seen) > 1
    assert [problem for problem in app.problems if problem.severity == "error"] == []
