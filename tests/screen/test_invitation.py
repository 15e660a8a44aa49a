from types import SimpleNamespace

import pytest

from pyramid_host.screen import invitation


@pytest.mark.parametrize(
    ("real", "virtual"),
    [
        ("en0", "bridge100"),
        ("en0", "vnic0"),
        ("wlp2s0", "lxdbr0"),
        ("Intel(R) Wi-Fi 6 AX201 160MHz", "Microsoft Wi-Fi Direct Virtual Adapter #2"),
        ("Realtek PCIe GbE Family Controller", "Hyper-V Virtual Ethernet Adapter"),
    ],
)
def test_a_real_network_comes_before_a_virtual_one_with_a_homelier_address(monkeypatch, real, virtual):
    listed = {virtual: "192.168.64.1", real: "10.0.0.7"}
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in listed.items()]
    monkeypatch.setattr(invitation.ifaddr, "get_adapters", lambda: adapters)
    assert invitation.own_addresses() == ["10.0.0.7", "192.168.64.1"]
