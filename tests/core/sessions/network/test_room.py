import socket
from dataclasses import replace

import pytest

from cannonade_core import home
from cannonade_core.api import Setup, SetupError
from cannonade_core.loading import Loader
from cannonade_core.sessions.network import limits
from cannonade_core.sessions.network.guest import file_cache
from cannonade_core.sessions.network.guest import room as guest_room
from cannonade_core.sessions.network.wire.invite import Address, Invite, NetworkError


def ending(table, guest, within=7):
    table.until(lambda: guest.status == "ended", within)
    return str(guest.reason)


def test_the_lobby_has_seats_marks_and_a_chat_of_plain_text(open_table, plain):
    table = open_table(players=("human", "human"), name="Host")
    guest, host = table.join(plain), table.host
    table.until(lambda: guest.content)
    table.run(0.2)
    assert str(host.why_not_start()) == "Waiting for Guest 1 to be ready"
    guest.set_ready(True)
    guest.say("{oops.__class__}\x1b[2J\nhello\u202e")
    guest.sit(0)
    table.run(0.2)
    assert (host.why_not_start(), guest.seat) == (None, 1)
    assert [(s.name, s.words) for s in guest.chat] == [("Guest 1", "{oops.__class__} [2J hello")]
    host.set_up(Setup("ai4", players=("human", "knight", "human"), teams=(1, 2, 1, 2)))
    table.run(0.2)
    assert (guest.seat, guest.lobby.members[1].ready) == (2, False)
    assert [seat.team for seat in host.start().match.seats] == [0, 1, 0, 1]
    with pytest.raises(SetupError, match="nobody to beat"):
        host.set_up(Setup("duel", teams=(1, 1)))


def test_each_refusal_comes_quickly_in_plain_words(open_table, plain, monkeypatch):
    table = open_table()
    assert "invite is wrong" in ending(table, table.join(plain, secret=bytes(12)))
    assert "Another host" in ending(table, table.join(plain, fingerprint=bytes(18)))
    with socket.create_server(("127.0.0.1", 0)) as mute:
        address = Address(*mute.getsockname())
        assert "Nobody answers" in ending(table, table.join(plain, address=address))
    assert "Nobody answers" in ending(table, table.join(plain, address=address))
    with monkeypatch.context() as patch:
        patch.setattr(guest_room, "engine_version", lambda: "0.9")
        assert "and you have 0.9" in ending(table, table.join(plain))
    first = table.join(plain)
    table.until(lambda: first.content)
    assert "room is full" in ending(table, table.join(plain))


def test_a_refusal_for_a_limit_names_it(open_table, plain, monkeypatch):
    table = open_table()
    monkeypatch.setattr(limits, "MOST_FILES", 100)
    assert ending(table, table.join(plain)).endswith("The limit is 256 MiB in 100 files")
    monkeypatch.setattr(limits, "MOST_MEMBERS", 1)
    assert "It holds 1 people" in ending(table, table.join(plain, watch=True))


def test_a_removed_guest_cannot_come_back_and_the_others_can(open_table, plain):
    table = open_table(players=("human", "human"))
    rude, kind = table.join(plain), table.join(plain)
    table.start()
    old = table.host.invite
    table.host.remove(rude.member)
    assert ending(table, rude) == "The host has removed you"
    table.proxies[kind].cut()
    table.run(2)
    assert (kind.status, kind.session.why_no_commands()) == ("joined", None)
    file_cache.remember_token(old.fingerprint, rude._token)
    assert "no longer good" in ending(table, table.join(plain, secret=old.secret))


def test_only_files_in_play_are_sent_encrypted_into_the_cache(open_table, plain, host_mod):
    hut = 'name = "A hut with a long and telling name"'
    table = open_table(host_mod({"buildings/hut.toml": hut, "notes.txt": "private"}))
    guest = table.join(plain)
    table.until(lambda: guest.content)
    assert guest.content.catalog.digest == table.host.content.catalog.digest
    cached = {path.read_text() for path in file_cache.folder().glob("?" * 64)}
    assert cached == {hut, 'id = "gift"\nversion = "1.2"'}
    assert not list((home.user_folder() / "mods").glob("*"))
    assert table.host.invite.secret.hex().encode() not in table.proxies[guest].passed
    [gift] = guest.files.keepable()
    guest.files.keep(gift)
    assert "gift:hut" in Loader().reload().catalog.entries["buildings"]


def test_a_cached_file_that_was_cut_short_is_not_used_and_is_mended():
    file_cache.write(b"whole")
    [path] = file_cache.folder().iterdir()
    path.write_bytes(b"who")
    assert file_cache.read(path.name) is None
    file_cache.write(b"whole")
    assert file_cache.read(path.name) == b"whole"


def test_python_is_never_sent_and_the_guest_is_told_what_to_get(open_table, plain, host_mod):
    table = open_table(host_mod({"__init__.py": "SECRET = 1"}))
    assert ending(table, table.join(plain)).endswith("Get the mod gift 1.2.")
    assert not any(b"SECRET" in data for data in table.host.shared.files.values())


def test_a_guests_own_mods_are_set_aside(open_table, plain, host_mod):
    table = open_table()
    guest = table.join(host_mod({"patches/base/buildings/wall.toml": "health = 999"}))
    table.until(lambda: guest.content)
    assert guest.content.catalog.digest == plain.catalog.digest


def test_an_invite_survives_a_chat_program_and_a_cut_one_is_refused(open_table):
    invite = replace(open_table().host.invite, address=Address("::1", 7), room="0123456789abcdef")
    text = str(invite)
    assert Invite.parse(f"join me: <{text[:30]}\n{text[30:]}>!") == invite
    with pytest.raises(NetworkError, match="no whole invite"):
        Invite.parse(text[:-1])
