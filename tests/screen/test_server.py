"""Who can reach the server, and what it stands up to. Every connection here is to loopback."""

import asyncio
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
from pyramid_host.screen.pages import MAX_AGE_SECONDS
from pyramid_host.table.lobby import Lobby
from pyramid_host.table.loop import Loop
from tests.command import run
from tests.screen.served import PATIENCE
from tests.screen.watched import empty_lobby

FLIP = {"do": "Flip", "card": {"rank": 7}}
UNDO = '{"id": null, "view": 0, "beat": 0, "message": {"do": "Undo"}}'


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

    table.send({"do": "SwitchPhones", "on": True})
    url = table.phone_url()
    assert bound[-1] == "0.0.0.0"
    root = f"http://{urlsplit(url).netloc}/"
    for wrong in (root, f"{url[:-2]}/", f"{root}%C3%A9/"):
        assert status_of(wrong) == status_of(f"{wrong}script/phone.js") == 403
        with pytest.raises(InvalidStatus):
            join(wrong)
    phone = join(url, "Alice")
    assert phone.view == {"stage": "waiting"}
    phone.send({"do": "SwitchPhones", "on": False})
    assert "not yours" in phone.refusal()

    table.send({"do": "SwitchPhones", "on": False})
    assert is_dropped(phone)
    table.until(lambda live: not live["invitations"]).send({"do": "SwitchPhones", "on": True})
    assert urlsplit(table.phone_url()).path != urlsplit(url).path


def test_bad_messages_and_floods_cost_only_the_sender(serve, join):
    host = serve("Alice Bob --phones")
    table = join(host.url)
    url = table.phone_url()
    for messages in (["not json"], [b"\0\1"], ["x" * 100_000], [UNDO] * 2000):
        phone = join(url, "Alice")
        with pytest.raises(ConnectionClosed):
            for message in messages:
                phone.socket.send(message)
            phone.until(lambda _: False)
    table.send({"do": "Leave", "seat": 19})
    assert "Too late" in table.refusal()
    table.send({"do": "Join", "name": "\ud800"})
    assert "cannot be shown" in table.refusal()
    assert join(url, "Nobody").view["stage"] == "pick"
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
    table.until(lambda live: live.get("level") == 0.5).send({"do": "PushToTalk"})
    assert ears.pressed.wait(PATIENCE)
    assert "no longer saved" in table.send({"do": "CarryOn", "night": "gone.jsonl"}).refusal()


def test_a_tap_that_was_held_up_is_refused(serve, join):
    table = join(serve("Alice Bob").url)
    assert "held up" in table.send(FLIP, late_by=MAX_AGE_SECONDS + 0.1).refusal()
    assert "refusal" not in table.send(FLIP).answer()
    assert table.view["turn"] == 1


def test_a_fault_in_the_host_is_logged_and_the_page_stays(in_process, join, monkeypatch, caplog):
    table = join(in_process()[0].url)
    monkeypatch.setattr(Lobby, "start", lambda *_: int("a fault"))
    assert "went wrong in the host" in table.send({"do": "Start"}).refusal()
    assert "a fault" in caplog.text
    assert "refusal" not in table.send({"do": "AddGuests", "text": "Alice"}).answer()


def test_the_server_keeps_off_the_loop_that_closes_its_port_on_windows(in_process, monkeypatch):
    monkeypatch.setattr(asyncio, "new_event_loop", lambda: pytest.fail("that is the Proactor on Windows"))
    assert status_of(in_process()[0].url) == 200


def test_phones_come_back_with_their_night_until_they_are_switched_off(serve, join):
    host = serve("Alice Bob --phones")
    table = join(host.url)
    url = table.phone_url()
    table.send(FLIP).answer()
    host.close()

    host = serve()
    table = join(host.url).until(lambda live: live["view"].get("recent"))
    assert not table.live.get("invitations")
    table.send(table.view["recent"][0]["tap"])
    assert table.phone_url() == url
    assert join(url, "Bob").view["me"]["title"] == "Bob"
    table.send({"do": "SwitchPhones", "on": False}).answer()
    host.close()

    table = join(serve("--resume").url)
    table.at_turn(0)
    assert not table.live.get("invitations")


def test_a_phone_follows_its_player_and_never_becomes_another(serve, join):
    host = serve("Alice Bob --phones")
    url = join(host.url).phone_url()
    stranger = join(url)
    assert "not yours" in stranger.send(FLIP).refusal()
    assert "already" in stranger.send({"do": "Join", "name": "alice"}).refusal()
    stranger.send({"do": "Join", "name": "Erin"}).answer()
    erin = join(url, "erin")
    stranger.until(lambda live: [seat["note"] for seat in live["view"]["seats"]] == ["", "", "on a phone"])
    seat = {"seat": erin.view["me"]["identity"]}
    host.type("rename Erin to Rin")
    assert erin.at_turn(2)["me"]["title"] == join(url, query=seat).view["me"]["title"] == "Rin"
    host.type("undo", "undo", "Frank joins", "Alice leaves")
    erin.until(lambda live: [seat["note"] for seat in live["view"].get("seats", ())] == ["left", "", ""])
    assert join(url, query=seat).view["stage"] == "pick"


def test_a_tap_that_was_given_up_on_never_counts_and_one_sent_again_counts_once(in_process, join):
    url = in_process()[0].url
    slow = join(url, query={"page": "one"})
    slow.send({"do": "AddGuests", "text": "Alice"}).answer()
    again = join(url, query={"page": "one", "lost": "2"})
    assert "refusal" not in again.send({"do": "AddGuests", "text": "Alice"}).answer()
    assert "did not count" in slow.send({"do": "AddGuests", "text": "Bob"}).refusal()
    assert [guest["label"] for guest in join(url).view["guests"]] == ["Alice"]


def test_a_page_that_was_dropped_for_a_bad_message_can_come_back(in_process, join):
    url = in_process()[0].url
    assert is_dropped(join(url, query={"page": "one"}).send({"do": "Dance"}))
    again = join(url, query={"page": "one", "lost": "1"})
    assert again.view["stage"] == "setup"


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
