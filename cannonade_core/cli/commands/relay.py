"""`cannonade relay`: pass encrypted bytes between hosts and guests who cannot reach each other."""

from contextlib import suppress
from typing import Annotated

import typer

from cannonade_core.cli.network_options import address_from
from cannonade_core.cli.options import Format, FormatOption
from cannonade_core.cli.output import Failed, print_json, say


def register(app: typer.Typer) -> None:
    """Add the command."""
    app.command("relay")(relay)


def relay(
    listen: Annotated[
        str, typer.Option(metavar="HOST:PORT", help="0.0.0.0:7778 opens it to other machines.")
    ] = "127.0.0.1:7778",
    format: FormatOption = Format.TEXT,
) -> None:
    """Run a relay for players behind routers. It holds no content, and cannot read what passes."""
    import asyncio

    from cannonade_core.sessions.network.wire.invite import Address
    from cannonade_core.sessions.network.wire.relay import Relay

    address = address_from("--listen", listen)

    async def run() -> None:
        try:
            server = await asyncio.start_server(
                Relay().serve, address.host, address.port, backlog=1024
            )
        except (OSError, UnicodeError) as error:
            raise Failed(f"cannot listen on {address}: {error}") from None
        bound = Address(address.host, server.sockets[0].getsockname()[1])
        if format == Format.JSON:
            print_json({"address": str(bound)})
        else:
            say(f"The relay is at {bound}. Ctrl+C ends it.")
        await asyncio.Event().wait()

    with suppress(KeyboardInterrupt):
        asyncio.run(run())
