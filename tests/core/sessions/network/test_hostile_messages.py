import json
import sys
from hashlib import sha256

from hypothesis import given, settings
from hypothesis import strategies as st

from cannonade_core import home
from cannonade_core.api import Command
from cannonade_core.sessions.network import limits
from cannonade_core.sessions.network.guest import file_cache
from cannonade_core.sessions.network.host.shared_content import parts_of
from cannonade_core.sessions.network.wire import messages

NUMBERS = st.sampled_from([0, 1, 2, 7, 40, -1, 2**31 - 1, 2**70, 0.5])
WORDS = st.sampled_from(["", "place", "turn", "fire", "win", "ready", "human", "\ud800", "{0}"])
TILES = st.lists(NUMBERS, min_size=2, max_size=2) | st.none()
ANYTHING = st.recursive(NUMBERS | WORDS | st.none(), lambda inner: st.lists(inner, max_size=3))


def shaped(kind, **fields):
    whole = st.fixed_dictionaries({"type": st.just(kind), **fields})
    return whole.map(lambda message: json.dumps(message).encode())


FROM_GUESTS = st.one_of(
    shaped(
        "order",
        game=st.just(1),
        number=NUMBERS,
        tick=NUMBERS,
        action=WORDS,
        tile=TILES,
        value=NUMBERS | WORDS,
        seat=st.just(1),
    ),
    shaped("sit", seat=NUMBERS),
    shaped("say", words=WORDS),
    shaped("point", tile=TILES),
    shaped("loaded", content=NUMBERS),
    shaped("want", digests=st.just(["0" * 64]) | ANYTHING),
    shaped("ping", sent=NUMBERS),
    shaped("out of step"),
    shaped("hello", release=WORDS, engine=WORDS, secret=WORDS, name=WORDS),
    shaped("steps", tick=NUMBERS),
    st.binary(max_size=20),
    st.just(b"[" * 5000),
)


def test_no_message_from_a_guest_harms_the_host_or_the_match(open_table, plain, in_step):
    table = open_table(players=("human", "human"), wall_seconds=3600)
    rogue, honest = table.join(plain), table.join(plain)
    table.start()

    @settings(max_examples=60)
    @given(st.lists(FROM_GUESTS, min_size=1, max_size=6))
    def send(lines):
        table.until(lambda: rogue.status == "joined")
        for line in lines:
            rogue.connection.link.send(line)
        table.run(0.1)

    send()
    match = table.host.session.match
    assert {command.seat for _, command in match.log} <= {rogue.seat}
    assert (match.problems, match.result, honest.session.mendings) == ([], None, 0)
    assert in_step(table, honest)


def test_a_guests_pace_is_limited_and_an_endless_line_ends_its_link(open_table, plain):
    table = open_table()
    guest = table.join(plain)
    table.start()
    table.run(1)
    for _ in range(100):
        guest.session.command(Command(0, "turn"))
    table.run(1)
    assert 0 < len(table.host.session.match.log) <= 2 * limits.COMMANDS_A_SECOND
    link = guest.connection.link
    link.send(b" " * (limits.GUEST_LINE_BYTES + 1) + messages.Say(words="hi").line())
    table.run(0.5)
    assert (link.ended, list(table.host.chat)) == ("cut", [])


MANIFEST = b'id = "evil"\nversion = "1"'
CODE = b"import sys\nsys.modules['pwned'] = sys"
PATHS = st.sampled_from(
    ["__init__.py", "../x.toml", "/x.toml", "C:\\x", "a.PY ", "buildings/x.toml"]
)
COMMANDS = st.lists(st.tuples(NUMBERS, NUMBERS, WORDS, TILES, NUMBERS | WORDS), max_size=2)
FROM_HOSTS = st.one_of(
    st.tuples(PATHS, st.sampled_from([None, "abc"])),
    shaped("steps", tick=NUMBERS, commands=COMMANDS, speed=NUMBERS, done=NUMBERS),
    shaped(
        "state",
        game=NUMBERS,
        setup=st.fixed_dictionaries({"mode": st.sampled_from(["duel", "no"]), "width": NUMBERS}),
        contents=st.just([0]),
        saved=ANYTHING,
    ),
    shaped("reload", content=NUMBERS),
    shaped("reseat", seat=NUMBERS, player=WORDS),
    shaped("part", digest=st.just("../../x") | st.just("0" * 64), base64=WORDS),
    shaped("welcome", member=NUMBERS, token=st.just("../../x") | WORDS),
    st.binary(max_size=20),
)


def evil_mod(table, path, code_digest):
    files = {"mod.toml": MANIFEST, path: CODE}
    listed = {name: (sha256(data).hexdigest(), len(data)) for name, data in files.items()}
    mod = messages.ListedMod(id="evil", version="1", code_digest=code_digest, files=listed)
    yield messages.FileList(content=9, mods=(*table.host.shared.list.mods, mod)).line()
    for name, data in files.items():
        yield from parts_of(listed[name][0], data)


def test_no_message_from_a_host_runs_code_or_writes_outside_the_cache(open_table, plain):
    table = open_table(players=("dormant", "dormant"), wall_seconds=3600)
    table.start()
    guests = []

    @settings(max_examples=16)
    @given(FROM_HOSTS)
    def send(message):
        if not guests or guests[-1].status == "ended":
            guests.append(table.join(plain, watch=True))
            table.until(lambda: guests[-1].session)
        for line in [message] if isinstance(message, bytes) else evil_mod(table, *message):
            table.host.guests[-1].send(line)
        table.run(0.1)

    send()
    written = [path for path in home.user_folder().rglob("*") if path.is_file()]
    assert {path.parent for path in written} <= {file_cache.folder()}
    assert {"pwned", "cannonade_evil"}.isdisjoint(sys.modules)
    assert any(guest.status == "ended" for guest in guests)
