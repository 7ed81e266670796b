from http.client import HTTPConnection

import pytest

from dof_resources.browser.gate import Gate
from dof_resources.web.guard import Guard


def test_a_tunnel_opens_to_a_listed_host_alone(serve, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    site, gate = serve(), Gate(5, 1_000_000)
    port = int(site.address.rpartition(":")[2])
    site.routes["http://acme.example/"] = "ours"
    gate.guard = Guard([f"https://acme.example:{port}/"], resolver=lambda _: ["127.0.0.1"])

    def through(host):
        connection = HTTPConnection(*gate.server_address)
        connection.set_tunnel(host, port)
        connection.request("GET", "/", headers={"Host": host})
        return connection.getresponse().read()

    assert through("acme.example") == b"ours"
    with pytest.raises(OSError, match="403"):
        through("found.example")
    gate.close()


def test_chromes_calls_home_are_refused_but_not_a_page_of_googles_own():
    gate = Gate(5, 1000)
    gate.page = "https://cloud.google.com/blog"
    hosts = ["cloud.google.com", "ajax.googleapis.com", "notgoogle.com", "accounts.google.com", "update.googleapis.com"]
    assert [gate.is_unwanted(f"https://{host}:443/") for host in hosts] == [False, False, False, True, True]
    gate.close()
