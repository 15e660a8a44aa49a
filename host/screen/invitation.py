"""How a phone finds the table: the laptop's addresses, a token, and a QR code of each."""

import re
from ipaddress import IPv4Address

import ifaddr
import segno

from .snapshot import Json

_VIRTUAL = re.compile(r"docker|veth|^br-|virbr|vbox|virtual|vmnet|vmware|tun|tap|^wg|tailscale|^zt", re.I)


def invitations(port: int, token: str) -> list[Json]:
    """The likeliest first. Without a network, only this machine can be invited."""
    found = []
    for address in own_addresses() or ["127.0.0.1"]:
        url = f"http://{address}:{port}/{token}/"
        code = segno.make(url, error="m", micro=False).svg_data_uri(border=3, light="#fff", omitsize=True)
        found.append({"url": url, "code": code, "reachable": address != "127.0.0.1"})
    return found


def own_addresses() -> list[str]:
    """Read from the system's list of interfaces; nothing is sent."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for address in (IPv4Address(entry.ip) for entry in adapter.ips if isinstance(entry.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                virtual = bool(_VIRTUAL.search(adapter.nice_name))
                at_home = str(address).startswith("192.168.")
                ranked.append((virtual, not address.is_private, not at_home, str(address)))
    return [address for *_, address in sorted(ranked)]
