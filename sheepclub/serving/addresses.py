"""The addresses at which other devices can reach this one."""

import socket
from ipaddress import IPv4Address, ip_address

import ifaddr

from games.rules.errors import Refused

# Bridges and tunnels, which phones in the same room cannot reach.
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale")


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise Refused(f"A port is a number from 0 to 65535, not {port}.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=host == "::"
        )
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise Refused(
            f"Cannot listen on {host} port {port}: {cause}. Choose another with --host or --port."
        ) from error


def reachable_hosts(host: str) -> list[str]:
    """What others can put in a URL to reach a server on `host`, the likeliest first."""
    try:
        address = ip_address(host)
    except ValueError:
        return [] if host == "localhost" else [host]
    if address.is_unspecified:
        return _own_addresses()
    return [] if address.is_loopback else [in_url(host)]


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def own_names() -> list[str]:
    name = socket.gethostname().lower()
    return [name, f"{name.partition('.')[0]}.local"]


def _own_addresses() -> list[str]:
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS), IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    found.sort(key=lambda each: (each[0], each[1].is_link_local, not each[1].is_private))
    return [str(address) for _is_virtual, address in found if not address.is_loopback]
