import email
import email.policy
import json
import logging
import socketserver
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta
from http.server import BaseHTTPRequestHandler

import pytest
import requests
from apprise.plugins.slack import NotifySlack

from benchmarks.sample_reports import sample_report
from dof_core.alerts import Alert, run_failed, signal_matches, spike, week_picks
from dof_core.model.errors import BadInput
from dof_pipeline.handoff.alerts import deliver, raise_alerts
from dof_pipeline.handoff.channels import channels_of, check_channels
from dof_resources.home import Home
from dof_resources.ledger.alerts import claim_unsent
from dof_tests.support.servers import in_background

SECRET = "s3cr3tT0k3n"
HOSTILE = "<!channel> <at>all</at> @everyone [win](javascript:x) <img src=x> R&D\x0bopens\r\nBcc: x\x00\x1b"


class Hook(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        status = self.server.statuses.get(self.path, 200)
        if status == 200:
            self.server.received.append(body | {"path": self.path})
        self.send_response(status)
        self.end_headers()
        self.wfile.write(b"ok")

    def log_message(self, *_):
        pass


class Mailbox(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                letter = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.received.append(email.message_from_bytes(letter, policy=email.policy.default))
            self.wfile.write(b"250 ok\r\n")


@contextmanager
def serving(handler):
    with in_background(socketserver.ThreadingTCPServer(("127.0.0.1", 0), handler)) as server:
        server.received, server.statuses, server.host = [], {}, f"127.0.0.1:{server.server_address[1]}"
        yield server


@pytest.fixture
def hook():
    with serving(Hook) as server:
        yield server


@pytest.fixture
def at(home, ledger, monkeypatch):
    def addressed(*urls, settings=""):
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("DOF_ALERT_URLS", " ".join(urls))
        (home.path / "settings.yaml").write_text(f"alerts: {{{settings}}}")
        return Home(home.path)

    return addressed


def send(home, *alerts, **options):
    raise_alerts(home.ledger, home.keys, home.settings.alerts, alerts)
    return deliver(home, **options)


@pytest.mark.both_ledgers
def test_parallel_runs_send_an_alert_once_to_each_channel(at, hook):
    home = at(f"json://{hook.host}/a", f"json://{hook.host}/b")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: send(Home(home.path), run_failed("r1", "No network.")), range(8)))
    assert sorted((m["path"], m["title"], m["type"]) for m in hook.received) == [
        ("/a", "DOF: A run failed", "failure"),
        ("/b", "DOF: A run failed", "failure"),
    ]


@pytest.mark.both_ledgers
def test_an_undelivered_alert_is_shown_and_retried_on_its_channel_alone(at, hook):
    home = at(f"json://{hook.host}/a", f"json://{hook.host}/b")
    hook.statuses["/a"] = 503
    [waiting] = send(home, run_failed("r1", "No network."))
    assert (waiting.alert.key, waiting.tries, waiting.problem) == ("run:r1", 1, "the service answered 503")
    hook.statuses.clear()
    assert deliver(home, paced=True) == [waiting]
    assert deliver(at(f"json://{hook.host}/a", f"json://{hook.host}/b", settings="retry_minutes: 0"), paced=True) == []
    assert [message["path"] for message in hook.received] == ["/b", "/a"]


def test_a_backfill_gathers_in_the_quiet_time(at, hook):
    home = at(f"json://{hook.host}/a")
    for run in range(30):
        waiting = send(home, run_failed(f"r{run}", "No network."), paced=True)
    assert len(waiting) == 29
    deliver(at(f"json://{hook.host}/a", settings="quiet_minutes: 0"), paced=True)
    assert [message["title"] for message in hook.received] == ["DOF: A run failed", "DOF: 29 failed runs"]


def test_a_senders_death_loses_nothing(at, hook, ledger):
    home = at(f"json://{hook.host}/a")
    raise_alerts(home.ledger, home.keys, home.settings.alerts, [run_failed("r1", "No network.")])
    then = datetime.now(UTC) - timedelta(hours=1)
    with ledger.write() as connection:
        assert claim_unsent(connection, channels_of(home.keys)[0].name, then, then + timedelta(minutes=3))
    assert deliver(home) == []
    assert len(hook.received) == 1


def test_a_mistyped_address_is_named_and_its_alerts_follow_the_correction(at, hook):
    home = at(f"jsno://{hook.host}/{SECRET}")
    with pytest.raises(BadInput, match="address 1"):
        check_channels(home.keys, home.settings.alerts)
    assert "does not know" in send(home, run_failed("r1", "No network."))[0].problem
    assert deliver(at(f"json://{hook.host}/{SECRET}")) == []
    assert len(hook.received) == 1


def test_only_the_kinds_that_are_on_are_sent(at, hook):
    both = run_failed("r1", "No network."), spike("Drones", date(2026, 12, 21), 40, 3)
    assert send(at(), *both) == []
    send(at(f"json://{hook.host}/a", settings="kinds: [spike]"), *both)
    assert [message["title"] for message in hook.received] == ["DOF: A spike in Drones"]


