"""The server: its links, its limits, and following the source. All of it on loopback."""

import json
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

import ifaddr
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from pnp.errors import PnpError
from pnp.source.request import Request
from pnp.web.play import hosting as hosting_module
from pnp.web.play.hosting import hosting, lan_addresses
from pnp.web.play.routes import MESSAGES_AT_ONCE, PAGES_PER_SEAT
from pnp.web.server import LOOPBACK, MAX_MESSAGE_BYTES
from tests.web.games import RULES, write_game


def host(project, **options):
    return hosting(Request(str(project)), project / "out", lambda _: None, **{"port": 0, **options})


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return write_game(tmp_path_factory.mktemp("hosted"))


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    with host(write_game(tmp_path_factory.mktemp("served"))) as hosted:
        yield hosted


def get(link, path="", **headers):
    parts = urlsplit(link)
    with closing(HTTPConnection(LOOPBACK, parts.port, timeout=60)) as connection:
        connection.request(
            "GET", path if path.startswith("/") else parts.path + path, None, headers
        )
        answer = connection.getresponse()
        answer.body = answer.read()
        return answer


def socket_of(link, **options):
    parts = urlsplit(link)
    return connect(f"ws://{LOOPBACK}:{parts.port}{parts.path}socket", proxy=None, **options)


def until(connection, is_wanted):
    state = {}
    while not (state and is_wanted(state)):
        state |= json.loads(connection.recv(timeout=60))
    return state


def test_nothing_is_served_without_a_link(hosted):
    with socket_of(hosted.url) as connection:
        items = until(connection, lambda state: "table" in state)["table"]["items"]
    picture = next(item["picture"] for item in items if "picture" in item)
    for path in ("", "play.js", "font/text", f"picture/small/{picture}", "code/spectators"):
        assert get(hosted.url, path).status == 200
        assert get(hosted.url, f"/{'x' * 22}/{path}").status == 404
        assert get(hosted.url, f"/{path}").status == 404
    for path in ("../manifest.json", "..%2fpreview%2findex.html", f"picture/small/{'0' * 24}"):
        assert get(hosted.url, path).status == 404
    for link in (f"http://{LOOPBACK}:{urlsplit(hosted.url).port}/", hosted.url[:-2] + "é/"):
        with pytest.raises(InvalidStatus, match="403"):
            socket_of(link)


def test_links_differ_and_only_the_host_gets_the_others(hosted):
    links = [hosted.url, hosted.spectators, *hosted.seats.values()]
    assert len(set(links)) == 5 and all(len(urlsplit(link).path) > 22 for link in links)
    assert get(hosted.seats["Red"], "code/host").status == 404
    assert get(hosted.url).headers["Referrer-Policy"] == "no-referrer"


def test_a_foreign_host_or_origin_is_refused(hosted):
    own = hosted.url.rsplit("/", 2)[0]
    assert get(hosted.url, Origin=own).status == 200
    assert get(hosted.url, Host="games.example").status == 403
    for origin in ("https://games.example", "null", f"http://{LOOPBACK}:1"):
        assert get(hosted.url, Origin=origin).status == 403
        with pytest.raises(InvalidStatus, match="403"):
            socket_of(hosted.url, origin=origin)


@pytest.mark.parametrize(
    ("messages", "code"),
    [
        ([json.dumps({"do": "x" * MAX_MESSAGE_BYTES})], 1009),
        (["[" * 2000], 1008),
        ([b"{}"], 1008),
        (['{"do": "drop", "x": NaN}'], 1008),
        (['{"do": "name"}'] * MESSAGES_AT_ONCE * 10, 1008),
    ],
    ids=["long", "nested", "binary", "not a number", "flood"],
)
def test_a_page_that_passes_a_limit_is_cut_off(hosted, messages, code):
    with socket_of(hosted.spectators) as connection, pytest.raises(ConnectionClosed) as closed:
        for message in messages:
            connection.send(message)
        until(connection, lambda _: False)
    assert closed.value.rcvd.code == code
    assert get(hosted.url).status == 200


