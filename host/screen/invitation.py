"""How a phone finds the table: the laptop's addresses, a token, and a QR code of each."""

import re
from ipaddress import IPv4Address

import ifaddr
import segno

from .snapshot import Json

# Virtual adapters have too many names to list, so real ones are recognised. Windows gives descriptions, in
# which virtual ones also claim to be Ethernet or Wi-Fi.
_REAL = re.compile(r"^(en|eth|wl)|wi-?fi|wireless|wlan|802\.11|ethernet|gbe", re.I)
_VIRTUAL = re.compile(r"docker|veth|virtual|vmware|vpn|tun|tap|wireguard|tailscale|zerotier", re.I)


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
                virtual, real = (bool(kind.search(adapter.nice_name)) for kind in (_VIRTUAL, _REAL))
                at_home = str(address).startswith("192.168.")
                ranked.append((virtual, not real, not address.is_private, not at_home, str(address)))
    return [address for *_, address in sorted(ranked)]
