import pytest

from cannonade_core.sessions.network.wire.invite import Invite

INVITE = "cannonade:127.0.0.1:7777/AbCd-fGhIjKl_nOpQrStUvWxYz0123456789--Cd"


@pytest.mark.parametrize(
    "pasted",
    [
        f"Join me: <{INVITE}>.",
        f"\ufeff`{INVITE}`\r\n",
        f"> {INVITE[:40]}\r\n> {INVITE[40:]}",
        INVITE.replace("/", "/\u200b").replace("Kl", "K\u00adl"),
        INVITE.replace("_", "\\_"),
        "C" + INVITE[1:],
    ],
)
def test_an_invite_is_found_as_chats_and_mail_pass_it_on(pasted):
    assert str(Invite.parse(pasted)) == INVITE
