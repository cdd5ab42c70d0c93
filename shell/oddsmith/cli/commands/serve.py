"""`oddsmith serve`."""

import socket
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

import click

from oddsmith.cli.command import Command
from oddsmith.cli.options import adjustment_options, kb_argument, planning_options
from oddsmith.cli.output import show_notice
from oddsmith.errors import OddsmithError
from oddsmith.formats.loading import load


@click.command("serve", Command, common="--host --port --log")
@kb_argument
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="Listen here. The default serves this machine alone, and 0.0.0.0 its whole network.",
)
@click.option(
    "--port",
    default=8000,
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The default is 8000, and 0 takes any free port.",
)
@click.option("--log", metavar="FILE", help="Append each finished consultation to this file.")
@click.option(
    "--allow-host",
    metavar="NAME",
    multiple=True,
    help="Also answer to this domain name, as behind a proxy. Repeatable.",
)
@planning_options
@adjustment_options
def command(
    kb_name: str, host: str, port: int, allow_host: tuple[str, ...], **keywords: Any
) -> None:
    """Serve the consultation as a web page, with a JSON API.

    It has no accounts: whoever can reach it can use it.

    \b
    Example:
      oddsmith serve car_wont_start
      oddsmith serve chest_pain --port 8080 --log cases.jsonl
    """
    import uvicorn

    from oddsmith.web.app import web_app

    app = web_app(load(kb_name), allow_host=(*allow_host, host, socket.gethostname()), **keywords)
    with _listening(host, port) as listener:
        address, port = listener.getsockname()[:2]
        if not ip_address(address).is_loopback:
            show_notice(
                f"--host {host} opens this to the network, with no accounts and no encryption: "
                "whoever can reach it can read the knowledge base and add to any log",
                "warning",
            )
        name = socket.gethostname() if ip_address(address).is_unspecified else host
        click.echo(f"Serving at http://{f'[{name}]' if ':' in name else name}:{port}/")
        show_notice("Ctrl+C stops it")
        config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=5)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listening(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise OddsmithError(
            f"cannot listen on {host}, port {port}: {cause}", "give another --port or --host"
        ) from None
    # Without this, each reply would wait some 40 ms between its headers and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
