"""The addresses at which other devices can reach this one."""

import re
import socket
from ipaddress import IPv4Address, ip_address

import ifaddr

from games.rules.errors import Refused

# Bridges and tunnels, which phones in the same room cannot reach. Linux and macOS give an adapter
# a short name. Windows gives a description, such as "VirtualBox Host-Only Ethernet Adapter".
VIRTUAL_ADAPTER = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|hyper-v virtual|virtualbox|vmware|parallels|loopback"
    r"|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|nordlynx|anyconnect|pangp|fortinet"
    r"|juniper|sonicwall|check point|cloudflare",
    re.IGNORECASE,
)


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
        (_is_virtual(adapter.nice_name, each.nice_name), IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    # Windows lists an unplugged adapter too, with a link-local address.
    found.sort(key=lambda each: (each[1].is_link_local, each[0], not each[1].is_private))
    return [str(address) for _virtual, address in found if not address.is_loopback]


def _is_virtual(*names: str) -> bool:
    return any(VIRTUAL_ADAPTER.search(name) for name in names)
