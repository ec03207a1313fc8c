"""Running the app as a server of its own."""

import gc
import os
import socket
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from ipaddress import ip_address, ip_network

import click
import ifaddr
import uvicorn

import pyramidkit as pk
from pyramidkit.cli import find_game, printable

from ._app import create_app
from ._isolation.watchdog import interrupt_waits
from ._limits import read_limits
from ._protocols import PatchesCompressed, impatient_http


def serve(
    games: Sequence[str],
    host: str,
    port: int,
    store: str,
    origins: Sequence[str],
    public_url: str | None,
    proxies: Sequence[str],
    settings: Sequence[str],
    metrics: bool,
) -> None:
    limits, trusted = read_limits(settings), _trusted(proxies)
    with _listen(host, port) as listener, ExitStack() as stack:
        app = create_app(
            games=[find_game(name) for name in games] or None,
            store=store,
            origins=origins,
            limits=limits,
            public_url=public_url,
            metrics=metrics,
        )
        database = app._store.database
        database.start_serving()  # so that a refusal is a short message, and comes first
        stack.callback(database.stop_serving)
        address, port = listener.getsockname()[:2]
        everywhere = ip_address(address).is_unspecified
        if everywhere:
            address = "::1" if ":" in address else "127.0.0.1"
        click.echo(f"Serving on {_url(address, port)}")
        if everywhere and (lan := lan_address()):
            app._service.lan_url = _url(lan, port)
            click.echo(f"Other devices can open {app._service.lan_url}")
        click.echo(printable(f"Tables are kept in {database.name}. Press Ctrl+C to stop."))
        for failure in pk.installed().failures:
            click.echo(printable(f"Failed to load {failure}"), err=True)
        config = uvicorn.Config(
            app,
            lifespan="on",
            # A table's id is all that it takes to sit down, so addresses stay out of the log.
            access_log=False,
            log_level="warning",
            server_header=False,
            forwarded_allow_ips=trusted,
            http=impatient_http(limits.request_seconds + 1),  # after the app has said why
            ws=PatchesCompressed,
            ws_max_size=limits.body_bytes,
            timeout_graceful_shutdown=3,
        )
        _tune_process(limits.sockets)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def lan_address() -> str | None:
    """The address by which other devices most likely reach this machine."""
    found = [
        (adapter.nice_name.lower(), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not (ip_address(ip.ip).is_loopback or ip_address(ip.ip).is_link_local)
    ]
    virtual = ("docker", "br-", "bridge", "veth", "vir", "vbox", "vm", "tun", "utun", "hyper-v")
    found.sort(key=lambda each: (each[0].startswith(virtual), not each[1].startswith("192.168.")))
    return found[0][1] if found else None


def _trusted(proxies: Sequence[str]) -> list[str] | None:
    """IPv4 networks also as a socket on ``::`` sees them. None leaves it to the variable."""
    if not proxies and "FORWARDED_ALLOW_IPS" in os.environ:
        return None
    try:
        networks = [ip_network(each, strict=False) for each in proxies or ("127.0.0.1", "::1")]
    except ValueError as error:
        raise pk.BadInput(
            f"--trust-proxy takes the likes of 10.0.0.7 or 10.0.0.0/8: {error}"
        ) from None
    mapped = (f"::ffff:{n.network_address}/{96 + n.prefixlen}" for n in networks if n.version == 4)
    return [*map(str, networks), *mapped]


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=both
        )
    except (OSError, TypeError) as error:
        advice = "choose another --port or --host"
        raise pk.BadInput(f"cannot listen on {host}:{port}: {error}; {advice}") from None
    # Connections inherit this. Without it, the second of two messages can wait for 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def _tune_process(sockets: int) -> None:
    interrupt_waits()
    # Each time that the event loop wakes, it waits this long for a bot that is thinking.
    sys.setswitchinterval(0.0002)
    # Each view makes many short-lived lists, and by default collecting takes an eighth of the time.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * sockets if hard == resource.RLIM_INFINITY else min(2 * sockets, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
