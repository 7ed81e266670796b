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
