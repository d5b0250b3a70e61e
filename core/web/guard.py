"""Which hosts may be contacted: public ones, and those that the user's settings name."""

import socket
from collections.abc import Collection
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx2

from core.errors import InputError, NetworkFault

USUAL_PORTS = {"http": 80, "https": 443}
_NAT64 = ip_network("64:ff9b::/96")


class Refused(InputError):
    pass


def resolve(host: str) -> list[str]:
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(entry[4][0]) for entry in found))


def is_public(text: str) -> bool:
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        if address in _NAT64:
            address = IPv4Address(address.packed[-4:])
        elif address.is_site_local:
            return False
        else:
            address = address.ipv4_mapped or address.sixtofour or address
    return address.is_global and not (address.is_multicast or address.is_reserved)


def checked_addresses(url: httpx2.URL, allowed: Collection[str], *, any_port: bool) -> list[str]:
    """Connect to these and not to the name, which may resolve otherwise a moment later."""
    if url.scheme not in USUAL_PORTS or not url.host:
        raise Refused("Only http and https links can be opened. Give one of those, or a file.")
    port = url.port or USUAL_PORTS[url.scheme]
    if not 0 < port < 65536:
        raise Refused(f"{port} is not a port. Check the link.")
    place = f"[{url.host}]:{port}" if ":" in url.host else f"{url.host}:{port}"
    trusted = {url.host, place} & {entry.lower() for entry in allowed}
    cure = f"If you trust it, run `minutebook customize --allow-host {place} --yes`."
    if not (trusted or any_port or port in USUAL_PORTS.values()):
        raise Refused(f"{place} is not on port 80 or 443. {cure}")
    try:
        addresses = resolve(url.raw_host.decode("ascii"))
    except (OSError, UnicodeError) as error:
        raise NetworkFault(f"Cannot find {url.host}. Check the link and the network.") from error
    if not (trusted or all(map(is_public, addresses))):
        raise Refused(f"{url.host} is not a public host. {cure}")
    return addresses
