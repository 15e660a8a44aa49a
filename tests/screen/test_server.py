"""Who can reach the server, and what it stands up to. Every connection here is to loopback."""

import socket
import subprocess
import sys
import threading
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from pyramid_host.screen import browser, invitation, server
from pyramid_host.table.loop import Loop
from tests.command import run
from tests.screen.served import PATIENCE
from tests.screen.watched import empty_lobby

FLIP = {"do": "Flip", "card": {"rank": 7}}


def status_of(url, **headers):
    parts = urlsplit(url)
    with closing(HTTPConnection("127.0.0.1", parts.port, timeout=PATIENCE)) as connection:
        connection.request("GET", parts.path, headers=headers)
        return connection.getresponse().status


def is_dropped(page):
    try:
        page.until(lambda _: False)
    except ConnectionClosed:
        return True


@pytest.fixture
def in_process(parts):
    """A screen on a loop in this process, with ears that the test controls."""

    def start(port=0):
        loop, pressed = Loop(), threading.Event()
        ears = SimpleNamespace(listening=False, level=0.0, pressed=pressed, press=pressed.set)
        screen = server.Screen(empty_lobby(), loop, ears, port=port, phones=False)
        threading.Thread(target=loop.run, args=(lambda: None,), daemon=True).start()
        parts.callback(loop.stop)
        parts.callback(screen.close)
        return screen, ears

    return start


def test_other_sites_and_other_names_are_refused(serve, join):
    host = serve("Alice Bob --phones")
    for url in (host.url, join(host.url).phone_url()):
        port = urlsplit(url).port
        assert status_of(url) == status_of(url, Host=f"localhost:{port}") == 200
        assert status_of(url, Host=f"other.example:{port}") == 403
        assert status_of(url, Origin="http://other.example") == 403
        assert status_of(f"{url}../server.py") == 404
        for origin in ("http://other.example", f"http://127.0.0.1:{port + 2}", "null", None):
            with pytest.raises(InvalidStatus):
                join(url, origin=origin)
        with pytest.raises(InvalidStatus), socket.create_connection(("127.0.0.1", port)) as ours:
            join(url.replace("127.0.0.1", "other.example"), sock=ours)


def test_the_network_is_opened_only_for_phones_and_only_with_the_token(in_process, join, monkeypatch):
    bound, create = [], socket.create_server
    monkeypatch.setattr(socket, "create_server", lambda address: bound.append(address[0]) or create(address))
    table = join(in_process()[0].url)
    assert bound == ["127.0.0.1"]

    table.send({"do": "Phones", "on": True})
    url = table.phone_url()
    assert bound[-1] == "0.0.0.0"
    root = f"http://{urlsplit(url).netloc}/"
    for wrong in (root, f"{url[:-2]}/", f"{root}%C3%A9/"):
        assert status_of(wrong) == status_of(f"{wrong}script/phone.js") == 403
        with pytest.raises(InvalidStatus):
            join(wrong)
    phone = join(url, seat=0)
    assert phone.view == {"stage": "waiting"}
    phone.send({"do": "Phones", "on": False})
    assert "not yours" in phone.refusal()

    table.send({"do": "Phones", "on": False})
    assert is_dropped(phone)
    table.until(lambda live: not live["invitations"]).send({"do": "Phones", "on": True})
    assert urlsplit(table.phone_url()).path != urlsplit(url).path


def test_bad_messages_and_floods_cost_only_the_sender(serve, join):
    host = serve("Alice Bob --phones")
    table = join(host.url)
    url = table.phone_url()
    for messages in (["not json"], [b"\0\1"], ["x" * 100_000], ['{"do": "Undo"}'] * 2000):
        phone = join(url, seat=0)
        with pytest.raises(ConnectionClosed):
            for message in messages:
                phone.socket.send(message)
            phone.until(lambda _: False)
    table.send({"do": "Leave", "seat": 19})
    assert "Too late" in table.refusal()
    table.send({"do": "Join", "name": "\ud800"})
    assert "cannot be shown" in table.refusal()
    assert join(url, seat="two").view["stage"] == join(url, seat=19).view["stage"] == "pick"
    table.send(FLIP)
    assert table.at_turn(1)["progress"] == "Card 1 of 15"
    host.finish()
    assert host.errors() == f"The table's screen is at {host.url}\n"


def test_a_stalled_browser_holds_nothing_up(serve, join):
    host = serve("Alice Bob --rows 20")
    stalled = socket.socket()
    stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    stalled.connect(("127.0.0.1", urlsplit(host.url).port))
    join(host.url, sock=stalled, max_queue=1)
    table = join(host.url)
    for turn in range(1, 401):  # several megabytes of views: more than any buffer on the way
        host.type("flip 7" if turn % 2 else "undo")
        assert table.at_turn(turn)["turn"] == turn
    assert host.finish()["sips"] == {"Alice": 0, "Bob": 0}


def test_a_busy_port(in_process, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = run("play", "Alice", "Bob", "--typed", "--mute", "--port", port)
        monkeypatch.setattr(server, "USUAL_PORT", port)
        screen, _ = in_process(port=None)
    assert done.returncode != 0 and f"Port {port} is in use" in done.stderr and "Traceback" not in done.stderr
    assert urlsplit(screen.url).port != port and status_of(screen.url) == 200


def test_the_table_sees_the_level_and_can_push_to_talk(in_process, join):
    screen, ears = in_process()
    assert not screen.wait_for_page(0)
    table = join(screen.url)
    assert screen.wait_for_page(PATIENCE)
    ears.listening, ears.level = True, 0.5
    table.until(lambda live: live.get("level") == 0.5).send({"do": "Talk"})
    assert ears.pressed.wait(PATIENCE)
    table.send({"do": "CarryOn"})
    assert "no saved game" in table.refusal()


def test_the_home_network_is_offered_first(monkeypatch):
    listed = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.3", "wlan0": "10.0.0.7"}
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in listed.items()]
    monkeypatch.setattr(invitation.ifaddr, "get_adapters", lambda: adapters)
    assert invitation.own_addresses() == ["10.0.0.7", "172.17.0.1"]
    del adapters[1:]
    assert [one["reachable"] for one in invitation.invitations(7530, "token")] == [False]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_a_browser_is_opened_only_on_a_display(monkeypatch):
    opened = []
    monkeypatch.setattr(subprocess, "Popen", lambda command, **options: opened.append(options["stdout"]))
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    browser.open_in_browser("http://127.0.0.1:7529/")
    assert opened == []
    monkeypatch.setenv("DISPLAY", ":0")
    browser.open_in_browser("http://127.0.0.1:7529/")
    assert opened == [subprocess.DEVNULL]
