"""Two games meet by an invite, and are worked through their windows' events."""

import socket

from cannonade_core.api import Activity, BuildingDef, Command, Role


def match_of(game):
    return game.app.stack[0].match_screen.match


def wall_health(game):
    return match_of(game).catalog.get(BuildingDef, "base:wall").health


def walls(game, seat):
    return {wall.tile for wall in match_of(game).entities.owned_by(seat, Role.SEALS)}


def place(game, seat):
    """Click where the seat's piece fits, and return the tiles that it took in that same frame."""
    match, before = match_of(game), walls(game, seat)
    depth = match.board.depth
    tiles = ((x, z) for z in range(depth // 2, depth) for x in range(match.board.width))
    tile = next(
        t for t in tiles if match.judge(Command(seat, "place", t)) is None and t not in before
    )
    game.click(game.at(tile))
    return walls(game, seat) - before


def shorten_the_clocks(friends):
    with friends.at(friends.host) as host:
        for clock in ("Time for walls", "Time for guns", "Time for battle"):
            while host.screen._terms._seconds.get(clock.split()[-1]) != 5:
                host.click(clock)
        host.wait(0)


def test_two_games_meet_play_a_round_and_both_take_a_save(friends):
    host, guest = friends.host, friends.guest
    friends.open_room()
    friends.join()
    shorten_the_clocks(friends)
    with friends.at(guest):
        guest.click("Chat")
        guest.type("Hello {name} <b>")
        guest.press("enter")
    friends.until(lambda: host.sees("Hello {name} <b>") and guest.sees("5 s"))
    assert host.sees("Bo has joined.")
    assert guest.sees("You are a guest of Ada {0}")
    friends.start()
    assert wall_health(guest) == wall_health(host) == 55
    assert guest.app.catalog is not guest.app.content.catalog

    friends.until(lambda: match_of(host).phase.activity == Activity.BUILD, step=0.2)
    friends.until(lambda: match_of(guest).phase.activity == Activity.BUILD, step=0.03)
    with friends.at(guest):
        placed = place(guest, 1)
    assert placed
    friends.until(lambda: placed <= walls(host, 1), step=0.03)
    friends.until(lambda: 1 in [cursor.seat for cursor in host.screen.view.cursors])
    with friends.at(host):
        host.press("enter")
        host.type("Watch this")
        host.press("enter")
        host.save("gift/patches/base/buildings/wall.toml", "health = 77")
    friends.until(lambda: wall_health(guest) == wall_health(host) == 77)
    assert guest.sees("Watch this")
    assert guest.sees("Ada {0}")

    friends.until(lambda: match_of(host).phase.round == 2, step=0.2)
    with friends.at(host):
        host.press("escape")
    friends.until(lambda: guest.sees("The host holds the match"))
    session = guest.screen.session
    assert session.confirmed.state_hash() == match_of(host).state_hash()
    assert session.mendings == 0
    assert not (guest.home / "mods" / "gift.zip").exists()

    with friends.at(host):
        host.press("escape")
        match_of(host).finish([0])
        # No command led to this end, so only a snapshot can tell the guest of it.
        host.app.stack[0].room.guests[0].wants_state = True
    friends.until(lambda: host.sees("Rematch") and guest.sees("Rematch"), step=0.25)
    for game in (host, guest):
        with friends.at(game):
            game.wait(2, step=2)
            game.click("Rematch")
    friends.until(lambda: guest.app.stack[0].match_screen)
    assert match_of(guest).setup == match_of(host).setup != session.match.setup
    for game in (host, guest):
        assert len(list((game.home / "recordings" / "automatic").glob("*.cannonade"))) == 2
        assert not game.app.progress_file.progress.model_dump(exclude_defaults=True)


def test_when_the_host_goes_the_guest_may_keep_its_mod_and_host_on(friends):
    host, guest = friends.host, friends.guest
    friends.open_room()
    friends.join()
    friends.start()
    friends.until(lambda: match_of(host).tick > 60, step=0.2)
    tick = match_of(host).tick
    with friends.at(host):
        host.app.to_menu()
    friends.until(lambda: guest.sees("The host has closed the room"))
    assert guest.app.catalog is guest.app.content.catalog
    with friends.at(guest):
        guest.click("Close")
        guest.click("Recordings")
        guest.wait(0.2)
        guest.click("Host on")
        guest.wait(0)
        while not guest.sees("This machine alone"):
            guest.click("Your address")
        guest.click("Open the room")
        guest.wait(0)
        guest.click("Copy")
    friends.host, friends.guest = guest, host
    with friends.at(host):
        host.click("Join a game")
        host.click("Paste")
        host.click("Join")
    friends.until(lambda: len(host.app.stack) == 1)
    friends.start()
    friends.host, friends.guest = host, guest
    assert (guest.screen.session.seats, host.screen.session.seats) == ([1], [0])
    assert match_of(guest).tick == tick
    assert wall_health(guest) == 55


def test_a_removed_guest_is_told_so_and_may_keep_the_hosts_mod(friends):
    host, guest = friends.host, friends.guest
    friends.open_room()
    friends.join()
    with friends.at(host):
        host.click("Mods in play")
        assert host.sees("patches/base/buildings/wall.toml")
        host.click("Back")
        host.click("Remove")
    friends.until(lambda: guest.sees("The host has removed you"))
    with friends.at(guest):
        guest.click("Keep…")
        guest.click("Keep")
        assert guest.app.catalog.get(BuildingDef, "base:wall").health == 55
        guest.click("Close")
        guest.click("Join a game")
        guest.click("Join")
    friends.until(lambda: guest.sees("That invite is wrong"))


def test_a_guest_sees_each_mode_and_has_a_seat_again_after_one_with_too_few(friends):
    from cannonade_arcade.screens.modes import listed_modes

    host, guest = friends.host, friends.guest
    friends.open_room()
    friends.join()
    room, seats = guest.screen.room, set()
    for _ in listed_modes(host.app.catalog):
        with friends.at(host):
            host.click("Mode")
            host.wait(0)
        friends.until(lambda: room.lobby.setup.mode == host.screen.room.lobby.setup.mode)
        mode = host.app.catalog.entries["modes"][room.lobby.setup.mode]
        assert guest.sees(mode.name) and host.sees(mode.name)
        assert room.seat == (1 if len(mode.seats) > 1 else None)
        seats.add(len(mode.seats))
    assert seats >= {1, 2, 4}


def test_a_cut_link_is_told_at_both_ends_and_the_host_can_end_the_match(friends):
    host, guest = friends.host, friends.guest
    friends.open_room()
    friends.join()
    friends.start()
    guest.app.stack[0].room.connection.link.close("cut")
    friends.until(lambda: guest.sees("The connection is lost"))
    friends.until(lambda: guest.sees("You are back") and host.sees("Bo is back."))
    with friends.at(host):
        host.press("escape")
        for label in ("Your room…", "End the match…", "End it"):
            host.click(label)
    friends.until(lambda: guest.sees("The host has ended the match"))
    assert guest.sees("I am ready") and host.sees("Waiting for Bo to be ready")


def test_a_relay_is_remembered_and_a_wrong_address_gets_plain_words(game):
    game.click("Host a game")
    game.click("Through a relay")
    game.click("The relay")
    game.window.set_clipboard_text("127.0.0.1\n")
    game.press("ctrl+v", "enter")
    assert game.sees("An address is a name and a port")
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        game.type(f":{unheard.getsockname()[1]}")
        game.press("enter")
    assert game.sees(f"Nobody answers at {game.app.settings.relay}")
    assert game.app.settings.relay.startswith("127.0.0.1:")


def test_a_sweep_of_the_mouse_stays_within_the_hosts_pace(friends):
    host, guest = friends.host, friends.guest
    friends.open_room()
    friends.join()
    host.screen._choose_mode("classic:classic")
    friends.until(lambda: guest.sees("Classic"))
    friends.start()
    friends.until(lambda: any(c.button == "point" for c in match_of(guest).controls(1)), step=0.1)
    person = guest.screen.people.all[0]
    person.device = person.devices[-1]
    for step in range(90):
        person.tile = 5 + step % 20, 5
        for game in (guest, host):
            game.app.update(1 / 60)
    assert 0 < guest.screen.session._orders <= 20


def test_each_chooses_a_theme_for_their_own_screen(friends):
    friends.open_room()
    friends.join()
    with friends.at(friends.guest) as guest:
        guest.click("Theme")
        guest.click("Theme")
    friends.start()
    shown = [game.app.stack[0].match_screen.view.scene.theme.id for game in (friends.host, guest)]
    assert shown == ["base:meadow", "base:winter"]