def test_a_link_opens_only_so_many_pages(hosted):
    with ExitStack() as stack:
        for _ in range(PAGES_PER_SEAT):
            stack.enter_context(socket_of(hosted.seats["Green"])).recv(timeout=60)
        with (
            socket_of(hosted.seats["Green"]) as extra,
            pytest.raises(ConnectionClosed, match="many"),
        ):
            extra.recv(timeout=60)
        with socket_of(hosted.url) as other:
            assert other.recv(timeout=60)


def adapters(*addresses):
    return lambda: [SimpleNamespace(ips=[SimpleNamespace(ip=each) for each in addresses])]


def test_lan_links_name_the_home_network(monkeypatch):
    found = adapters(LOOPBACK, "172.17.0.1", ("::1", 0, 0), "169.254.3.3", "192.168.1.9")
    monkeypatch.setattr(ifaddr, "get_adapters", found)
    assert lan_addresses() == ["192.168.1.9", "172.17.0.1"]
    monkeypatch.setattr(ifaddr, "get_adapters", adapters(LOOPBACK))
    with pytest.raises(PnpError, match="on no network"):
        lan_addresses()


@pytest.mark.parametrize("lan", [False, True])
def test_only_lan_listens_beyond_this_computer(project, monkeypatch, lan):
    asked, listen = [], hosting_module.listen

    def on_loopback(port, usual_port, address):
        asked.append(address)
        return listen(port, usual_port)

    monkeypatch.setattr(hosting_module, "listen", on_loopback)
    monkeypatch.setattr(ifaddr, "get_adapters", adapters("192.0.2.7"))
    with host(project, lan=lan) as hosted:
        link = hosted.seats["Red"]
        assert asked == ["0.0.0.0" if lan else LOOPBACK]
        assert urlsplit(link).hostname == ("192.0.2.7" if lan else LOOPBACK)
        assert get(link, Host=f"192.0.2.7:{urlsplit(link).port}").status == (200 if lan else 403)


def test_a_tunnels_address_is_admitted_and_goes_into_the_links(project):
    with host(project, tunnel="https://abc.example/") as hosted:
        assert hosted.spectators.startswith("https://abc.example/")
        assert get(hosted.url, Host="abc.example", Origin="https://abc.example").status == 200
        assert get(hosted.url, Host="xyz.example").status == 403
    with pytest.raises(PnpError, match="address alone"), host(project, tunnel="ftp://a/b"):
        pass


def test_links_last_until_they_are_renewed_and_one_server_has_the_game(project):
    paths = []
    for renews in (False, False, True):
        with host(project, renews_links=renews) as hosted:
            paths.append(urlsplit(hosted.url).path)
            with pytest.raises(PnpError, match="being played already"), host(project):
                pass
    assert paths[0] == paths[1] != paths[2]


def test_a_port_in_use_is_an_error(project, run_pnp):
    with socket.create_server((LOOPBACK, 0)) as taken:
        result = run_pnp("play", project, "-o", project / "out", "--port", taken.getsockname()[1])
    assert result.exit_code == 1 and "is in use" in result.output


def test_the_command_follows_edits_and_a_build_leaves_its_game_alone(tmp_path, run_pnp):
    rules = write_game(tmp_path) / "game.rules"
    command = [sys.executable, "-m", "pnp", "play", "--port", "0", "--json", "-o", "out"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as server:
        try:
            with socket_of(json.loads(server.stdout.readline())["url"]) as connection:
                connection.send('{"do": "start"}')
                until(connection, lambda state: state["room"]["stage"] == "playing")
                rules.write_text(RULES.replace("shuffle deck", "shuffle dock"))
                state = until(connection, lambda state: state.get("room", {}).get("mistakes"))
                assert "game.rules, line 11" in state["room"]["mistakes"][0]
                rules.write_text(RULES.replace("weakest", "lowest"))
                room = until(connection, lambda state: state.get("room", {}).get("offer"))["room"]
                assert (room["offer"], room["mistakes"]) == ({"fits": True}, [])
        finally:
            server.terminate()
            said = server.communicate(timeout=60)[1]
    assert server.returncode == 0 or sys.platform == "win32"
    assert "Traceback" not in said
    rebuilt = run_pnp("build", tmp_path, "-o", tmp_path / "out")
    assert "warning" not in rebuilt.output and (tmp_path / "out/play/sitting.json").exists()