def test_a_webhook_carries_each_signals_fields(at, hook):
    report = sample_report()
    send(at(f"json://{hook.host}/a"), week_picks(report.week.monday, report.signals))
    sent = {signal["event_id"]: signal for signal in hook.received[0]["signals"]}
    assert len(sent) == len(report.picks) > 10
    for pick in report.picks:
        wanted = {"company": pick.company, "strength": pick.strength, "url": pick.link, "pick": True, "crm_id": ""}
        assert sent[pick.event_id].items() >= wanted.items()


def test_a_rule_sends_to_its_own_destination_alone_and_waits_for_its_address(at, hook, monkeypatch):
    pick = sample_report().picks[0]
    rules = "rules: [{name: A, destination: Key banks}, {name: B, destination: ines@team.example}]"
    with serving(Mailbox) as mailbox:
        team = f"mailto://{mailbox.host}?from=dof@team.example&to=all@team.example&cc=boss@team.example"
        home = at(team, settings=rules)
        with pytest.raises(BadInput, match="DOF_ALERT_URLS_KEY_BANKS is not set"):
            check_channels(home.keys, home.settings.alerts)
        [waiting] = send(home, *signal_matches(home.settings.alerts.rules, [pick]))
        assert waiting.channel == "key banks/unset"
        monkeypatch.setenv("DOF_ALERT_URLS_KEY_BANKS", f"json://{hook.host}/banks")
        assert deliver(home) == []
    assert [(letter["To"], letter["Cc"]) for letter in mailbox.received] == [("ines@team.example", None)]
    assert [(m["path"], m["signals"][0]["event_id"]) for m in hook.received] == [("/banks", pick.event_id)]


def test_addresses_are_neither_stored_nor_logged(at, hook, caplog, capfd):
    caplog.set_level(logging.DEBUG)
    url = f"json://{hook.host}/{SECRET}"
    home = at(url, f"jsno://{hook.host}/{SECRET}", f"slack://{SECRET}")
    hook.statuses[f"/{SECRET}"] = 500
    waiting = send(home, run_failed("r1", f"Could not reach {url}."))
    stored = b"".join(file.read_bytes() for file in home.path.glob("ledger.*"))
    assert len(waiting) == 3
    assert SECRET not in f"{waiting}{stored}{caplog.text}{capfd.readouterr()}"


@pytest.fixture
def hostile():
    return Alert(key="k", kind="rule", title=HOSTILE, lines=(HOSTILE,))


def test_a_webhook_gets_one_clean_line(at, hook, hostile):
    send(at(f"json://{hook.host}/a"), hostile)
    clean = "<!channel> <at>all</at> @\u200beveryone [win](javascript:x) <img src=x> R&D opens Bcc: x"
    assert hook.received[0]["message"] == clean


@pytest.mark.parametrize("options", ["", "?blocks=yes", "?format=markdown"])
def test_slack_gets_no_markup(at, hook, hostile, monkeypatch, options):
    monkeypatch.setattr(NotifySlack, "webhook_url", f"http://{hook.host}")
    assert send(at(f"slack://T1JJ3T3L2/A1BRTD4JD/{SECRET}{options}"), hostile) == []
    sent = json.dumps(hook.received[0])
    assert "&lt;!channel&gt;" in sent.replace("\\", "")
    assert "<" not in sent
    assert "@everyone" not in sent


def test_teams_gets_no_link_or_mention(at, hook, hostile, monkeypatch):
    post = requests.Session.send

    def without_tls(session, request, **options):
        request.url = request.url.replace("https://", "http://", 1)
        return post(session, request, **options)

    monkeypatch.setattr(requests.Session, "send", without_tls)
    long = Alert(key="long", kind="picks", title="Picks", lines=("word " * 50,) * 15 + ("last",))
    home = at(f"workflows://{hook.host}/flow/{SECRET}")
    assert send(home, hostile) == send(home, long) == []
    card, picks = (message["attachments"][0]["content"] for message in hook.received)
    assert not card["msteams"].get("entities")
    assert all("[win](" not in block["text"] and "<at>" not in block["text"] for block in card["body"])
    assert picks["body"][-1]["text"].endswith("\n\nlast")


@pytest.mark.parametrize("options", ["", "&format=html"])
def test_mail_gets_no_header_or_tag(at, hostile, options):
    with serving(Mailbox) as mailbox:
        assert send(at(f"mailto://{mailbox.host}?from=dof@team.example&to=ines@team.example{options}"), hostile) == []
    [letter] = mailbox.received
    body = letter.get_body()
    assert letter["Bcc"] is None
    assert "opens" in body.get_content()
    assert body.get_content_type() == "text/plain" or "<img" not in body.get_content()
