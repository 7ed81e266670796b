import email
import email.policy
import socket
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from aiosmtpd.controller import Controller

from benchmarks.sample_reports import sample_report
from dof_core.model.errors import BadInput
from dof_core.render.figures import count_week
from dof_core.render.handoff.owner_digests import render_owner_digests
from dof_pipeline.handoff.alerts import deliver
from dof_pipeline.handoff.channels import check_channels
from dof_resources.home import Home
from dof_resources.ledger.reporting.publications import record_report
from dof_resources.ledger.reporting.subjects import keep_planned_list, plan_list
from dof_resources.storage.files import write_whole

ADDRESSES = {"Ana Ruiz": "ana@firm.example", "Chloé Martin": "chloe@firm.example"}
SAMPLE = sample_report()
REPORT = replace(SAMPLE, subjects=[replace(s, owner_email=ADDRESSES.get(s.owner, "")) for s in SAMPLE.subjects])
BOTH = [[address] for address in ADDRESSES.values()]


class Postbox:
    def __init__(self):
        self.letters, self.refuses, self.hangs_up = [], set(), False

    async def handle_DATA(self, server, session, envelope):
        if self.refuses & set(envelope.rcpt_tos):
            return "451 Try later"
        self.letters.append(
            (envelope.rcpt_tos, email.message_from_bytes(envelope.content, policy=email.policy.default))
        )
        if self.hangs_up:
            server.transport.abort()
        return "250 OK"

    @property
    def recipients(self):
        return sorted(to for to, _ in self.letters)


@pytest.fixture
def postbox(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = Controller(Postbox(), hostname="127.0.0.1", port=port)
    server.start()
    server.handler.url = f"mailto://127.0.0.1:{port}?from=dof@firm.example&to=team@firm.example&bcc=boss@firm.example"
    monkeypatch.setenv("DOF_ALERT_URLS", server.handler.url)
    yield server.handler
    server.stop()


def publish(home, weeks_later=0, sending=True):
    report = replace(REPORT, week=REPORT.week.shifted(weeks_later))
    monday = report.week.monday
    for name, content in render_owner_digests(report, count_week(report)).items():
        write_whole(home.reports.of(monday) / name, content)
    with home.ledger.write() as connection:
        plan_list(connection, monday, report.subjects)
        keep_planned_list(connection, monday)
        record_report(connection, monday, ["account-0"], [])
    (home.path / "settings.yaml").write_text(f"alerts: {{mail_owners: {sending}}}")
    return Home(home.path)


@pytest.mark.both_ledgers
def test_each_owner_gets_their_own_digest_once_a_week(home, ledger, postbox, monkeypatch):
    deliver(publish(home, sending=False))
    assert postbox.letters == []
    publish(home)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: deliver(Home(home.path)), range(4)))
    monkeypatch.setenv("DOF_ALERT_URLS", postbox.url + "&name=Changed")
    assert deliver(publish(home)) == deliver(publish(home, -1)) == []
    assert postbox.recipients == BOTH

    letter = next(letter for to, letter in postbox.letters if to == ["chloe@firm.example"])
    own = [signal for signal in REPORT.published if signal.owner == "Chloé Martin"]
    assert letter["Subject"].startswith(f"{len(own)} signals on your accounts")
    for part in ("html", "plain"):
        body = letter.get_body([part]).get_content()
        assert [signal for signal in REPORT.published if signal.event_id in body] == own

    deliver(publish(home, 1))
    assert postbox.recipients == sorted(BOTH * 2)


def test_a_refused_digest_is_tried_again_for_that_owner_alone(home, ledger, postbox):
    postbox.refuses.add("ana@firm.example")
    [waiting] = deliver(publish(home))
    assert (waiting.problem, waiting.is_retried) == ("the mail server answered 451", True)
    postbox.refuses.clear()
    assert deliver(publish(home)) == []
    assert postbox.recipients == BOTH


def test_a_digest_whose_receipt_was_lost_is_not_sent_twice(home, ledger, postbox):
    postbox.hangs_up = True
    deliver(publish(home))
    postbox.hangs_up = False
    assert [waiting.is_retried for waiting in deliver(publish(home))] == [False, False]
    assert postbox.recipients == BOTH


def test_the_sensor_mails_no_week_of_a_backfill(home, ledger, postbox):
    deliver(publish(home, -5), paced=True)
    assert postbox.letters == []


def test_sending_without_a_mail_channel_is_refused(home, ledger):
    opened = publish(home)
    with pytest.raises(BadInput, match="mail_owners is on, but DOF_ALERT_URLS has no e-mail address"):
        check_channels(opened.keys, opened.settings.alerts)
